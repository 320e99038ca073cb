"""Rolled wares and prices in counters, by command, form and file."""

import pytest

from rules.economy.shops.records import Draw, Shop, Stock
from tests.support.imports import Preview
from tests.support.panels import Tapper, at_desk
from tests.support.table import Server

FORGE = "Forge"


@pytest.fixture
async def forge(gm, ana):
    await ana("character create", name="Mara")
    await gm("gm award", to="Mara", coins="100 gp")
    await gm("shop open", name=FORGE, system="coins")


async def imported(gm, content):
    preview = await gm.imports(content)
    return await gm.click(preview, preview.buttons[0]) if preview.buttons else preview


async def test_a_gm_adds_sees_and_stops_a_draw_on_the_desk(forge, gm, table):
    panel = await at_desk(gm, "Shops", FORGE, "Random wares", "Add some")
    table.dice.load(2, 3)
    await panel.submit(source="rare weapon", picks="1", price="1d6 * 10 gp")
    assert "Berserker Axe for 30 gp" in panel
    await panel.tap("Back")
    assert "Berserker Axe · 1 in stock · for this cycle · 30 gp" in panel
    await panel.tap("Random wares")
    assert "1 at random from “rare weapon”, priced at 1d6" in panel
    await panel.tap("Change or stop")
    await panel.submit(stop=True)
    assert "Berserker Axe" not in await gm("shop browse", shop=FORGE)


async def test_an_export_leaves_what_is_rolled_whole(forge, gm, table):
    table.dice.load(2, 3)
    card = await gm("shop stock", shop=FORGE, item="rare weapon", picks=1)
    assert "Berserker Axe for 4,000 gp" in card
    await gm("shop stock", shop=FORGE, item="Dagger", price="1d6 gp")
    exported = await gm.exports("stock")
    assert b"Berserker" not in exported
    await imported(gm, "shop,name,price,category\nForge,Dagger,1d6 gp,blade\n")
    table.dice.load(4, 5)
    await gm.confirms("cycle end", "End cycle")
    await imported(gm, exported)
    wares = (await table.home.campaign()).books.owned(Stock)
    assert {each.name: each.price for each in wares} == {"Dagger": 500, "Dragon Slayer": 400_000}
    assert not await table.home.faults()


async def shelf(table):
    return {each.name: each.price for each in (await table.home.campaign()).books.owned(Stock)}


ROLLED = "shop,name,picks,price\nForge,rare weapon,1,1d6 * 10 gp\nForge,Dagger,,2d4 gp\n"


async def test_a_files_dice_are_rolled_once_and_only_on_import(forge, gm, table):
    preview = await gm.imports(ROLLED)
    assert "1 at random from “rare weapon”, priced at 1d6 * 10 gp" in preview
    table.dice.load(2, 3, 4, 1)
    await gm.click(preview, "Import")
    assert await shelf(table) == {"Berserker Axe": 3000, "Dagger": 500}
    assert "Nothing to import" in await gm.imports(ROLLED)


async def test_a_ware_that_a_file_names_for_short_is_rolled_once_too(forge, gm, table):
    content = "shop,name,price\nForge,Rations,1d6 gp\n"
    table.dice.load(2)
    await imported(gm, content)
    assert await shelf(table) == {"Rations (1 day)": 200}
    assert "Nothing to import" in await gm.imports(content)


async def test_an_export_carries_draws_and_formulas_to_another_campaign(forge, gm, table):
    table.dice.otherwise = lambda sides: 2
    await imported(gm, ROLLED)
    exported = await gm.exports("stock")
    other = Server(table, "Other")
    await imported(other.gm, exported)
    (shop,) = (await other.campaign()).books.owned(Shop)
    assert shop.draws == (Draw("rare weapon", 1, "1d6 * 10 gp"),)
    assert b"2d4 gp" in await other.gm.exports("stock")


async def test_an_edited_export_changes_or_stops_a_draw(forge, gm, table):
    table.dice.otherwise = lambda sides: 2
    await imported(gm, ROLLED)
    await imported(gm, (await gm.exports("stock")).replace(b"1d6 * 10 gp", b"7 gp", 1))
    assert await shelf(table) == {"Berserker Axe": 700, "Dagger": 400}
    await imported(gm, "shop,name,price\nForge,rare weapon,none\n")
    assert await shelf(table) == {"Dagger": 400}


async def test_a_draw_from_nothing_known_is_named_by_its_row(forge, gm):
    preview = await gm.imports("shop,name,picks\nForge,rare wepon,2\n")
    assert "Row 2: There is no rarity or category called “rare wepon”" in preview
    assert not preview.buttons


async def test_a_secret_draw_is_rolled_when_it_is_revealed(forge, gm, ana, table):
    table.dice.otherwise = lambda sides: 2
    secret = await gm("shop stock", shop=FORGE, item="rare weapon", picks=1, secret=True)
    assert "Berserker" not in secret.text + (await ana("shop browse", shop=FORGE)).text
    await gm.confirms("gm reveal", "Reveal", entry=secret.entry)
    assert "Berserker Axe" in await ana("shop browse", shop=FORGE)


async def test_a_price_in_tickets_goes_from_a_file_to_a_basket(forge, gm, ana):
    await imported(gm, "counter,start\nTickets,5\n")
    await imported(gm, "shop,name,price\nForge,Longsword,3 tickets\nForge,Dagger,2 gp\n")
    assert b"3 Tickets" in await gm.exports("stock")
    shelf = await ana("shop browse", shop=FORGE)
    assert "You have 100 gp and 5 Tickets" in shelf
    assert "Longsword · 3 Tickets" in shelf
    basket = await Tapper(ana).open("shop basket", shop=FORGE, add="Dagger; Longsword")
    assert "2 gp and 3 Tickets for 2 things. You have 100 gp and 5 Tickets" in basket
    await basket.tap("Buy")
    assert "Longsword · too expensive" in await ana("shop browse", shop=FORGE)


async def test_a_files_own_ware_owes_nothing_to_a_draw_that_brought_it(forge, gm, table):
    table.dice.otherwise = lambda sides: 2  # It draws the axe.
    await imported(gm, "shop,name,picks,price\nForge,rare weapon,1,\nForge,Berserker Axe,,50 gp\n")
    (axe,) = (await table.home.campaign()).books.owned(Stock)
    assert (axe.price, axe.limited, axe.drawn_by) == (5000, False, "")


@pytest.mark.parametrize("price", ["2d4 gp", "2d4 x 10 sp"])
async def test_a_list_for_a_shop_that_is_picked_keeps_its_rolled_prices(forge, gm, table, price):
    no_prices = "Room,1d4 gp per night\nGuide,+1d6 gp\n"
    preview = await Preview(gm).of(f"name,price\nDagger,{price}\nClub,1 gp\n{no_prices}")
    await preview.choose("Read the file as", "Stock for Forge")
    table.dice.load(1, 2)
    await preview.accept()
    assert await shelf(table) == {"Dagger": 300, "Club": 100}


async def test_a_draw_cannot_share_its_name_with_a_ware(forge, gm):
    await imported(gm, "shop,name,price\nForge,rare wand,100 gp\n")
    preview = await gm.imports("shop,name,picks\nForge,rare wand,2\n")
    assert "Forge sells a ware called rare wand" in preview


async def test_a_tables_item_is_the_shops_own_games_where_two_list_it(forge, gm, table):
    await imported(gm, "table,gives\nWares,Whip\n")
    table.dice.otherwise = lambda sides: 1
    await gm("shop stock", shop=FORGE, item="table Wares", picks=1)
    assert await shelf(table) == {"Whip": 200}
