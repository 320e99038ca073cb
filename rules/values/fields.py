"""Fields: the attributes of a record that people set by name, as a setting, a column or a cell."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.records.books import Books
from rules.records.records import Record
from rules.records.registry import Declared
from rules.values.reader import Reader
from rules.values.readers import Limit, OneOf, OrNone, Switch, Whole

OFF_ON = ("off", "on")


@dataclass(frozen=True)
class Field:
    """One attribute of a record, and the reader of its text."""

    name: str
    about: str
    reader: Reader[Any]
    stored_as: str = ""
    titles: tuple[str, ...] = ()
    """What else people's spreadsheets call it."""

    @property
    def attribute(self) -> str:
        return self.stored_as or self.name

    def text(self, books: Books, record: Record) -> str:
        return self.reader.show(books, getattr(record, self.attribute))

    def write(self, books: Books, record: Record, text: str) -> None:
        books.put(record, **{self.attribute: self.reader.read(books, text)})


def number(name: str, about: str, low: int, high: int, stored_as: str = "") -> Field:
    return Field(name, about, Whole(_spoken(name), low, high), stored_as)


def limit(name: str, about: str, low: int, high: int) -> Field:
    return Field(name, about, Limit(_spoken(name), low, high))


def switch(
    name: str, about: str, words: tuple[str, str] = ("no", "yes"), stored_as: str = ""
) -> Field:
    return Field(name, about, Switch(words), stored_as)


def choice(name: str, about: str, *choices: str) -> Field:
    return Field(name, about, OneOf({each: each.capitalize() for each in choices}))


def optional(field: Field) -> Field:
    return replace(field, reader=OrNone(field.reader))


def _spoken(name: str) -> str:
    return name.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Setting(Declared):
    """One field of a record that the campaign has one of."""

    record: type[Record]
    field: Field
    title: str
    """What a screen calls it."""
    news: str | Mapping[str, str]
    """Tells of a change: a sentence with `{}` for the new value, or one for each value."""

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def label(self) -> str:
        """Name it within a sentence."""
        return f"“{self.title}”"

    def is_in_play(self, books: Books) -> bool:
        """Tell whether it bears on any game that is on. Only a shared one might not."""
        return True

    def text(self, books: Books) -> str:
        return self.field.text(books, books.get(self.record))

    def in_words(self, value: str) -> str:
        """Give a value as a menu words it."""
        choices = self.field.reader.choices()
        return next((each.label for each in choices if each.value == value), value)

    def told(self, value: str) -> str:
        """Say that it now has this value."""
        if isinstance(self.news, str):
            return self.news.format(self.in_words(value))
        return self.news[value]

    def write(self, books: Books, text: str) -> None:
        self.field.write(books, books.get(self.record), text)

    def effects(self, books: Books, text: str) -> list[str]:
        """Say what this new value would do to what the campaign has already."""
        return []

    def asks_first(self, books: Books) -> bool:
        """Tell whether a GM must confirm those effects."""
        return False
