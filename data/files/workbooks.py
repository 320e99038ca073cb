"""The sheets of an xlsx workbook, as the text that a spreadsheet shows."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from data import slow_work
from data.files.packages import TOO_BIG, open_package
from data.files.shown import shown_text
from rules.engine import Refusal

_MOST_CELLS = 20_000_000  # The blank ones left of a row's last count too.
_MOST_CHARACTERS = 5_000_000  # A workbook stores a text once, however many cells show it.
_LAST_ROW = 2**20


class GridRow(NamedTuple):
    """A row that is not blank, with the number that a spreadsheet shows beside it."""

    number: int
    cells: list[str]


class Worksheet(NamedTuple):
    """A grid of text, read as it is needed. One from a CSV file has no name."""

    name: str
    lines: Iterator[GridRow]


class _Merge(NamedTuple):
    """Cells that show as one. Columns count from 1, as rows do."""

    left: int
    top: int
    right: int
    bottom: int


class _Allowance:
    """What all of a workbook's sheets may still hold."""

    def __init__(self) -> None:
        self._cells = _MOST_CELLS
        self._characters = _MOST_CHARACTERS

    def spend(self, cells: int, characters: int = 0) -> None:
        self._cells -= cells
        self._characters -= characters
        if min(self._cells, self._characters) < 0:
            raise Refusal(TOO_BIG)


def read_sheets(content: bytes, most_columns: int) -> list[Worksheet]:
    from openpyxl import load_workbook  # noqa: PLC0415 (Loaded late, to keep an idle bot small.)
    from openpyxl.utils import range_boundaries  # noqa: PLC0415

    with _refusing_damage():
        package = open_package(content)
        book: Any = load_workbook(package.file, read_only=True, data_only=True, keep_links=False)
        allowance = _Allowance()
        sheets = []
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            ranges = package.merges.pop(sheet._worksheet_path, [])  # noqa: SLF001
            merges = [_Merge._make(range_boundaries(each)) for each in ranges]
            lines = _read_lines(sheet, most_columns, allowance)
            sheets.append(Worksheet(sheet.title, _unmerged(lines, merges, allowance)))
        return sheets


def _read_lines(sheet: Any, most_columns: int, allowance: _Allowance) -> Iterator[GridRow]:
    sheet.reset_dimensions()  # Some programs record a wrong size.
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        slow_work.give_way()
        if number > _LAST_ROW:
            raise Refusal(TOO_BIG)
        if any(cell.value is not None for cell in cells[most_columns:]):
            raise Refusal(f"A file can have {most_columns} columns at most.")
        texts = [shown_text(cell.value, cell.number_format or "") for cell in cells[:most_columns]]
        allowance.spend(len(cells), sum(map(len, texts)))
        if any(texts):
            yield GridRow(number, texts)


def _unmerged(
    lines: Iterator[GridRow], merges: list[_Merge], allowance: _Allowance
) -> Iterator[GridRow]:
    """Give a merged cell's text to each row that it spans, and to each column with a title."""
    with _refusing_damage():
        coming = sorted(merges, key=lambda merge: merge.top, reverse=True)
        spanning: dict[_Merge, str] = {}
        titled: set[int] = set()
        for number, own in lines:
            spanning = {merge: text for merge, text in spanning.items() if merge.bottom >= number}
            while coming and coming[-1].top <= number:
                merge = coming.pop()
                if merge.top == number and merge.left <= len(own):
                    spanning[merge] = own[merge.left - 1]
            filled = {column for column, text in enumerate(own, start=1) if text}
            is_heading = len(filled) == 1
            cells = list(own)
            for merge, text in spanning.items():
                across = set() if is_heading and merge.top == number else titled
                columns = [
                    merge.left,
                    *(each for each in across if merge.left < each <= merge.right),
                ]
                allowance.spend(len(columns), len(text) * len(columns))
                _fill(cells, columns, text)
            if not is_heading:
                titled |= filled
            yield GridRow(number, cells)


def _fill(cells: list[str], columns: list[int], text: str) -> None:
    cells += [""] * (max(columns) - len(cells))
    for column in columns:
        cells[column - 1] = text


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can fail in any of its parsers' ways.
        raise Refusal("That file is no xlsx workbook, or is damaged. Save it as CSV.") from error
