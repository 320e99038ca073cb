"""Looks in an xls file, whose binary styles xlrd can read."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import xlrd

from data.files.looks.sheet import Looks, with_marks_raised
from data.files.shown import unit_in

_SUPERSCRIPT = 1


def read_looks(content: bytes, names: list[str]) -> Iterator[tuple[str, Looks]]:
    book = xlrd.open_workbook(
        file_contents=content,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        logfile=io.StringIO(),  # Its warnings would go to the standard output.
    )
    for name in names:
        sheet, looks = book.sheet_by_name(name), Looks()
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.ctype == xlrd.XL_CELL_NUMBER and unit_in(code := _format_of(book, cell)):
                    looks.formats[row, column] = code
        for place, fonts in sheet.rich_text_runlist_map.items():
            looks.texts[place] = with_marks_raised(_runs(book, sheet.cell_value(*place), fonts))
        yield name, looks


def _format_of(book: Any, cell: Any) -> str:
    return book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""


def _runs(book: Any, text: str, fonts: list[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    """Each font comes after the place in the text where it starts."""
    yield text[: fonts[0][0]], False
    for (start, font), (end, _) in pairwise([*fonts, (len(text), 0)]):
        yield text[start:end], book.font_list[font].escapement == _SUPERSCRIPT
