import gzip
import json

import pytest

from rules.economy.inventory import Inventory
from tests.support.files import csv_rows


@pytest.fixture
async def tuck(ana, ben, gm):
    await ana("character create", name="Tuck")
    await ben("character create", name="Bryn")
    await gm("gm award", to="Tuck", coins="150 gp")
    await gm("gm set", character="Tuck", field="inventory", value="5 x torch; Lucky stone")
    return ana


async def roster(gm):
    rows = csv_rows(await gm.exports())
    return {row["name"]: (row["coins"], row["inventory"]) for row in rows}


async def test_change_is_made_and_an_undo_leaves_later_play_alone(tuck, gm):
    meal = await tuck("coins spend", amount="2gp 5sp", on="a meal")
    assert "150 gp → 147 gp 5 sp" in await gm.in_full(meal)
    await tuck("coins spend", amount="0.01 gp")
    await gm.click(await gm("gm undo", entry=meal.entry), "Undo")
    assert "149 gp 9 sp 9 cp" in await tuck("coins show")


async def test_a_gift_needs_no_setup_and_keeps_the_takers_purse_private(tuck, ben, gm):
    await gm("gm award", to="Bryn", coins="77 gp")
    assert "78 gp" not in await tuck("coins give", to="Bryn", amount="1 gp")
    await tuck("coins give", to="Bryn", item="torch", quantity=2)
    await ben.click(await ben("coins discard", item="Torch"), "Discard")
    assert await roster(gm) == {
        "Tuck": ("149 gp", "Lucky stone; 3 × Torch"),
        "Bryn": ("78 gp", "Torch"),
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"amount": "151 gp"}, "has 150 gp, less than 151 gp"),
        ({"amount": "0.5 cp"}, "the smallest coin"),
        ({"amount": "15"}, "in gp, sp or cp"),
        ({"amount": "$15"}, "wrong kind of money"),
        ({"amount": "0 gp"}, "more than nothing"),
        ({"item": "Torch", "quantity": 6}, "5 × Torch held"),
        ({"item": "Toorch"}, "Did you mean Torch?"),
        ({"amount": "1 gp", "quantity": 3}, "either an amount"),
    ],
)
async def test_a_bad_gift_is_refused_with_its_cause(tuck, options, cause):
    assert cause in await tuck.refused("coins give", to="Bryn", **options)


async def test_no_card_sends_anyone_to_a_setup(ana, gm):
    await gm("campaign set", setting="systems", value="coins")
    cards = [await ana("character create", name="Tuck"), await ana("character sheet")]
    for card in cards:
        assert "setup" not in card
    assert "Get started" in cards[1].buttons
    assert "0 gp" in await ana("coins show")


async def test_a_gift_does_not_get_a_spare_into_everyone(tuck, gm):
    await tuck("character create", name="Spare")
    request = await tuck("coins give", to="Spare", amount="1 cp", character="Tuck")
    await gm.click(request, "Approve")
    await gm("gm award", to="everyone", coins="5 gp")
    assert (await roster(gm))["Spare"][0] == "1 cp"
    await gm("gm set", character="Spare", field="approved", value="yes")
    await gm("gm award", to="everyone", coins="5 gp")
    assert (await roster(gm))["Spare"][0] == "5 gp 1 cp"


async def test_changing_the_coins_asks_first_once_money_is_held(tuck, gm):
    preview = await gm("campaign set", setting="coins", value="crown = 20 shilling = 240 penny")
    assert "Each 1 gp becomes 8 shilling 4 penny." in preview
    assert "150 gp" in await tuck("coins show")
    await gm.click(preview, "Change")
    assert "62 crown 10 shilling" in await tuck("coins show")  # 15,000 pennies.
    assert "crown, shilling or penny" in await tuck.refused("coins spend", amount="1 gp")


