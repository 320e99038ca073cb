"""Cards and screens that someone with no rulebook can read."""

from cogs.panel.results import under_title
from cogs.ui.pages import Row, Screen
from rules.wealth.book import cents
from rules.wealth.notation import show_bonuses
from tests.support.panels import at_home


async def test_an_undone_award_does_not_read_as_a_gain(gm, mara):
    await gm("gm award", to="Mara", wealth="$500")
    card = await gm.click(await gm("gm undo"), "Undo")
    assert "Taken back\nGains $500.00" in card


async def test_an_offer_is_put_to_you_and_the_next_is_set_apart_from_its_result(gm, mara, dex):
    await gm("gm award", to="Dex", balance="20")
    await dex("resources lend", to="Mara", amount="5")
    await dex("resources lend", to="Mara", amount="10")
    panel = await at_home(mara)
    assert "offers you a loan" in panel
    await (await panel.tap("Answer")).tap("Decline")
    assert panel.screen.title == "1 more offer to answer"
    assert "Next: Dex Órlan offers you a loan · 10 Balance" in panel


async def test_several_levels_tell_their_skill_points_once(gm):
    await gm.click(await gm.imports("name,class\nHero,Rogue\n"), "Import")
    card = await gm("gm award", to="Hero", levels="5")
    assert card.text.count("skill points") == 1


async def test_a_digest_says_once_what_forty_have_in_common(gm):
    rows = "".join(f"Hero {number},Rogue\n" for number in range(40))
    await gm.click(await gm.imports(f"name,class\n{rows}"), "Import")
    digest = await gm.click(await gm("cycle end"), "End cycle")
    assert digest.text.count("No training planned") == 1
    assert all(f"Hero {number}" in digest for number in range(40))


async def test_an_undo_for_many_is_a_whole_sentence(gm):
    await gm.click(await gm.imports("name\nAda\nBo\nCy\nDi\n"), "Import")
    await gm("gm award", to="Ada, Bo, Cy, Di", coins="5 gp")
    assert "Each of Ada, Bo, Cy and Di\nloses 5 gp." in await gm("gm undo")


def test_many_equal_bonuses_are_counted():
    purses = [cents(19)] * 69 + [cents(14)] * 2
    assert show_bonuses(purses) == "69 × +19, +14 and +14"


def test_a_notice_leaves_out_the_lines_that_its_screen_shows():
    notice = Row("", "Nothing changed", "PDC 5 · Gear · PDC 50")
    screen = Screen("Rope", lines=["PDC 5 · Gear"])
    assert under_title(notice, screen).note == "PDC 50"


async def test_an_undone_entry_does_not_read_as_if_it_stood(gm, mara):
    await gm("gm award", to="Mara", wealth="$500")
    await gm.click(await gm("gm undo"), "Undo")
    panel = await (await at_home(mara, "History")).choose("Open one", "Award")
    assert "Undone: Award to Mara" in panel
    assert "no longer counts" in panel
    assert "$500" not in panel
