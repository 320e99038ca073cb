"""Importing a catalogue, or one of the campaign's own lists."""

from rules.economy.catalogue import put_back_on_market
from rules.economy.enlisting import catalogue_called, figures
from rules.engine import GM_ONLY, Action, Refusal, Report, Section, Turn
from rules.features.registers import Cells, Register
from rules.imports.findings import Findings
from rules.imports.table import Table
from rules.text.amounts import read_choice
from rules.text.names import loose_key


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
