"""The ledger's rows: writing an entry, and reading entries back."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from data.formats import codec, upgrades
from data.sqlite.database import read_only
from data.sqlite.writer import Row, Statements
from data.tables import offers
from rules.campaign.luck import Tally
from rules.core import Action, Record
from rules.core.entries import Entry, Part
from rules.core.offers import Offer
from rules.core.records import Ref
from rules.core.words import match_key

_ADD_ENTRY = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_ADD_PART = "INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
_ADD_REASON = "INSERT INTO reasons VALUES (?, ?, ?)"
_ENTRIES = """
    SELECT number, time, person, approver, kind, report, coalesce(reason, ''), separable
    FROM entries LEFT JOIN reasons ON (reasons.campaign, entry) = (entries.campaign, number)
    WHERE entries.campaign = ?
"""
_PARTS = """
    SELECT entry, owner, summary, changes, rolls, reverses, follows, version
    FROM parts WHERE campaign = ?
"""
_ACTION = "SELECT action, version FROM entries WHERE campaign = ? AND number = ? AND action NOTNULL"
_RECORD = "SELECT value FROM records WHERE (campaign, kind, owner, key) = (?, ?, ?, ?)"
_PAGE = """
    SELECT number, title, {summaries}.summary, coalesce(reason, '') AS why
    FROM {source} LEFT JOIN reasons ON (reasons.campaign, reasons.entry) = (:campaign, number)
    WHERE {summaries}.campaign = :campaign AND {number} {beyond} :edge
      AND (:search = '' OR instr(match_key(title || ' ' || why || ' ' || {text}), :search))
    ORDER BY {number} {order} LIMIT :limit
"""
_TALLY = """
    SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), count(*)
    FROM parts, json_each(rolls) WHERE campaign = ? {whose} GROUP BY value
"""
_WORKING = (
    "(SELECT group_concat(atom, ' ') FROM json_tree(report) WHERE key <> 'tone' AND type = 'text')"
)
_OF_EVERYONE = {"summaries": "entries", "source": "entries", "number": "number", "text": _WORKING}
_OF_ONE = {
    "summaries": "parts",
    "source": """parts CROSS JOIN entries
        ON (entries.campaign, number, parts.owner) = (parts.campaign, parts.entry, :owner)""",
    "number": "parts.entry",
    "text": f"parts.summary || CASE WHEN separable THEN '' ELSE {_WORKING} END",
}


class Line(NamedTuple):
    """An entry as `/ledger show` lists it."""

    number: int
    title: str
    summary: str
    reason: str


def rows(campaign: int, entry: Entry, action: Action | None, parts: Sequence[Part]) -> Statements:
    return {
        _ADD_ENTRY: [_entry_row(campaign, entry, action, parts)],
        _ADD_PART: [_part_row(campaign, part) for part in parts],
        _ADD_REASON: [(campaign, entry.number, entry.reason)] if entry.reason else [],
    }


def _entry_row(campaign: int, entry: Entry, action: Action | None, parts: Sequence[Part]) -> Row:
    summaries = [*entry.report.lines[:1], *(part.summary for part in parts[:1]), ""]
    return (
        campaign,
        entry.number,
        entry.time,
        entry.person,
        entry.approver,
        entry.kind,
        entry.separable,
        entry.report.title,
        summaries[0],
        codec.encode(action) if action else None,
        codec.encode(entry.report),
        upgrades.VERSION,
    )


def _part_row(campaign: int, part: Part) -> Row:
    return (
        campaign,
        part.entry,
        part.owner,
        part.summary,
        part.follows,
        codec.encode(part.reverses),
        codec.encode(part.rolls),
        codec.encode(part.patches),
        upgrades.VERSION,
    )


class Ledger:
    """Reads one campaign's ledger as of one moment. It blocks, so it belongs in a thread.

    Each has its own connection, opened on first use, so that a long scan holds up no one.
    """

    def __init__(self, path: Path, campaign: int) -> None:
        self._path = path
        self.campaign = campaign

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if "connection" in vars(self):
            self.connection.close()

    @cached_property
    def connection(self) -> sqlite3.Connection:
        connection = read_only(self._path)
        connection.create_function("match_key", 1, match_key, deterministic=True)
        connection.execute("BEGIN")
        return connection

    def select(self, sql: str, *values: object) -> sqlite3.Cursor:
        """Run a query whose first parameter is the campaign."""
        return self.connection.execute(sql, (self.campaign, *values))

    def entry(self, number: int) -> Entry | None:
        return next(map(_entry, self.select(f"{_ENTRIES} AND number = ?", number)), None)

    def entries(self) -> Iterator[Entry]:
        return map(_entry, self.select(f"{_ENTRIES} ORDER BY number"))

    def action(self, number: int) -> Action | None:
        row = self.select(_ACTION, number).fetchone()
        return upgrades.read_action(*row) if row else None

    def record(self, ref: Ref) -> Record | None:
        row = self.select(_RECORD, *ref).fetchone()
        return codec.decode_record(*row) if row else None

    def parts(self, number: int) -> list[Part]:
        return list(map(_part, self.select(f"{_PARTS} AND entry = ? ORDER BY owner", number)))

    def parts_after(self, number: int, owner: int) -> Iterator[Part]:
        sql = f"{_PARTS} AND owner = ? AND entry > ? ORDER BY entry DESC"
        return map(_part, self.select(sql, owner, number))

    def story(self, owner: int) -> Iterator[Part]:
        return map(_part, self.select(f"{_PARTS} AND owner = ? ORDER BY entry", owner))

    def tally(self, owner: int | None) -> Tally:
        tally: defaultdict[int, Counter[int]] = defaultdict(Counter)
        whose = f"AND owner = {owner:d}" if owner else ""
        for sides, face, times in self.select(_TALLY.format(whose=whose)):
            tally[sides][face] = times
        return tally

    def waiting_requests(self) -> int:
        return int(self.select(f"SELECT count(*) FROM offers WHERE {offers.WAITING}").fetchone()[0])

    def open_offers(self) -> Iterator[Offer]:
        for (text,) in self.select("SELECT offer FROM offers WHERE campaign = ? AND offer NOTNULL"):
            yield codec.decode_offer(text)

    def page(
        self, owner: int | None, search: str, edge: int, limit: int, *, older: bool
    ) -> list[Line]:
        """List the entries nearest to an edge on one side of it, nearest first."""
        direction = {"beyond": "<", "order": "DESC"} if older else {"beyond": ">", "order": "ASC"}
        sql = _PAGE.format(**direction, **_OF_ONE if owner else _OF_EVERYONE)
        values = {"owner": owner, "search": match_key(search), "edge": edge, "limit": limit}
        found = self.connection.execute(sql, values | {"campaign": self.campaign})
        return [Line(*row) for row in found]


def _entry(row: Sequence[Any]) -> Entry:
    number, time, person, approver, kind, encoded_report, reason, separable = row
    report = codec.decode_report(encoded_report)
    return Entry(number, time, person, approver, kind, report, reason, bool(separable))


def _part(row: Sequence[Any]) -> Part:
    entry, owner, summary, changes, rolls, reverses, follows, version = row
    return Part(
        entry=entry,
        owner=owner,
        summary=summary,
        patches=upgrades.read_patches(changes, version),
        rolls=codec.decode_rolls(rolls),
        reverses=codec.decode_ids(reverses),
        follows=follows,
    )
