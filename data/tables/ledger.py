"""The ledger's rows: writing an entry, and reading entries back."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import aiosqlite

from data import slow_work
from data.formats import codec, upgrades, version_2
from data.sqlite.database import read_only
from data.sqlite.writer import SqlRow, Statements
from data.tables import offers
from rules.characters.character import played_by
from rules.characters.secrets import Revealed
from rules.engine import Action, Books, Record, Report
from rules.engine.audience import private_characters
from rules.engine.entries import Entry, Part
from rules.engine.offers import Offer
from rules.ledger.luck import FaceCounts
from rules.records.records import CAMPAIGN, Ref
from rules.values.settings import Settings

_STEPS_BEFORE_GIVING_WAY = 2000
_ADD_ENTRY = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_ADD_PART = "INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
_ADD_REASON = "INSERT INTO reasons VALUES (?, ?, ?)"
_ADD_SECRET = "INSERT INTO secrets VALUES (?, ?)"
_ENTRY_COLUMNS = """
    number, time, person, approver, kind, report, separable,
    (SELECT reason FROM reasons WHERE (campaign, entry) = (entries.campaign, number)),
    EXISTS (SELECT 1 FROM secrets WHERE (campaign, entry) = (entries.campaign, number))
"""
_ENTRIES = f"SELECT {_ENTRY_COLUMNS} FROM entries WHERE campaign = ?"
_ENTRIES_OF_ONE = f"""
    SELECT {_ENTRY_COLUMNS} FROM parts
    CROSS JOIN entries ON (entries.campaign, number) = (parts.campaign, parts.entry)
    WHERE parts.campaign = ? AND owner = ?
"""
_PARTS = """
    SELECT entry, owner, summary, changes, rolls, reverses, follows, version
    FROM parts WHERE campaign = ?
"""
_EARLIER_SETTINGS = f"""
    SELECT changes, version FROM parts WHERE campaign = ? AND owner = {CAMPAIGN} AND entry < ?
    AND instr(changes, '{Settings.tag()}') ORDER BY entry
"""
_ACTION = "SELECT action, version FROM entries WHERE campaign = ? AND number = ? AND action NOTNULL"
_RECORD = "SELECT value FROM records WHERE (campaign, kind, owner, key) = (?, ?, ?, ?)"
_TALLY = """
    SELECT json_extract(roll.value, '$[0]'), json_extract(roll.value, '$[1]'), count(*)
    FROM parts, json_each(rolls) AS roll
    WHERE campaign = ?1 {whose} AND (?2 OR owner IN (SELECT value FROM json_each(?3)) OR (
        owner NOT IN (SELECT value FROM json_each(?4))
        AND entry NOT IN (SELECT entry FROM secrets WHERE campaign = ?1)
    ) OR entry IN (SELECT value FROM json_each(?5)))
    GROUP BY roll.value
