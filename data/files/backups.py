"""A campaign's backup: gzipped JSON, versioned, with its whole history."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, NamedTuple

import msgspec
from msgspec import Raw, Struct

from data import slow_work
from data.analysis.replay import Replay
from data.files.footprint import ASK_THE_HOST, Footprint, TooLong, count_in, decoded_size
from data.formats import codec, upgrades
from data.formats.upgrades import VERSION
from data.tables import forgotten, offers, people, records
from data.tables.forgotten import Forgotten
from data.tables.ledger import Ledger
from rules.core import Action, Character, Id, Name, Record, Refusal, Value
from rules.core.entries import Entry, Part, Roll
from rules.core.offers import Offer
from rules.core.records import Owner
from rules.core.settings import END_OF_TIME, Calendar

FORMAT = "ledgerdemain campaign"
MOST_UPLOADED = 25_000_000
MOST_UNPACKED_UPLOAD = 250_000_000
MOST_UNPACKED_FILE = 4_000_000_000
START = 4096
"""How much of a file tells whether it is a backup."""

_GZIP = b"\x1f\x8b"
_LABEL = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())
_CHUNK = 4 << 20
_LONGEST_FAULT = 500
_WRAPPED = (
    "That backup has other text around it, such as a Markdown fence. "
    "Keep only what is from the first { to the last }."
)
_LATEST_DATE = END_OF_TIME // 2


class _Outline(Struct):
    """Where a file's parts lie, so that each can be sized before it is decoded."""

    records: Raw = Raw(b"[]")
    entries: Raw = Raw(b"[]")


class _Label(Struct):
    """All that is read of a file before it is known to be a backup."""

    format: str
    version: int


class StoredPart(Value, frozen=True):
    """A part, with its changes in the shape of the backup's version."""

    entry: Id
    owner: Owner
    summary: str
    changes: Raw
    rolls: list[Roll]
    reverses: list[Id]
    follows: Id | None


class StoredEntry(Value, frozen=True):
    """An entry, left undecoded so that a long ledger is read one entry at a time."""

    entry: Raw
    parts: Raw
    action: Raw = Raw(b"null")
    check: Raw = Raw(b"null")
    """Where version 1 kept the action."""


class Request(Value, frozen=True):
    """A request that waits for a GM."""

    person: Id
    follows: Id | None
    offer: Raw


class Backup(Value, frozen=True, kw_only=True):
    """The whole file."""

    format: str
    version: int
    name: Name
    server: Id
    people: list[tuple[Id, Id | None, Name | None]]
    """Each person's number, with their Discord id and name unless they were forgotten."""
    forgotten: Forgotten = Forgotten()
    requests: list[Request]
    records: list[Raw]
    entries: list[StoredEntry]


class Contents(NamedTuple):
    """A backup that has been checked, and how many characters and records its ledger gives."""

    backup: Backup
    characters: int
    records: int


_decode_backup = codec.decoder_for(Backup)
_decode_records = codec.decoder_for(list[Raw])
_decode_parts = codec.decoder_for(list[StoredPart])


def write(past: Ledger, file: IO[bytes], most_unpacked: int) -> int:
    """Write a campaign that `read` takes at the same limit, and return its last entry's number."""
    last = 0
    footprint = Footprint(most_unpacked)
    with gzip.GzipFile("", "wb", 6, file) as packed:
        head = msgspec.json.encode(_head(past))
        _size_up(head, footprint)
        packed.write(head.removesuffix(b"]}"))
        for entry in past.entries():
            parts = past.parts(entry.number)
            text = msgspec.json.encode(_entry_document(entry, past.action(entry.number), parts))
            line = (b",\n" if last else b"") + text
            footprint.hold(len(line) + len(b"\n"), entries=_most_entries_in(line))
            footprint.decode(line)
            footprint.replay(parts)
            packed.write(line)
            last = entry.number
            _require_short(packed.tell() + len(b"]}\n"), most_unpacked)
        packed.write(b"]}\n")
    return last


def is_backup(content: bytes) -> bool:
    """Tell whether a file is meant as one: gzipped JSON, or a backup that a browser unzipped."""
    if not content.startswith(_GZIP):
        is_json = _first_mark(content) == b"{"
        return bool(_LABEL.search(content)) or (is_json and FORMAT.encode() in content)
    try:
        start = zlib.decompressobj(wbits=31).decompress(content[:START], START)
    except zlib.error:
        return True  # Reading it will name the damage.
    return _first_mark(start) in b"{["


def read(content: bytes, most_unpacked: int) -> Contents:
    """Open a backup, check every value in it, and prove that its ledger replays to its records."""
    footprint = Footprint(most_unpacked)
    with _refusing_unreadable():
        text = _unpack(content, most_unpacked)
        _size_up(text, footprint)
        label = msgspec.json.decode(text, type=_Label)
        if label.format != FORMAT or not 1 <= label.version <= VERSION:
            raise Refusal("That backup is from a newer Ledgerdemain, or from another program.")
        with _damaged_at("its head"):
            backup = _decode_backup(text)
        for stored in backup.entries:
            slow_work.give_way()
            footprint.decode(stored.entry, stored.parts, stored.action, stored.check)
        replayed = _replayed(backup, footprint)
    characters = sum(isinstance(record, Character) for record in replayed)
    return Contents(backup, characters, len(replayed))


def records_in(backup: Backup) -> Iterator[Record]:
    for position, text in enumerate(backup.records, start=1):
        slow_work.give_way()
        with _damaged_at(f"record {position}"):
            upgraded = upgrades.read_record(text, backup.version)
        yield from upgraded


