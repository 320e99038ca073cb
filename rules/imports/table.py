"""A file's rows under the names of our own columns, which is what an import stores."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.engine import Name, Value

ROSTER = "roster"
MOST_PROBLEMS = 200

RowNumber = Annotated[int, Meta(ge=0, le=10**9)]
Cell = Annotated[str, Meta(max_length=50_000_000)]


class FileRow(NamedTuple):
    """One row of a file, numbered as a spreadsheet shows it."""

    number: RowNumber
    cells: dict[Name, Cell]
    """Only those that are not empty."""


class Table(Value, frozen=True):
    """A file as it was read, before any of its values are."""

    holds: Name
    """`roster`, or a catalogue's name."""
    rows: list[FileRow]
    ignored: list[Cell]
    """The headings that name no column."""
    problems: list[Cell]
    """What is wrong with the file's own layout."""
