"""Opening a backup, which is accepted only if its ledger replays to its records."""

from itertools import islice
from typing import NamedTuple

import msgspec
from msgspec import Struct

from data import slow_work
from data.analysis.replay import Replay
from data.backups.damage import damaged, damaged_at, refusing_unreadable
from data.backups.decoding import entries, offer_in, records_in
from data.backups.footprint import Footprint
from data.backups.shape import FORMAT, Backup
from data.backups.sizing import size_up
from data.backups.unpacking import unpack
from data.formats import codec
from data.formats.upgrades import VERSION
from rules.engine import Character, Record, Refusal
from rules.values.settings import END_OF_TIME, Calendar

_LATEST_DATE = END_OF_TIME // 2


class _Label(Struct):
    """All that is read of a file before it is known to be a backup."""

    format: str
    version: int


class Contents(NamedTuple):
    """A backup that has been checked, and how many characters and records its ledger gives."""

    backup: Backup
    characters: int
    records: int


_decode_backup = codec.decoder_for(Backup)


def read(content: bytes, most_unpacked: int) -> Contents:
    """Open a backup, check every value in it, and prove that its ledger replays to its records."""
    footprint = Footprint(most_unpacked)
    with refusing_unreadable():
        text = unpack(content, most_unpacked)
        size_up(text, footprint)
        label = msgspec.json.decode(text, type=_Label)
        if label.format != FORMAT or not 1 <= label.version <= VERSION:
            raise Refusal("That backup is from a newer Ledgerdemain, or from another program.")
        with damaged_at("its head"):
            backup = _decode_backup(text)
        for stored in backup.entries:
            slow_work.give_way()
            footprint.decode(stored.entry, stored.parts, stored.action, stored.check)
        replayed = _replayed(backup, footprint)
    characters = sum(isinstance(record, Character) for record in replayed)
    return Contents(backup, characters, len(replayed))


def _replayed(backup: Backup, footprint: Footprint) -> list[Record]:
    listed_people = _people_in(backup)
    replay = Replay()
    for entry, action, parts in entries(backup):
        if entry.person not in listed_people or len({part.owner for part in parts}) < len(parts):
            replay.faults.append(f"entry {entry.number} names the wrong people")
        footprint.replay(parts)
        replay.add_entry(entry.number, parts)
        _refuse_faults(replay)
        del entry, action, parts  # Or two long entries would be in memory at once.
    replay.faults += islice(replay.differences(records_in(backup)), 1)
    if not all(offer_in(backup, request).request for request in backup.requests):
        replay.faults.append("a request asks for nothing")
    _refuse_faults(replay)
    _require_time_left(replay.records.get(Calendar().ref))
    return list(replay.records.values())


def _require_time_left(calendar: Record | None) -> None:
    """A date at its bound could be stored, but no day could follow it."""
    if not isinstance(calendar, Calendar):
        return
    counts = {
        "cycle": calendar.cycle,
        "days": calendar.days,
        "days this cycle": calendar.days_this_cycle,
    }
    for name, count in counts.items():
        if count > _LATEST_DATE:
            raise damaged(f"no play brings the calendar's {name} to {count:,}")


def _people_in(backup: Backup) -> set[int]:
    numbers = {number for number, _, _ in backup.people}
    users = [user for _, user, _ in backup.people if user]
    if len(numbers) < len(backup.people) or len(set(users)) < len(users):
        raise damaged("a person is listed twice")
    return numbers


def _refuse_faults(replay: Replay) -> None:
    if replay.faults:
        raise damaged(replay.faults[0])
