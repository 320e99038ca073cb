"""A form's untouched box writes nothing, whatever has happened since it opened."""

import pytest

from tests.support.panels import Tapper, at_desk
from tests.support.sheets import exported


@pytest.fixture
async def forge(mara, gm):
    await gm("gm award", to="Mara", coins="100 gp")
    await gm("shop open", name="Forge", system="coins")
    await gm("shop stock", shop="Forge", item="Longsword", stock="1", restock="4")
    return await at_desk(gm, "Shops", "Manage")


async def on_sale(gm, *columns):
    (row,) = await exported(gm, "stock")
    return [row[each] for each in columns]


async def test_a_new_price_does_not_bring_back_what_was_sold(forge, mara, gm, table):
    await forge.tap("Change")
    await mara("shop buy", shop="Forge", item="Longsword")
    await table.restart()
    await forge.submit(price="20 gp")
    assert await on_sale(gm, "price", "stock", "restock") == ["20 gp", "0", "4"]


async def test_trying_again_does_not_bring_it_back_either(forge, mara, gm):
    await forge.tap("Change")
    await forge.submit(price="dear")
    await mara("shop buy", shop="Forge", item="Longsword")
    await forge.tap("Try again")
    assert (forge.fields["price"]["value"], forge.fields["stock"]["value"]) == ("dear", "0")
    await forge.submit(price="20 gp")
    assert await on_sale(gm, "price", "stock") == ["20 gp", "0"]


async def test_an_emptied_box_still_clears_its_value(forge, gm):
    await (await forge.tap("Change")).submit(restock="", category="")
    assert await on_sale(gm, "stock", "restock", "category") == ["1", "0", ""]
    await (await forge.tap("Change")).submit(stock="")
    assert await on_sale(gm, "stock") == ["any"]


async def test_adding_a_ware_under_its_old_name_keeps_its_limit(forge, gm):
    (category,) = await on_sale(gm, "category")
    await (await forge.tap("Add a ware")).submit(search="nothing like it")
    await (await forge.tap("Make up an item")).submit(name="longsword", price="9 gp")
    found = await on_sale(gm, "price", "stock", "restock", "category")
    assert found == ["9 gp", "1", "4", category]


async def test_a_shops_terms_keep_the_channel_that_it_was_given_meanwhile(forge, gm, table):
    market = table.home.guild.create_text_channel("market")
    await forge.tap("Shop settings")
    await gm("shop open", name="Forge", channel=market)
    await forge.submit(share="30")
    assert await on_sale(gm, "buys_back", "channel") == ["30", f"<#{market.id}>"]


async def test_a_shops_terms_do_not_open_it_again(forge, gm):
    await forge.tap("Shop settings")
    await gm("shop close", shop="Forge")
    await forge.submit(share="30")
    assert "Forge is closed" in forge
    assert await on_sale(gm, "closed") == ["yes"]


async def test_setting_up_again_keeps_a_setting_that_changed_meanwhile(mara, gm):
    panel = Tapper(gm)
    await (await panel.open("campaign setup")).tap("Start")
    await gm("campaign set", setting="starting_level", value="7")
    await panel.submit(systems=["Coins"])
    assert "Starting level: 7" in await gm("campaign show")


async def test_an_untouched_schedule_keeps_its_postponed_date(gm):
    panel = await at_desk(gm, "Settings", "Schedule", "Set a schedule")
    await panel.submit(schedule="every Sunday 20:00")
    await panel.tap("Postpone")
    postponed = (await at_desk(gm, "Settings", "Schedule")).screen.text
    await (await panel.tap("Change")).submit()
    assert (await at_desk(gm, "Settings", "Schedule")).screen.text == postponed
