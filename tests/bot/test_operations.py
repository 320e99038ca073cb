"""verify, backup and restore, from the command line."""

import asyncio
import os
import stat

import pytest

from data.sqlite import snapshots
from data.store.privacy import DAY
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


async def test_a_backup_is_taken_daily_by_default_and_kept_for_its_days(played, host):
    folder = host.folder / "books.db.backups"
    async with asyncio.timeout(20):
        while not (taken := list(folder.glob("*.db"))):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert (mode(folder), mode(taken[0])) == (0o700, 0o600)
    (folder / "lost+found").mkdir()
    now = int(taken[0].stat().st_mtime)
    for day in range(1, 20):
        snapshots.rotate(host.database, 14, now + day * DAY)
        os.utime(max(folder.glob("*.db")), (now + day * DAY,) * 2)
    assert len(list(folder.glob("*.db"))) == 14
    assert not taken[0].exists()


async def test_a_restore_never_moves_a_folder_and_a_bad_destination_is_named(played, host):
    assert "Could not write nowhere/x.db" in (await host.command("backup", "nowhere/x.db"))[1]
    await host.command("backup", "copy.db")
    (folder := host.folder / "data").mkdir()
    _, output = await host.command(
        "restore", "copy.db", "--replace", LEDGERDEMAIN_DATABASE=str(folder)
    )
    assert "is a folder" in output
    assert folder.is_dir()
