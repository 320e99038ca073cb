"""The sheets of an xlsx workbook, as the text that a spreadsheet shows."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from defusedxml.ElementTree import iterparse

from rules.core import Refusal

MOST_UNPACKED = 50_000_000
MOST_ELEMENTS = 1_500_000
MOST_SIBLINGS = 100_000

_MOST_CELLS = 20_000_000  # The blank ones left of a row's last count too.
_MOST_DEPTH = 100
_LAST_ROW = 2**20
_TOO_BIG = "That workbook holds far more than a roster does. Save one sheet as CSV."
_OTHER_CURRENCY = re.compile(r"\[\$(?!\$)[^]]*\]")


class Line(NamedTuple):
    """A row that is not blank, with the number that a spreadsheet shows beside it."""

    number: int
    cells: list[str]


class Sheet(NamedTuple):
    """A grid of text, read as it is needed. One from a CSV file has no name."""

    name: str
    lines: Iterator[Line]


def read_sheets(content: bytes, most_columns: int) -> list[Sheet]:
    from openpyxl import load_workbook  # noqa: PLC0415 (Loaded late, to keep an idle bot small.)

    with _refusing_damage():
        _require_modest_size(content)
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        return [Sheet(sheet.title, _read_lines(sheet, most_columns)) for sheet in visible]


def _require_modest_size(content: bytes) -> None:
    """Refuse a small file that would become a huge one in memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(each.file_size for each in archive.infolist()) > MOST_UNPACKED:
            raise Refusal(
                f"That workbook unpacks to over {MOST_UNPACKED // 10**6} MB. Save it as CSV."
            )
        budget = MOST_ELEMENTS
        for member in archive.infolist():
            if member.filename.endswith((".xml", ".rels")):
                with archive.open(member) as xml:
                    budget -= _count_elements(xml, budget)


def _count_elements(xml: IO[bytes], most: int) -> int:
    count = 0
    children = [0]  # How many each open element has so far, outermost first.
    for event, element in iterparse(xml, events=("start", "end")):
        if event == "start":
            count += 1
            children[-1] += 1
            if count > most or children[-1] > MOST_SIBLINGS or len(children) > _MOST_DEPTH:
                raise Refusal(_TOO_BIG)
            children.append(0)
            continue
        children.pop()
        if element.tag.endswith("}c"):
            _require_calculated(element)
        if not element.tag.endswith(("}f", "}v")):
            element.clear()
    return count


def _require_calculated(cell: Any) -> None:
    parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
    if "f" in parts and not parts.get("v") and cell.get("t") != "str":
        raise Refusal(
            f"The formula in {cell.get('r', 'a cell')[:12]} has no value. Recalculate, and save."
        )


def _read_lines(sheet: Any, most_columns: int) -> Iterator[Line]:
    with _refusing_damage():
        sheet.reset_dimensions()  # Some programs record a wrong size.
        seen = 0
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            seen += len(cells)
            if number > _LAST_ROW or seen > _MOST_CELLS:
                raise Refusal(_TOO_BIG)
            if any(cell.value is not None for cell in cells[most_columns:]):
                raise Refusal(f"A file can have {most_columns} columns at most.")
            texts = [_cell_text(cell) for cell in cells[:most_columns]]
            if any(texts):
                yield Line(number, texts)


def _cell_text(cell: Any) -> str:
    if cell.value is None:
        return ""
    # Typing $20 leaves the number 20 and a format. Without the mark it would be a WB of +20.
    if cell.data_type == "n" and "$" in _OTHER_CURRENCY.sub("", cell.number_format):
        return f"${cell.value:.2f}"
    return str(cell.value)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can fail in any of its parsers' ways.
        raise Refusal("That file is no xlsx workbook, or is damaged. Save it as CSV.") from error
