"""Registers: a campaign's own lists, such as its shops' stock, as spreadsheets in and out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from rules.engine.turn import Turn
from rules.records.books import Books
from rules.records.registry import Declared

Cells = Mapping[str, str]


@dataclass(frozen=True)
class Register(Declared):
    """`name` is a `format` of `/gm export`, and what `/gm import` says that a file `holds`."""

    name: str
    about: str
    columns: tuple[str, ...]
    """One of them is `name`."""
    identified_by: tuple[str, ...]
    """The columns that no two rows share."""
    rows: Callable[[Books], Iterable[Cells]]
    """Gives rows that import again unchanged."""
    write: Callable[[Turn, Cells], str]
    """Applies one row's cells that are not empty, or refuses. It words the row as it then is."""
