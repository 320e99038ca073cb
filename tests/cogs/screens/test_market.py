"""The market's screens, the basket, and keeping a shop. Coins' prices are the SRD 5.1's."""

import pytest

from tests.support.panels import Tapper, at_desk, at_home


@pytest.fixture
async def forge(gm, ana):
    """Mara has 100 gp, and the Forge has three swords at 10 gp."""
    await ana("character create", name="Mara")
    await gm("gm award", to="Mara", coins="100 gp")
    await gm("shop open", name="Forge", system="coins")
    await gm("shop stock", shop="Forge", item="Sunsword", price="10 gp", stock="3")


async def test_the_market_opens_on_categories_and_search(mara):
    panel = await at_home(mara, "Shop")
    assert "The open market has 310 wares" in panel
    assert "page 1" not in panel
    assert "Search" in panel.screen.buttons
    await panel.choose("Browse a category", "Handgun")
    assert panel.screen.text.startswith("Handgun\n")
    assert "Beretta 92F" in panel
    assert not any(label.startswith("Buy") for label in panel.screen.buttons)
    await panel.tap("Back")
    assert "The open market has 310 wares" in panel


@pytest.mark.parametrize("door", ["form", "command"])
async def test_several_that_are_free_alone_show_their_total_first(mara, gm, table, door):
    # PDC 4 is $25.12, so 200 are $5,024, which is no longer small change to a WB of +17.
    await gm("gm catalogue item", name="Flare gun", pdc="4")
    entries = table.dump()["entries"]
    if door == "form":
        panel = await Tapper(mara).open("shop browse", search="Flare gun")
        await (await panel.tap("Flare gun")).tap("Buy several")
        asked = (await panel.submit(quantity="200")).screen
    else:
        asked = await mara("shop buy", item="Flare gun", quantity=200)
    assert asked.private
    assert "$5,024.00 in all" in asked
    assert "One alone is free" in asked
    assert table.dump()["entries"] == entries
    assert "bought 200 × Flare gun" in await mara.click(asked, "Buy for $5,024.00")


async def test_what_can_be_spent_is_what_arrears_leave(forge, gm, ana):
    await gm("gm set", character="Mara", field="arrears", value="94 gp")
    panel = await at_home(ana, "Shop", "Forge")
    assert "You have 6 gp\nAfter the 94 gp that you owe" in panel
    assert "You are 4 gp short" in await panel.tap("Sunsword")
    assert panel.screen.buttons == ["Back"]


async def test_starting_credits_are_what_a_newcomer_can_spend(gm, ana):
    await ana("character create", name="Mara")
    await gm("resources setup", charisma=3, trained=True, character="Mara")
    await gm("gm set", character="Mara", field="credits", value="750")
    await gm("gm catalogue good", name="Comlink", cost="250")
    panel = await at_home(ana, "Shop")
    assert "You have 750 starting credits" in panel
    # Starting credits pay the cost as the table rounds it.
    await (await panel.tap("Comlink")).tap("Buy for 100 credits")
    assert "You have 650 starting credits" in panel


async def test_what_a_check_buys_is_in_no_total_of_what_is_paid(gm, ana):
    await ana("character create", name="Mara")
    await gm("resources setup", charisma=3, trained=True, character="Mara")
    await gm("gm set", character="Mara", field="credits", value="750")
    await gm("gm set", character="Mara", field="balance", value="75")
    await gm("gm catalogue good", name="Blaster", cost="500")
    await gm("gm catalogue good", name="Speeder", cost="10000")
    basket = await ana("shop basket", add="Blaster; Speeder")
    assert "500 credits for 1 thing, and 1 more by skill" in basket
    assert "Speeder, worth 10,000 credits\nYour buying skill is sure to get it" in basket
    bought = await ana.click(basket, "Buy")
    assert "500 credits in all" in bought
    assert "Free, thanks to buying skill\nSpeeder" in bought


