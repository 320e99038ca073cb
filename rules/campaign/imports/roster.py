"""Importing characters."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from rules.campaign.catalogues import Enlist
from rules.campaign.columns import CellChange, write_cell
from rules.campaign.imports.findings import Findings
from rules.campaign.imports.table import Row, RowNumber, Table
from rules.core import GM_ONLY, Action, Books, Character, Refusal, Report, Section, Turn
from rules.core.amounts import read_whole
from rules.core.characters import character_by_id
from rules.core.fields import Column, is_none
from rules.core.naming import claim_name, find_character
from rules.core.registry import Registry
from rules.core.stored import HIGHEST_ID
from rules.core.words import quoted


class ImportRoster(Action, frozen=True, tag="gm.import_roster"):
    """Makes or updates a character for each row."""

    policy = GM_ONLY
    bulk = True
    separable = True

    table: Table
    """Each `player` that was found is now a person's number."""
    strangers: frozenset[RowNumber]
    """The rows whose player was not found."""
    additions: tuple[Enlist, ...] = ()
    """Catalogue rows that the file needs, such as a race."""

    def run(self, turn: Turn) -> Report:
        findings = Findings(turn, self.table)
        for addition in self.additions:
            addition.run(turn)
        cast = []
        # Everyone is made first, since a row may name a lender or a mentor from further down.
        for row in self.table.rows:
            with findings.cell(row, "name"):
                name = findings.name_in(row)
                old = find_character(turn.books, name)
                cast.append((row, old or _create(turn, name), old is None))
        for row, character, is_new in cast:
            cells = [
                *_assign(turn, row, character),
                *_fill(turn, findings, row, character, is_new=is_new),
            ]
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


def _doubts(registry: Registry, table: Table) -> Iterator[str]:
    for row in table.rows:
        for name, typed in row.cells.items():
            column = registry.columns.get(name)
            if column and (readings := column.doubts(typed)):
                taken, *others = readings
                advice = "".join(f" For {each.pays}, write {each.text}." for each in others)
                yield f"Row {row.number}: {quoted(typed)} is read as {taken.pays}.{advice}"


def _create(turn: Turn, name: str) -> Character:
    claim_name(turn.books, name)
    return turn.books.put(Character(name, owner=turn.new_id()))


def _assign(turn: Turn, row: Row, character: Character) -> Iterator[CellChange]:
    if typed := row.cells.get("player"):
        player = None if is_none(typed) else read_whole(typed, 1, HIGHEST_ID, "A player")
        if player != character.player:
            turn.books.put(character, player=player)
            yield CellChange("player", "", "assigned" if player else "none")


def _fill(
    turn: Turn, findings: Findings, row: Row, character: Character, *, is_new: bool
) -> Iterator[CellChange]:
    """Write only what was edited, so that a value worked out from others can follow them."""
    columns = [each for each in turn.books.registry.columns.values() if each.name in row.cells]
    untouched = {}
    if not is_new:
        untouched = _untouched(turn, row, character, columns)
    edited = [each for each in columns if each.name not in untouched]
    for column in edited:
        with findings.cell(row, column.name):
            if change := write_cell(turn, character.id, column, row.cells[column.name]):
                yield change
    if edited:
        yield from _followed(turn.books, character, untouched)


def _untouched(turn: Turn, row: Row, character: Character, columns: list[Column]) -> dict[str, str]:
    """Give the present value in each column whose cell says the same, however it is written."""
    values = {}
    for column in columns:
        mark = turn.books.mark()
        with suppress(Refusal):
            if write_cell(turn, character.id, column, row.cells[column.name]) is None:
                values[column.name] = column.text(turn.books, character)
        turn.books.rewind(mark)
    return values


def _followed(books: Books, character: Character, before: dict[str, str]) -> Iterator[CellChange]:
    edited = character_by_id(books, character.id)
    for name, old in before.items():
        new = books.registry.columns[name].text(books, edited)
        if new != old:
            yield CellChange(name, old, new)
