"""What a host does from the command line: list, back up, restore, delete, forget and verify."""

import asyncio
import sys
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from bot.settings import Misconfigured, load_settings
from data.analysis import replay
from data.backups.limits import MOST_UNPACKED_FILE
from data.backups.reading import Contents, read_backup
from data.backups.unpacking import START, is_backup
from data.backups.writing import write_backup
from data.sqlite import snapshots
from data.sqlite.atomic import whole_or_absent
from data.sqlite.database import claim, reporting_write_failure
from data.store import privacy, restoring
from data.store.campaign import Campaign
from data.store.moves import HOST
from data.store.server import Server
from data.store.store import open_store
from data.tables.ledger import Ledger
from rules.records.stored import HIGHEST_ID
from rules.text.refusal import require_range
from rules.text.words import join_words


class CampaignRow(NamedTuple):
    """A campaign as the command line knows it, without its books."""

    id: int
    server: int
    name: str


def list_campaigns(_: Namespace) -> None:
    with snapshots.at_current_version(load_settings().path) as database:
        for campaign in _campaigns_in(database):
            print(f"{campaign.id}\tserver {campaign.server}\t{campaign.name}")


def back_up(arguments: Namespace) -> None:
    database = load_settings().path
    file: Path = arguments.file
    if file.exists():
        raise Misconfigured(f"{file} already exists. Choose another name.")
    if arguments.delete:
        _back_up_and_delete(database, arguments.campaign, file)
        print(f"Wrote {file}, and deleted the campaign.")
        return
    if arguments.campaign is None:
        snapshots.take(database, file)
    else:
        _back_up_campaign(database, arguments.campaign, file)
    print(f"Wrote {file}.")


def restore(arguments: Namespace) -> None:
    database = load_settings().path
    with arguments.file.open("rb") as file:
        one_campaign = is_backup(file.read(START))
    if one_campaign and not arguments.replace:
        _restore_campaign(database, arguments.file, arguments.server)
    elif not one_campaign and arguments.server is None:
        aside = snapshots.put_back(arguments.file, database, replace=arguments.replace)
        print(f"Restored {database}." + (f" The old one is now {aside}." if aside else ""))
    else:
        raise Misconfigured("--replace goes with a whole database, and --server with one campaign.")


def forget(arguments: Namespace) -> None:
    database = load_settings().path
    require_range(arguments.user, 1, HIGHEST_ID, "A user's id")
    if not database.is_file():
        raise Misconfigured(f"There is no database at {database}.")
    servers = asyncio.run(_forget_everywhere(database, arguments.user))
    if not servers:
        raise Misconfigured(f"The books hold nothing about user {arguments.user}. Check the id.")
    where = join_words(f"server {server}" for server in servers)
    print(f"Forgot user {arguments.user} on {where}. Backups keep them until those expire.")


async def _forget_everywhere(database: Path, user: int) -> list[int]:
    async with open_store(database) as store:
        servers = await privacy.servers_knowing(store, user)
        await privacy.forget(store, servers, user)
        return servers


def verify(_: Namespace) -> None:
    entries = 0
    with snapshots.at_current_version(load_settings().path) as database:
        faults = _damage_in(database)
        for campaign in _campaigns_in(database):
            with Ledger(database, campaign.id) as ledger:
                result = replay.verify(ledger)
            entries += result.entries
            where = f"{campaign.name} (server {campaign.server})"
            faults += [f"{where}: {fault}" for fault in result.faults]
    if faults:
        print("\n".join(faults))
        sys.exit(1)
    print(f"The ledger and the sheets agree: {entries:,} entries replayed.")


def _damage_in(database: Path) -> list[str]:
    with snapshots.opened(database) as connection:
        return [fault for (fault,) in connection.execute("PRAGMA integrity_check") if fault != "ok"]


def _campaigns_in(database: Path) -> list[CampaignRow]:
    sql = "SELECT id, server, name FROM campaigns WHERE server ORDER BY server, position"
    with snapshots.opened(database) as connection:
        return [CampaignRow(*row) for row in connection.execute(sql)]


def _find_campaign(database: Path, campaign_id: int) -> CampaignRow:
    for campaign in _campaigns_in(database):
        if campaign.id == campaign_id:
            return campaign
    raise Misconfigured(f"There is no campaign {campaign_id}. `ledgerdemain campaigns` lists them.")


def _back_up_campaign(database: Path, campaign_id: int, destination: Path) -> int:
    """Write one campaign's backup, and return the number of its last entry."""
    with snapshots.at_current_version(database) as readable:
        _find_campaign(readable, campaign_id)
        with (
            reporting_write_failure(destination),
            whole_or_absent(destination) as partial,
            partial.open("wb") as file,
            Ledger(readable, campaign_id) as ledger,
        ):
            return write_backup(ledger, file, MOST_UNPACKED_FILE)


def _back_up_and_delete(database: Path, campaign_id: int | None, destination: Path) -> None:
    if campaign_id is None:
        raise Misconfigured("--delete needs --campaign.")
    campaign = _find_campaign(database, campaign_id)
    with claim(database):
        last_entry = _back_up_campaign(database, campaign_id, destination)
    asyncio.run(_delete_campaign(database, campaign, last_entry))


async def _delete_campaign(database: Path, row: CampaignRow, backed_up_to: int) -> None:
    async with open_store(database) as store:
        server = await store.load_server(row.server)
        campaign = server.campaigns[row.id]
        await campaign.ready()
        await server.delete(campaign, backed_up_to, HOST)


def _restore_campaign(database: Path, backup: Path, server_id: int | None) -> None:
    contents = read_backup(backup.read_bytes(), MOST_UNPACKED_FILE)
    if server_id is None:
        server_id = contents.backup.server
    require_range(server_id, 1, HIGHEST_ID, "A server's id")
    name = asyncio.run(_restore_on_server(database, contents, server_id))
    print(f"Restored it as {name}. If that server has other campaigns, see /campaign bind.")


async def _restore_on_server(database: Path, contents: Contents, server_id: int) -> str:
    async with open_store(database) as store:
        server = await store.server(server_id)
        empty = await _find_or_make_empty_campaign(server)
        await empty.ready()
        restored = await restoring.restore(server, empty, contents)
        return restored.name


async def _find_or_make_empty_campaign(server: Server) -> Campaign:
    for campaign in server.campaigns.values():
        if await restoring.is_empty(campaign):
            return campaign
    return await server.create(f"Restored {len(server.campaigns) + 1}")
