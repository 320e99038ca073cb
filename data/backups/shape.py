"""What a backup holds: gzipped JSON, versioned, with a campaign's whole history."""

from collections.abc import Collection

from msgspec import Raw

from rules.engine import Id, Name, Value
from rules.engine.entries import Roll
from rules.records.records import Owner

FORMAT = "ledgerdemain campaign"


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
    last_played_in: Id | None = None
    """The version that wrote the last entry, which is older if there has been no play since."""
    name: Name
    server: Id
    people: list[tuple[Id, Id | None, Name | None]]
    """Each person's number, with their Discord id and name unless they were forgotten."""
    forgotten: Raw = Raw(b"null")
    """Where version 2 kept a mark for each forgotten player. It is not read."""
    requests: list[Request]
    records: Collection[Raw]
    entries: Collection[StoredEntry]
