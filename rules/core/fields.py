"""Stored values as text, in and out: settings, roster columns, `/gm set` and catalogue rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.amounts import Reading, never_in_doubt, read_choice, read_switch, read_whole
from rules.core.books import Books
from rules.core.characters import Character
from rules.core.forms import Choice
from rules.core.records import Record
from rules.core.refusal import Refusal, require_range
from rules.core.turn import Turn
from rules.core.words import join_words, match_key, quoted, read_list, read_name, show_list

OFF_ON = ("off", "on")
NONE = "none"
"""Empties a value. An empty cell cannot, since it means "leave as it is"."""
ANY = "any"


@dataclass(frozen=True)
class Field:
    """One attribute of a record. `read` takes whatever `show` writes, and refuses bad text."""

    name: str
    about: str
    read: Callable[[str], Any]
    show: Callable[[Any], str] = str
    examples: tuple[str, ...] = ()
    stored_as: str = ""
    choices: tuple[Choice, ...] = ()
    """Every value that it takes, in plain words, if there are only a few."""

    @property
    def attribute(self) -> str:
        return self.stored_as or self.name

    def text(self, record: Record) -> str:
        return self.show(getattr(record, self.attribute))


def number(name: str, about: str, low: int, high: int, stored_as: str = "") -> Field:
    what = name.replace("_", " ").capitalize()
    return Field(name, about, lambda text: read_whole(text, low, high, what), stored_as=stored_as)


def switch(
    name: str, about: str, words: tuple[str, str] = ("no", "yes"), stored_as: str = ""
) -> Field:
    choices = tuple(Choice(word.capitalize(), word) for word in words)
    return Field(name, about, read_switch, lambda value: words[value], words, stored_as, choices)


def choice(name: str, about: str, *choices: str) -> Field:
    return explained_choice(name, about, {each: each.capitalize() for each in choices})


def explained_choice(name: str, about: str, meanings: Mapping[str, str]) -> Field:
    """Make a choice whose values, as they are typed, would not explain themselves in a menu."""
    values = tuple(meanings)
    choices = tuple(Choice(meaning, value) for value, meaning in meanings.items())
    return Field(
        name, about, lambda text: read_choice(text, values), examples=values, choices=choices
    )


def optional(field: Field) -> Field:
    return Field(
        field.name,
        field.about,
        lambda text: None if is_none(text) else field.read(text),
        lambda value: NONE if value is None else field.show(value),
        (NONE, *field.examples),
        field.stored_as,
    )


def limit(name: str, about: str, low: int, high: int) -> Field:
    """Make a number that `any` or `none` lifts, by raising it to the highest there is."""
    bounded = number(name, about, low, high)
    return Field(
        name,
        about,
        lambda text: high if match_key(text) in (ANY, NONE) else bounded.read(text),
        lambda value: ANY if value == high else str(value),
        (str(low), ANY),
    )


def is_none(text: str) -> bool:
    return match_key(text) == NONE


def read_parts(text: str) -> list[str]:
    return [] if is_none(text) else read_list(text)


def read_counted(text: str) -> Iterator[tuple[int, str]]:
    """Read a list such as `Rope; 2 x Torch`."""
    for part in read_parts(text):
        if found := re.fullmatch(r"([\d,]{1,20})(?: ?[x×]| X) (.+)", part):
            yield read_whole(found[1], 1, 10**12, "A quantity"), found[2]
        else:
            yield 1, part


def read_marked(text: str, *allowed: str) -> tuple[str, dict[str, str]]:
    """Read a name and its marks, as in `Uzi [PDC 18 / stolen]`. A mark's first word names it."""
    words = rf"(?:{'|'.join(allowed)})\b"
    # A bracket or a slash inside a name is not followed by a mark's word.
    found = text.endswith("]") and re.fullmatch(rf"(.*) \[({words}.*|)\]", text, re.IGNORECASE)
    if not found:
        return text, {}
    marks = {}
    for piece in filter(None, re.split(rf" / (?={words})", found[2], flags=re.IGNORECASE)):
        word, _, value = piece.partition(" ")
        marks[match_key(word)] = value
    if marks.keys() - allowed or any(value.startswith("/") for value in marks.values()):
        raise Refusal(f"In {quoted(text)}, the marks can be {join_words(allowed)}.")
    return found[1], marks


def show_marked(name: str, marks: Sequence[str]) -> str:
    return f"{name} [{' / '.join(marks)}]" if marks or name.endswith("]") else name


def names(name: str, about: str, most: int, stored_as: str = "") -> Field:
    def read(text: str) -> tuple[str, ...]:
        parts = read_parts(text)
        require_range(len(parts), 0, most, "The length of that list")
        return tuple(map(read_name, parts))

    return Field(name, about, read, show_list, stored_as=stored_as)


@dataclass(frozen=True)
class Setting:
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
        return self.field.text(books.get(self.record))

    def in_words(self, books: Books) -> str:
        """Give its value as a menu words it."""
        value = self.text(books)
        return next((each.label for each in self.field.choices if each.value == value), value)

    def write(self, books: Books, text: str) -> None:
        books.put(books.get(self.record), **{self.field.attribute: self.field.read(text)})

    def effects(self, books: Books, text: str) -> list[str]:
        """Say what this new value would do to what the campaign has already."""
        return []

    def asks_first(self, books: Books) -> bool:
        """Tell whether a GM must confirm those effects."""
        return False


@dataclass(frozen=True)
class Column:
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
    follows: tuple[str, ...] = ()
    """The earlier columns that its value is worked out from."""


def settings_of(record: type[Record], *fields: Field) -> tuple[Setting, ...]:
    return tuple(Setting(record, field) for field in fields)


def columns_of(record: type[Record], *fields: Field) -> Iterable[Column]:
    """Make columns from the fields of a record that a character has one of."""
    return (_column(record, field) for field in fields)


def _column(kind: type[Record], field: Field) -> Column:
    def text(books: Books, character: Character) -> str:
        record = books.find(kind, character.id)
        return field.text(record) if record else ""

    def write(turn: Turn, character: Character, text: str) -> None:
        turn.books.put(turn.books.get(kind, character.id), **{field.attribute: field.read(text)})

    return Column(field.name, field.about, text, write)
