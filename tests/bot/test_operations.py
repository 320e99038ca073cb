"""verify, backup and restore, from the command line."""

import asyncio
import gzip
import json
import shutil
import signal
import stat
import sys

import pytest

from data.sqlite import snapshots
from tests.released import stage
from tests.support.disk import damage
from tests.support.loopback import ANA, GM, GUILD


@pytest.fixture
async def played(discord, host):
    async with host.running() as process:
        await discord.slash(ANA, "character create", name="Mara")
        await discord.slash(GM, "gm award", to="Mara", balance="10")
        yield process


async def stop(process):
    process.terminate()
    await process.wait()


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


async def test_verify_names_a_difference(played, host):
    assert await host.command("verify") == (
        0,
        "The ledger and the sheets agree: 2 entries replayed.\n",
    )
    await stop(played)
    host.sql(
        "UPDATE records SET value = json_set(value, '$.balance', 95) WHERE kind = 'resources.sheet'"
    )
    status, output = await host.command("verify")
    assert status == 1
    assert "Mara: Resources sheet: balance 10 → 95" in output


async def test_a_backup_taken_under_load_restores_and_never_over_a_live_database(
    played, discord, host
):
    copy, backing_up = (
        host.folder / "copy.db",
        asyncio.create_task(host.command("backup", "copy.db")),
    )
    while not backing_up.done():
        await discord.slash(GM, "gm award", to="Mara", balance="5")
    assert (backing_up.result()[0], mode(copy)) == (0, 0o600)
    assert (await host.command("verify", LEDGERDEMAIN_DATABASE=str(copy)))[0] == 0
    assert "already exists" in (await host.command("backup", host.database))[1]
    assert "Stop it first" in (await host.command("restore", copy, "--replace"))[1]

    await discord.slash(ANA, "character create", name="Latecomer")
    played.kill()
    await played.wait()
    assert "--replace" in (await host.command("restore", copy))[1]
    assert (await host.command("restore", copy, "--replace"))[0] == 0
    assert "Latecomer" not in str(host.sql("SELECT * FROM records"))
    (aside,) = host.folder.glob("books.db.backups/replaced-*.db")
    with snapshots.opened(aside) as connection:
        assert "Latecomer" in str(connection.execute("SELECT * FROM records").fetchall())
    assert mode(host.database) == 0o600


async def test_what_is_no_backup_is_not_restored(host):
    (host.folder / "notes.txt").write_text("not a database " * 100)
    for name in ("notes.txt", "missing.db"):
        status, output = await host.command("restore", name)
        assert (status, output.count("\n"), host.database.exists()) == (1, 1, False)


async def test_one_campaign_goes_out_and_comes_back_on_the_command_line(played, discord, host):
    campaign = (await host.command("campaigns"))[1].split()[0]
    assert (await host.command("backup", "one.json.gz", "--campaign", campaign))[0] == 0
    assert mode(host.folder / "one.json.gz") == 0o600
    await stop(played)
    assert (await host.command("backup", "last.json.gz", "--campaign", campaign, "--delete"))[
        0
    ] == 0
    assert host.sql("SELECT count(*) FROM entries") == [(0,)]
    assert (await host.command("restore", "one.json.gz", "--server", GUILD))[0] == 0
    async with host.running():
        assert "Balance +10" in (await discord.slash(ANA, "resources show")).text


async def test_a_backup_is_taken_daily_by_default(played, host):
    folder = host.folder / "books.db.backups"
    async with asyncio.timeout(20):
        while not (taken := list(folder.glob("*.db"))):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert (mode(folder), mode(taken[0])) == (0o700, 0o600)


async def test_a_restore_never_moves_a_folder_and_a_bad_destination_is_named(played, host):
    assert "Could not write nowhere/x.db" in (await host.command("backup", "nowhere/x.db"))[1]
    await host.command("backup", "copy.db")
    (folder := host.folder / "data").mkdir()
    _, output = await host.command(
        "restore", "copy.db", "--replace", LEDGERDEMAIN_DATABASE=str(folder)
    )
    assert "is a folder" in output
    assert folder.is_dir()


KILLED_AT = """
import os, signal, sys
from unittest.mock import patch
from bot.cli import main
with patch(sys.argv.pop(1), lambda *_: os.kill(os.getpid(), signal.SIGKILL)):
    main()
"""


async def killed_at(function, host, *arguments):
    """Run the command line until it calls a function, where it meets kill -9."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", KILLED_AT, function, *arguments, env=host.env, cwd=host.folder
    )
    assert await process.wait() == -signal.SIGKILL


@pytest.fixture
def version_1(host):
    """Put the released version's database in place, and give its campaign's id."""
    packed = stage.VERSION_1.database.read_bytes()
    host.database.write_bytes(gzip.decompress(packed))
    return str(host.sql("SELECT campaign FROM entries LIMIT 1")[0][0])


@pytest.mark.parametrize("function", ["data.tables.ledger.Ledger.parts", "os.fsync"])
async def test_a_killed_backup_of_a_campaign_leaves_no_file(host, version_1, function):
    await killed_at(function, host, "backup", "one.json.gz", "--campaign", version_1)
    assert not (host.folder / "one.json.gz").exists()
    assert (await host.command("backup", "one.json.gz", "--campaign", version_1))[0] == 0


async def test_a_killed_backup_of_the_database_leaves_no_file(host, version_1):
    await killed_at("os.fsync", host, "backup", "copy.db")
    assert not (host.folder / "copy.db").exists()


@pytest.mark.parametrize("function", ["shutil.copyfile", "data.sqlite.snapshots.copy_checked"])
async def test_a_killed_restore_leaves_the_old_database_whole(played, discord, host, function):
    await host.command("backup", "copy.db")
    await discord.slash(ANA, "character create", name="Latecomer")
    played.kill()
    await played.wait()
    await killed_at(function, host, "restore", "copy.db", "--replace")
    assert "Latecomer" in str(host.sql("SELECT * FROM records"))


async def test_a_damaged_database_is_not_backed_up_but_can_be_replaced(host, version_1):
    shutil.copy(host.database, host.folder / "good.db")
    damage(host.database)
    status, output = await host.command("backup", "copy.db")
    assert (status, "is damaged" in output) == (1, True)
    assert not list(host.folder.glob("copy.db*"))
    assert (await host.command("restore", "good.db", "--replace"))[0] == 0
    assert (await host.command("verify"))[0] == 0


async def test_an_older_database_is_read_without_being_changed(host, version_1):
    before = host.database.read_bytes()
    ((entries,),) = host.sql(f"SELECT count(*) FROM entries WHERE campaign = {version_1}")
    assert "The ledger and the sheets agree" in (await host.command("verify"))[1]
    assert version_1 in (await host.command("campaigns"))[1]
    assert (await host.command("backup", "one.json.gz", "--campaign", version_1))[0] == 0
    backup = json.loads(gzip.decompress((host.folder / "one.json.gz").read_bytes()))
    assert len(backup["entries"]) == entries
    assert host.database.read_bytes() == before
    assert host.sql("PRAGMA user_version") == [(1,)]
