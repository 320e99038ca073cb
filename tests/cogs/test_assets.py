import pytest

from tests.support.panels import Tapper


@pytest.fixture
async def brannoch(ana, any_starting_level):
    await ana("character create", name="Brannoch", level=7)
    await ana("assets setup", roles="Brute, Hunter")
    return ana


async def test_a_holding_gives_its_hybrid_or_its_training(brannoch, gm):
    for holding in ("smithy", "Apiary"):
        await gm.click(await brannoch("assets buy", property=holding), "Approve")
    sheet = await brannoch("assets show")
    assert "Assets: 1 unspent" in sheet
    assert "Earned so far: 7 of the 9 that this level can bring" in sheet
    assert "Smithy (4 Assets): Gives training in Heavy Armor" in sheet
    assert "Apiary (2 Assets): Adds the Channeler class, at level 1" in sheet
    assert "second would give nothing" in await brannoch.refused("assets buy", property="Apiary")
    assert "Brannoch has 1" in await brannoch.refused("assets buy", property="Keep")
    sold = await gm.click(await brannoch("assets sell", property="Smithy"), "Approve")
    assert "1 → 5" in await brannoch.in_full(sold)
    assert "Heavy Armor" not in await brannoch("assets show")


async def test_the_catalogue_with_the_gms_own(brannoch, gm):
    await gm("gm catalogue holding", name="Tavern", assets="1", benefit="Rumours, once a session")
    assert "Tavern" in await brannoch("assets catalogue", kind="Holdings")
    panel = await (await Tapper(brannoch).open("assets catalogue")).tap("See Vehicles")
    assert "Covered Wagon" in panel
    await panel.tap("Covered Wagon")
    assert "Wagon, seats 4 · 20 HP in combat, 21 when exploring · repairs cost 1 Valuable" in panel
    assert "Rumours" in await gm("assets buy", property="Tavern", character="Brannoch")


async def test_the_market_sells_what_is_named_whichever_catalogue_has_it(brannoch, gm):
    await gm("gm catalogue holding", name="Raft (moored)", assets="1")
    assert "bought Raft\n" in await gm("shop buy", item="Raft", character="Brannoch")


async def test_backstory_property_is_only_a_note(brannoch):
    await brannoch("assets backstory", note="Family farm")
    assert "Backstory Property\nFamily farm" in await brannoch("assets show")
    assert "no value" in await brannoch.refused("assets sell", property="family farm")
    await brannoch("assets backstory", note="family farm", remove=True)
    assert "farm" not in await brannoch("assets show")


async def test_granting_losing_and_refunding(brannoch, gm):
    assert "before level 8" in await gm("gm property grant", character="Brannoch", property="Cog")
    assert "cannot be sold before level 8" in await brannoch.refused("assets sell", property="Cog")
    assert await gm.suggestions("gm property lose", "property", character="Brannoch") == ["Cog"]
    await gm("gm property lose", character="Brannoch", property="Cog", per_cycle=1)
    assert "+1 Asset for the loss of Cog" in await gm.click(await gm("cycle end"), "End cycle")
    assert "8 → 10" in await gm.in_full(await gm("gm property refund", character="Brannoch"))


async def test_a_refund_in_parts_waits_while_its_owner_is_paused(brannoch, gm):
    await gm("gm property grant", character="Brannoch", property="Cog")
    await gm("gm property lose", character="Brannoch", property="Cog", per_cycle=1)
    await brannoch("character pause")
    preview = await gm("cycle end")
    assert "Cog" not in preview
    assert "Cog" not in await gm.click(preview, "End cycle")
    assert "7 → 10" in await gm.in_full(await gm("gm property refund", character="Brannoch"))


async def test_a_first_set_up_with_more_than_three_roles_waits(ana, ben):
    await ana("character create", name="Brannoch")
    await ben("character create", name="Tuck")
    assert "is set up" in await ana("assets setup", roles="Warrior, Hunter, Magnate")
    assert "3 Roles at most" in await ben("assets setup", roles="Warrior, Hunter, Magnate, Witch")


@pytest.mark.parametrize("price", [2, 9])
async def test_approving_a_purchase_shows_a_changed_price_and_charges_nothing(ana, gm, price):
    await ana("character create", name="Brannoch", level=5)
    await gm("assets setup", character="Brannoch")
    asked = await ana("assets buy", property="Raft")
    await gm("gm catalogue vehicle", name="Raft", assets=str(price))
    again = await gm.press(asked, "Approve")
    assert f"buy Raft\n{price} Assets" in again or f"That takes {price} Assets" in again
    assert "4 unspent" in await ana("assets show")
