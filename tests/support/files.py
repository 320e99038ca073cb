"""Making spreadsheets to upload, and reading those that are exported."""

import csv
import io
import re
import zipfile

from openpyxl import Workbook


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def values_in(content):
    """Give an export's rows without their notes, which differ from campaign to campaign."""
    return [row | {"as_exported": ""} for row in csv_rows(content)]


def without_notes(content):
    """Empty an export's last column, so that it sets every cell."""
    return re.sub(rb"seal=.*", b"", content)


def xlsx(rows, merges=(), **formats):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merges:
        book.active.merge_cells(cells)
    for cell, number_format in formats.items():
        book.active[cell].number_format = number_format
    book.save(file)
    return file.getvalue()


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(
                [int(cell) if cell.lstrip("-").isdigit() else cell or None for cell in row]
            )
    book.save(file)
    return file.getvalue()


def zipped(members, method=zipfile.ZIP_STORED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(content, old, new):
    """Replace some text in every part of a zipped workbook."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    assert any(old in text for text in members.values())
    return zipped(
        {name: text.replace(old, new) for name, text in members.items()}, zipfile.ZIP_DEFLATED
    )
