"""Points are read alike, and equipment is bought alike, by every way in."""

import pytest

from tests.support.panels import at_home
from tests.support.sheets import cell, imported


@pytest.fixture(autouse=True)
async def mara(gm, ana):
    await gm("campaign set", setting="systems", value="points")
    await ana("character create", name="Mara")


async def points_by_setup(gm, ana, text):
    await ana("points setup", xp="20", points=text)


async def points_by_award(gm, ana, text):
    await gm("gm award", to="Mara", points=text)


async def points_by_roster(gm, ana, text):
    await imported(gm, "name,points", "Mara", text)


@pytest.mark.parametrize("door", [points_by_setup, points_by_award, points_by_roster])
@pytest.mark.parametrize(("text", "held"), [("$80", "2xR2"), ("3 x r2 and R1", "3xR2; 1xR1")])
async def test_some_points(gm, ana, door, text, held):
    await door(gm, ana, text)
    assert await cell(gm, "Mara", "points") == held


async def test_a_payment_by_command_or_form_takes_the_points_named(gm, ana):
    await gm("gm set", character="Mara", field="points_set_up", value="yes")
    await gm("gm award", to="Mara", points="1xR3, 6xR2")
    await ana("points spend", cost="3xR2")
    await (await at_home(ana, "Points", "Pay for something")).submit(amount="3xR2")
    assert await cell(gm, "Mara", "points") == "1xR3"


@pytest.mark.parametrize("level", ["4", "R4"])
async def test_a_level(gm, ana, level):
    await gm("gm catalogue equipment", name="Horse", action="Riding", level=level)
    await gm("gm award", to="Mara", points="3xR3")
    assert "3 points of size 3\ninto 1 point of size 4" in await ana(
        "points convert", points="3xR3", to=level
    )
    assert "Horse +1\n1 point of size 4" in await ana("points buy", item="Horse")


async def test_its_own_command_and_the_shop_give_one_card(gm, ana):
    cards = []
    for command in ("points buy", "shop buy"):
        await gm("gm set", character="Mara", field="points", value="1xR3")
        card = await ana(command, item="Ropes")
        cards.append(card.text.splitlines()[:2])
        assert "1 point of size 3 → 2 points of size 2" in await ana.in_full(card)
        await ana.confirms("points discard", "Discard", item="Ropes")
    assert cards[0] == cards[1]
    assert cards[0] == [
        "Mara bought Ropes +1",
        "1 point of size 2 · Equipment now gives +1 to Climbing.",
    ]
