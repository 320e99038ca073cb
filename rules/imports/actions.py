"""The actions that import a table: the roster, a catalogue, or one of the campaign's own lists."""

from collections.abc import Callable, Iterator

from rules.campaign.columns import CellChange, write_cell
from rules.characters.naming import claim_name, find_character
from rules.economy.catalogue import put_back_on_market
from rules.economy.enlisting import Enlist, catalogue_called, figures
from rules.engine import GM_ONLY, Action, Books, Character, Refusal, Report, Section, Turn
from rules.features.columns import Column
from rules.features.registers import Cells, Register
from rules.imports.derived import AS_EXPORTED, followed_cells
from rules.imports.findings import Findings
from rules.imports.table import FileRow, RowNumber, Table
from rules.records.registry import Registry
from rules.records.stored import HIGHEST_ID
from rules.text.amounts import read_choice, read_whole
from rules.text.lists import is_none
from rules.text.names import loose_key, quoted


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
                *_fill(turn, findings, row, character),
            ]
            if cells or is_new:
                findings.add_character(character, cells, is_new=is_new)
        doubts = [*_doubts(turn.books.registry, self.table), *findings.held_back]
        lost = [
            f"Row {row.number}: {who.name}" for row, who, _ in cast if row.number in self.strangers
        ]
        notes = [
            Section("Player not found, so not assigned", lost),
            Section("Check how these were read", doubts),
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
            column = registry.all(Column).get(name)
            if column and (readings := column.doubts(typed)):
                taken, *others = readings
                advice = "".join(f" For {each.pays}, write {each.text}." for each in others)
                yield f"Row {row.number}: {quoted(typed)} is read as {taken.pays}.{advice}"


def _create(turn: Turn, name: str) -> Character:
    claim_name(turn.books, name)
    return turn.books.put(Character(name, owner=turn.new_id()))


def _assign(turn: Turn, row: FileRow, character: Character) -> Iterator[CellChange]:
    if typed := row.cells.get("player"):
        player = None if is_none(typed) else read_whole(typed, 1, HIGHEST_ID, "A player")
        if player != character.player:
            turn.books.put(character, player=player, approved=character.approved or bool(player))
            yield CellChange("player", "", "assigned" if player else "none")


def _fill(
    turn: Turn, findings: Findings, row: FileRow, character: Character
) -> Iterator[CellChange]:
    columns = [each for each in turn.books.declared(Column).values() if each.name in row.cells]
    derived = {each.name: each.text(turn.books, character) for each in columns if each.follows}
    followed = {}
    with findings.cell(row, AS_EXPORTED):
        followed = followed_cells(turn, character, row.cells)
    cells = row.cells | followed
    for column in columns:
        name = column.name
        with findings.cell(row, name):
            change = write_cell(turn, character.id, column, cells[name])
            if name in followed:
                if followed[name] != derived[name]:
                    yield CellChange(name, derived[name], followed[name])
            elif change:
                if change.after == derived.get(name):
                    findings.held_back.append(_held_back(row, change))
                yield change


def _held_back(row: FileRow, change: CellChange) -> str:
    stays = f"Row {row.number}: {change.column} stays {change.after}, as its cell says."
    return f"{stays} Empty that cell, and the other changes make it {change.before}."


class ImportCatalogue(Action, frozen=True, tag="gm.import_catalogue"):
    """Adds or changes a catalogue's row for each row."""

    policy = GM_ONLY
    bulk = True

    table: Table

    def run(self, turn: Turn) -> Report:
        findings = Findings(turn, self.table)
        catalogue = catalogue_called(turn.books, self.table.holds)
        for row in self.table.rows:
            for field in (each for each in catalogue.fields if each.name in row.cells):
                with findings.cell(row, field.name):
                    field.reader.read(turn.books, row.cells[field.name])
            with findings.cell(row, "name"):
                name = findings.name_in(row)
                old = catalogue.find(turn.books, name)
                if not findings.is_sound(row):
                    continue
                new = catalogue.build(turn.books, name, row.cells, old)
                lines = []
                if new != old:
                    lines.append(figures(turn.books, catalogue, turn.books.put(new)))
                if put_back_on_market(turn.books, new):
                    lines.append("Back on the market")
                if lines:
                    findings.add(Section(name, lines), is_new=old is None)
        return findings.conclude(f"{catalogue.name} row")


class ImportRegister(Action, frozen=True, tag="gm.import_register"):
    """Adds or changes a row of one of the campaign's own lists for each row."""

    policy = GM_ONLY
    bulk = True

    table: Table

    def run(self, turn: Turn) -> Report:
        registers = turn.books.declared(Register)
        register = registers[read_choice(self.table.holds, tuple(registers))]
        findings = Findings(turn, self.table)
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
