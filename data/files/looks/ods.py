"""Looks in an ods file, which keeps the text that each cell shows beside its value."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import product
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from data.files.looks.sheet import Looks, Merge, address_of, with_marks_raised
from data.files.shown import unit_in

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{each}:1.0}}"
    for each in ("office", "style", "table", "text")
)
_ABOVE_THE_LINE = re.compile(r"super|[1-9]")
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def read_looks(content: bytes, names: list[str]) -> Iterator[tuple[str, Looks]]:
    raised_styles: set[str] = set()
    looks, top = Looks(), 0
    archive = ZipFile(io.BytesIO(content))
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{_STYLE}style" and _is_superscript(element):
            raised_styles.add(element.attrib[f"{_STYLE}name"])
        elif element.tag == f"{_TABLE}table-row":
            rows = range(top, top + _count(element, "rows-repeated"))
            for columns, cell in _with_columns(element):
                _note_cell(looks, rows, columns, cell, raised_styles)
            top = rows.stop
            element.clear()
        elif element.tag == f"{_TABLE}table":
            if (name := element.get(f"{_TABLE}name", "")) in names:
                yield name, looks
            looks, top = Looks(), 0


def _is_superscript(style: Element) -> bool:
    return any(_ABOVE_THE_LINE.match(each.get(f"{_STYLE}text-position", "")) for each in style)


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _with_columns(cells: Iterable[Element]) -> Iterator[tuple[range, Element]]:
    columns = range(0)
    for cell in cells:
        columns = range(columns.stop, columns.stop + _count(cell, "columns-repeated"))
        yield columns, cell


def _note_cell(looks: Looks, rows: range, columns: range, cell: Element, raised: set[str]) -> None:
    top, left = rows.start, columns.start
    height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
    if height * width > 1:
        looks.merges.append(Merge(top, left, top + height - 1, left + width - 1))
    lines = [list(_runs(each, raised)) for each in cell.findall(f"{_TEXT}p")]
    shown = "\n".join(map(with_marks_raised, lines))
    is_marked = any(is_raised for line in lines for _, is_raised in line)
    is_formula = f"{_TABLE}formula" in cell.attrib
    if is_formula and not lines and f"{_OFFICE}value-type" not in cell.attrib:
        looks.uncalculated = looks.uncalculated or address_of(top, left)
    elif is_marked or (is_formula and shown.startswith(("#", "Err:"))):
        looks.texts |= dict.fromkeys(product(rows, columns), shown)
    elif f"{_OFFICE}value" in cell.attrib and unit_in(shown):
        # `20,00 €` gives away its unit as a format does, and its digits follow a locale.
        looks.formats |= dict.fromkeys(product(rows, columns), shown)


def _runs(text: Element, raised: set[str]) -> Iterator[tuple[str, bool]]:
    yield _SPACES.get(text.tag, text.text or ""), text.get(f"{_TEXT}style-name") in raised
    for part in text:
        yield from _runs(part, raised)
        yield part.tail or "", False
