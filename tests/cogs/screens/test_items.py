"""Descriptions, rarities and weights on the screens and in files. Figures are the SRD's."""

import pytest

from tests.support.panels import Tapper, at_home
from tests.support.sheets import exported

LIST = (
    "Name,Price,Rarity,Weight,Description\n"
    "Glow rod,3 gp,Rare,1/2 lb,It *glows*.\n"
    f"Urn,2 gp,—,varies,{'long ' * 200}\n"
)


@pytest.fixture
async def shopper(gm, ana):
    await ana("character create", name="Mara")
    await gm("gm award", to="Mara", coins="100 gp")
    return ana


async def row_of(gm, what, name):
    return next(row for row in await exported(gm, what) if row["name"] == name)


async def test_an_imported_item_is_described_on_the_shelf_and_among_belongings(gm, shopper):
    preview = await gm.imports(LIST)
    assert "Descriptions are cut to 500 characters: row 3." in preview
    assert "Weights that cannot be read are left out: row 3." in preview
    await gm.click(preview, "Import")
    assert len((await row_of(gm, "ware", "Urn"))["description"]) == 500
    shelf = await Tapper(shopper).open("shop browse", search="Glow rod")
    assert "Glow rod · rare" in shelf
    await shelf.tap("Glow rod")
    assert "Rare · 0.5 lb" in shelf
    assert "glows" in shelf

    await shopper("shop buy", item="Longsword")
    await gm("gm grant", to="Mara", item="Glow rod", quantity=3, system="coins")
    panel = await at_home(shopper, "Belongings")
    assert "4.5 lb in all" in panel
    await panel.tap("3 × Glow rod")
    assert "Rare · 1.5 lb" in panel


async def test_a_list_kept_off_the_market_can_be_stocked_and_sold_back(gm, shopper):
    preview = await gm.click(await gm.imports(LIST), "Keep off the market")
    assert "nothing on the open market" in preview
    await gm.click(preview, "Import")
    assert "Nothing here fits" in await shopper("shop browse", search="Glow rod")
    await gm("shop open", name="Forge", system="coins", buys_back=50)
    await gm("shop stock", shop="Forge", item="Glow rod")
    assert "Glow rod · rare" in await shopper("shop browse", shop="Forge")
    await gm("gm grant", to="Mara", item="Bag of Holding", system="coins")
    assert "200 gp" in await shopper("shop sell", shop="Forge", item="Bag of Holding")


async def test_an_exported_catalogue_imports_unchanged(gm):
    await gm("gm catalogue remove", catalogue="ware", name="Club")
    assert (await row_of(gm, "ware", "Club"))["off_market"] == "yes"
    assert "Nothing to import" in await gm.imports(await gm.exports("ware"))


async def test_a_shops_file_keeps_its_own_particulars(gm, shopper):
    stock = "shop,system,name,price,rarity,weight\nForge,coins,Sunsword,10 gp,Unique,2 kg\n"
    await gm.click(await gm.imports(stock), "Import")
    row = await row_of(gm, "stock", "Sunsword")
    assert (row["rarity"], row["weight"]) == ("unique", "2 kg")
    await shopper("shop buy", shop="Forge", item="Sunsword")
    assert "2 kg in all" in await at_home(shopper, "Belongings")


async def test_a_gm_describes_a_magic_item_and_puts_it_on_the_market(gm, shopper):
    panel = await Tapper(gm).open("gm catalogue show", catalogue="ware")
    await (await panel.tap("Search")).submit(search="Bag of Holding")
    await (await panel.tap("Bag of Holding")).tap("Edit details")
    await panel.submit(weight="15 lb.", description="Roomy.")
    assert "Roomy." in panel
    assert "Nothing here fits" in await shopper("shop browse", search="Bag of Holding")
    await panel.tap("Put on the market")
    assert "Bag of Holding · uncommon" in await shopper("shop browse", search="Bag of Holding")


@pytest.mark.parametrize(
    ("title", "cell", "weight"),
    [("Weight (kg)", "2", "2 kg"), ("Bulk", "2", "2 Bulk"), ("Bulk", "L", "0.1 Bulk")],
)
async def test_a_bare_weight_is_in_its_titles_unit(gm, shopper, title, cell, weight):
    preview = await gm.imports(f"Name,Price,{title}\nKite,2 gp,{cell}\n", off_market=True)
    await gm.click(preview, "Import")
    row = await row_of(gm, "ware", "Kite")
    assert (row["weight"], row["off_market"]) == (weight, "yes")