async def test_a_gms_own_prices_are_in_the_campaigns_coins(gm):
    await gm("campaign set", setting="coins", value="credits")
    await gm("campaign set", setting="price_list", value="none")
    assert "Price 500 credits" in await gm("gm catalogue ware", name="Blaster", price="500")
    upload = await gm.imports("name,price,category\nMedpac,100 credits,gear\n")
    assert "or the ware catalogue (Coins). What is it for?" in upload  # Resources has credits too.
    await gm.click(await gm.pick(upload, "Read the file as", "ware"), "Import")
    listed = await gm("gm catalogue show", catalogue="ware")
    assert "2 in all" in listed
    assert "Medpac (set by a GM)\nPrice 100 credits" in listed


async def test_a_roster_comes_back_as_it_went_out(tuck, gm):
    await gm("gm set", character="Bryn", field="inventory", value="1 x 2 x 4 plank; Pick, old")
    await gm("gm set", character="Bryn", field="coins", value="1,200 gp 5 sp")
    exported = await gm.exports()
    await gm("campaign create", name="Copy")
    await gm("campaign bind", name="Copy")
    await gm.click(await gm.imports(exported), "Import")
    assert await roster(gm) == {
        "Tuck": ("150 gp", "Lucky stone; 5 × Torch"),
        "Bryn": ("1,200 gp 5 sp", "1 × 2 x 4 plank; Pick, old"),
    }


@pytest.mark.parametrize(
    ("name", "listed"),
    [
        ("Arrow", "Arrows"),
        ("arrows", "Arrows"),
        ("Caltrop", "Caltrops"),
        ("ball bearings", "Ball bearings"),
    ],
)
async def test_twenty_loose_things_are_not_twenty_bundles(tuck, gm, name, listed):
    await gm("gm set", character="Tuck", field="inventory", value=f"20 x {name}")
    await gm("gm grant", to="Bryn", item=name, quantity=20, system="coins")
    assert [items for _, items in (await roster(gm)).values()] == [f"20 × {listed}"] * 2


async def test_a_shop_can_price_one_arrow_beside_a_bundle(tuck, gm):
    await gm("shop open", name="Forge", system="coins")
    await gm("shop stock", shop="Forge", item="Arrows (20)")
    await gm("shop stock", shop="Forge", item="Arrow", price="5 cp")
    prices = {row["name"]: row["price"] for row in csv_rows(await gm.exports("stock"))}
    assert prices == {"Arrow": "5 cp", "Arrows (20)": "1 gp"}


async def test_a_shops_ware_does_not_turn_into_a_dearer_one_with_a_like_name(tuck, gm):
    await gm("shop open", name="Forge", system="coins", buys_back=50)
    await gm("shop stock", shop="Forge", item="Opal", price="2 gp")
    await gm("gm catalogue ware", name="Opal (black)", price="1,000 gp")
    await tuck("shop buy", shop="Forge", item="Opal")
    await tuck.confirms("shop sell", "Sell", item="Opal")
    assert "149 gp" in await tuck("coins show")


async def test_an_items_own_name_wins_over_anothers_short_one(gm, ana, ben):
    await ana("character create", name="Kit")
    await ben("character create", name="Pip")
    await gm("gm set", character="Kit", field="inventory", value="Ruby; Ruby (large)")
    assert (await ana("coins give", to="Pip", item="Ruby")).title == "Kit gave Ruby to Pip"


async def test_a_price_list_can_hold_free_wares(tuck, gm):
    await gm("campaign set", setting="systems", value="coins")
    await gm.click(
        await gm.imports(b"Name,Price\nMap,0 gp\nFlyer,free\nPin,0\nKite,2 gp\n"), "Import"
    )
    for name in ("Map", "Flyer", "Pin"):
        assert "free" in await tuck("shop buy", item=name)


async def test_an_older_backups_bundles_are_opened_as_it_is_restored(tuck, gm, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(Inventory, "unpack", lambda self, books, item: item)
        await gm("gm grant", to="Tuck", item="Arrows (20)", quantity=2, system="coins")
    backup = json.loads(gzip.decompress(await gm.exports("backup"))) | {"last_played_in": 2}
    await gm("campaign create", name="Copy")
    await gm("campaign bind", name="Copy")
    await gm.click(await gm.imports(json.dumps(backup).encode(), "backup.json"), "Import")
    assert (await roster(gm))["Tuck"][1] == "40 × Arrows; Lucky stone; 5 × Torch"