def entries(backup: Backup) -> Iterator[tuple[Entry, Action | None, list[Part]]]:
    npcs = {each.id for each in records_in(backup) if isinstance(each, Character) and each.npc}
    for position, stored in enumerate(backup.entries, start=1):
        slow_work.give_way()
        yield _entry_in(stored, position, backup.version, npcs)


def _entry_in(
    stored: StoredEntry, position: int, version: int, npcs: set[int]
) -> tuple[Entry, Action | None, list[Part]]:
    with _damaged_at(f"entry {position}"):
        stored_parts = _decode_parts(stored.parts)
        owners = {each.owner for each in stored_parts}
        entry = upgrades.read_entry(stored.entry, version, owners, npcs)
        parts = [_part(entry, each, version) for each in stored_parts]
        return entry, _action_in(stored, version), parts


def offer_in(backup: Backup, request: Request) -> Offer:
    with _damaged_at("a request"):
        return upgrades.read_offer(request.offer, backup.version)


def _head(past: Ledger) -> Backup:
    name, server = past.select("SELECT name, server FROM campaigns WHERE id = ?").fetchone()
    sql = f"SELECT person, follows, offer FROM offers WHERE {offers.WAITING} ORDER BY id"
    requests = [Request(person, follows, Raw(offer)) for person, follows, offer in past.select(sql)]
    stored = [Raw(codec.encode(record)) for record in records.load(past)]
    return Backup(
        format=FORMAT,
        version=VERSION,
        name=name,
        server=server,
        people=past.select(people.LOAD).fetchall(),
        forgotten=forgotten.load(past),
        requests=requests,
        records=stored,
        entries=[],
    )


def _entry_document(entry: Entry, action: Action | None, parts: list[Part]) -> dict[str, object]:
    return {"entry": entry, "action": action, "parts": [_stored_part(part) for part in parts]}


def _stored_part(part: Part) -> StoredPart:
    changes = Raw(codec.encode(part.patches))
    rolls = list(part.rolls)
    reverses = list(part.reverses)
    return StoredPart(part.entry, part.owner, part.summary, changes, rolls, reverses, part.follows)


def _action_in(stored: StoredEntry, version: int) -> Action | None:
    for text in (stored.action, stored.check):
        if bytes(text) != b"null":
            return upgrades.read_action(text, version)
    return None


def _part(entry: Entry, stored: StoredPart, version: int) -> Part:
    return Part(
        entry=entry.number,
        owner=stored.owner,
        summary=stored.summary,
        patches=upgrades.read_patches(stored.changes, version),
        rolls=stored.rolls,
        reverses=stored.reverses,
        follows=stored.follows,
    )


def _first_mark(text: bytes) -> bytes:
    return text[:START].removeprefix(codecs.BOM_UTF8).lstrip()[:1]


def _unpack(content: bytes, most: int) -> bytearray:
    file: io.BufferedIOBase = io.BytesIO(content)
    if content.startswith(_GZIP):
        file = gzip.GzipFile(fileobj=file)
    elif _first_mark(content) != b"{" and _LABEL.search(content):
        raise Refusal(_WRAPPED)
    text = bytearray()
    while chunk := file.read(_CHUNK):
        slow_work.give_way()
        text += chunk
        _require_short(len(text), most)
        if len(chunk) == _CHUNK and chunk.count(b'"') == chunk.count(b'\\"'):
            raise _damaged("one value in it is megabytes long")
    if text.startswith(codecs.BOM_UTF8):
        del text[: len(codecs.BOM_UTF8)]
    return text


def _require_short(length: int, most: int) -> None:
    if length > most:
        raise TooLong(f"That backup unpacks to over {most // 10**6:,} MB. {ASK_THE_HOST}")


def _size_up(text: bytes | bytearray, footprint: Footprint) -> None:
    """Count what decoding the file's head, and listing its records and entries, would take."""
    outline = msgspec.json.decode(text, type=_Outline)
    rest = decoded_size(text) - decoded_size(outline.records) - decoded_size(outline.entries)
    footprint.hold(len(text) + rest, entries=_most_entries_in(outline.entries))
    footprint.require_room_to_list(count_in(outline.records, b",") + 1)
    with _damaged_at("its records"):
        listed = _decode_records(outline.records)
    footprint.hold(records=len(listed))
    footprint.require_room_for_records(len(listed))
    for record in listed:
        footprint.decode(record)


def _most_entries_in(text: bytes | Raw) -> int:
    """Each has the key `parts`, which an editor could have spelt with escapes."""
    return count_in(text, b'"parts"') + count_in(text, b"\\u00")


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
            raise _damaged(f"no play brings the calendar's {name} to {count:,}")


def _people_in(backup: Backup) -> set[int]:
    numbers = {number for number, _, _ in backup.people}
    users = [user for _, user, _ in backup.people if user]
    if len(numbers) < len(backup.people) or len(set(users)) < len(users):
        raise _damaged("a person is listed twice")
    return numbers


def _refuse_faults(replay: Replay) -> None:
    if replay.faults:
        raise _damaged(replay.faults[0])


def _damaged(fault: str) -> Refusal:
    return Refusal(f"That backup is damaged: {fault[:_LONGEST_FAULT]}")


@contextmanager
def _damaged_at(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise _damaged(f"{where}: {refusal}") from None


@contextmanager
def _refusing_unreadable() -> Iterator[None]:
    unreadable = (OSError, EOFError, zlib.error, msgspec.DecodeError, RecursionError, UnicodeError)
    try:
        yield
    except unreadable as error:
        raise Refusal(f"That file is not a whole Ledgerdemain backup: {str(error)[:200]}") from None
