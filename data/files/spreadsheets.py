"""Reading CSV, TSV and xlsx files as people save them, and writing CSV that stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from data.files import workbooks
from rules.campaign.columns import heading
from rules.campaign.imports import MOST_PROBLEMS, Row, Table, known_columns
from rules.core import Refusal
from rules.core.words import quoted

MOST_BYTES = 5_000_000
MOST_ROWS = 10_000
MOST_COLUMNS = 500

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
_SYNONYMS = {"character": "name", "character_name": "name", "purchase_dc": "pdc"}
_FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]")
_NUMBER = re.compile(r"-?\d+")

# Follows the last line, so that a quotation that swallows the rest of a file can be told.
_END = "\uffff"

csv.field_size_limit(2 * MOST_BYTES)

Line = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""


class Header(NamedTuple):
    matches: int
    holds: str
    line: Line


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(
            f"A roster or a catalogue can be {MOST_BYTES // 10**6} MB at most. Split the file."
        )


def read_table(content: bytes, holds: str | None = None) -> Table:
    """Read a file as the roster, or as whichever catalogue its columns fit better."""
    require_small(len(content))
    readings = (
        workbooks.sheets(content, MOST_COLUMNS)
        if content.startswith(b"PK\x03\x04")
        else _separated(content)
    )
    found = [
        (header, name, rest) for name, lines in readings for header, rest in _headers(lines, holds)
    ]
    if not found:
        raise Refusal(
            "No header row with a column called name was found. "
            "Upload CSV, TSV or xlsx; /gm export gives a template."
        )
    best = max(header.matches for header, _, _ in found)
    (header, name, lines), *rivals = (each for each in found if each[0].matches == best)
    if name and rivals:
        raise Refusal(
            f"Both {quoted(name)} and {quoted(rivals[0][1])} could be the sheet to import. "
            "Save one as CSV."
        )
    return _table(header, lines)


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(str(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # The mark makes Excel read it as UTF-8.


def _guarded(cell: str) -> str:
    # Where the separator is a semicolon, a spreadsheet would start a new cell at one.
    cell = re.sub(r";(?=[-=+@])", "; ", cell)
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _unguarded(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _separated(content: bytes) -> list[tuple[str, Iterator[Line]]]:
    from bs4.dammit import UnicodeDammit  # noqa: PLC0415 (Loaded late, to keep an idle bot small.)

    # It tries these in order. Guessing by statistics misreads short UTF-8 files as cp1252.
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return [("", _csv_lines(text, separator)) for separator in _SEPARATORS]


def _csv_lines(text: str, separator: str) -> Iterator[Line]:
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for number, cells in enumerate(rows, start=1):
        if any(map(str.strip, cells)) and cells != [_END]:
            yield number, cells


def _headers(lines: Iterator[Line], holds: str | None) -> Iterator[tuple[Header, Iterator[Line]]]:
    """Find the row that names most known columns, and yield it with the lines below, if any."""
    top, kinds = list(islice(lines, _ROWS_ABOVE_HEADER)), known_columns()
    candidates = [
        Header(len(names & known), kind, line)
        for line in top
        if "name" in (names := set(map(_column, line[1][:MOST_COLUMNS])))
        for kind, known in kinds.items()
        if holds in (None, kind)
    ]
    if candidates:
        header = max(candidates, key=lambda each: each.matches)
        yield header, chain(top[top.index(header.line) + 1 :], lines)


def _table(header: Header, lines: Iterator[Line]) -> Table:
    if any(header.line[1][MOST_COLUMNS:]):
        raise Refusal(f"A file can have {MOST_COLUMNS} columns at most.")
    titles = header.line[1][:MOST_COLUMNS]
    known, names = known_columns()[header.holds], list(map(_column, titles))
    if twice := [name for name in known if names.count(name) > 1]:
        raise Refusal(f"Row {header.line[0]} has the column {min(twice)} twice. Keep one.")
    below = list(islice(lines, MOST_ROWS + 1))
    if len(below) > MOST_ROWS:
        raise Refusal(f"A file can have {MOST_ROWS:,} rows at most. Split it.")
    below = [line for line in below if line[1] != titles]  # A long sheet may repeat its header.
    if not below:
        raise Refusal("The file has a header, but no rows under it.")
    problems = [f"Row {n}: {fault}" for n, cells in below if (fault := _fault(cells, len(names)))]
    return Table(
        header.holds,
        [row for line in below if (row := _row(line, names, known)).cells],
        _ignored(titles, names, known, below),
        problems[:MOST_PROBLEMS],
    )


def _row(line: Line, names: list[str], known: set[str]) -> Row:
    cells = (
        (name, _unguarded(cell))
        for name, cell in zip(names, line[1], strict=False)
        if name in known
    )
    return Row(line[0], {name: cell for name, cell in cells if cell})


def _fault(cells: list[str], width: int) -> str | None:
    if any(map(str.strip, cells[width:])):
        return "it has more cells than the header. Quote any cell that holds the separator."
    if _END in cells[-1]:
        return "a quotation mark opens a cell and never closes it."
    return None


def _ignored(titles: list[str], names: list[str], known: set[str], lines: list[Line]) -> list[str]:
    unknown = (n for n, name in enumerate(names) if name not in known)
    used = (
        n
        for n in unknown
        if names[n] or any(cells[n : n + 1] not in ([], [""]) for _, cells in lines)
    )
    return [titles[n].strip() or f"column {n + 1}" for n in used]


def _column(title: str) -> str:
    name = heading(title[:100]).rstrip(":*")
    return _SYNONYMS.get(name, name)
