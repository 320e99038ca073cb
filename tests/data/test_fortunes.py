from data.analysis.fortunes import fortunes
from rules.characters.naming import read_group
from rules.characters.players import Players
from rules.features.system import gauges_of
from rules.systems import SYSTEMS


async def story(table, names):
    campaign = await table.home.campaign()
    characters = read_group(campaign.books, names, Players())
    return await campaign.read_ledger(
        lambda past: fortunes(
            past, characters, gauges_of(campaign.books, SYSTEMS), campaign.last_entry
        )
    )


def by_title(drawn):
    return {system.title: lines for system, lines in drawn.charts.items()}


async def test_a_line_follows_the_ledger_through_an_undo(table, dex, gm):
    await gm("gm award", to="Dex", balance="-10")
    await gm.click(await gm("cycle end"), "End cycle")
    await gm.click(await gm("gm undo"), "Undo")
    drawn = await story(table, "Dex")
    line = [(2, 0), (2, 0), (3, -10), (4, -5), (5, -10), (6, -10)]
    assert by_title(drawn) == {"Resources": {"Dex Órlan": line}}
    assert drawn.cycle_ends == [4]


async def test_a_crowd_is_added_up(table, gm):
    await gm.click(
        await gm.imports("name,wealth\n" + "".join(f"N{n},$10\n" for n in range(8))), "Import"
    )
    assert by_title(await story(table, "everyone"))["Wealth"] == {
        "All together": [(1, 0), (1, 8000), (2, 8000)]
    }
