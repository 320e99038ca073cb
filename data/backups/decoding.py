"""A backup's records, entries and requests, one at a time and in today's shapes."""

from collections.abc import Iterator

from data import slow_work
from data.backups.damage import damaged_at
from data.backups.shape import Backup, Request, StoredEntry, StoredPart
from data.formats import codec, upgrades
from rules.engine import Action, Character, Record
from rules.engine.entries import Entry, Part
from rules.engine.offers import Offer

_decode_parts = codec.decoder_for(list[StoredPart])


def records_in(backup: Backup) -> Iterator[Record]:
    for position, text in enumerate(backup.records, start=1):
        slow_work.give_way()
        with damaged_at(f"record {position}"):
            upgraded = upgrades.read_record(text, backup.version)
        yield from upgraded


def entries(backup: Backup) -> Iterator[tuple[Entry, Action | None, list[Part]]]:
    npcs = {each.id for each in records_in(backup) if isinstance(each, Character) and each.npc}
    reader = upgrades.PatchReader()
    for position, stored in enumerate(backup.entries, start=1):
        slow_work.give_way()
        yield _entry_in(stored, position, backup.version, npcs, reader)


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