"""


def rows(campaign: int, entry: Entry, action: Action | None, parts: Sequence[Part]) -> Statements:
    return {
        _ADD_ENTRY: [_entry_row(campaign, entry, action, parts)],
        _ADD_PART: [_part_row(campaign, part) for part in parts],
        _ADD_REASON: [(campaign, entry.number, entry.reason)] if entry.reason else [],
        _ADD_SECRET: [(campaign, entry.number)] if entry.secret else [],
    }


async def reason_for(connection: aiosqlite.Connection, campaign: int, entry: int) -> str:
    sql = "SELECT reason FROM reasons WHERE campaign = ? AND entry = ?"
    for (reason,) in await connection.execute_fetchall(sql, (campaign, entry)):
        return str(reason)
    return ""


async def report_of(connection: aiosqlite.Connection, campaign: int, entry: int) -> Report:
    sql = "SELECT report FROM entries WHERE campaign = ? AND number = ?"
    ((report,),) = await connection.execute_fetchall(sql, (campaign, entry))
    return codec.decode_report(report)


def _entry_row(campaign: int, entry: Entry, action: Action | None, parts: Sequence[Part]) -> SqlRow:
    return (
        campaign,
        entry.number,
        entry.time,
        entry.person,
        entry.approver,
        entry.kind,
        entry.separable,
        entry.report.title,
        _summary(entry, parts),
        codec.encode(action) if action else None,
        codec.encode(entry.report),
        upgrades.VERSION,
    )


def _summary(entry: Entry, parts: Sequence[Part]) -> str:
    if opening := entry.report.opening:
        return opening[0]
    return parts[0].summary if parts else ""


def _part_row(campaign: int, part: Part) -> SqlRow:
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
        connection.set_progress_handler(slow_work.give_way, _STEPS_BEFORE_GIVING_WAY)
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
        return list(map(self._part, self.select(f"{_PARTS} AND entry = ? ORDER BY owner", number)))

    def owners(self, number: int) -> list[int]:
        sql = "SELECT owner FROM parts WHERE campaign = ? AND entry = ?"
        return [owner for (owner,) in self.select(sql, number)]

    def parts_after(self, number: int, owner: int) -> Iterator[Part]:
        sql = f"{_PARTS} AND owner = ? AND entry > ? ORDER BY entry DESC"
        return map(self._part, self.select(sql, owner, number))

    def undos_after(self, number: int, owner: int) -> Iterator[Part]:
        sql = f"{_PARTS} AND owner = ? AND entry > ? AND reverses != '[]' ORDER BY entry DESC"
        return map(self._part, self.select(sql, owner, number))

    def story(self, owner: int) -> Iterator[Part]:
        return map(self._part, self.select(f"{_PARTS} AND owner = ? ORDER BY entry", owner))

    def perhaps_played_by(self, person: int) -> list[int]:
        """List whoever a person has ever played, and a few more: this only searches the text."""
        sql = "SELECT DISTINCT owner FROM parts WHERE campaign = ? AND instr(changes, ?)"
        return sorted(owner for (owner,) in self.select(sql, f'"player":{person}'))

    def tally(self, books: Books, owner: int | None) -> FaceCounts:
        """Count the dice that the viewer of these books may see."""
        viewer = books.viewer
        own = [each.id for each in played_by(books, viewer.person)]
        revealed = [int(each.key) for each in books.owned(Revealed)]
        lists = map(codec.encode, (own, list(private_characters(books)), revealed))
        sql = _TALLY.format(whose=f"AND owner = {owner:d}" if owner else "")
        tally: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for sides, face, times in self.select(sql, viewer.gm, *lists):
            tally[sides][face] = times
        return tally

    def last_written(self) -> tuple[int, int]:
        """Give the last entry's number, and the version that wrote it."""
        sql = "SELECT number, version FROM entries WHERE campaign = ? ORDER BY number DESC LIMIT 1"
        number, version = self.select(sql).fetchone() or (0, upgrades.VERSION)
        return number, version

    def last_before(self, time: int) -> int:
        sql = "SELECT number FROM entries WHERE campaign = ? AND time < ? ORDER BY number DESC"
        (number,) = self.select(f"{sql} LIMIT 1", time).fetchone() or (0,)
        return int(number)

    def offer_in(self, slot: str) -> Offer | None:
        row = self.select(f"SELECT offer FROM offers WHERE {offers.IN_SLOT}", slot).fetchone()
        return codec.decode_offer(row[0]) if row else None

    def waiting_requests(self) -> int:
        return int(self.select(f"SELECT count(*) FROM offers WHERE {offers.WAITING}").fetchone()[0])

    def open_offers(self) -> Iterator[Offer]:
        for (text,) in self.select("SELECT offer FROM offers WHERE campaign = ? AND offer NOTNULL"):
            yield codec.decode_offer(text)

    def entries_beyond(self, edge: int, owner: int, *, older: bool) -> Iterator[Entry]:
        """Yield the entries on one side of an edge, nearest first: one character's, or all."""
        beyond = "<" if older else ">"
        order = "DESC" if older else "ASC"
        if owner == CAMPAIGN:
            sql = f"{_ENTRIES} AND number {beyond} ? ORDER BY number {order}"
            return map(_entry, self.select(sql, edge))
        sql = f"{_ENTRIES_OF_ONE} AND parts.entry {beyond} ? ORDER BY parts.entry {order}"
        return map(_entry, self.select(sql, owner, edge))

    def secrets_before(self, edge: int) -> Iterator[Entry]:
        numbers = "SELECT entry FROM secrets WHERE campaign = ?1 AND entry < ?2"
        sql = f"{_ENTRIES} AND number IN ({numbers}) ORDER BY number DESC"
        return map(_entry, self.select(sql, edge))

    def _part(self, row: Sequence[Any]) -> Part:
        entry, owner, summary, changes, rolls, reverses, follows, version = row
        reader = upgrades.PatchReader(salvage=True)
        if reader.follows_on(changes, version):
            for earlier in self.select(_EARLIER_SETTINGS, entry):
                reader.read(*earlier)
        return Part(
            entry=entry,
            owner=owner,
            summary=summary,
            patches=reader.read(changes, version),
            rolls=codec.decode_rolls(rolls),
            reverses=codec.decode_ids(reverses),
            follows=follows,
        )


def _entry(row: Sequence[Any]) -> Entry:
    number, time, person, approver, kind, encoded_report, separable, reason, secret = row
    report = codec.decode_report(encoded_report)
    return Entry(
        number,
        time,
        person,
        approver,
        version_2.new_tag(kind),
        report,
        reason or "",
        bool(separable),
        bool(secret),
    )
