"""A PDC, a price and a figure are read alike, and a thing is bought alike, by every way in."""

import re

import pytest

from tests.support.panels import at_home
from tests.support.sheets import cell, imported

PDC_20 = ["PDC 20", "pdc20", "DC 20", "$1,000", "$1k"]


@pytest.fixture(autouse=True)
async def only_wealth(mara, gm):
    await gm("campaign set", setting="systems", value="wealth")


async def pdc_by_catalogue(gm, mara, text):
    await gm("gm catalogue item", name="Lamp", pdc=text)
    return await mara("wealth check", item="Lamp", take=10)


async def pdc_by_price_list(gm, mara, text):
    # Under the title `pdc`, the cell `PDC 20` is taken for that title again, with a footnote.
    await imported(gm, "name,pdc", "Lamp", text)
    return await mara("wealth check", item="Lamp", take=10)


async def pdc_by_mark(gm, mara, text):
    await imported(gm, "name,possessions", "Mara Voss", f"Lamp [PDC {text}]")
    return await cell(gm, "Mara Voss", "possessions")


@pytest.mark.parametrize("text", ["20", *PDC_20])
@pytest.mark.parametrize("door", [pdc_by_catalogue, pdc_by_price_list, pdc_by_mark])
async def test_a_pdc(gm, mara, door, text):
    shown = await door(gm, mara, text)
    assert re.search("(PDC|Purchase DC|needed) 20", getattr(shown, "text", shown))


async def price_by_command(gm, mara, text):
    return await mara("wealth check", item="Lamp", price=text, take=10)


async def price_by_form(gm, mara, text):
    panel = await at_home(mara, "Wealth", "Find something", "Something not listed", "Look")
    return (await panel.submit(name="Lamp", price=text)).card


async def price_by_loot_form(gm, mara, text):
    panel = await at_home(mara, "Wealth", "Sell loot")
    return (await panel.submit(name="Lamp", price=text)).card


async def price_by_shop(gm, mara, text):
    await gm("shop open", name="Stall")
    await gm("shop stock", shop="Stall", item="Lamp", price=text)
    return await mara("shop buy", item="Lamp", shop="Stall")


async def price_by_convert(gm, mara, text):
    return await mara("wealth convert", value=text)


async def price_by_convert_form(gm, mara, text):
    return await (await at_home(mara, "Wealth", "Convert")).submit(value=text)


@pytest.mark.parametrize("text", PDC_20)
@pytest.mark.parametrize(
    "door",
    [
        price_by_command,
        price_by_form,
        price_by_loot_form,
        price_by_shop,
        price_by_convert,
        price_by_convert_form,
    ],
)
async def test_a_price(gm, mara, dice, door, text):
    if door is price_by_form:
        dice.load(10)
    assert "$1,000.00" in await door(gm, mara, text)


async def test_a_wisdom_modifier_has_the_same_bounds_in_a_form_and_a_cell(gm, mara):
    refusal = "The Wisdom modifier must be from −5 to 20"
    await gm("wealth setup", ranks="4", character="Mara")
    panel = await at_home(mara, "Wealth", "Profession")
    await panel.choose("Change your Profession", "Correct")
    assert refusal in await panel.submit(wisdom="21")
    assert refusal in await gm.refused(
        "gm set", character="Mara", field="profession_wisdom", value="21"
    )


async def test_a_check_and_the_open_market_give_one_card(mara):
    found = await mara("wealth check", item="Katana", take=10)
    paid = await mara.click(found, "Pay by the table")
    from_the_shelf = await mara("shop buy", item="Katana")
    assert from_the_shelf.raw.splitlines()[:-1] == paid.raw.splitlines()[:-1]
    assert paid.title == "Mara Voss bought Katana"


async def test_a_miss_on_the_open_market_can_be_rolled_again(mara, dice):
    dice.load(12, 13)  # A WB of +17 finds PDC 30 on a 13 or more.
    missed = await mara("shop buy", item="BMW M3")
    assert missed.title.startswith("Mara Voss did not find BMW M3")
    assert "Mara Voss bought BMW M3" in await mara.click(missed, "Roll again")
    assert "60 hours" in await mara("wealth show")


async def test_a_grant_takes_a_pdc_of_nought_and_ignores_a_switch_that_is_off(gm, mara):
    assert "Pebble · price $10.00" in await gm("gm grant", to="Mara", item="Pebble", pdc=0)
    assert "add its pdc, as in" in await gm.refused(
        "gm grant", to="Mara", item="Holocron", stolen=False
    )
