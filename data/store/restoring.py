"""Restoring a backup. It is built aside, in short transactions, and takes its place in one."""

import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from data import slow_work
from data.backups.reading import Contents, entries_in, offer_in, records_in
from data.backups.shape import Backup
from data.sqlite.writer import SqlRow, Statements
from data.store.campaign import MOST_RECORDS, Campaign
from data.store.moves import HOST, Caller
from data.store.server import FIRST_CAMPAIGN, Server
from data.tables import ledger, offers, people, records
from rules.calendar.planning import PauseSchedule
from rules.calendar.schedule import Schedule
from rules.campaign.settings import Rehouse
from rules.engine import Refusal
from rules.text.names import read_name
from rules.values.settings import Settings

_BYTES_A_COMMIT = 1_000_000
_SAVE_UPLOAD = "REPLACE INTO uploads (id, campaign, time, content, user) VALUES (?, ?, ?, ?, ?)"
_DELETE_UPLOAD = "DELETE FROM uploads WHERE (id, campaign) = (?, ?)"


async def hold_upload(campaign: Campaign, content: bytes, user: int) -> int:
    """Keep a user's upload for its Import button, in place of the last, and return its id."""
    upload_id = offers.new_id()
    row = (upload_id, campaign.id, int(time.time()), content, user)
    await campaign.database.writer.commit({_SAVE_UPLOAD: [row]}, erases=True)
    return upload_id


async def fetch_upload(campaign: Campaign, upload_id: int) -> bytes:
    sql = "SELECT content FROM uploads WHERE (id, campaign) = (?, ?)"
    rows = await campaign.database.reader.execute_fetchall(sql, (upload_id, campaign.id))
    for (content,) in rows:
        return bytes(content)
    raise Refusal("That upload has expired. Use /gm import again.")


async def discard_upload(campaign: Campaign, upload_id: int) -> None:
    await campaign.database.writer.commit({_DELETE_UPLOAD: [(upload_id, campaign.id)]}, erases=True)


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
    if contents.records > MOST_RECORDS:
        raise Refusal(f"A campaign holds {MOST_RECORDS:,} records at most.")

    async def build(staged: Campaign) -> None:
        await require_empty(empty)
        writes = _rows_of(contents.backup, staged.id)
        while batch := await slow_work.run(lambda: _next_batch(writes)):
            await staged.database.writer.commit(batch)
        await staged.ready()
        await staged.carry_over_standing(contents.backup.last_played_in or contents.backup.version)
        here = empty.books.get(Settings)
        coming_home = contents.backup.server == server.id and not here.gm_roles
        if not coming_home and _housing(staged.books.get(Settings)) != _housing(here):
            await staged.play(call, _housing(here))
        await _pause_stale_schedule(staged, call, has_moved=contents.backup.server != server.id)

    name = ""
    if empty.name == FIRST_CAMPAIGN or call is HOST:
        name = read_name(contents.backup.name)
    return await server.replace(empty, build, name)


async def _pause_stale_schedule(staged: Campaign, call: Caller, *, has_moved: bool) -> None:
    """Its channel may be another server's, and a restore should not itself end a cycle."""
    due = staged.books.get(Schedule).due
    if due and (has_moved or due <= time.time()):
        await staged.play(call._replace(event=None, channels=()), PauseSchedule())


def _housing(settings: Settings) -> Rehouse:
    return Rehouse(settings.gm_roles, settings.log_channel, settings.gm_channel)


def _rows_of(backup: Backup, campaign: int) -> Iterator[Statements]:
    """People come first, since entries refer to them."""
    yield {
        people.SAVE: [(campaign, *person) for person in backup.people],
    }
    now = int(time.time())
    for request in backup.requests:
        offer = offer_in(backup, request)
        asked = offers.Open(offers.new_id(), request.person, request.follows, offer, time=now)
        yield {offers.SAVE: [offers.row(campaign, asked, pending={})]}
    for record in records_in(backup):
        yield records.rows(campaign, {record.ref: record})
    for entry, action, parts in entries_in(backup):
        yield ledger.rows(campaign, entry, action, parts)


def _next_batch(writes: Iterator[Statements]) -> Statements:
    batch: defaultdict[str, list[SqlRow]] = defaultdict(list)
    size = 0
    for statements in writes:
        for sql, rows in statements.items():
            batch[sql] += rows
            size += sum(len(value) for value in chain(*rows) if isinstance(value, str))
        if size > _BYTES_A_COMMIT:
            break
    return batch
