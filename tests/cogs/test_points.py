import pytest

from tests.support.panels import Tapper


@pytest.fixture
async def tuck(ana, gm):
    await gm("campaign set", setting="starting_xp", value="any")
    await ana("character create", name="Tuck")
    await ana("points setup", points="1xR7, 2xR2")
    return ana


async def test_setup_works_out_the_best_purchase(ana):
    await ana("character create", name="Tuck")
    assert "more than 5" in await ana.refused("points setup", xp="5", points="2xR3")
    assert (
        "1 point of size 6, 1 of size 4 and 1 of size 2 · These starting points cost 20 XP"
        in await ana("points setup", xp="20")
    )
    assert "1 point of size 4 · $500–1,000 each" in await ana("points show")


async def test_starting_xp_limits_the_free_setup(ana, gm):
    await gm("campaign set", setting="starting_xp", value="5")
    await ana("character create", name="Tuck")
    request = await ana("points setup", points="6xR1")
    assert "buys more as 1 point of size 4 and 1 of size 1" in request
    assert "5 XP at most" in request


async def test_the_rulebooks_eighty_dollars(ana, gm):
    await ana("character create", name="Tuck")
    assert "Award to Tuck\n+2 points of size 2" in await gm("gm award", to="Tuck", points="$80")
    assert "2 points of size 2 → 1 point of size 2 and 3 of size 1" in await ana.in_full(
        await ana("points convert", points="R2", to="1")
    )
    await ana("points convert", points="3xR1", to="R2")
    await gm("gm award", to="Tuck", points="1xR2")
    assert "3 points of size 2 → 1 point of size 3" in await ana.in_full(
        await ana("points convert", points="3xR2", to="R3")
    )


async def modifier(person, action, **options):
    return (await person("points bonus", action=action, **options)).text.splitlines()[1].split()[-1]


async def test_bonuses_of_any_kind_stack_up_to_three(tuck):
    assert await modifier(tuck, "sight") == "+0"
    await tuck("points buy", item="Glasses")
    await tuck("points buy", item="Glasses")
    assert await modifier(tuck, "Sight") == "+2"
    assert "Telescope +1\n1 point of size 3" in await tuck("points buy", item="telescope")
    assert await modifier(tuck, "Sight") == "+3"
    await tuck.confirms("points buy", "Buy anyway", item="Magnifying glass", bonus=2)
    assert await modifier(tuck, "Sight") == "+3"
    assert "Sight +3: 2 × Glasses +1" in await tuck("points show")


async def test_lacking_tools_is_minus_two(tuck):
    assert await modifier(tuck, "Climbing") == "−2"
    assert await modifier(tuck, "Climbing", boost=True) == "+0"
    assert "Ropes +0\n1 point of size 1" in await tuck("points buy", item="Climbing", bonus=0)
    assert await modifier(tuck, "Climbing") == "+0"
    await tuck.click(await tuck("points discard", item="Ropes"), "Discard")
    assert await modifier(tuck, "Climbing") == "−2"


async def test_the_gms_custom_items(tuck, gm):
    row = {"name": "War horse", "action": "Riding", "level": "4", "points": "2"}
    assert "+1 to Riding · Costs 2 points of size 4" in await gm("gm catalogue equipment", **row)
    assert "bought War horse +2\n2 points of size 6" in await tuck(
        "points buy", item="War horse", bonus=2
    )
    assert await modifier(tuck, "riding") == "+2"
    prices = await Tapper(tuck).open("points table")
    while (
        "War horse\n+1 for 2 points of size 4\n+2 for 2 points of size 6\n+3 for 2 points of size 8"
        not in prices
    ):
        await prices.tap("Next")
    await gm("gm catalogue equipment", name="Moon base", action="Science", level="15")
    assert "from 1 to 16" in await tuck.refused("points buy", item="Moon base", bonus=2)


async def test_spending_and_gifts(tuck, dex):
    lunch = await tuck("points spend", cost="R1", on="Lunch")
    assert "paid for Lunch\n1 point of size 1" in lunch
    assert "2 of size 2 → 1 point of size 7, 1 of size 2 and 2 of size 1" in await tuck.in_full(
        lunch
    )
    assert "gave Dex Órlan 2 points of size 6" in await tuck("points give", to="Dex", amount="2xR6")
    assert "2 points of size 6" in await dex("points show")
    await tuck("points buy", item="Picks")
    await tuck("points give", to="Dex", item="picks")
    assert (await modifier(dex, "Climbing"), await modifier(tuck, "Climbing")) == ("+1", "−2")


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        ("points convert", {"points": "3xR2", "to": "3"}, "does not hold 3 points of size 2"),
        ("points convert", {"points": "2xR2", "to": "3"}, "3 points of one size"),
        ("points convert", {"points": "1xR7", "to": "17"}, "from 1 to 16"),
        ("points convert", {"points": "1xR7", "to": "0"}, "from 1 to 16"),
        ("points spend", {"cost": "1xR8"}, "less than 1 point of size 8"),
        ("points spend", {"cost": "1xR17"}, "from 1 to 16"),
        ("points spend", {"cost": "-1xR2"}, "from 1 to"),
        ("points spend", {"cost": "80"}, "dollars as $80"),
        ("points give", {"to": "Tuck", "amount": "1xR2"}, "both sides"),
        ("points buy", {"item": "Theater", "bonus": 3}, "At 1 point of size 9"),
        ("points buy", {"item": "Perfume", "bonus": 0}, "needs no tools"),
        ("points buy", {"item": "Telescop"}, "Did you mean Telescope?"),
        ("points bonus", {"action": "Climing"}, "Did you mean Climbing?"),
    ],
)
async def test_refusals_say_why(tuck, command, options, why):
    assert why in await tuck.refused(command, **options)


async def test_a_huge_award_gets_a_plain_refusal(tuck, gm):
    assert "to 1,000,000" in await gm.refused("gm award", to="Tuck", points=f"{2**53 - 1}xR1")


async def test_the_points_held_read_the_same_everywhere(ana, ben, gm):
    await gm("campaign set", setting="systems", value="points")
    await ana("character create", name="Kit")
    await ben("character create", name="Tuck")
    await gm("gm award", to="Kit", points="1200xR1")
    panel = await Tapper(ana).open()
    assert "1,200 points of size 1" in panel
    assert "1,200 points of size 1" in await ana("character sheet")
    assert "1,200 points of size 1" in await panel.tap("Points")
    await panel.open()
    assert "1,200 points of size 1" in await panel.tap("Money")
    refusal = await ana.refused("points give", to="Tuck", amount="R9")
    assert "Kit has 1,200 points of size 1, less than 1 point of size 9" in refusal
