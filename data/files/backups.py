"""A campaign's backup: gzipped JSON, versioned, with its whole history."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Annotated, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from data.analysis.replay import Replay
from data.formats import codec
from data.tables import offers, records
from data.tables.ledger import Ledger
from rules.core import Character, Check, Record, Refusal
from rules.core.amounts import HIGHEST_ID
from rules.core.entries import Entry, Part, Roll

FORMAT, VERSION = "ledgerdemain campaign", 1
MOST_UPLOADED = 25_000_000
MOST_UNPACKED_UPLOAD = 250_000_000
MOST_UNPACKED_FILE = 4_000_000_000
ASK_THE_HOST = "The bot's host can handle larger ones."

Number = Annotated[int, Meta(ge=0, le=HIGHEST_ID)]


class _Label(Struct):
    format: str
    version: int


class _Part(Struct):
    owner: Number
    summary: str
    changes: Raw
    rolls: list[Roll]
    reverses: list[Number]
    follows: Number | None


class _Entry(Struct):
    entry: Raw
    check: Raw
    parts: Raw


class Request(Struct):
    person: Number
    follows: Number | None
    offer: Raw


class Backup(_Label):
    """Entries stay undecoded until they are needed, one at a time."""

    name: str
    server: Number
    people: list[tuple[Number, Number | None, str | None]]
    requests: list[Request]
    records: Raw
    entries: list[_Entry]


class Contents(NamedTuple):
    backup: Backup
    records: list[Record]

    @property
    def characters(self) -> int:
        return sum(isinstance(record, Character) for record in self.records)


def write(past: Ledger, file: IO[bytes], most_unpacked: int) -> int:
    """Write a campaign, one entry at a time, and return the number of its last."""
    last = 0
    with gzip.GzipFile("", "wb", 6, file) as packed:
        packed.write(msgspec.json.encode(_head(past)).removesuffix(b"]}"))
        for entry in past.entries():
            whole = {
                "entry": entry,
                "check": past.check(entry.number),
                "parts": past.parts(entry.number),
            }
            packed.write((b",\n" if last else b"") + msgspec.json.encode(whole))
            last = entry.number
            if packed.tell() > most_unpacked:
                raise Refusal(f"That is too long to restore here. {ASK_THE_HOST}")
        packed.write(b"]}\n")
    return last


def is_backup(content: bytes) -> bool:
    return content.startswith(b"\x1f\x8b")


def read(content: bytes, most_unpacked: int) -> Contents:
    """Open a backup, and prove that its ledger replays to its records."""
    with _as_backup():
        text = _unpack(content, most_unpacked)
        label = msgspec.json.decode(text, type=_Label)
        if label.format != FORMAT or label.version > VERSION:
            raise Refusal("That backup is from a newer Ledgerdemain, or from another program.")
        backup = msgspec.json.decode(text, type=Backup)
        return Contents(backup, _replayed(backup))


def entries(backup: Backup) -> Iterator[tuple[Entry, Check | None, list[Part]]]:
    for whole in backup.entries:
        entry = msgspec.json.decode(whole.entry, type=Entry)
        check = None if bytes(whole.check) == b"null" else codec.action(whole.check)
        parts = [
            Part(
                entry.number,
                p.owner,
                p.summary,
                codec.changes(p.changes),
                p.rolls,
                p.reverses,
                p.follows,
            )
            for p in msgspec.json.decode(whole.parts, type=list[_Part])
        ]
        yield entry, check if isinstance(check, Check) else None, parts


def _head(past: Ledger) -> Backup:
    name, server = past.select("SELECT name, server FROM campaigns WHERE id = ?").fetchone()
    people = past.select("SELECT number, user, name FROM people WHERE campaign = ?").fetchall()
    waiting = past.select(
        f"SELECT person, follows, offer FROM offers WHERE {offers.WAITING} ORDER BY id"
    )
    requests = [Request(person, follows, Raw(offer)) for person, follows, offer in waiting]
    stored = Raw(codec.encode(list(records.load(past))))
    return Backup(FORMAT, VERSION, name, server, people, requests, stored, [])


def _unpack(content: bytes, most: int) -> bytearray:
    text = bytearray()
    with gzip.GzipFile(fileobj=io.BytesIO(content)) as packed:
        while chunk := packed.read(1 << 20):
            text += chunk
            if len(text) > most:
                raise Refusal(f"That backup unpacks to over {most // 10**6:,} MB. {ASK_THE_HOST}")
    return text


def _replayed(backup: Backup) -> list[Record]:
    replay, people = Replay(), {number for number, _, _ in backup.people}
    users = [user for _, user, _ in backup.people if user]
    if len(people) < len(backup.people) or len(set(users)) < len(users):
        replay.faults.append("a person is listed twice")
    for entry, _, parts in entries(backup):
        if entry.person not in people or len({part.owner for part in parts}) < len(parts):
            replay.faults.append(f"entry {entry.number} names the wrong people")
        replay.add(entry.number, parts)
    replay.compare(codec.records(backup.records))
    if not all(codec.offer(request.offer).request for request in backup.requests):
        replay.faults.append("a request asks for nothing")
    if replay.faults:
        raise Refusal(f"That backup is damaged: {replay.faults[0][:500]}")
    return list(replay.records.values())


@contextmanager
def _as_backup() -> Iterator[None]:
    try:
        yield
    except (
        OSError,
        EOFError,
        zlib.error,
        msgspec.DecodeError,
        RecursionError,
        UnicodeError,
    ) as error:
        raise Refusal(f"That file is not a whole Ledgerdemain backup: {str(error)[:200]}") from None
