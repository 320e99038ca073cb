"""What a host does from the command line: list, back up, restore, delete and verify."""

import asyncio
import os
import sys
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path

from bot.settings import Misconfigured, load_settings
from data.analysis import replay
from data.files import backups
from data.sqlite import snapshots
from data.sqlite.database import claim
from data.store import restoring
from data.store.store import open_store
from data.tables.ledger import Ledger
from rules.core.amounts import HIGHEST_ID
from rules.core.refusal import require_range


def list_campaigns(_: Namespace) -> None:
    for number, server, name in _campaigns(load_settings().path):
        print(f"{number}\tserver {server}\t{name}")


def back_up(arguments: Namespace) -> None:
    database, file = load_settings().path, arguments.file
    if file.exists():
        raise Misconfigured(f"{file} already exists. Choose another name.")
    if arguments.campaign is None:
        if arguments.delete:
            raise Misconfigured("--delete needs --campaign.")
        snapshots.take(database, file)
    else:
        server = _server_of(database, arguments.campaign)
        with claim(database) if arguments.delete else nullcontext():
            last = _write_backup(database, arguments.campaign, file)
        if arguments.delete:
            asyncio.run(_delete(database, server, arguments.campaign, last))
    print(f"Wrote {file}, and deleted the campaign." if arguments.delete else f"Wrote {file}.")


def restore(arguments: Namespace) -> None:
    database = load_settings().path
    with arguments.file.open("rb") as file:
        one_campaign = backups.is_backup(file.read(2))
    if arguments.replace if one_campaign else arguments.server is not None:
        raise Misconfigured("--replace goes with a whole database, and --server with one campaign.")
    if one_campaign:
        contents = backups.read(arguments.file.read_bytes(), backups.MOST_UNPACKED_FILE)
        server = contents.backup.server if arguments.server is None else arguments.server
        require_range(server, 1, HIGHEST_ID, "A server's id")
        name = asyncio.run(_restore_campaign(database, contents, server))
        print(f"Restored it as {name}. If that server has other campaigns, see /campaign bind.")
    elif aside := snapshots.put_back(arguments.file, database, replace=arguments.replace):
        print(f"Restored {database}. The old one is now {aside}.")
    else:
        print(f"Restored {database}.")


def verify(_: Namespace) -> None:
    database, entries = load_settings().path, 0
    with snapshots.opened(database) as connection:
        faults = [fault for (fault,) in connection.execute("PRAGMA quick_check") if fault != "ok"]
        for number, server, name in _campaigns(database):
            with Ledger(database, number) as past:
                result = replay.verify(past)
            entries += result.entries
            faults += [f"{name} (server {server}): {fault}" for fault in result.faults]
    print("\n".join(faults) or f"The ledger and the sheets agree: {entries:,} entries replayed.")
    sys.exit(bool(faults))


def _campaigns(database: Path) -> list[tuple[int, int, str]]:
    with snapshots.opened(database) as connection:
        return connection.execute(
            "SELECT id, server, name FROM campaigns WHERE server ORDER BY server, position"
        ).fetchall()


def _server_of(database: Path, campaign: int) -> int:
    for number, server, _ in _campaigns(database):
        if number == campaign:
            return server
    raise Misconfigured(f"There is no campaign {campaign}. `ledgerdemain campaigns` lists them.")


def _write_backup(database: Path, campaign: int, path: Path) -> int:
    path.touch(mode=0o600)
    try:
        with Ledger(database, campaign) as past, path.open("wb") as file:
            last = backups.write(past, file, backups.MOST_UNPACKED_FILE)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise
    return last


async def _delete(database: Path, server_id: int, campaign_id: int, last: int) -> None:
    async with open_store(database) as store:
        server = await store.server(server_id)
        await server.campaigns[campaign_id].ready()
        await server.delete(server.campaigns[campaign_id], last, restoring.HOST)


async def _restore_campaign(database: Path, contents: backups.Contents, server_id: int) -> str:
    """Use the server's first empty campaign, or else make one."""
    async with open_store(database) as store:
        server = await store.server(server_id)
        empty = [each for each in server.campaigns.values() if await restoring.is_empty(each)]
        target = empty[0] if empty else await server.create(f"Restored {len(server.campaigns) + 1}")
        await target.ready()
        return (await restoring.restore(server, target, contents)).name
