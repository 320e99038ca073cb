"""Importing a roster or a catalogue: every problem is named first, then it is all or nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.campaign.catalogues import catalogue_called, figures
from rules.campaign.columns import CellChange, write_cell
from rules.core import (
    GM_ONLY,
    Action,
    Books,
    Character,
    Name,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Value,
)
from rules.core.amounts import read_choice, read_whole
from rules.core.catalogue import put_back_on_market
from rules.core.fields import is_none
from rules.core.naming import claim_name, find_character
from rules.core.offers import GMS
from rules.core.patches import patch_for
from rules.core.registers import Cells, Register
from rules.core.registry import Registry
from rules.core.stored import HIGHEST_ID
from rules.core.words import join_words, loose_key, match_key, plural, quoted, read_name

ROSTER = "roster"
MOST_PROBLEMS = 200

_NO_NAME = re.compile(r"(grand |sub ?)?totals?:?|#(n/a|[a-z/0]+[!?])|[-=_`*]{3,}")


RowNumber = Annotated[int, Meta(ge=0, le=10**9)]
Cell = Annotated[str, Meta(max_length=50_000_000)]


class Row(NamedTuple):
    """One row of a file, numbered as a spreadsheet shows it."""

    number: RowNumber
    cells: dict[Name, Cell]
    """Only those that are not empty."""


class Table(Value, frozen=True):
    """A file as it was read, before any of its values are."""

    holds: Name
    """`roster`, or a catalogue's name."""
    rows: list[Row]
    ignored: list[Cell]
    """The headings that name no column."""
    problems: list[Cell]
    """What is wrong with the file's own layout."""


def known_columns(registry: Registry) -> dict[str, set[str]]:
    """Give the columns of each thing that a file can hold, the roster first."""
    known = {ROSTER: {"name", "player", *registry.columns}}
    for name, catalogue in registry.catalogues.items():
        known[name] = {"name", *(field.name for field in catalogue.fields)}
    for name, register in registry.registers.items():
        known[name] = set(register.columns)
    return known


