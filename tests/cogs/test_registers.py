"""Each of a campaign's own lists goes out to a spreadsheet, and comes back."""

import pytest

from rules.features.registers import Register
from rules.systems import REGISTRY
from tests.support.files import values_in, without_notes

UNLINKED = [name for name, each in REGISTRY.all(Register).items() if not each.linked]
"""The linked ones are in `test_house_sheets.py`."""


@pytest.mark.parametrize("name", REGISTRY.all(Register))
async def test_an_empty_register_exports_as_a_template(gm, name):
    header = (await gm.exports(name)).decode("utf-8-sig").strip()
    register = REGISTRY.all(Register)[name]
    assert header.split(",") == [*register.columns, *([] if register.linked else ["as_exported"])]


async def gather_the_crew(gm):
    await gm("character create", name="Dex Órlan")
    await gm("gm party save", name="The Crew", members="Dex")


async def fill_stock(gm):
    await gm("shop open", name="Bree Forge", system="coins", buys_back=40)
    await gm("shop stock", shop="Bree Forge", item="Pick, miner's", restock="3")
    await gm("shop stock", shop="Bree Forge", item="Épée", price="1,500 gp 5 sp")
    await gm("shop open", name="Pawnshop", system="wealth", buys_back=25)
    await gm("shop open", name="Watto", system="resources")
    await gm("shop stock", shop="Watto", item="Blaster", price="5000", stock="0")
    await gm("shop close", shop="Watto")
    return ["1,500 gp 5 sp", "Pawnshop,wealth,,,,,,,,,,25,no", '"5,000 credits",0,0,,,,,,0,yes']


async def fill_funds(gm):
    await gm("gm party save", name="Old Guard", members="Dex")
    await gm("gm award", to="Dex", wealth="$1,250.50", coins="3 gp", valuables="2")
    owned = "2 x Katana [PDC 15 / stolen / paid $70]; Katana"
    await gm("gm set", character="Dex", field="possessions", value=owned)
    for amount in ("$1,250.50", "2 gp 5 sp", "2 Valuables"):
        await gm("party deposit", character="Dex", party="The Crew", amount=amount)
    for stack in await gm.suggestions("party deposit", "item", character="Dex"):
        await gm("party deposit", character="Dex", party="Old Guard", item=stack)
    for system, items in {"coins": "Rope; Rope (red)", "points": "Ropes +2"}.items():
        await gm("gm payout", to="everyone, Dex", items=items, system=system)
    await gm.confirms("gm party remove", "Remove party", name="Old Guard")
    return ["$1,250.50", "old guard (removed),Katana [PDC 15 / stolen / paid $35.00]", "Rope (red)"]


async def fill_standing_orders(gm):
    await gm("gm party save", name="Old Guard", members="Dex")
    await gm("gm standing add", name="Job", to="The Crew, Dex", pay="$1,100; 2 gp; 2xR3")
    await gm("gm standing add", name="Rent", to="everyone", charge="10 Balance")
    await gm("gm standing add", name="Pension", to="Old Guard", pay="1 Valuable")
    await gm("gm party remove", name="Old Guard")
    return ["The Crew; Dex Órlan", "Rent,everyone,,10 Balance", "Pension,old guard (removed)"]


async def fill_unsold(gm):
    await gm("gm catalogue remove", catalogue="item", name="Dynamite")
    await gm("gm catalogue remove", catalogue="ware", name="Pick, miner's")
    await gm("gm catalogue remove", catalogue="holding", name="Smithy")
    return ["Dynamite (12),item", "Smithy,holding"]


FILLERS = {
    "stock": fill_stock,
    "funds": fill_funds,
    "standing orders": fill_standing_orders,
    "unsold": fill_unsold,
}


@pytest.mark.parametrize("name", UNLINKED)
async def test_a_register_comes_whole_into_a_fresh_campaign(gm, table, name):
    await gather_the_crew(gm)
    expected = await FILLERS[name](gm)
    sheet = await gm.exports(name)
    for text in expected:
        assert text in sheet.decode()
    assert "Nothing to import" in await gm.imports(sheet)
    other = (await table.another_server()).gm
    await gather_the_crew(other)
    await other.click(await other.imports(sheet), "Import")
    rebuilt = await other.exports(name)
    assert sorted(map(str, values_in(rebuilt))) == sorted(map(str, values_in(sheet)))


@pytest.mark.parametrize("name", UNLINKED)
async def test_a_row_with_any_one_cell_alone_is_answered(gm, name):
    columns = REGISTRY.all(Register)[name].columns
    rows = ["," * position + "5" for position in range(len(columns))]
    rows.append(",".join("" if each in ("name", "party") else "5" for each in columns))
    reply = await gm.imports("\n".join([",".join(columns), *rows]), holds=name)
    assert f"has {len(rows)} problems" in reply


async def keep_the_forge_to(gm, channel):
    await gm("shop open", name="Forge", system="coins", channel=channel)
    await gm("shop stock", shop="Forge", item="Dagger")
    return await gm.exports("stock")


async def test_a_shops_channel_goes_out_and_comes_back(gm, mara, table):
    market = table.home.guild.create_text_channel("market")
    sheet = await keep_the_forge_to(gm, market)
    await gm("shop open", name="Forge", anywhere=True)
    freed = await gm.exports("stock")
    preview = await gm.imports(without_notes(sheet))
    assert "not on this server" not in preview
    await gm.click(preview, "Import")
    assert "another channel" in await mara.refused("shop browse", shop="Forge")
    assert "Dagger" in await mara.at(market)("shop browse", shop="Forge")
    await gm.click(await gm.imports(without_notes(freed)), "Import")
    assert "Dagger" in await mara("shop browse", shop="Forge")


async def test_a_shop_kept_to_another_servers_channel_stays_shut_to_players(gm, table):
    sheet = await keep_the_forge_to(gm, table.home.channel)
    other = await table.another_server()
    preview = await other.gm.imports(sheet)
    assert "Kept to a channel that is not on this server\nForge\nNo player can" in preview
    await other.gm.click(preview, "Import")
    assert "another channel" in await other.ana.refused("shop browse", shop="Forge")


async def test_a_shops_channel_can_be_written_by_name(gm, mara, table):
    market = table.home.guild.create_text_channel("market")
    sheet = "shop,system,name,channel\nForge,coins,Dagger,{}\n"
    assert "“#markit” is not the name of" in await gm.imports(sheet.format("#markit"))
    await gm.click(await gm.imports(sheet.format("#Market")), "Import")
    await mara.refused("shop browse", shop="Forge")
    assert "Dagger" in await mara.at(market)("shop browse", shop="Forge")
