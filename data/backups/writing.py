"""Writing a campaign's backup."""

import gzip
from typing import IO

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from data.backups.limits import Limits, values_in
from data.backups.shape import FORMAT, Backup, Request, StoredPart
from data.formats import codec
from data.formats.upgrades import VERSION
from data.tables import offers, people, records
from data.tables.ledger import Ledger
from rules.engine import Action
from rules.engine.entries import Entry, Part


def write_backup(past: Ledger, file: IO[bytes], most_unpacked: int) -> int:
    """Write a backup that can be read at the same limit, and return its last entry's number."""
    last = 0
    limits = Limits(most_unpacked)
    with gzip.GzipFile("", "wb", 6, file) as packed:
        head = _head(past)
        limits.require_small_piece(values_in(msgspec.json.encode(replace(head, records=[]))))
        packed.write(msgspec.json.encode(head).removesuffix(b"]}"))
        for entry in past.entries():
            parts = past.parts(entry.number)
            text = msgspec.json.encode(_entry_document(entry, past.action(entry.number), parts))
            line = (b",\n" if last else b"") + text
            limits.require_small_piece(values_in(line))
            limits.count_records(parts)
            packed.write(line)
            last = entry.number
            limits.require_short(packed.tell() + len(b"]}\n"))
        packed.write(b"]}\n")
    return last


def _head(past: Ledger) -> Backup:
    name, server = past.select("SELECT name, server FROM campaigns WHERE id = ?").fetchone()
    sql = f"SELECT person, follows, offer FROM offers WHERE {offers.WAITING} ORDER BY id"
    requests = [Request(person, follows, Raw(offer)) for person, follows, offer in past.select(sql)]
    stored = [Raw(codec.encode(record)) for record in records.load(past)]
    _, last_played_in = past.last_written()
    return Backup(
        format=FORMAT,
        version=VERSION,
        last_played_in=last_played_in,
        name=name,
        server=server,
        people=past.select(people.LOAD).fetchall(),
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