class _Findings:
    """Gathers an import's problems and changes, so that the GM sees all of them at once."""

    def __init__(self, turn: Turn, table: Table) -> None:
        self._turn = turn
        self._table = table
        self._seen: dict[str, int] = {}
        self._problems: list[tuple[int, str]] = []
        self._new: list[Section] = []
        self._changed: list[Section] = []
        self._briefer: dict[int, Section] = {}

    def add_character(self, who: Character, cells: list[CellChange], *, is_new: bool) -> None:
        """A preview from database version 1 was agreed to in full, so that wording is kept too."""
        mark = ["New"] if is_new else []
        in_full = " · ".join([*mark, *(each.in_full() for each in cells)])
        in_brief = " · ".join([*mark, *(each.in_brief(is_new=is_new) for each in cells)])
        self.add(Section(who.name, [in_full], who.id), is_new=is_new)
        self._briefer[who.id] = Section(who.name, [in_brief], who.id)

    def add(self, section: Section, *, is_new: bool) -> None:
        sections = self._new if is_new else self._changed
        sections.append(section)

    @contextmanager
    def cell(self, row: Row, column: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            where = f"Row {row.number}, column {column}" if column else f"Row {row.number}"
            self._problems.append((row.number, f"{where}: {refusal}"))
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
        if (first := self._seen.setdefault(self._identity(name), row.number)) != row.number:
            raise Refusal(f"{name} is in row {first} too.")
        return name

    def _identity(self, name: str) -> str:
        """Two spellings that find one character are that character twice."""
        character = self._table.holds == ROSTER and find_character(self._turn.books, name)
        return match_key(character.name if character else name)

    def conclude(self, noun: str, notes: Sequence[Section] = ()) -> Report:
        self._stop_at_problems()
        same = len(self._table.rows) - len(self._new) - len(self._changed)
        counts = f"{len(self._new):,} new, {len(self._changed):,} changed, {same:,} unchanged"
        notes = [self._ignored(), *notes]
        changes = [*self._changed, *self._new]
        if not changes:
            self._turn.wait(Report("Nothing to import", [counts], notes), private=True)
        what = plural(len(changes), noun)
        card = Report(f"Import {what}?", [counts], changes)
        brief = [self._briefer.get(each.about, each) for each in changes]
        terms = Terms(card, self._overwritten(), Report(card.title, [counts], brief))
        self._turn.confirm("Import", terms, notes, GMS)
        return Report(f"Imported {what}", [counts], brief, "good")

    def _overwritten(self) -> tuple[object, ...]:
        """Give what would be lost, which is all that can change while the preview waits."""
        old = [patch_for(change).before for change in self._turn.books.changes() if change.before]
        return len(self._new), len(self._changed), old

    def _ignored(self) -> Section:
        ignored = self._table.ignored
        lines = [join_words(map(quoted, ignored))] if ignored else []
        return Section("Unknown columns, ignored", lines)

    def _stop_at_problems(self) -> None:
        problems = [*self._table.problems, *(line for _, line in sorted(self._problems))]
        if problems:
            more = " or more" if len(problems) >= MOST_PROBLEMS else ""
            title = f"The file has {plural(len(problems), 'problem')}{more}"
            lines = [*problems, "Nothing was imported. Put these right, and upload it again."]
            self._turn.wait(Report(title, lines, [self._ignored()], "bad"), private=True)


class ImportRoster(Action, frozen=True, tag="gm.import_roster"):
    """Makes or updates a character for each row."""

    policy = GM_ONLY
    bulk = True
    separable = True

    table: Table
    """Each `player` that was found is now a person's number."""
    strangers: frozenset[RowNumber]
    """The rows whose player was not found."""

    def run(self, turn: Turn) -> Report:
        findings = _Findings(turn, self.table)
        cast = []
        # Everyone is made first, since a row may name a lender or a mentor from further down.
        for row in self.table.rows:
            with findings.cell(row, "name"):
                name = findings.name_in(row)
                old = find_character(turn.books, name)
                cast.append((row, old or _create(turn, name), old is None))
        for row, character, is_new in cast:
            cells = list(_fill(turn, findings, row, character))
            if cells or is_new:
                findings.add_character(character, cells, is_new=is_new)
        lost = [
            f"Row {row.number}: {who.name}" for row, who, _ in cast if row.number in self.strangers
        ]
        notes = [
            Section("Player not found, so not assigned", lost),
            Section("Check how these were read", list(_doubts(turn.books.registry, self.table))),
        ]
        return findings.conclude("character", notes)

    def people_named(self, books: Books, person_name: Callable[[int], str]) -> list[Section]:
        lines = []
        for row in self.table.rows:
            name = row.cells["name"]
            old = find_character(books, name)
            new = row.cells.get("player", "")
            if new.isdigit() and not (old and old.player == int(new)):
                was = f"{person_name(old.player)} → " if old and old.player else ""
                lines.append(f"{name}: {was}{person_name(int(new))}")
        return [Section("Players", lines)]


class ImportCatalogue(Action, frozen=True, tag="gm.import_catalogue"):
    """Adds or changes a catalogue's row for each row."""

    policy = GM_ONLY
    bulk = True

    table: Table

    def run(self, turn: Turn) -> Report:
        findings = _Findings(turn, self.table)
        catalogue = catalogue_called(turn.books, self.table.holds)
        for row in self.table.rows:
            for field in (each for each in catalogue.fields if each.name in row.cells):
                with findings.cell(row, field.name):
                    field.read(row.cells[field.name])
            with findings.cell(row, "name"):
                name = findings.name_in(row)
                old = catalogue.find(turn.books, name)
                if not findings.is_sound(row):
                    continue
                new = catalogue.build(name, row.cells, old)
                lines = []
                if new != old:
                    lines.append(figures(catalogue, turn.books.put(new)))
                if put_back_on_market(turn.books, new):
                    lines.append("Back on the market")
                if lines:
                    findings.add(Section(name, lines), is_new=old is None)
        return findings.conclude(f"{catalogue.name} row")


def _doubts(registry: Registry, table: Table) -> Iterator[str]:
    for row in table.rows:
        for name, typed in row.cells.items():
            column = registry.columns.get(name)
            if column and (readings := column.doubts(typed)):
                taken, *others = readings
                advice = "".join(f" For {each.pays}, write {each.text}." for each in others)
                yield f"Row {row.number}: {quoted(typed)} is read as {taken.pays}.{advice}"


class ImportRegister(Action, frozen=True, tag="gm.import_register"):
    """Adds or changes a row of one of the campaign's own lists for each row."""

    policy = GM_ONLY
    bulk = True

    table: Table

    def run(self, turn: Turn) -> Report:
        registers = turn.books.registry.registers
        register = registers[read_choice(self.table.holds, tuple(registers))]
        findings = _Findings(turn, self.table)
        known = {_identity(register, cells) for cells in register.rows(turn.books)}
        seen: dict[tuple[str, ...], int] = {}
        for row in self.table.rows:
            identity = _identity(register, row.cells)
            with findings.cell(row, ""):
                if (first := seen.setdefault(identity, row.number)) != row.number:
                    raise Refusal(f"It is the same as row {first}.")
                mark = turn.books.mark()
                line = register.write(turn, row.cells)
                if turn.books.changed_since(mark):
                    section = Section(f"Row {row.number}", [line])
                    findings.add(section, is_new=identity not in known)
        return findings.conclude("row")


def _identity(register: Register, cells: Cells) -> tuple[str, ...]:
    return tuple(loose_key(cells.get(column, "")) for column in register.identified_by)


def _create(turn: Turn, name: str) -> Character:
    claim_name(turn.books, name)
    return turn.books.put(Character(name, owner=turn.new_id()))


def _fill(turn: Turn, findings: _Findings, row: Row, character: Character) -> Iterator[CellChange]:
    if typed := row.cells.get("player"):
        player = None if is_none(typed) else read_whole(typed, 1, HIGHEST_ID, "A player")
        if player != character.player:
            turn.books.put(character, player=player)
            yield CellChange("player", "", "assigned" if player else "none")
    for name, column in turn.books.registry.columns.items():
        if name in row.cells:
            with findings.cell(row, name):
                if change := write_cell(turn, character.id, column, row.cells[name]):
                    yield change
