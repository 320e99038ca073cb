"""A campaign's backup: gzipped JSON, versioned, with its whole history."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

import msgspec
from msgspec import Raw, Struct

from data.analysis.replay import Replay
from data.formats import codec, upgrades
from data.formats.upgrades import VERSION
from data.tables import forgotten, offers, records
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
ASK_THE_HOST = "The bot's host can handle larger ones."

_LONGEST_FAULT = 500
_LATEST_DATE = END_OF_TIME // 2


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
    """A backup that has been checked, and the records that its ledger gives."""

    backup: Backup
    records: list[Record]

    @property
    def characters(self) -> int:
        return sum(isinstance(record, Character) for record in self.records)


_decode_backup = codec.decoder_for(Backup)
_decode_parts = codec.decoder_for(list[StoredPart])


def write(past: Ledger, file: IO[bytes], most_unpacked: int) -> int:
    """Write a campaign, one entry at a time, and return the number of its last."""
    last = 0
    with gzip.GzipFile("", "wb", 6, file) as packed:
        packed.write(msgspec.json.encode(_head(past)).removesuffix(b"]}"))
        for entry in past.entries():
            separator = b",\n" if last else b""
            packed.write(separator + msgspec.json.encode(_whole(past, entry)))
            last = entry.number
            if packed.tell() > most_unpacked:
                raise Refusal(f"That is too long to restore here. {ASK_THE_HOST}")
        packed.write(b"]}\n")
    return last


def is_backup(content: bytes) -> bool:
    return content.startswith(b"\x1f\x8b")


def read(content: bytes, most_unpacked: int) -> Contents:
    """Open a backup, check every value in it, and prove that its ledger replays to its records."""
    with _as_backup():
        text = _unpack(content, most_unpacked)
        label = msgspec.json.decode(text, type=_Label)
        if label.format != FORMAT or not 1 <= label.version <= VERSION:
            raise Refusal("That backup is from a newer Ledgerdemain, or from another program.")
        with _damaged_at("its head"):
            backup = _decode_backup(text)
        return Contents(backup, _replayed(backup))


def entries(backup: Backup) -> Iterator[tuple[Entry, Action | None, list[Part]]]:
    npcs = {each.id for each in _records_in(backup) if isinstance(each, Character) and each.npc}
    for position, stored in enumerate(backup.entries, start=1):
        with _damaged_at(f"entry {position}"):
            stored_parts = _decode_parts(stored.parts)
            owners = {each.owner for each in stored_parts}
            entry = upgrades.read_entry(stored.entry, backup.version, owners, npcs)
            action = _action_in(stored, backup.version)
            parts = [_part(entry, each, backup.version) for each in stored_parts]
        yield entry, action, parts


def offer_in(backup: Backup, request: Request) -> Offer:
    with _damaged_at("a request"):
        return upgrades.read_offer(request.offer, backup.version)


def _head(past: Ledger) -> Backup:
    name, server = past.select("SELECT name, server FROM campaigns WHERE id = ?").fetchone()
    people = past.select("SELECT number, user, name FROM people WHERE campaign = ?").fetchall()
    sql = f"SELECT person, follows, offer FROM offers WHERE {offers.WAITING} ORDER BY id"
    requests = [Request(person, follows, Raw(offer)) for person, follows, offer in past.select(sql)]
    stored = [Raw(codec.encode(record)) for record in records.load(past)]
    return Backup(
        format=FORMAT,
        version=VERSION,
        name=name,
        server=server,
        people=people,
        forgotten=forgotten.load(past),
        requests=requests,
        records=stored,
        entries=[],
    )


def _whole(past: Ledger, entry: Entry) -> dict[str, object]:
    parts = [_stored_part(part) for part in past.parts(entry.number)]
    return {"entry": entry, "action": past.action(entry.number), "parts": parts}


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


def _unpack(content: bytes, most: int) -> bytearray:
    text = bytearray()
    with gzip.GzipFile(fileobj=io.BytesIO(content)) as packed:
        while chunk := packed.read(1 << 20):
            text += chunk
            if len(text) > most:
                raise Refusal(f"That backup unpacks to over {most // 10**6:,} MB. {ASK_THE_HOST}")
    return text


def _replayed(backup: Backup) -> list[Record]:
    people = _people_in(backup)
    replay = Replay()
    for entry, _, parts in entries(backup):
        if entry.person not in people or len({part.owner for part in parts}) < len(parts):
            replay.faults.append(f"entry {entry.number} names the wrong people")
        replay.add_entry(entry.number, parts)
        _refuse_faults(replay)
    replay.compare(_records_in(backup))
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


def _records_in(backup: Backup) -> Iterator[Record]:
    for position, text in enumerate(backup.records, start=1):
        with _damaged_at(f"record {position}"):
            upgraded = upgrades.read_record(text, backup.version)
        yield from upgraded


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
def _as_backup() -> Iterator[None]:
    unreadable = (OSError, EOFError, zlib.error, msgspec.DecodeError, RecursionError, UnicodeError)
    try:
        yield
    except unreadable as error:
        raise Refusal(f"That file is not a whole Ledgerdemain backup: {str(error)[:200]}") from None
