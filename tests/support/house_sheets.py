"""Importing the three sheets with the rules alone."""

from data.files.spreadsheets import read_grids
from rules.imports.actions import ImportRegister
from rules.imports.reading import interpret
from rules.imports.table import Choices


def preview(desk, *sheets):
    """Read each as an uploaded CSV, and take them together as a workbook's are."""
    grids = [read_grids(each.encode())[0] for each in sheets]
    first, *others = [interpret(desk.books, each, Choices(), 1).table for each in grids]
    return desk.gm(ImportRegister(first, tuple(others)))


def bring_in(desk, *sheets):
    card = preview(desk, *sheets)
    assert "Import" in card.labels, card
    return desk.press(card, "Import")
