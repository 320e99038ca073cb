import gzip
import json
import time

import pytest

from bot.upkeep import do_chores
from data.store import retention
from data.store.retention import DAY, HOUR
from tests.support.disk import bytes_on_disk
from tests.support.notices import afresh

YEARS_FROM_NOW = 2**33


async def personal_data(person):
    _, content = await (await person("privacy export")).file()
    (held,) = json.loads(content).values()
    return held


async def accept_import(gm, preview):
    reply = await gm.click(preview, "Import")
    if not reply.entry:  # Play since the preview may have changed it, so it is shown again.
        assert (await gm.click(reply, "Import")).entry


async def stored_traces(table, person):
    """List what the disk and the campaign's memory still have of a person."""
    member = person.member
    people = (await table.home.campaign()).people
    stored = bytes_on_disk(table.path) + repr(vars(people)).encode()
    traces = (member.user.name.encode(), member.id.to_bytes(8), str(member.id).encode())
    return [trace for trace in traces if trace in stored]


@pytest.fixture
def quentin(table):
    return table.home.join("quentin_q")


@pytest.fixture
async def roster_preview(gm, quentin):
    return await gm.imports(f"name,player\nZanzibar,<@{quentin.member.id}>")


async def test_export_gives_ones_own_data_and_no_one_elses(mara, dex, table):
    _, content = await (await mara("privacy export")).file()
    (held,) = json.loads(content).values()
    assert (held["user id"], held["user name"]) == (str(mara.member.id), "ana")
    assert held["characters"]["Mara Voss"]["wealth"] == "WB +17 ($50,118.72)"
    assert "Dex" not in content.decode()
    assert "hold nothing" in await table.home.join("lurker")("privacy export")


async def test_forgetting_erases_the_person_from_disk_and_the_books_add_up(table, dex, gm):
    role = table.home.guild.roles["Staff"]
    leaver = table.home.join("quentin_q", role)
    await leaver("character create", name="Mara")
    await leaver("gm award", to="Mara", balance="20", reason="my birthday in Tromsø")
    await gm("gm award", to="Dex", balance="5", reason="Well played")
    await leaver("resources give", to="Dex", amount="10")
    await leaver("cycle end")
    assert "forgotten" in await leaver.click(await leaver("privacy forget"), "Forget me")

    on_disk = bytes_on_disk(table.path)
    backup = gzip.decompress(await gm.exports("backup"))
    for trace in (
        b"quentin_q",
        b"Troms",
        leaver.member.id.to_bytes(8),
        str(leaver.member.id).encode(),
    ):
        assert trace not in on_disk + backup
    assert "Balance +15" in await dex("resources show")
    assert "Well played" in await gm("ledger show")
    assert "By someone forgotten" in await gm("ledger entry", number=3)
    await table.restart()
    assert "no character" in await leaver.refused("character sheet")


async def test_one_may_be_forgotten_on_every_server(mara, table):
    other = await table.another_server()
    abroad = type(mara)(table, other.guild.add_member(mara.member.user), other.channel)
    await abroad("character create", name="Wren")
    await mara.click(await mara("privacy forget"), "Forget me on every")
    assert table.sql("SELECT name FROM people WHERE user") == [("gm",)]


async def test_a_server_is_purged_thirty_days_after_the_bot_is_removed(mara, table):
    other, bot = await table.another_server(), table.env.bot
    await other.ana("character create", name="Wren")
    await bot.get_guild(other.guild.id).leave()
    await table.env.settle()
    ((removed,),) = table.sql("SELECT removed_at FROM campaigns WHERE removed_at")
    await do_chores(bot, 0, removed + 30 * DAY - 1)
    assert len(table.sql("SELECT * FROM campaigns")) == 2
    await do_chores(bot, 0, removed + 30 * DAY)
    assert "Wren" not in str(table.dump())
    assert "Mara" in await mara("character sheet")


async def test_an_outage_or_a_return_purges_nothing(mara, table):
    bot, server = table.env.bot, table.home.guild.id
    bot._connection.parse_guild_delete({"id": str(server), "unavailable": True})  # noqa: SLF001
    await table.env.settle()
    await do_chores(bot, 0, YEARS_FROM_NOW)
    await table.store.start_countdown(server, 1)  # As if it was re-added while the bot was off.
    await do_chores(bot, 0, YEARS_FROM_NOW)
    assert "Mara" in str(table.dump())


async def test_a_removal_while_the_bot_was_off_starts_the_countdown(mara, table):
    await retention.note_presence(table.store, set(), 1000)
    await retention.note_presence(table.store, set(), 2000)
    assert table.sql("SELECT removed_at FROM campaigns") == [(1000,)]


