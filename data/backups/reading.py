"""Reading a backup in today's shapes. It is accepted only if its ledger replays to its records."""

import zlib
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from data import slow_work
from data.analysis.replay import Replay
from data.backups.damage import damaged, damaged_at
from data.backups.limits import Limits, values_in
from data.backups.pieces import Cutter, PackedList
from data.backups.shape import FORMAT, Backup, Request, StoredEntry, StoredPart
from data.backups.unpacking import unpacked
from data.formats import codec, upgrades
from rules.engine import Action, Character, Record, Refusal
from rules.engine.entries import Entry, Part
from rules.engine.offers import Offer
from rules.values.settings import END_OF_TIME, Calendar

_LATEST_DATE = END_OF_TIME // 2
_UNREADABLE = (OSError, EOFError, zlib.error, msgspec.DecodeError, RecursionError, ValueError)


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
_decode_parts = codec.decoder_for(list[StoredPart])
_LONG_LISTS: dict[str, Any] = {
    "records": codec.decoder_for(list[Raw]),
    "entries": codec.decoder_for(list[StoredEntry]),
}


def read_backup(content: bytes, most_unpacked: int) -> Contents:
    """Open a backup, check every value in it, and prove that its ledger replays to its records."""
    limits = Limits(most_unpacked)
    try:
        backup = _opened(content, limits)
        replayed = _replayed(backup, limits)
    except _UNREADABLE as error:
        raise Refusal(f"That file is not a whole Ledgerdemain backup: {str(error)[:200]}") from None
    characters = sum(isinstance(record, Character) for record in replayed)
    return Contents(backup, characters, len(replayed))


def _opened(content: bytes, limits: Limits) -> Backup:
    head, lists = _cut_up(Cutter(unpacked(content), limits), limits)
    label = msgspec.json.decode(head, type=_Label)
    if label.format != FORMAT or not 1 <= label.version <= upgrades.VERSION:
        raise Refusal("That backup is from a newer Ledgerdemain, or from another program.")
    with damaged_at("its head"):
        return replace(_decode_backup(head), **lists)


def _cut_up(cutter: Cutter, limits: Limits) -> tuple[bytes, dict[str, Collection[Any]]]:
    """Give the file's JSON with its long lists emptied, and those lists by name."""
    head = bytearray()
    values = 0
    lists: dict[str, Collection[Any]] = {}
    for _ in cutter.members("{", "}"):
        key = cutter.value()
        cutter.expect(":")
        name = msgspec.json.decode(key, type=str)
        if name in _LONG_LISTS and cutter.next_mark() == "[":
            lists[name] = PackedList(cutter, limits, _LONG_LISTS[name])
            member = b"%b:[]," % key
        else:
            member = b"%b:%b," % (key, cutter.value())
        values += values_in(member)
        limits.require_small_piece(values)
        head += member
    cutter.expect("")
    return b"{%b}" % bytes(head[:-1]), lists


def records_in(backup: Backup) -> Iterator[Record]:
    for position, text in enumerate(backup.records, start=1):
        slow_work.give_way()
        with damaged_at(f"record {position}"):
            upgraded = upgrades.read_record(text, backup.version)
        yield from upgraded


def entries_in(backup: Backup) -> Iterator[tuple[Entry, Action | None, list[Part]]]:
    npcs = {each.id for each in records_in(backup) if isinstance(each, Character) and each.npc}
    reader = upgrades.PatchReader()
    for position, stored in enumerate(_stored_entries(backup), start=1):
        slow_work.give_way()
        yield _entry_in(stored, position, backup.version, npcs, reader)


def _stored_entries(backup: Backup) -> Iterator[StoredEntry]:
    with damaged_at("its entries"):
        yield from backup.entries


def offer_in(backup: Backup, request: Request) -> Offer:
    with damaged_at("a request"):
        return upgrades.read_offer(request.offer, backup.version)


def _entry_in(
    stored: StoredEntry, position: int, version: int, npcs: set[int], reader: upgrades.PatchReader
) -> tuple[Entry, Action | None, list[Part]]:
    with damaged_at(f"entry {position}"):
        stored_parts = _decode_parts(stored.parts)
        owners = {each.owner for each in stored_parts}
        entry = upgrades.read_entry(stored.entry, version, owners, npcs)
        parts = [_part(entry, each, version, reader) for each in stored_parts]
        return entry, _action_in(stored, version), parts


def _action_in(stored: StoredEntry, version: int) -> Action | None:
    for text in (stored.action, stored.check):
        if bytes(text) != b"null":
            return upgrades.read_action(text, version)
    return None


def _part(entry: Entry, stored: StoredPart, version: int, reader: upgrades.PatchReader) -> Part:
    return Part(
        entry=entry.number,
        owner=stored.owner,
        summary=stored.summary,
        patches=reader.read(stored.changes, version),
        rolls=stored.rolls,
        reverses=stored.reverses,
        follows=stored.follows,
    )


def _replayed(backup: Backup, limits: Limits) -> list[Record]:
    listed_people = _people_in(backup)
    replay = Replay()
    for entry, action, parts in entries_in(backup):
        if entry.person not in listed_people or len({part.owner for part in parts}) < len(parts):
            replay.faults.append(f"entry {entry.number} names the wrong people")
        limits.count_records(parts)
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
