import gzip
import json

import pytest


async def test_a_restored_campaign_can_be_undone_rejudged_and_answered(mara, gm, table, dice):
    referee = table.home.join("referee", table.home.guild.create_role("Referee"))
    dice.load(12)
    check = await mara("wealth check", pdc=31)
    await mara("character level")
    await gm.hands_over_to("Referee")
    backup, other = await referee.exports("backup"), await table.another_server()
    preview = await other.gm.imports(backup, "backup.json.gz")
    assert "1 character and 4 entries" in preview
    assert "0 characters" in await other.gm("character list")
    await other.gm.click(preview, "Import")
    await table.restart()
    assert "anyone with Manage Server" in await other.gm("campaign show")
    assert "found an unnamed item" in await other.gm("gm rejudge", entry=check.entry, modifier=2)
    await other.gm.click(await other.gm("gm requests"), "Approve")
    assert "Level 4" in await other.gm("character sheet", character="Mara")
    await other.gm.click(await other.gm("gm undo"), "Undo")
    assert await other.faults() == []
    assert "Level 3" in await mara("character sheet")


async def test_import_does_not_replace_play_that_began_after_its_preview(mara, gm, table):
    backup, other = await gm.exports("backup"), await table.another_server()
    await other.gm("campaign set", setting="cycle_days", value="7")
    preview = await other.gm.imports(backup, "b.json.gz")
    await other.ana("character create", name="Early bird")
    await other.gm.refused_click(preview, "Import")
    assert table.sql("SELECT count(*) FROM campaigns") == [(2,)]


def edited(backup, old, new):
    text = gzip.decompress(backup)
    assert old in text
    return gzip.compress(text.replace(old, new, 1))


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda backup: backup[:-20], "not a whole"),
        (lambda _: gzip.compress(b"name\nMara"), "a compressed archive"),
        (lambda _: gzip.compress(b"[" * 100_000), "not a whole"),
        (lambda backup: edited(backup, b'"version":', b'"version":9'), "newer Ledgerdemain"),
        (lambda backup: edited(backup, b"5011872", b"9011872"), "damaged"),
        (lambda backup: edited(backup, b'"number":2', b'"number":7'), "entry 7 follows entry 1"),
        (
            lambda backup: edited(backup, b'"level":3', b'"level":3000000000'),
            "<= 100 - at `$.level`",
        ),
        (lambda _: gzip.compress(b" " * 1_000_001), "unpacks to over 1 MB"),
    ],
    ids=range(8),
)
async def test_a_spoilt_backup_is_refused(mara, gm, table, monkeypatch, spoil, why):
    monkeypatch.setattr("cogs.desk.files.restoring.MOST_UNPACKED_UPLOAD", 1_000_000)
    backup, other = spoil(await gm.exports("backup")), await table.another_server()
    assert why in await other.gm.refused("gm import", file=("b.json.gz", backup))


async def test_a_backup_is_plain_versioned_json(mara, gm):
    backup = json.loads(gzip.decompress(await gm.exports("backup")))
    assert (backup["format"], backup["version"], len(backup["entries"])) == (
        "ledgerdemain campaign",
        3,
        2,
    )


async def test_deleting_delivers_a_backup_that_brings_it_all_back(mara, gm, table):
    await mara.refused("campaign delete")
    stale = await gm("campaign delete")
    await gm("gm award", to="Mara", balance="5")
    assert "play since that backup" in await gm.refused_click(stale, "Delete")
    card = await gm("campaign delete")
    name, backup = await card.file()
    await gm.click(card, "Delete")
    assert not any(table.dump().values())
    assert not any(b"Mara" in file.read_bytes() for file in table.path.parent.glob("books.db*"))
    await gm.click(await gm.imports(backup, name), "Import")
    assert "Balance +5" in await mara("resources show")


async def test_with_no_backup_delivered_there_is_no_way_to_delete(mara, gm, table, monkeypatch):
    table.env.inject_error("PATCH", "/webhooks/*/*/messages/@original", status=413)
    await gm.refused("campaign delete")
    monkeypatch.setattr(
        "discord.Interaction.filesize_limit", property(lambda _: 100, lambda *_: None)
    )
    assert "ledgerdemain backup FILE --campaign" in await gm.refused("campaign delete")


async def test_a_restored_campaign_never_posts_to_its_old_servers_log(mara, gm, table):
    log = table.home.guild.create_text_channel("log")
    await gm("campaign set", setting="log_channel", value="log")
    cleared = await gm("campaign set", setting="log_channel", value="none")
    other, posts = await table.another_server(), len(log.history())
    await other.gm.click(await other.gm.imports(await gm.exports("backup"), "b.json.gz"), "Import")
    await other.gm.click(await other.gm("gm undo", entry=cleared.entry), "Undo")
    await other.gm("gm award", to="Mara", balance="5")
    assert len(log.history()) == posts


async def test_a_gm_by_role_who_deletes_the_campaign_can_restore_it(mara, gm, table):
    referee = table.home.join("referee", table.home.guild.create_role("Referee"))
    await gm.hands_over_to("Referee")
    await gm("campaign rename", name="Dragon Heist")
    card = await referee("campaign delete")
    name, backup = await card.file()
    await referee.click(card, "Delete")
    await referee.click(await referee.imports(backup, name), "Import")
    assert "Dragon Heist" in await referee("campaign show")
