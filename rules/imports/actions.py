"""The actions that import a table: the roster, a catalogue, or one of the campaign's own lists."""

from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache

from rules.campaign.columns import CellChange, write_cell
from rules.campaign.levels import behind_their_xp
from rules.characters.character import character_by_id
from rules.characters.naming import claim_name, find_character
from rules.economy.catalogue import is_on_sale
from rules.economy.enlisting import Enlist, catalogue_called, cells_of, figures, is_sold, write_row
from rules.engine import GM_ONLY, Action, Books, Character, Refusal, Report, Section, Turn
from rules.features.columns import Column
from rules.features.registers import Cells, Register, RowsSeen
from rules.formulas.odds import SteadyDice
from rules.imports.clashes import Clashes, gone_since_export
from rules.imports.findings import Findings
from rules.imports.kinds import Kind
from rules.imports.linked import import_linked
from rules.imports.notes import marks_of
from rules.imports.table import FileRow, RowNumber, Table
from rules.records.registry import Registry
from rules.records.stored import HIGHEST_ID
from rules.text.amounts import read_choice, read_whole
from rules.text.icons import Icon
from rules.text.lists import is_none
from rules.text.names import quoted


class ImportRoster(Action, frozen=True, tag="gm.import_roster"):
    """Makes or updates a character for each row."""

    policy = GM_ONLY
    icon = Icon.SETTINGS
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
                if old:
                    findings.require_once(row, name, known_as=old.name)
                elif row.number in findings.clashes.exported:
                    raise gone_since_export()
                cast.append((row, old or _create(turn, name), old is None))
        copied = dict(self.table.edits.copied)
        for row, character, is_new in cast:
            if is_new and row.number not in copied:
                cells = _fill_in(turn, findings, row, character)
            else:
                cells = _update(turn, findings, row, character, copied.get(row.number, {}))
            if cells or is_new:
                findings.add_character(character, cells, is_new=is_new)
        doubts = [*_doubts(turn.books.registry, self.table), *findings.held_back]
        lost = [
            f"Row {row.number}: {who.name}" for row, who, _ in cast if row.number in self.strangers
        ]
        behind = behind_their_xp(turn.books, (who for _, who, _ in cast))
        notes = [
            Section("Player not found, so not assigned", lost),
            Section("Check how these were read", doubts),
            Section("Behind their XP", list(behind)),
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
    doubts = {name: cache(column.doubts) for name, column in registry.all(Column).items()}
    for row in table.rows:
        for name, typed in row.cells.items():
            if name in doubts and (readings := doubts[name](typed)):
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


def _fill_in(
    turn: Turn, findings: Findings, row: FileRow, character: Character
) -> list[CellChange]:
    """Write a new character's row, without the time that `_update` takes to read it back."""
    return [*_assign(turn, row, character), *_fill(turn, findings, row, character).values()]


def _update(
    turn: Turn, findings: Findings, row: FileRow, character: Character, before_edits: Cells
) -> list[CellChange]:
    """Write a row. Give what it changed, with whatever followed, as a skill does a level."""
    marks = findings.clashes.exported.get(row.number, {})
    before = _texts(turn.books, character, {*row.cells, *marks})
    if marks:
        now = before | {"name": character.name, "player": str(character.player or "")}
        row = FileRow(row.number, findings.clashes.cells_to_write(row, now))
    changes = list(_assign(turn, row, character))
    # A copied row is set as it was exported, and then edited, so that the rest follow its edits.
    edits = {name: row.cells[name] for name in before_edits}
    written = _fill(turn, findings, FileRow(row.number, row.cells | {**before_edits}), character)
    if edits:
        written |= _fill(turn, findings, FileRow(row.number, edits), character)
    shown = [name for name, text in before.items() if text or name in written]
    for name, after in _texts(turn.books, character, shown if written else ()).items():
        if after != before[name]:
            changes.append(CellChange(name, before[name], after))
        elif name in written and not before_edits:
            findings.held_back.append(_held_back(row, written[name]))
    return changes


def _texts(books: Books, character: Character, names: Collection[str]) -> dict[str, str]:
    character = character_by_id(books, character.id)
    columns = _columns_called(books, names)
    return {column.name: column.text(books, character) for column in columns}


def _columns_called(books: Books, names: Collection[str]) -> list[Column]:
    own = (column for name, column in books.defined(Column).items() if name in names)
    return [*_registered_columns(books.registry, frozenset(names)), *own]


@lru_cache
def _registered_columns(registry: Registry, names: frozenset[str]) -> list[Column]:
    """Give them in their declared order. Most rows of a file fill the same few."""
    return [column for name, column in registry.all(Column).items() if name in names]


def _fill(
    turn: Turn, findings: Findings, row: FileRow, character: Character
) -> dict[str, CellChange]:
    changes = {}
    for column in _columns_called(turn.books, row.cells):
        name = column.name
        try:
            if change := write_cell(turn, character.id, column, row.cells[name]):
                changes[name] = change
        except Refusal as refusal:
            findings.note(row, name, refusal)
    return changes


def _held_back(row: FileRow, change: CellChange) -> str:
    stays = f"Row {row.number}: {change.column} stays {change.after}, as its cell says."
    return f"{stays} Empty that cell, and the other changes make it {change.before}."


class ImportCatalogue(Action, frozen=True, tag="gm.import_catalogue"):
    """Adds or changes a catalogue's row for each row."""

    policy = GM_ONLY
    icon = Icon.SETTINGS
    bulk = True

    table: Table
    off_market: bool = False
    """It puts nothing on the open market. What is on sale already stays so."""

    def run(self, turn: Turn) -> Report:
        findings = Findings(turn, self.table)
        catalogue = catalogue_called(turn.books, self.table.holds)
        keeps_off = self.off_market and is_sold(turn.books, catalogue)
        for row in self.table.rows:
            for field in (each for each in catalogue.fields if each.name in row.cells):
                with findings.cell(row, field.name):
                    field.reader.read(turn.books, row.cells[field.name])
            with findings.cell(row, "name"):
                name = findings.name_in(row)
                old = catalogue.find(turn.books, name)
                if not findings.is_sound(row):
                    continue
                was_on_sale = old is not None and is_on_sale(turn.books, old)
                is_edit = row.number in findings.clashes.exported
                cells: Cells = row.cells
                if is_edit:
                    now = cells_of(turn.books, catalogue, old) if old else None
                    cells = _edited(findings.clashes, row, now)
                is_unpriced = bool(old and catalogue.priced_by) and catalogue.priced_by not in cells
                stays_off = (keeps_off or is_edit or is_unpriced) and not was_on_sale
                new = write_row(turn.books, catalogue, name, cells, off_market=stays_off)
                lines = [figures(turn.books, catalogue, new)] if new != old else []
                if old and not was_on_sale and is_on_sale(turn.books, new):
                    lines.append("Back on the market" if old.is_shelved else "Put on the market")
                if lines:
                    findings.add(Section(name, lines), is_new=old is None)
        return findings.conclude("catalogue row")


class ImportRegister(Action, frozen=True, tag="gm.import_register"):
    """Adds or changes a row of one of the campaign's own lists for each row."""

    policy = GM_ONLY
    icon = Icon.SETTINGS
    bulk = True

    table: Table
    others: tuple[Table, ...] = ()
    """A workbook's other linked registers, if this is one."""

    def run(self, turn: Turn) -> Report:
        registers = turn.books.declared(Register)
        register = registers[read_choice(self.table.holds, tuple(registers))]
        if register.linked:
            return import_linked(turn, [self.table, *self.others])
        findings = Findings(turn, self.table)
        start, stand_in = turn.books.mark(), SteadyDice()
        with turn.rehearsing_with(stand_in):  # A preview must come out the same each time.
            written = self._write_rows(turn, register, findings)
        report = findings.conclude("row")
        if stand_in.thrown:
            turn.books.rewind(start)
            for cells in written:
                register.write(turn, cells)
        return report

    def _write_rows(self, turn: Turn, register: Register, findings: Findings) -> list[Cells]:
        """Give those that changed anything."""
        kind = findings.clashes.kind
        known = {_identity(kind, each): each for each in register.rows(turn.books)}
        seen = RowsSeen()
        written = []
        for row in self.table.rows:
            marks = findings.clashes.exported.get(row.number)
            identity = _noted_identity(kind, marks) if marks else _identity(kind, row.cells)
            with findings.cell(row, ""):
                seen.require_once(identity, row.number)
                cells = _edited(findings.clashes, row, known.get(identity)) if marks else row.cells
                mark = turn.books.mark()
                line = register.write(turn, cells) if cells else ""
                if turn.books.changed_since(mark):
                    written.append(cells)
                    findings.add(Section(f"Row {row.number}", [line]), is_new=identity not in known)
        return written


def _identity(kind: Kind, cells: Cells) -> tuple[str, ...]:
    names = {column: cells.get(column, "") for column in kind.identified_by}
    return _noted_identity(kind, marks_of(kind, names))


def _noted_identity(kind: Kind, marks: Cells) -> tuple[str, ...]:
    return tuple(marks.get(column, "") for column in kind.identified_by)


def _edited(clashes: Clashes, row: FileRow, now: Cells | None) -> Cells:
    """Give a row's edits under its names as they stand, since the file may have lost a column."""
    if now is None:
        raise gone_since_export()
    edits = clashes.cells_to_write(row, now)
    names = {column: now[column] for column in clashes.kind.identified_by if column in now}
    return names | edits if edits else {}
