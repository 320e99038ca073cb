"""House rules in the rest of the product: the schedule, backups, rosters and one's own data."""

import re

import pytest

from rules.economy.shops.records import Shop, Stock
from rules.house.activities.limits import Tries
from rules.house.counters import CounterHeld
from rules.house.records import Activity, Counter, Project, Repeating, RollTable
from tests.support.notices import tick
from tests.support.panels import at_desk, at_home

SHEETS = (
    "counter,start,each_cycle\nReputation,3,reputation + 2\n",
    "table,gives\nPay,5 gp\n",
    "activity,limit,cost,goal,gives\nJob,1 a day,1 reputation,,table Pay\nBuild,,,4,Dagger\n",
)


@pytest.fixture
async def mara(ana, gm, dice):
    dice.otherwise = lambda sides: 1
    await gm("campaign set", setting="systems", value="coins")
    await ana("character create", name="Mara")
    for sheet in SHEETS:
        await gm.click(await gm.imports(sheet), "Import")
    await gm("shop open", name="Forge", system="coins")
    await (await at_home(ana, "Activities", "Job")).tap("Repeat")
    await ana("activity do", name="Build")
    return ana


async def test_a_scheduled_end_repeats_and_a_backup_holds_all_of_it(mara, gm, table):
    await gm("shop stock", shop="Forge", item="rare weapon", picks=1)
    card = await gm("campaign set", setting="schedule", value="Sundays at 8pm")
    await tick(table, int(re.search(r"<t:(\d+):f>", card.raw)[1]))
    sheet = await mara("character sheet")
    assert "5 gp" in sheet
    assert "4 Reputation" in sheet

    other = await table.another_server()
    backup = await gm.exports("backup")
    await other.gm.click(await other.gm.imports(backup, "backup.json.gz"), "Import")
    ours, theirs = (await table.home.campaign()).books, (await other.campaign()).books
    for kind in (Counter, CounterHeld, Activity, RollTable, Project, Repeating, Tries, Shop, Stock):
        assert ours.every(kind)
        assert theirs.every(kind) == ours.every(kind)
    assert not await other.faults()


async def test_a_player_gets_their_own_house_records_and_can_be_forgotten(mara, gm, table):
    _, content = await (await mara("privacy export")).file()
    for held in (b'"reputation_counter": "3"', b"Repeating Job", b"Build"):
        assert held in content
    await mara.click(await mara("privacy forget"), "Forget me")
    await gm.confirms("cycle end", "End cycle")
    assert not await table.home.faults()


async def test_a_counter_may_share_its_name_with_a_games_column(mara, gm):
    await gm.click(await gm.imports("name,Reputation\nMara,9\n"), "Import")
    assert "9 Reputation" in await mara("character sheet")
    await gm("gm set", character="Mara", field="reputation", value="8")
    assert "8 Reputation" in await mara("character sheet")
    await gm("campaign set", setting="systems", value="coins, wealth")
    await gm.click(await gm.imports("name,reputation_counter\nMara,7\n"), "Import")
    assert "7 Reputation" in await mara("character sheet")


async def test_the_desks_form_takes_a_price_in_a_counter(mara, gm):
    await gm("shop stock", shop="Forge", item="Dagger")
    panel = await at_desk(gm, "Shops", "Forge", "Change")
    await panel.submit(price="2 reputation")
    assert "Dagger · 2 Reputation" in await mara("shop browse", shop="Forge")
