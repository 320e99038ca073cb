"""The readers that every game uses."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec import Meta

from rules.records.books import Books
from rules.text.amounts import read_choice, read_switch, read_whole
from rules.text.lists import NONE, is_none, read_parts, show_list
from rules.text.names import match_key, read_name
from rules.text.refusal import require_range
from rules.values.reader import Choice, Reader

T = TypeVar("T")

ANY = "any"


@dataclass(frozen=True)
class Whole(Reader[int]):
    """A whole number. `what` starts the sentence that refuses one out of bounds."""

    what: str
    low: int
    high: int

    @property
    def bounds(self) -> Meta:
        """Hold a stored field to the same range."""
        return Meta(ge=self.low, le=self.high)

    def read(self, books: Books, text: str) -> int:
        return read_whole(text, self.low, self.high, self.what)


@dataclass(frozen=True)
class Percentage(Whole):
    """A share, with or without its sign."""

    low: int = 0
    high: int = 100

    def read(self, books: Books, text: str) -> int:
        return super().read(books, match_key(text).removesuffix("%"))


@dataclass(frozen=True)
class NumberOf(Whole):
    """A count, with or without its noun: `3` or `3 Shells`."""

    noun: str

    def read(self, books: Books, text: str) -> int:
        figure, noun, ending = match_key(text).partition(match_key(self.noun))
        return super().read(books, figure if noun and ending in ("", "s") else text)


class Limit(Whole):
    """A number that `any` or `none` lifts, by raising it to the highest there is."""

    def read(self, books: Books, text: str) -> int:
        return self.high if match_key(text) in (ANY, NONE) else super().read(books, text)

    def show(self, books: Books, value: int) -> str:
        return ANY if value == self.high else str(value)

    def examples(self, books: Books) -> Sequence[str]:
        return str(self.low), ANY


@dataclass(frozen=True)
class Switch(Reader[bool]):
    """A yes or a no, in any of the usual words. It is written in these."""

    words: tuple[str, str] = ("no", "yes")

    def read(self, books: Books, text: str) -> bool:
        return read_switch(text)

    def show(self, books: Books, value: bool) -> str:
        return self.words[value]

    def choices(self) -> Sequence[Choice]:
        return [Choice(word.capitalize(), word) for word in self.words]


@dataclass(frozen=True)
class OneOf(Reader[str]):
    """One of a few words, each with what a menu says of it."""

    meanings: Mapping[str, str]

    def read(self, books: Books, text: str) -> str:
        return read_choice(text, tuple(self.meanings))

    def choices(self) -> Sequence[Choice]:
        return [Choice(meaning, value) for value, meaning in self.meanings.items()]


@dataclass(frozen=True)
class OrNone(Reader[T | None]):
    """What another reader takes, or `none`."""

    reader: Reader[T]

    def read(self, books: Books, text: str) -> T | None:
        return None if is_none(text) else self.reader.read(books, text)

    def show(self, books: Books, value: T | None) -> str:
        return NONE if value is None else self.reader.show(books, value)

    def examples(self, books: Books) -> Sequence[str]:
        return NONE, *self.reader.examples(books)


@dataclass(frozen=True)
class Names(Reader[tuple[str, ...]]):
    """A list of any names. `noun` is what a refusal calls one."""

    most: int
    noun: str = "name"

    def read(self, books: Books, text: str) -> tuple[str, ...]:
        parts = read_parts(text)
        require_range(len(parts), 0, self.most, f"The number of {self.noun}s")
        return tuple(read_name(part, f"A {self.noun}") for part in parts)

    def show(self, books: Books, value: tuple[str, ...]) -> str:
        return show_list(value)


@dataclass(frozen=True)
class Plain(Reader[T]):
    """A pair of functions, for what reads the same in every campaign."""

    from_text: Callable[[str], T]
    to_text: Callable[[T], str] = str
    suggested: Sequence[str] = ()

    def read(self, books: Books, text: str) -> T:
        return self.from_text(text)

    def show(self, books: Books, value: T) -> str:
        return self.to_text(value)

    def examples(self, books: Books) -> Sequence[str]:
        return self.suggested


A_NAME = Plain(read_name)
