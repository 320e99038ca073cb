"""Importing registers whose rows name each other, one sheet or several at a time."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from rules.engine import Books, Refusal, Report, Section, Turn
from rules.features.registers import Cells, Fault, Linked, Register, Rows
from rules.imports.findings import Findings, misleading_cells, why_no_name
from rules.imports.table import MOST_PROBLEMS, Edits, FileRow, Table
from rules.text.amounts import read_choice
from rules.text.names import match_key
from rules.text.words import capitalised, plural

_Rules = dict[str, list[Cells]]
"""The rows of each rule in a register, by the key of its name."""


class _Sheet(NamedTuple):
    """A table, with the register that it holds."""

    table: Table
    register: Register
    linked: Linked

    @property
    def rows(self) -> Rows:
        return dict(self.table.rows)

    @property
    def names(self) -> set[str]:
        named = (row.cells.get(self.register.columns[0]) for row in self.table.rows)
        return set(map(match_key, filter(None, named)))


class Written(NamedTuple):
    """A rule that is new or has changed, as its rows."""

    register: Register
    old: list[Cells]
    new: list[Cells]

    @property
    def noun(self) -> str:
        return self.register.columns[0]

    @property
    def name(self) -> str:
        return self.new[0][self.noun]


def import_linked(turn: Turn, tables: Sequence[Table]) -> Report:
    """Preview them as one import, and write them once a GM agrees."""
    books = turn.books
    sheets = _in_order(books, tables)
    before = _snapshot(books, sheets)
    problems = _write(turn, sheets)
    ignored = [title for table in tables for title in table.ignored]
    named = Edits(untouched=sum(len(each.names) for each in sheets))
    whole = Table(tables[0].holds, [], ignored, problems, named)
    findings = Findings(turn, whole, [_which_first(books)] if len(sheets) == 1 else [])
    if problems:
        return findings.conclude("rule")
    for rule in _written_since(books, before):
        findings.add(_told(rule), is_new=not rule.old)
    reviews = dict.fromkeys(each.linked.review for each in sheets)
    return findings.conclude("rule", [note for review in reviews for note in review(books)])


def import_text(turn: Turn, texts: Mapping[str, str]) -> list[Written]:
    """Write sheets from their CSV, by their registers' names, with no preview. Or else refuse."""
    tables = [Table(name, _rows_in(text), [], []) for name, text in texts.items()]
    sheets = _in_order(turn.books, tables)
    before = _snapshot(turn.books, sheets)
    if problems := _write(turn, sheets):
        raise Refusal(problems[0])
    return list(_written_since(turn.books, before))


def _rows_in(text: str) -> list[FileRow]:
    rows = csv.DictReader(io.StringIO(text.strip()), restval="", skipinitialspace=True)
    return [FileRow(rows.line_num, cells) for cells in rows]


def _linked_registers(books: Books) -> dict[str, Register]:
    return {name: each for name, each in books.declared(Register).items() if each.linked}


def _in_order(books: Books, tables: Sequence[Table]) -> list[_Sheet]:
    registers = _linked_registers(books)
    held = [(read_choice(table.holds, tuple(registers)), table) for table in tables]
    return [
        _Sheet(table, register, register.linked)
        for register in registers.values()
        for name, table in held
        if name == register.name and register.linked
    ]


def _write(turn: Turn, sheets: Sequence[_Sheet]) -> list[str]:
    """Give the problems. With any, the draft is not fit to keep."""
    unread = [list(each.linked.store(turn, each.rows)) for each in sheets]
    problems: list[str] = []
    for sheet, faults in zip(sheets, unread, strict=True):
        checked = islice(sheet.linked.check(turn.books, sheet.rows), MOST_PROBLEMS)
        problems += _worded(sheet.table, chain(_totals(sheet), faults, checked))
    return problems[:MOST_PROBLEMS]


def _totals(sheet: _Sheet) -> Iterator[Fault]:
    column = sheet.register.columns[0]
    for number, cells in sheet.table.rows:
        if problem := why_no_name(cells.get(column, "")):
            yield Fault(number, column, problem)


def _worded(table: Table, faults: Iterator[Fault]) -> Iterator[str]:
    """Name the first problem in each cell."""
    title = capitalised(table.sheet or table.holds)
    yield from (f"{title}: {problem}" for problem in table.problems)
    problems = dict(misleading_cells(table))
    for row, column, problem in faults:
        problems.setdefault((row, column), problem)
    for (row, column), problem in sorted(problems.items()):
        yield f"{title}, row {row}, column {column}: {problem}"


def _which_first(books: Books) -> str:
    order = ", then ".join(_linked_registers(books))
    return f"Sheets that name each other go in one workbook, or one by one: {order}."


def _snapshot(books: Books, sheets: Sequence[_Sheet]) -> dict[Register, _Rules]:
    return {each.register: _by_name(books, each.register) for each in sheets}


def _written_since(books: Books, before: Mapping[Register, _Rules]) -> Iterator[Written]:
    for register, old in before.items():
        for key, rows in _by_name(books, register).items():
            if rows != old.get(key):
                yield Written(register, old.get(key, []), rows)


def _by_name(books: Books, register: Register) -> _Rules:
    named: _Rules = {}
    for cells in register.rows(books):
        named.setdefault(match_key(cells[register.columns[0]]), []).append(cells)
    return named


def _told(rule: Written) -> Section:
    register, old, new = rule
    heading = f"{capitalised(rule.noun)}: {rule.name}"
    if len(new) > 1 or len(old) > 1:
        replaced = f", in place of {len(old):,}" if old else ""
        return Section(heading, [f"{plural(len(new), 'row')}{replaced}"])
    assert register.linked
    before = old[0] if old else {}
    cells = ((name, before.get(name), new[0].get(name)) for name in register.columns)
    changes = [
        _change(register.linked, name, was, now)
        for name, was, now in cells
        if was != now and (old or name != rule.noun)
    ]
    return Section(heading, [" · ".join(changes) or "New"])


def _change(linked: Linked, column: str, was: str | None, now: str | None) -> str:
    if not now:
        return f"No longer: {linked.tell(column, was or '')}"
    return linked.tell(column, now) + (f" (was {was})" if was else "")