async def test_a_basket_is_headed_by_what_buy_pays_and_then_by_what_fails(forge, ana):
    # 2 + 25 + 2 + 15 + 25 gp leave 31 gp, and alchemist's supplies are 50 gp.
    things = "Abacus; Acid; Backpack; Longsword; Rapier; Alchemist's supplies"
    basket = await ana("shop basket", add=things)
    assert (
        "69 gp for 5 things. You have 100 gp\n"
        "You get Abacus, Acid (vial), Backpack and 2 more\n"
        "Alchemist's supplies, 50 gp\nLeft out: you would be 19 gp short."
    ) in basket
    assert basket.buttons == ["Buy", "Change", "Back"]
    bought = await ana.click(basket, "Buy")
    assert "69 gp in all" in bought
    assert "short" not in bought  # That would tell the table what her purse holds.


async def test_editing_a_shop_posts_no_card_but_opening_one_does(forge, gm, ana):
    assert (await gm("shop rename", shop="Forge", name="Smithy")).private
    assert (await gm("shop open", name="Smithy", buys_back=50)).private
    assert (await gm("shop stock", shop="Smithy", item="Dagger")).private
    assert not (await gm("shop open", name="Stall", system="coins")).private


async def test_a_renamed_shop_keeps_its_stock_and_its_baskets(forge, gm, ana):
    await ana("shop basket", add="Sunsword", shop="Forge")
    await gm("shop open", name="Stall", system="coins")
    assert "called Stall already" in await gm.refused("shop rename", shop="Forge", name="stall")
    assert "Only a GM" in await ana.refused("shop rename", shop="Forge", name="Mine")
    panel = await at_desk(gm, "Shops", "Forge", "Rename")
    assert "Forge is now called Smithy" in await panel.submit(name="Smithy")
    assert "bought Sunsword at Smithy" in await ana.confirms("shop basket", "Buy")


async def test_deleting_a_shop_asks_first_and_can_be_undone(forge, gm, ana):
    await ana("shop buy", item="Sunsword", shop="Forge")
    assert "Only a GM" in await ana.refused("shop delete", shop="Forge")
    asked = await gm("shop delete", shop="Forge")
    assert "Its stock of 1 ware is deleted too" in asked
    assert "2 left" in await ana("shop browse", shop="Forge")
    deleted = await gm.click(asked, "Delete")
    assert "There is no shop" in await ana.refused("shop browse", shop="Forge")
    assert b"Sunsword" not in await gm.exports("stock")
    assert "Sunsword" in await ana("coins show")
    preview = await gm("gm undo", entry=deleted.entry)
    if not preview.entry:
        await gm.click(preview, preview.buttons[0])
    assert "Sunsword · 2 left · 10 gp" in await ana("shop browse", shop="Forge")


async def test_a_secret_shop_is_deleted_from_the_desk_in_secret(gm, ana):
    await gm("shop open", name="Fence", system="coins", secret=True)
    panel = await at_desk(gm, "Shops", "Fence", "Delete", "Delete")
    assert "None yet" in panel
    assert panel.card is None
    assert "Fence" not in await ana("ledger show")


async def test_a_catalogue_is_paged_and_searched_with_the_campaigns_changes_first(gm):
    await gm("gm catalogue remove", catalogue="item", name="Katana")
    panel = await Tapper(gm).open("gm catalogue show", catalogue="item")
    assert "310 in all · Page 1 of 62" in panel
    assert "sets the price.\nKatana (off the market)" in panel
    await (await panel.tap("Search")).submit(search="93R")
    assert "Restricted" in await panel.tap("Beretta 93R")


async def test_prices_in_points_are_explained(gm, ana):
    await ana("character create", name="Mara")
    await gm("gm award", to="Mara", points="2xR3")
    assert "You have 2 points of size 3\n3 points make 1" in await at_home(ana, "Shop")
