"""The same spellings mean the same through a command, a form and a spreadsheet's cell."""

import re

import pytest

from tests.support.panels import at_desk, at_home
from tests.support.sheets import cell, exported, imported

ROPE = "Rope, hempen (50 feet)"
ITEMS = {
    "2 torches; Potion of healing x3": {"2 × Torch", "3 × Potion of healing"},
    ROPE: {ROPE},
    f"Dagger, 2 x {ROPE}, torch": {"Dagger", f"2 × {ROPE}", "Torch"},
    "light crossbow": {"Crossbow, light"},
    "Rations": {"Rations (1 day)"},
}
SUMS = {"5 gold pieces": "5 gp", "2gp 5sp": "2 gp 5 sp", "1 silver coin": "1 sp"}


@pytest.fixture(autouse=True)
async def players(gm, ana, ben):
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")


@pytest.fixture
async def coins(gm):
    await gm("campaign set", setting="systems", value="coins")
    await gm("gm award", to="Mara", coins="1,000 gp")


async def carried(gm):
    return set(re.split(r"; ?", await cell(gm, "Mara", "inventory"))) - {""}


async def stashed(gm):
    rows = await exported(gm, "funds")
    return {f"{row['quantity']} × {row['name']}".removeprefix("1 × ") for row in rows}


async def items_by_payout(gm, ana, text):
    await gm("gm payout", to="Mara", items=text)
    return await stashed(gm)


async def items_by_payout_form(gm, ana, text):
    await (await at_desk(gm, "Pay or charge", "Share out loot")).submit(who="Mara", items=text)
    return await stashed(gm)


async def items_by_basket(gm, ana, text):
    await ana.confirms("shop basket", "Buy", add=text)
    return await carried(gm)


async def items_by_shops_basket(gm, ana, text):
    await gm("shop open", name="Forge")
    for ware in (
        "Torch",
        "Potion of healing",
        ROPE,
        "Dagger",
        "Crossbow, light",
        "Rations (1 day)",
    ):
        await gm("shop stock", shop="Forge", item=ware)
    await ana.confirms("shop basket", "Buy", add=text, shop="Forge")
    return await carried(gm)


async def items_by_set(gm, ana, text):
    await gm("gm set", character="Mara", field="inventory", value=text)
    return await carried(gm)


async def items_by_roster(gm, ana, text):
    await imported(gm, "name,inventory", "Mara", text)
    return await carried(gm)


@pytest.mark.parametrize("text", ITEMS)
@pytest.mark.parametrize(
    "door",
    [
        items_by_payout,
        items_by_payout_form,
        items_by_basket,
        items_by_shops_basket,
        items_by_set,
        items_by_roster,
    ],
)
async def test_a_list_of_items(coins, gm, ana, door, text):
    assert await door(gm, ana, text) == ITEMS[text]


@pytest.mark.parametrize(
    ("system", "column", "text", "expected"),
    [
        ("wealth", "possessions", "2 katanas; Rapier x3", ["2 × Katana", "3 × Rapier"]),
        ("points", "equipment", "2 ropes; Perfume x3", ["2 × Ropes +1", "3 × Perfume +1"]),
        ("resources", "belongings", "2 blasters; Comlink x3", ["2 × Blaster", "3 × Comlink"]),
    ],
)
async def test_a_list_of_items_in_the_other_games(gm, system, column, text, expected):
    await gm("gm catalogue good", name="Blaster", cost="500")
    await gm("gm set", character="Mara", field=column, value=text)
    await imported(gm, f"name,{column}", "Dex", text)
    paid = await gm("gm payout", to="Mara", items=text, system=system)
    for shown in (await cell(gm, "Mara", column), await cell(gm, "Dex", column), paid):
        assert all(each in shown for each in expected), shown


async def sum_by_give(gm, ana, text):
    await ana("coins give", to="Dex", amount=text)


async def sum_by_give_form(gm, ana, text):
    panel = await at_home(ana, "Money", "Give")
    await (await panel.choose("Choose a character", "Dex")).submit(amount=text)
    return panel


async def sum_by_award(gm, ana, text):
    await gm("gm award", to="Dex", coins=text)


async def sum_by_payout(gm, ana, text):
    await gm("gm payout", to="Dex", amount=text)


async def sum_by_roster(gm, ana, text):
    await imported(gm, "name,coins", "Dex", text)


@pytest.mark.parametrize("text", SUMS)
@pytest.mark.parametrize(
    "door", [sum_by_give, sum_by_give_form, sum_by_award, sum_by_payout, sum_by_roster]
)
async def test_a_sum(coins, gm, ana, door, text):
    await door(gm, ana, text)
    assert await cell(gm, "Dex", "coins") == SUMS[text]


@pytest.mark.parametrize("text", ["50%", "50 %", "50"])
async def test_a_percentage(coins, gm, text):
    await gm("shop open", name="Forge")
    panel = await at_desk(gm, "Shops", "Manage", "Shop settings")
    await panel.submit(share=text)
    await imported(gm, "shop,name,price,buys_back", "Stall", "Torch", "1 cp", text)
    assert {row["shop"]: row["buys_back"] for row in await exported(gm, "stock")} == {
        "Forge": "50",
        "Stall": "50",
    }


async def test_a_bare_number_is_asked_about_even_by_one_who_holds_such_a_wb(gm, ana):
    await gm("gm award", to="Mara", wealth="+20")
    question = "could be a Wealth Bonus or dollars. Write +20 or $20."
    assert question in await ana.refused("wealth give", to="Dex", amount="20")
    assert question in await sum_by_give_form(gm, ana, "20")
    assert await cell(gm, "Mara", "wealth") == "WB +20 ($100,000.00)"


@pytest.mark.parametrize(
    ("system", "amount"), [("wealth", "$5"), ("resources", "5"), ("coins", "5 gp")]
)
async def test_a_quantity_of_an_amount_is_refused(ana, system, amount):
    refusal = await ana.refused(f"{system} give", to="Dex", amount=amount, quantity=3)
    assert "either an amount, or an item and its quantity" in refusal