async def test_old_cards_expire_but_requests_wait(mara, gm, table):
    card, request = await mara("wealth check", pdc=31, take=20), await mara("character level")
    await do_chores(table.env.bot, 0, YEARS_FROM_NOW)
    assert "expired" in await mara.refused_click(card, "Pay exactly")
    assert (await gm.click(request, "Approve")).entry


async def test_export_has_what_others_did_to_ones_characters_but_not_who(mara, dex, gm, table):
    referee = table.home.join("quentin_q", table.home.guild.roles["Staff"])
    await referee("gm award", to="Mara, Dex", balance="20", reason="Says quentin_q")
    await gm("gm award", to="Dex", balance="35")
    held = await personal_data(mara)
    history = held["what happened to your characters"]
    assert [(each["entry"], each["by"]) for each in history] == [
        (1, "someone else"),
        (2, "someone else"),
        (5, "someone else"),
    ]
    assert "20" in history[-1]["summary"]
    for trace in ("quentin_q", str(referee.member.id), str(dex.member.id), "Dex"):
        assert trace not in str(held)


async def test_export_has_a_former_characters_time_with_one_and_no_more(mara, gm, ben):
    await accept_import(gm, await gm.imports("name,player,level\nOther,ben,2"))
    taken = "name,player,hidden,feats\nMara Voss,none,yes,Hush"
    await accept_import(gm, await gm.imports(taken))
    await gm("gm set", character="Mara", field="name", value="Hush the Lich")
    await gm("gm award", to="Hush", balance="35")
    await gm("gm assign", character="Hush", player=ben.member)

    held = await personal_data(mara)
    history = held["what happened to characters while you played them"]
    assert [each["entry"] for each in history] == [1, 2, 4]
    assert {each["character"] for each in history} == {"Mara Voss"}
    assert "+17" in history[1]["summary"]
    assert history[2]["what"] == "No longer yours"
    assert "Hush" not in str(held)
    assert "Other" not in str(held)


async def test_export_has_a_character_whose_making_was_undone(ana, gm):
    await ana("character create", name="Mayfly")
    await gm.click(await gm("gm undo"), "Undo")
    history = (await personal_data(ana))["what happened to characters while you played them"]
    assert [(each["character"], each["entry"]) for each in history] == [
        ("Mayfly", 1),
        ("Mayfly", 2),
    ]


async def test_export_has_what_one_allowed_but_not_who_asked(mara, gm):
    await gm.click(await mara("character level"), "Approve")
    held = await personal_data(gm)
    assert [each["number"] for each in held["entries made or allowed"]] == [1, 2, 3]
    assert str(mara.member.id) not in str(held)


@pytest.mark.parametrize("use", ["command", "autocomplete", "button"])
async def test_a_server_without_the_bots_user_is_never_purged_while_in_use(mara, table, use):
    await table.home.gm("gm award", to="Mara", balance="5")
    cards = [await table.home.gm("gm undo") for _ in range(8)]
    uses = {
        "command": lambda: mara("character sheet"),
        "autocomplete": lambda: mara.suggestions("character sheet", "character"),
        "button": lambda: table.home.gm.click(cards.pop(), "Cancel"),
    }
    start = int(time.time())
    for week in range(8):
        await uses[use]()
        await retention.note_presence(table.store, set(), start + week * 7 * DAY)
        assert await retention.purge_servers(table.store, start + (week + 1) * 7 * DAY) == []
    assert "Mara" in str(table.dump())
    assert await retention.purge_servers(table.store, start + (49 + 30) * DAY)
    assert b"Mara" not in bytes_on_disk(table.path)


async def test_use_after_a_restart_stops_the_countdown(mara, table):
    await retention.note_presence(table.store, set(), 1000)
    await table.restart()
    await mara("character sheet")
    assert await retention.purge_servers(table.store, YEARS_FROM_NOW) == []


async def test_time_when_the_bot_is_off_is_not_counted_down(mara, table):
    await retention.note_presence(table.store, set(), DAY)
    await retention.note_presence(table.store, set(), 11 * DAY)
    await retention.discount_outage(table.store, 100 * DAY)
    assert await retention.purge_servers(table.store, 120 * DAY - 1) == []
    assert await retention.purge_servers(table.store, 120 * DAY) == [table.home.guild.id]


async def test_forgetting_leaves_a_shared_card_working(ana, ben, gm, any_starting_level):
    await ana("character create", name="Brannoch", level=7)
    await ben("character create", name="Tuck")
    await ana("assets setup")
    await gm("assets buy", property="Scout Tank", character="Brannoch")
    await gm("gm scenario start", kind="combat")
    card = await ben.click(await ana("vehicle enter"), "Enter")
    await ben.confirms("privacy forget", "Forget me")
    assert "HP 28/40" in await ana.pick(card, "Record damage", "12")


