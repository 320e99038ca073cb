"""Replacing a campaign in play with a backup, and closing the cards of whatever that ends."""

import asyncio
import gzip
import re

import pytest
from msgspec.structs import replace

from bot.clock import Clock
from data.store import privacy, restoring
from data.store.moves import HOST, Caller
from data.tables.people import User
from rules.calendar.schedule import Schedule
from rules.campaign.characters import Create
from rules.campaign.settings import ChangeSetting
from rules.characters.naming import character_named
from rules.values.settings import Calendar, Settings
from tests.support.disk import UNSENT, bytes_on_disk
from tests.support.notices import afresh, cards
from tests.support.panels import Tapper, at_desk
from tests.support.table import Reply

FILE = "backup.json.gz"


@pytest.fixture
async def backup(mara, gm):
    return await gm.exports("backup")


@pytest.fixture
async def staff(table, gm):
    channel = table.home.guild.create_text_channel("staff")
    await gm("campaign set", setting="gm_roles", value="Staff")
    await gm("campaign set", setting="gm_channel", value="staff")
    return channel


async def replace_with(gm, backup):
    return await gm.click(await gm.imports(backup, FILE), "Replace")


async def backup_sent_before(restored):
    _, content = await Reply.of(restored.result.followups[0]).file()
    return content


async def record(table, kind):
    return (await table.home.campaign()).books.get(kind)


async def schedule(gm, words):
    card = await gm("campaign set", setting="schedule", value=words)
    return int(re.search(r"<t:(\d+):f>", card.raw)[1])


async def test_replacing_first_sends_a_backup_that_brings_the_present_back(backup, mara, gm, table):
    await gm("gm award", to="Mara", balance="5")
    restored = await replace_with(gm, backup)
    assert restored.result.followups[0].ephemeral
    assert "no Resources sheet" in await mara.refused("resources show")
    await replace_with(gm, await backup_sent_before(restored))
    assert "Balance +5" in await mara("resources show")
    assert table.sql("SELECT count(*) FROM campaigns") == [(1,)]


async def test_the_name_roles_and_channels_stay(backup, staff, gm, table):
    await gm("campaign set", setting="log_channel", value="staff")
    await gm("campaign rename", name="Dragon Heist")
    await gm("campaign bind", name="Dragon Heist")
    before = await record(table, Settings)
    await replace_with(gm, backup)
    after = await record(table, Settings)
    assert (after.gm_roles, after.gm_channel, after.log_channel) == (
        before.gm_roles,
        staff.id,
        staff.id,
    )
    assert (await gm("campaign show")).title == "Dragon Heist"
    assert table.sql("SELECT channel FROM bindings") == [(gm.channel.id,)]


async def test_a_deleted_campaign_comes_back_with_its_gm_channel(mara, staff, gm, table):
    card = await gm("campaign delete")
    _, backup = await card.file()
    await gm.click(card, "Delete")
    await gm.click(await gm.imports(backup, FILE), "Import")
    assert (await record(table, Settings)).gm_channel == staff.id


async def test_the_play_button_opens_the_restored_books(backup, mara, gm, table):
    pinned = (await at_desk(gm, "Settings", "Post a Play button")).card
    await gm("gm award", to="Mara", wealth="+30")
    stale = await Tapper(mara).open()
    for _ in range(2):
        await replace_with(gm, backup)
    await table.restart()
    home = await mara.click(pinned, "Play")
    assert home.private
    assert "$50,118.72" in home
    assert "replaced by a backup" in await mara.refused_click(stale.screen, "Money")


async def test_the_present_schedule_goes_on_and_ends_one_cycle(mara, gm, table):
    await schedule(gm, "Mondays at 9am")
    backup = await gm.exports("backup")
    due = await schedule(gm, "Sundays at 8pm")
    assert "paused" not in await replace_with(gm, backup)
    assert (await record(table, Schedule)).due == due
    await Clock(table.env.bot).tick(due)
    assert (await record(table, Calendar)).cycle == 2


async def test_a_copy_beside_the_original_does_not_run_its_schedule_too(mara, gm, table):
    await schedule(gm, "Sundays at 8pm")
    backup = await gm.exports("backup")
    await gm("campaign create", name="Copy")
    await gm("campaign bind", name="Copy")
    assert "paused" in await gm.click(await gm.imports(backup, FILE), "Import")


async def test_nothing_is_replaced_unless_the_present_backup_arrives(backup, mara, gm, table):
    await gm("gm award", to="Mara", balance="5")
    preview = await gm.imports(backup, FILE)
    table.env.inject_error("POST", "/webhooks/*/*", status=413)
    await gm.refused_click(preview, "Replace")
    assert "Balance +5" in await mara("resources show")
    assert "Restored" in await gm.click(preview, "Replace")


