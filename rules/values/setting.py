"""Declaring a setting: one field of a record, which a GM can set by name."""

from dataclasses import dataclass

from rules.records.books import Books
from rules.records.records import Record
from rules.records.registry import Declared
from rules.values.fields import Field


@dataclass(frozen=True)
class Setting(Declared):
    """One field of a record that the campaign has one of."""

    record: type[Record]
    field: Field

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def label(self) -> str:
        """Name it within a sentence, by what it does."""
        return f"“{self.field.about}”"

    def text(self, books: Books) -> str:
        return self.field.text(books, books.get(self.record))

    def in_words(self, books: Books) -> str:
        """Give its value as a menu words it."""
        value = self.text(books)
        choices = self.field.reader.choices()
        return next((each.label for each in choices if each.value == value), value)

    def write(self, books: Books, text: str) -> None:
        self.field.write(books, books.get(self.record), text)

    def effects(self, books: Books, text: str) -> list[str]:
        """Say what this new value would do to what the campaign has already."""
        return []

    def asks_first(self, books: Books) -> bool:
        """Tell whether a GM must confirm those effects."""
        return False


def settings_of(record: type[Record], *fields: Field) -> tuple[Setting, ...]:
    return tuple(Setting(record, field) for field in fields)
