"""Importing spreadsheets.

`reading` turns a file's grid and the GM's choices into a table, and an action imports that.
"""

from rules.imports.lists import ImportCatalogue, ImportRegister
from rules.imports.roster import ImportRoster
from rules.imports.table import MOST_PROBLEMS, ROSTER, FileRow, Table

__all__ = [
    "MOST_PROBLEMS",
    "ROSTER",
    "FileRow",
    "ImportCatalogue",
    "ImportRegister",
    "ImportRoster",
    "Table",
]
