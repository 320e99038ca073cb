"""Declaring a column: one of a character's values, for the roster and for `/gm set`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine import Books, Character, Record, Turn
from rules.records.registry import Declared
from rules.text.amounts import Reading, never_in_doubt
from rules.values.fields import Field
from rules.values.reader import Reader


@dataclass(frozen=True)
class Column(Declared):
    """One of a character's values. `write` makes the sheet if it is missing."""

    name: str
    about: str
    text: Callable[[Books, Character], str]
    write: Callable[[Turn, Character, str], None]
    doubts: Callable[[str], Sequence[Reading]] = never_in_doubt
    """Gives the readings to ask about first, or none for text that is clear."""
    listed_in: str = ""
    """The catalogue that its names come from, if any."""
    unlisted: Callable[[Books, str], Sequence[str]] = lambda _books, _text: ()
    """Gives the names in a cell that this catalogue lacks."""
    implies: Callable[[Books, str], Mapping[str, str]] = lambda _books, _text: {}
    """Gives what such a cell says of other columns, as `Ranger 5` does of the level."""
    reader: Reader[Any] | None = None
    """Where a cell can be read without a character, this tells whose column a file's is."""
    also_called: str = ""
    """A name that means it too, while no game that is on has a column of that name."""
    is_purse: bool = False
    """It tells what is held. A feature's own columns are named in its `purse_columns` instead."""


def columns_of(record: type[Record], *fields: Field) -> Iterable[Column]:
    """Make columns from the fields of a record that a character has one of."""
    return (_column(record, field) for field in fields)


def _column(kind: type[Record], field: Field) -> Column:
    def text(books: Books, character: Character) -> str:
        record = books.find(kind, character.id)
        return field.text(books, record) if record else ""

    def write(turn: Turn, character: Character, text: str) -> None:
        field.write(turn.books, turn.books.get(kind, character.id), text)

    return Column(field.name, field.about, text, write, reader=field.reader)
