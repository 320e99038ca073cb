"""Importing a roster or a catalogue: every problem is named first, then it is all or nothing."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, NamedTuple

from msgspec import Struct

from rules.campaign.catalogues import CATALOGUES, figures
from rules.campaign.columns import COLUMNS, write
from rules.core import Action, Character, Refusal, Report, Section, Turn
from rules.core.characters import claim_name, find_character
from rules.core.fields import is_none
from rules.core.offers import GMS
from rules.core.words import join_words, match_key, plural, quoted, read_name

ROSTER = "roster"
MOST_PROBLEMS = 200

_NO_NAME = re.compile(r"(grand |sub ?)?totals?:?|#(n/a|[a-z/0]+[!?])|[-=_`*]{3,}")


class Row(NamedTuple):
    number: int
    cells: dict[str, str]
    """Only those that are not empty."""


class Table(Struct, frozen=True):
    holds: str
    """`roster`, or a catalogue's name."""
    rows: list[Row]
    ignored: list[str]
    problems: list[str]


def known_columns() -> dict[str, set[str]]:
    """Give the columns of each thing that a file can hold, the roster first."""
    catalogues = {
        name: {"name", *(f.name for f in each.fields)} for name, each in CATALOGUES.items()
    }
    return {ROSTER: {"name", "player", *COLUMNS}, **catalogues}


class _Findings:
    def __init__(self, turn: Turn, table: Table) -> None:
        self._turn, self._table = turn, table
        self._seen: dict[str, int] = {}
        self._problems: list[tuple[int, str]] = []
        self.new: list[Section] = []
        self.changed: list[Section] = []

    @contextmanager
    def cell(self, row: Row, column: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._problems.append((row.number, f"Row {row.number}, column {column}: {refusal}"))
            if len(self._problems) >= MOST_PROBLEMS:
                self._stop_at_problems()

    def is_sound(self, row: Row) -> bool:
        return all(number != row.number for number, _ in self._problems)

    def name_in(self, row: Row) -> str:
        if "name" not in row.cells:
            raise Refusal("It is empty, and every row needs a name.")
        name = read_name(row.cells["name"])
        if _NO_NAME.fullmatch(name.lower()) and not find_character(self._turn.books, name):
            raise Refusal(
                f"{quoted(name)} looks like a total or an error, not a name. Delete that row."
            )
        if (first := self._seen.setdefault(match_key(name), row.number)) != row.number:
            raise Refusal(f"{name} is in row {first} too.")
        return name

    def conclude(self, noun: str, notes: Sequence[Section] = ()) -> Report:
        self._stop_at_problems()
        same = len(self._table.rows) - len(self.new) - len(self.changed)
        counts = f"{len(self.new):,} new, {len(self.changed):,} changed, {same:,} unchanged"
        notes, changes = [self._ignored(), *notes], [*self.changed, *self.new]
        if not changes:
            self._turn.wait(Report("Nothing to import", [counts], notes), private=True)
        what = plural(len(changes), noun)
        self._turn.confirm("Import", Report(f"Import {what}?", [counts], changes), notes, GMS)
        return Report(f"Imported {what}", [counts], changes, "good")

    def _ignored(self) -> Section:
        ignored = self._table.ignored
        return Section(
            "Unknown columns, ignored", [join_words(map(quoted, ignored))] if ignored else []
        )

    def _stop_at_problems(self) -> None:
        problems = [*self._table.problems, *(line for _, line in sorted(self._problems))]
        if problems:
            more = " or more" if len(problems) >= MOST_PROBLEMS else ""
            title = f"The file has {plural(len(problems), 'problem')}{more}"
            lines = [*problems, "Nothing was imported. Put these right, and upload it again."]
            self._turn.wait(Report(title, lines, [self._ignored()], "bad"), private=True)


class ImportRoster(Action, frozen=True, tag="gm.import_roster"):
    gm_only: ClassVar[bool] = True
    bulk: ClassVar[bool] = True
    separable: ClassVar[bool] = True

    table: Table
    """Each `player` that was found is now a person's number."""
    strangers: frozenset[int]
    """The rows whose player was not found."""

    def run(self, turn: Turn) -> Report:
        findings, cast = _Findings(turn, self.table), []
        # Everyone is made first, since a row may name a lender or a mentor from further down.
        for row in self.table.rows:
            with findings.cell(row, "name"):
                name = findings.name_in(row)
                old = find_character(turn.books, name)
                cast.append((row, old or _create(turn, name), old is None))
        for row, character, is_new in cast:
            lines = list(_fill(turn, findings, row, character))
            if is_new or lines:
                section = Section(
                    character.name, [" · ".join((["New"] if is_new else []) + lines)], character.id
                )
                (findings.new if is_new else findings.changed).append(section)
        lost = [
            f"Row {row.number}: {who.name}" for row, who, _ in cast if row.number in self.strangers
        ]
        return findings.conclude("character", [Section("Player not found, so not assigned", lost)])


class ImportCatalogue(Action, frozen=True, tag="gm.import_catalogue"):
    gm_only: ClassVar[bool] = True
    bulk: ClassVar[bool] = True

    table: Table

    def run(self, turn: Turn) -> Report:
        findings, catalogue = _Findings(turn, self.table), CATALOGUES[self.table.holds]
        for row in self.table.rows:
            for field in (each for each in catalogue.fields if each.name in row.cells):
                with findings.cell(row, field.name):
                    field.read(row.cells[field.name])
            with findings.cell(row, "name"):
                name = findings.name_in(row)
                old = catalogue.find(turn.books, name)
                if findings.is_sound(row) and (new := catalogue.build(name, row.cells, old)) != old:
                    turn.books.put(new)
                    (findings.changed if old else findings.new).append(
                        Section(name, [figures(catalogue, new)])
                    )
        return findings.conclude(f"{catalogue.name} row")


def _create(turn: Turn, name: str) -> Character:
    claim_name(turn.books, name)
    return turn.books.put(Character(name, owner=turn.new_id()))


def _fill(turn: Turn, findings: _Findings, row: Row, character: Character) -> Iterator[str]:
    if typed := row.cells.get("player"):
        player = None if is_none(typed) else int(typed)
        if player != character.player:
            turn.books.put(character, player=player)
            yield "player: assigned" if player else "player: none"
    for name, column in COLUMNS.items():
        if name in row.cells:
            with findings.cell(row, name):
                yield from filter(None, [write(turn, character.id, column, row.cells[name])])
