"""The sheets of an xlsx workbook, as the text that a spreadsheet shows."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from defusedxml.ElementTree import iterparse

from rules.core import Refusal

MOST_UNPACKED = 50_000_000
MOST_ELEMENTS = 1_500_000
MOST_SIBLINGS = 100_000

_MOST_CELLS = 20_000_000  # The blank ones left of a row's last count too.
_LAST_ROW = 2**20
_TOO_BIG = "That workbook holds far more than a roster does. Save one sheet as CSV."
_OTHER_CURRENCY = re.compile(r"\[\$(?!\$)[^]]*\]")

Lines = Iterator[tuple[int, list[str]]]


def sheets(content: bytes, most_columns: int) -> list[tuple[str, Lines]]:
    from openpyxl import load_workbook  # noqa: PLC0415 (Loaded late, to keep an idle bot small.)

    with _as_workbook():
        _inspect(content)
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        return [(sheet.title, _lines(sheet, most_columns)) for sheet in visible]


def _inspect(content: bytes) -> None:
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
    count, children = 0, [0]
    for event, element in iterparse(xml, events=("start", "end")):
        if event == "start":
            count, children[-1] = count + 1, children[-1] + 1
            if count > most or children[-1] > MOST_SIBLINGS or len(children) > 100:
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


def _lines(sheet: Any, most_columns: int) -> Lines:
    with _as_workbook():
        sheet.reset_dimensions()  # Some programs record a wrong size.
        seen = 0
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            seen += len(cells)
            if number > _LAST_ROW or seen > _MOST_CELLS:
                raise Refusal(_TOO_BIG)
            if any(cell.value is not None for cell in cells[most_columns:]):
                raise Refusal(f"A file can have {most_columns} columns at most.")
            if any(texts := [_text(cell) for cell in cells[:most_columns]]):
                yield number, texts


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    # Typing $20 leaves the number 20 and a format. Without the mark it would be a WB of +20.
    dollars = cell.data_type == "n" and "$" in _OTHER_CURRENCY.sub("", cell.number_format)
    return f"${cell.value:.2f}" if dollars else str(cell.value)


@contextmanager
def _as_workbook() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can fail in any of its parsers' ways.
        raise Refusal("That file is no xlsx workbook, or is damaged. Save it as CSV.") from error