async def test_forgetting_removes_ones_own_requests_and_previews(mara, gm, table, roster_preview):
    request = await mara("character level")
    await mara.confirms("privacy forget", "Forget me")
    assert afresh(mara.channel, request).buttons == []
    assert not table.sql("SELECT 1 FROM offers WHERE request AND done IS NULL")
    assert b"Zanzibar" in bytes_on_disk(table.path)
    await gm.confirms("privacy forget", "Forget me")
    assert b"Zanzibar" not in bytes_on_disk(table.path)


async def test_forgetting_removes_ones_own_upload_and_no_one_elses(mara, gm, table):
    backup = await gm.exports("backup")
    other = await table.another_server()
    await other.gm.imports(backup, "backup.json.gz")
    await other.ana.confirms("privacy forget", "Forget me")
    assert table.sql("SELECT content FROM uploads") == [(backup,)]
    await other.gm.confirms("privacy forget", "Forget me")
    assert backup[:200] not in bytes_on_disk(table.path)


async def test_a_cancelled_roster_keeps_nothing(roster_preview, gm, quentin, table):
    assert "Zanzibar: quentin_q" in roster_preview
    await gm.press(roster_preview, "Cancel")
    assert await stored_traces(table, quentin) == []
    assert b"Zanzibar" not in bytes_on_disk(table.path)
    assert table.sql("SELECT * FROM people") == []


async def test_a_roster_with_problems_is_gone_within_a_day(gm, quentin, table):
    assert "problem" in await gm.imports(f"name,player,level\nZed,<@{quentin.member.id}>,x")
    await do_chores(table.env.bot, 0, int(time.time()) + 23 * HOUR)
    assert await stored_traces(table, quentin) == []


async def test_a_cancelled_catalogue_keeps_nothing(gm, table):
    await gm.press(await gm.imports("name,pdc,category\nZanzibar rope,5,gear"), "Cancel")
    assert b"Zanzibar" not in bytes_on_disk(table.path)


async def test_a_cancelled_backup_keeps_nothing(mara, gm, table):
    backup = await gm.exports("backup")
    other = await table.another_server()
    preview = await other.gm.imports(backup, "backup.json.gz")
    assert backup[:200] in bytes_on_disk(table.path)
    await other.gm.press(preview, "Cancel")
    assert backup[:200] not in bytes_on_disk(table.path)


async def test_abandoned_imports_are_gone_within_a_day(roster_preview, gm, quentin, table):
    await gm.imports("name,pdc,category\nZanzibar rope,5,gear")
    backup = await gm.exports("backup")
    await gm.imports(backup, "backup.json.gz")
    await do_chores(table.env.bot, 0, int(time.time()) + 21 * HOUR)
    assert await stored_traces(table, quentin)
    await do_chores(table.env.bot, 0, int(time.time()) + 23 * HOUR)
    assert await stored_traces(table, quentin) == []
    assert b"Zanzibar" not in bytes_on_disk(table.path)
    assert backup[:100] not in bytes_on_disk(table.path)
    assert "expired" in await gm.refused_click(roster_preview, "Import")


@pytest.mark.parametrize("player_starts_first", [False, True])
async def test_an_import_after_a_restart_assigns_the_right_person(
    roster_preview, gm, ana, ben, quentin, table, player_starts_first
):
    await table.restart()
    await ana("character create", name="Mara")
    await ben("character create", name="Dex")
    if player_starts_first:
        await quentin("character create", name="Wren")
    await accept_import(gm, roster_preview)
    await table.restart()
    assert "Zanzibar" in (await personal_data(quentin))["characters"]
    assert list((await personal_data(ana))["characters"]) == ["Mara"]
    assert list((await personal_data(ben))["characters"]) == ["Dex"]


async def test_cancelling_one_preview_leaves_another_that_names_the_same_player(
    roster_preview, gm, quentin
):
    second = await gm.imports(f"name,player\nWren,<@{quentin.member.id}>")
    await gm.press(roster_preview, "Cancel")
    await gm.click(second, "Import")
    assert list((await personal_data(quentin))["characters"]) == ["Wren"]


async def test_a_player_forgotten_meanwhile_is_not_brought_back_by_the_import(
    roster_preview, gm, ana, quentin, table
):
    await quentin.confirms("privacy forget", "Forget me")
    assert await stored_traces(table, quentin) == []
    await table.restart()
    await ana("character create", name="Mara")
    await accept_import(gm, roster_preview)
    assert await stored_traces(table, quentin) == []
    assert list((await personal_data(ana))["characters"]) == ["Mara"]
    assert "Zanzibar" in await gm("character list")


async def test_cancelling_erases_nothing(mara):
    await mara.click(await mara("privacy forget"), "Cancel")
    _, content = await (await mara("privacy export")).file()
    assert b"Mara" in content
