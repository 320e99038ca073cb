"""Restoring a backup. It is built aside, in short transactions, and takes its place in one."""

import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import asdict, replace

from data import slow_work
from data.backups.reading import Contents, entries_in, offer_in, records_in
from data.backups.shape import Backup
from data.sqlite.writer import SqlRow, Statements
from data.store.campaign import Campaign
from data.store.copies import original_of
from data.store.judging import MOST_RECORDS
from data.store.moves import HOST, Caller
from data.store.server import FIRST_CAMPAIGN, Server
from data.tables import ledger, offers, people, records
from rules.calendar.planning import KeepSchedule, PauseSchedule
from rules.calendar.schedule import Schedule
from rules.campaign.admission import LastForgetting, RetireForgotten, characters_had
from rules.campaign.settings import Rehouse
from rules.engine import Refusal
from rules.text.names import read_name
from rules.values.settings import Settings

_BYTES_A_COMMIT = 1_000_000
_FAREWELL = "Closed: the campaign was restored from a backup."


async def is_empty(campaign: Campaign) -> bool:
    """Tell whether nothing but its settings was ever changed."""
    sql = "SELECT 1 FROM entries WHERE campaign = ? AND kind NOT LIKE 'campaign.%' LIMIT 1"
    return not await campaign.database.reader.execute_fetchall(sql, (campaign.id,))


async def restore(
    server: Server,
    old: Campaign,
    contents: Contents,
    call: Caller = HOST,
    backed_up_to: int | None = None,
) -> Campaign:
    """Put the backup in a campaign's place. `call` is who answers for changed settings.

    One that is in play goes only if a backup of it, up to its last entry, has been sent.
    """
    if contents.records > MOST_RECORDS:
        raise Refusal(f"A campaign holds {MOST_RECORDS:,} records at most.")
    backup = contents.backup
    quietly = Caller(call.user, gm=True, event=None)
    was_empty = await is_empty(old)

    async def build(staged: Campaign) -> None:
        if backed_up_to != old.last_entry and not await is_empty(old):
            raise Refusal("There has been play meanwhile. Use /gm import again.")
        original = await original_of(backup, server, old)
        await _fill(staged, original.with_people_of_today(backup) if original else backup)
        is_home = backup.server == server.id
        await _keep_housing(staged, old, quietly, fills_blanks=is_home and was_empty)
        if original:
            await _retire_forgotten(staged, old, quietly, original.forgotten_since(backup))
        is_alone = original is None or original.id == old.id
        await _keep_one_schedule(staged, old, quietly, may_run=is_home and is_alone)

    takes_its_name = call is HOST or (was_empty and old.name == FIRST_CAMPAIGN)
    name = read_name(backup.name) if takes_its_name else ""
    return await server.replace(old, build, call, _FAREWELL, name)


async def _fill(staged: Campaign, backup: Backup) -> None:
    writes = _rows_of(backup, staged.id)
    while batch := await slow_work.run(lambda: _next_batch(writes)):
        await staged.database.writer.commit(batch)
    await staged.ready()
    await staged.finish_upgrade(backup.last_played_in or backup.version)


async def _retire_forgotten(staged: Campaign, old: Campaign, call: Caller, gone: set[int]) -> None:
    """Their characters retire again, as of when the last of them was forgotten."""
    when = old.books.get(LastForgetting).time or int(time.time())
    for person in sorted(gone):
        if characters_had(staged.books, person):
            await staged.play(call, RetireForgotten(person, when))


async def _keep_housing(
    staged: Campaign, old: Campaign, call: Caller, *, fills_blanks: bool
) -> None:
    """The roles and channels stay as they are. With `fills_blanks`, the backup gives any unset."""
    restored = staged.books.get(Settings)
    here = old.books.get(Settings)
    blanks = restored if fills_blanks else here
    housing = Rehouse(
        here.gm_roles or blanks.gm_roles,
        here.log_channel or blanks.log_channel,
        here.gm_channel or blanks.gm_channel,
        here.table_channel or blanks.table_channel,
    )
    if replace(restored, **asdict(housing)) != restored:
        await staged.play(call, housing)


async def _keep_one_schedule(
    staged: Campaign, old: Campaign, call: Caller, *, may_run: bool
) -> None:
    """One that is running carries on. The backup's own should not end a cycle as it arrives."""
    running = old.books.get(Schedule)
    restored = staged.books.get(Schedule)
    if running.due:
        if running != restored:
            await staged.play(call, KeepSchedule(running))
    elif restored.due and (not may_run or restored.due <= time.time()):
        await staged.play(call, PauseSchedule())


def _rows_of(backup: Backup, campaign: int) -> Iterator[Statements]:
    """People come first, since entries refer to them."""
    yield {people.SAVE: [(campaign, *person) for person in backup.people]}
    now = int(time.time())
    for request in backup.requests:
        offer = offer_in(backup, request)
        asked = offers.Open(offers.new_id(), request.person, request.follows, offer, time=now)
        yield {offers.SAVE: [offers.row(campaign, asked, pending={})]}
    for record in records_in(backup):
        yield records.rows(campaign, {record.ref: record})
    erased = {number for number, user, _ in backup.people if user is None}
    for entry, action, parts in entries_in(backup):
        reason = "" if entry.person in erased else entry.reason
        yield ledger.rows(campaign, replace(entry, reason=reason), action, parts)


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
