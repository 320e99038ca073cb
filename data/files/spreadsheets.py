"""Reading CSV, TSV and xlsx files as people save them, and writing CSV that stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from data.files import workbooks
from data.files.workbooks import Line, Sheet
from rules.campaign.columns import heading
from rules.campaign.imports import MOST_PROBLEMS, Row, Table, known_columns
from rules.core import Refusal
from rules.core.words import loose_key, quoted
from rules.systems import REGISTRY

MOST_BYTES = 5_000_000
MOST_ROWS = 10_000
MOST_COLUMNS = 500

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
_FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]")
_NUMBER = re.compile(r"-?\d+")

# Follows the last line, so that a quotation that swallows the rest of a file can be told.
_END = "\uffff"

csv.field_size_limit(2 * MOST_BYTES)


class Header(NamedTuple):
    """A row that could be a table's header."""

    matches: int
    """How many of its cells name a known column."""
    holds: str
    """What those columns belong to: the roster, or a catalogue."""
    line: Line


class Candidate(NamedTuple):
    """One way to read a file: a workbook's sheet, or text split at one of the separators."""

    sheet_name: str
    header: Header
    lines_below: Iterator[Line]


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(
            f"A roster or a catalogue can be {MOST_BYTES // 10**6} MB at most. Split the file."
        )


def read_table(content: bytes, holds: str | None = None) -> Table:
    """Read a file as the roster, or as whichever catalogue its columns fit better."""
    require_small(len(content))
    if content.startswith(b"PK\x03\x04"):
        sheets = workbooks.read_sheets(content, MOST_COLUMNS)
    else:
        sheets = _split_at_each_separator(content)
    candidates = [found for sheet in sheets if (found := _find_header(sheet, holds))]
    best = _best_candidate(candidates)
    return _build_table(best.header, best.lines_below)


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(_escape_formula(str(cell)) for cell in row)
    return text.getvalue().encode("utf-8-sig")  # The mark makes Excel read it as UTF-8.


def _escape_formula(cell: str) -> str:
    # Where the separator is a semicolon, a spreadsheet would start a new cell at one.
    cell = re.sub(r";(?=[-=+@])", "; ", cell)
    if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def _unescape_formula(cell: str) -> str:
    if _FORMULA.match(cell):
        return cell.removeprefix("'")
    return cell


def _split_at_each_separator(content: bytes) -> list[Sheet]:
    from bs4.dammit import UnicodeDammit  # noqa: PLC0415 (Loaded late, to keep an idle bot small.)

    # It tries these in order. Guessing by statistics misreads short UTF-8 files as cp1252.
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return [Sheet("", _csv_lines(text, separator)) for separator in _SEPARATORS]


def _csv_lines(text: str, separator: str) -> Iterator[Line]:
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for number, cells in enumerate(rows, start=1):
        if any(map(str.strip, cells)) and cells != [_END]:
            yield Line(number, cells)


def _find_header(sheet: Sheet, holds: str | None) -> Candidate | None:
    """Find the row near the top that names most known columns."""
    top = list(islice(sheet.lines, _ROWS_ABOVE_HEADER))
    headers = list(_possible_headers(top, holds))
    if not headers:
        return None
    header = max(headers, key=lambda each: each.matches)
    rest_of_top = top[top.index(header.line) + 1 :]
    return Candidate(sheet.name, header, chain(rest_of_top, sheet.lines))


def _possible_headers(lines: list[Line], holds: str | None) -> Iterator[Header]:
    columns_by_kind = known_columns(REGISTRY)
    for line in lines:
        names = {_column_name(title) for title in line.cells[:MOST_COLUMNS]}
        for kind, known in columns_by_kind.items():
            if "name" in names and holds in (None, kind):
                yield Header(len(names & known), kind, line)


def _best_candidate(candidates: list[Candidate]) -> Candidate:
    if not candidates:
        raise Refusal(
            "No header row with a column called name was found. "
            "Upload CSV, TSV or xlsx; /gm export gives a template."
        )
    most_matches = max(each.header.matches for each in candidates)
    best, *rivals = (each for each in candidates if each.header.matches == most_matches)
    if best.sheet_name and rivals:
        both = f"{quoted(best.sheet_name)} and {quoted(rivals[0].sheet_name)}"
        raise Refusal(f"Both {both} could be the sheet to import. Save one as CSV.")
    return best


def _build_table(header: Header, lines: Iterator[Line]) -> Table:
    if any(header.line.cells[MOST_COLUMNS:]):
        raise Refusal(f"A file can have {MOST_COLUMNS} columns at most.")
    titles = header.line.cells[:MOST_COLUMNS]
    names = [_column_name(title) for title in titles]
    known = known_columns(REGISTRY)[header.holds]
    if repeated := [name for name in known if names.count(name) > 1]:
        raise Refusal(f"Row {header.line.number} has the column {min(repeated)} twice. Keep one.")
    body = _read_body(lines, titles)
    rows = [_build_row(line, names, known) for line in body]
    return Table(
        holds=header.holds,
        rows=[row for row in rows if row.cells],
        ignored=list(_ignored_columns(titles, known, body)),
        problems=list(islice(_shape_problems(body, len(titles)), MOST_PROBLEMS)),
    )


def _read_body(lines: Iterator[Line], titles: list[str]) -> list[Line]:
    body = list(islice(lines, MOST_ROWS + 1))
    if len(body) > MOST_ROWS:
        raise Refusal(f"A file can have {MOST_ROWS:,} rows at most. Split it.")
    body = [line for line in body if line.cells != titles]  # A long sheet may repeat its header.
    if not body:
        raise Refusal("The file has a header, but no rows under it.")
    return body


def _build_row(line: Line, names: list[str], known: set[str]) -> Row:
    cells = {}
    for name, cell in zip(names, line.cells, strict=False):
        if name in known and cell.strip():
            cells[name] = _unescape_formula(cell.strip())
    return Row(line.number, cells)


def _shape_problems(body: list[Line], width: int) -> Iterator[str]:
    for number, cells in body:
        if any(map(str.strip, cells[width:])):
            advice = "Quote any cell that holds the separator."
            yield f"Row {number}: it has more cells than the header. {advice}"
        elif _END in cells[-1]:
            yield f"Row {number}: a quotation mark opens a cell and never closes it."


def _ignored_columns(titles: list[str], known: set[str], body: list[Line]) -> Iterator[str]:
    """Name the unknown columns, but for those with neither a title nor a value."""
    for index, title in enumerate(titles):
        name = _column_name(title)
        if name not in known and (name or _has_values(body, index)):
            yield title.strip() or f"column {index + 1}"


def _has_values(body: list[Line], index: int) -> bool:
    return any(line.cells[index] for line in body if index < len(line.cells))


def _column_name(title: str) -> str:
    name = heading(title[:100]).rstrip(":*")
    return REGISTRY.synonyms.get(name) or _columns_by_loose_key().get(loose_key(name), name)


@cache
def _columns_by_loose_key() -> dict[str, str]:
    names = {name: name for known in known_columns(REGISTRY).values() for name in known}
    return {loose_key(title): name for title, name in {**names, **REGISTRY.synonyms}.items()}
