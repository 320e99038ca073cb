"""Assets, Valuables and Property are read and bought alike through every door."""

import pytest

from tests.support.imports import Preview
from tests.support.panels import at_home


@pytest.fixture(autouse=True)
async def brannoch(ana, gm, any_starting_level):
    """He has 7 Assets, and room for 2 more."""
    await gm("campaign set", setting="systems", value="assets")
    await ana("character create", name="Brannoch", level=7)
    await ana("assets setup")


async def by_award(gm, field, text):
    await gm("gm award", to="Brannoch", **{field: text})


async def by_set(gm, field, text):
    await gm("gm set", character="Brannoch", field=field, value=text)


async def by_roster(gm, field, text):
    await (await Preview(gm).of(f"name,{field}\nBrannoch,{text}\n")).accept()


@pytest.mark.parametrize("door", [by_award, by_set, by_roster])
@pytest.mark.parametrize("text", ["2", "2 {}"])
async def test_a_count_with_or_without_its_noun(gm, ana, door, text):
    await door(gm, "valuables", text.format("Valuables"))
    await door(gm, "assets", text.format("assets"))
    sheet = await ana("assets show")
    assert "2 Valuables (treasure) for repairs" in sheet
    assert f"Assets: {9 if door is by_award else 2} unspent" in sheet


async def test_an_award_takes_back_valuables_that_are_held(gm, ana):
    await by_award(gm, "valuables", "5")
    await by_award(gm, "valuables", "-2")
    assert "has 3 Valuables" in await gm.refused("gm award", to="Brannoch", valuables="-4")


async def test_a_price_with_its_noun_in_the_catalogue_and_the_form(gm, ana):
    await gm("gm catalogue vehicle", name="Covered Wagon", assets="2 Assets")
    panel = await at_home(ana, "Property", "Buy on your own terms")
    await panel.submit(what="Covered Wagon", price="1 Asset")
    assert "1 Asset (changed from 2)" in panel.card


@pytest.mark.parametrize(
    ("button", "listed", "unlisted"),
    [("See Vehicles", "Scout Tank", "Apiary"), ("See Holdings", "Apiary", "Scout Tank")],
)
async def test_property_is_browsed_on_the_open_market(ana, button, listed, unlisted):
    panel = await at_home(ana, "Property", button)
    assert listed in panel
    assert unlisted not in panel
    await (await panel.tap("Open one to buy")).tap("Buy for")
    assert "Brannoch asks to buy" in panel.card


@pytest.mark.parametrize(("command", "option"), [("assets buy", "property"), ("shop buy", "item")])
@pytest.mark.parametrize("name", ["Scout Tank", "scout tanks", "Tank, scout"])
async def test_one_purchase_has_one_card(gm, ana, command, option, name):
    asked = await ana(command, **{option: name})
    assert "Brannoch asks to buy Scout Tank\n1 Asset" in asked
    card = await gm.click(asked, "Approve")
    assert (
        "Brannoch bought Scout Tank\n1 Asset (property point) · Tank, seats 2 · 40 HP in combat"
        in card
    )
    assert "15 when exploring · repairs cost 2 Valuables" in card
    assert "unspent Assets 7 → 6" in await gm.in_full(card)
