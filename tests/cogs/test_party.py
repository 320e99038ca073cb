"""/party, /trade, /gm payout and estates."""

import pytest

from tests.support.files import without_notes

WITH_DEX = {"with": "Dex"}


async def test_a_payout_is_divided_to_the_unit_and_its_items_are_claimed(mara, dex, gm):
    card = await gm("gm payout", to="Dex, Mara", amount="$100.01; 15 Balance", items="2 x Katana")
    assert "$100.01 in all: $50.00 each, and $0.01 more for Dex Órlan" in card
    assert "15 Balance in all: 5 Balance each, and 5 Balance more for Dex Órlan" in card
    (katana,) = await mara.suggestions("party claim", "item")
    claimed = await mara("party claim", item=katana)
    assert "Mara Voss claimed Katana from the stash of Mara Voss and Dex Órlan" in claimed
    assert not claimed.private
    await dex.refused("party claim", item="Katana", quantity=2)
    assert "Katana" in await dex("party show")


async def test_a_partys_fund_is_its_members_and_outlives_it(mara, dex, gm):
    await gm("gm party save", name="Crew", members="Mara")
    assert "into the fund of Crew" in await mara("party deposit", amount="$70")
    assert "$70" not in await dex("party show")
    assert "no share" in await dex.refused("party withdraw", amount="$1", party="Crew")
    assert "The GMs keep what it shared" in await gm.confirms(
        "gm party remove", "Remove party", name="Crew"
    )
    assert "$70.00" in await gm("party show")
    await gm("gm party save", name="Crew", members="Dex")
    assert "$50.00 in the fund now" in await dex("party withdraw", amount="$20")


@pytest.mark.parametrize(
    ("command", "options", "advice"),
    [
        ("party withdraw", {"amount": "$1"}, "none of that money in everyone's fund"),
        ("party deposit", {"amount": "$9,000,000"}, "less than"),
        ("party deposit", {"amount": "1 Asset"}, "cannot be passed"),
        ("party deposit", {"amount": "$1", "party": "Crow"}, "no party called"),
        ("party deposit", {}, "either an amount, or an item"),
        ("party deposit", {"amount": "$5", "quantity": 3}, "an item and its quantity"),
        ("party claim", {"item": "Rope"}, "no item in everyone's stash"),
        ("trade", {**WITH_DEX, "get_money": "$1"}, "both sides"),
    ],
)
async def test_bad_input_is_refused(mara, dex, command, options, advice):
    assert advice in await mara.refused(command, **options)


async def test_a_trade_reveals_nothing_and_is_never_half_done(mara, dex, gm):
    offer = await mara("trade", **WITH_DEX, give_money="$50,000", get_items="2 x Katana")
    assert offer.buttons == ["Accept", "Decline"]
    assert "cannot hand over" in await dex.click(offer, "Accept")
    await gm("gm payout", to="Dex", items="2 x Katana", system="wealth")
    await dex("party claim", item="Katana", quantity=2)
    offer = await mara("trade", **WITH_DEX, give_money="$50,000", get_items="2 x Katana")
    await mara("party deposit", amount="$1,000")
    ended = await dex.click(offer, "Accept")
    assert "cannot hand over" in ended
    assert "49,118" not in ended
    await mara("party withdraw", amount="$1,000")
    offer = await mara("trade", **WITH_DEX, give_money="$50,000", get_items="2 x Katana")
    assert "Mara Voss traded with Dex Órlan" in await dex.click(offer, "Accept")
    assert "2 × Katana" in await mara("wealth show")
    assert "$50,000.00" in await dex("wealth show")


async def test_an_estate_is_one_request(mara, dex, gm):
    offer = await mara("character retire", heir="Dex")
    request = await dex.click(offer, "Accept")
    assert "Dex Órlan inherits" in await gm.click(request, "Approve")
    assert "$50,118.72" in await dex("wealth show")


async def test_funds_go_out_to_a_spreadsheet_and_come_back(mara, gm):
    await gm("gm payout", to="Mara", items="3 x Katana")
    await mara("party deposit", amount="$70")
    exported = await gm.exports("funds")
    await mara("party withdraw", amount="$70")
    await mara("party claim", item="Katana", quantity=3)
    preview = await gm.imports(without_notes(exported), "funds.csv")
    await gm.click(preview, preview.buttons[0])
    assert await gm.exports("funds") == exported


async def test_a_backup_keeps_the_fund_and_the_stash(mara, gm, table):
    await gm("gm payout", to="Mara", items="3 x Katana")
    await mara("party deposit", amount="$70")
    other = await table.another_server()
    preview = await other.gm.imports(await gm.exports("backup"), "backup.json.gz")
    await other.gm.click(preview, "Import")
    restored = await other.gm("party show")
    assert "$70.00" in restored
    assert "3 × Katana" in restored


async def test_a_payout_to_a_hidden_npc_is_a_secret(mara, gm):
    await gm("character create", name="Shade", hidden=True)
    assert (await gm("gm payout", to="Shade, Mara", amount="$0.03")).private


@pytest.mark.parametrize("items", ["2 x Pick, miner's", "2 X Pick, miner's;", "Dagger, 2 x Pick"])
async def test_a_comma_in_a_listed_name_does_not_part_it(mara, gm, items):
    await gm("gm payout", to="Mara", items=items, system="coins")
    name = "Pick" if "Dagger" in items else "Pick, miner's"
    assert (await mara("party claim", item=name, quantity=2)).entry
    await mara.refused("party claim", item="miner's")