async def test_play_that_the_sent_backup_lacks_is_kept(backup, mara, gm, table, monkeypatch):
    restore = restoring.restore

    async def after_some_play(server, old, contents, call, *rest):
        await old.play(replace(call, event=None), Create("Latecomer", 1, None))
        return await restore(server, old, contents, call, *rest)

    monkeypatch.setattr(restoring, "restore", after_some_play)
    assert "play meanwhile" in await gm.press(await gm.imports(backup, FILE), "Replace")
    assert "Latecomer" in await gm("character list")


@pytest.fixture
async def quentin(table, gm, mara):
    person = table.home.join("quentin_q")
    await person("character create", name="Wren")
    await person("character level")
    call = Caller(User(person.member.id), gm=True, event=None, reason="for my sister Ottoline")
    await (await table.home.campaign()).play(call, ChangeSetting("cycle_days", "7"))
    return person


async def assert_forgotten(quentin, gm, table):
    exported = gzip.decompress(await gm.exports("backup"))
    for trace in (b"quentin_q", str(quentin.member.id).encode(), b"Ottoline"):
        assert trace not in exported + bytes_on_disk(table.path)
    campaign = await table.home.campaign()
    assert character_named(campaign.books, "Wren").status == "retired"
    assert not [each for each in await campaign.offers.requests() if "Wren" in each.question.title]


async def test_someone_forgotten_since_is_not_brought_back(mara, quentin, gm, table):
    backup = await gm.exports("backup")
    assert b"Ottoline" in gzip.decompress(backup)
    await quentin.confirms("privacy forget", "Forget me")
    for _ in range(2):
        await replace_with(gm, backup)
        await assert_forgotten(quentin, gm, table)
    assert "Mara" in await mara("character sheet")
    assert "no character" in await quentin.refused("character sheet")


async def test_nor_if_they_were_forgotten_between_two_restores(backup, quentin, gm, table):
    later = await backup_sent_before(await replace_with(gm, backup))
    await quentin.confirms("privacy forget", "Forget me")
    await replace_with(gm, later)
    await assert_forgotten(quentin, gm, table)


async def test_nor_by_a_copy_beside_the_original(quentin, gm, table):
    backup = await gm.exports("backup")
    await quentin.confirms("privacy forget", "Forget me")
    await gm("campaign create", name="Copy")
    await gm("campaign bind", name="Copy")
    await gm.click(await gm.imports(backup, FILE), "Import")
    await assert_forgotten(quentin, gm, table)


async def test_another_campaigns_backup_keeps_all_of_its_players(backup, table):
    other = await table.another_server()
    await other.ana("character create", name="Wren")
    await other.ana.confirms("privacy forget", "Forget me")
    await replace_with(other.gm, backup)
    people = table.sql("SELECT name FROM people WHERE campaign = ?", (await other.campaign()).id)
    assert ("ana",) in people


async def test_a_forget_leaves_a_restore_that_is_under_way(mara, table):
    server = await table.store.server(table.home.guild.id)

    async def build(staged):
        await privacy.forget(table.store, [], mara.member.id)
        assert table.sql("SELECT 1 FROM campaigns WHERE id = ?", staged.id)

    await asyncio.wait_for(server.replace(await table.home.campaign(), build, HOST, "Gone."), 20)


async def by_replacing(mara, gm):
    await replace_with(gm, await gm.exports("backup"))
    return "restored from a backup"


async def by_deleting(mara, gm):
    await gm.confirms("campaign delete", "Delete")
    return "campaign was deleted"


async def by_forgetting(mara, gm):
    await mara.confirms("privacy forget", "Forget me")
    return "has retired"


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize("end", [by_replacing, by_deleting, by_forgetting])
async def test_whatever_ends_a_request_closes_its_cards(end, is_first, ana, gm, table):
    if not is_first:
        await gm("campaign create", name="Westmarch")
        await gm("campaign bind", name="Westmarch")
    staff = table.home.guild.create_text_channel("staff")
    await gm("campaign set", setting="gm_channel", value="staff")
    await ana("character create", name="Mara")
    asked = await ana("character level")
    notice = cards(staff)[-1]
    assert "Approve" in notice.buttons
    outcome = await end(ana, gm)
    for card in (afresh(ana.channel, asked), afresh(staff, notice)):
        assert outcome in card
        assert not card.buttons
    assert not table.sql(UNSENT)


async def test_forgetting_withdraws_a_request_that_names_no_character(mara):
    asked = await mara("cycle end")
    await mara.confirms("privacy forget", "Forget me")
    assert "Withdrawn" in afresh(mara.channel, asked)
    assert not afresh(mara.channel, asked).buttons
