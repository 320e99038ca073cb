"""Restoring a backup. It is built aside, in short transactions, and takes its place in one."""

import asyncio
import time
from collections import defaultdict
from itertools import islice

from data.files import backups
from data.files.backups import Contents
from data.sqlite.writer import Row, Statements
from data.store.campaign import MOST_RECORDS, Campaign
from data.store.moves import Caller
from data.store.server import FIRST_CAMPAIGN, Server
from data.tables import ledger, offers, people, records
from data.tables.people import User
from rules.campaign.settings import Rehouse
from rules.core import Refusal
from rules.core.settings import Settings
from rules.core.words import read_name

HOST = Caller(User(1, "the bot's host"), gm=True, event=None)

_ENTRIES_A_COMMIT = 1000


async def is_empty(campaign: Campaign) -> bool:
    """Tell whether nothing but its settings was ever changed."""
    sql = "SELECT 1 FROM entries WHERE campaign = ? AND kind NOT LIKE 'campaign.%' LIMIT 1"
    return not await campaign.database.reader.execute_fetchall(sql, (campaign.id,))


async def require_empty(campaign: Campaign) -> None:
    if not await is_empty(campaign):
        advice = "Make a new one with /campaign create, bind it to this channel, and import there."
        raise Refusal(f"A backup needs an empty campaign, and {campaign.name} is not. {advice}")


async def restore(
    server: Server, empty: Campaign, contents: Contents, call: Caller = HOST
) -> Campaign:
    """Put the backup in an empty campaign's place. `call` is who answers for changed settings."""
    if len(contents.records) > MOST_RECORDS:
        raise Refusal(f"A campaign holds {MOST_RECORDS:,} records at most.")

    async def build(staged: Campaign) -> None:
        await require_empty(empty)
        await _fill(staged, contents)
        await staged.load()
        here, brought = empty.books.get(Settings), staged.books.get(Settings)
        keeps = contents.backup.server == server.id and not here.gm_roles
        if not keeps and (here.gm_roles, here.log_channel) != (
            brought.gm_roles,
            brought.log_channel,
        ):
            await staged.play(call, Rehouse(here.gm_roles, here.log_channel))

    unnamed = empty.name == FIRST_CAMPAIGN or call is HOST
    return await server.replace(empty, build, read_name(contents.backup.name) if unnamed else "")


async def _fill(campaign: Campaign, contents: Contents) -> None:
    backup, commit, now = contents.backup, campaign.database.writer.commit, int(time.time())
    requests = [
        (offers.new_id(), campaign.id, now, r.person, r.follows, True, bytes(r.offer).decode())
        for r in backup.requests
    ]
    await commit(
        {people.SAVE: [(campaign.id, *person) for person in backup.people], offers.SAVE: requests}
    )
    await commit(
        await asyncio.to_thread(
            records.rows, campaign.id, {each.ref: each for each in contents.records}
        )
    )
    entries = backups.entries(backup)

    def next_rows() -> Statements:
        rows: defaultdict[str, list[Row]] = defaultdict(list)
        for entry in islice(entries, _ENTRIES_A_COMMIT):
            for sql, more in ledger.rows(campaign.id, *entry).items():
                rows[sql] += more
        return rows

    while rows := await asyncio.to_thread(next_rows):
        await commit(rows)
