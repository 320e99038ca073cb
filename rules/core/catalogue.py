"""Catalogues: bundled rows, which a campaign's own add to and override by name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, Self, TypeVar, cast

from msgspec import structs

from rules.core.books import Books
from rules.core.fields import Field
from rules.core.index import RecordIndex
from rules.core.records import CAMPAIGN, Record, Ref
from rules.core.refusal import Refusal
from rules.core.stored import Name
from rules.core.words import join_words, loose_key, match_key, read_name, unknown_name


class Listing(Record, frozen=True):
    """A row of a catalogue. Its key is its name, as `match_key` reduces it."""

    name: Name

    def lookups(self) -> Iterable[str]:
        return (_loose_lookup(self.name),)


L_co = TypeVar("L_co", bound=Listing, covariant=True)

_NO_ROWS = RecordIndex()


@dataclass(frozen=True)
class Catalogue(Generic[L_co]):
    """`name` is a singular noun: it names the GM's command, and `data/catalogues/<name>.csv`."""

    name: str
    about: str
    kind: type[L_co]
    fields: tuple[Field, ...]
    editions: tuple[str, ...] = ("",)
    """The bundled lists to choose between, where there are several: `<name>-<edition>.csv`."""

    def edition(self, books: Books) -> str:
        """Name the one of its `editions` that the campaign uses. Any other name means no rows."""
        return ""

    def bundled(self, books: Books) -> RecordIndex:
        return books.bundled.get(self.edition(books), _NO_ROWS)

    def as_written_in(self, books: Books) -> Self:
        """Give it the fields that this campaign writes, where a setting changes how they read."""
        return self

    def find(self, books: Books, name: str) -> L_co | None:
        """Find a row by its name, or by another punctuation of it that fits no other row."""
        if exact := self._with_key(books, match_key(name)):
            return exact
        lookup = _loose_lookup(name)
        keys = {row.key for row in self.bundled(books).having(self.kind.tag(), lookup)}
        keys |= {row.key for row in books.having(self.kind, lookup)}
        return self._with_key(books, keys.pop()) if len(keys) == 1 else None

    def get(self, books: Books, name: str, advice: str = "") -> L_co:
        if found := self.find(books, name):
            return found
        raise unknown_name(
            f"{self.name} called", name, [row.name for row in self.rows(books)], advice
        )

    def rows(self, books: Books) -> list[L_co]:
        bundled = cast("list[L_co]", self.bundled(books).owned(self.kind.tag(), CAMPAIGN))
        by_key = {row.key: row for row in [*bundled, *books.owned(self.kind)]}
        return list(by_key.values())

    @property
    def required(self) -> list[Field]:
        needed = {field.name for field in structs.fields(self.kind) if field.required}
        return [field for field in self.fields if field.attribute in needed]

    def build(self, name: str, cells: Mapping[str, str], old: Listing | None = None) -> L_co:
        """Make a row from text. Values that are not given come from the old row, if any."""
        values = structs.asdict(old) if old else {"name": read_name(name), "key": match_key(name)}
        for field in self.fields:
            if text := cells.get(field.name):
                values[field.attribute] = field.read(text)
        if missing := [field.name for field in self.required if field.attribute not in values]:
            raise Refusal(f"A new {self.name} needs {join_words(missing)}.")
        return self.kind(**values)

    def _with_key(self, books: Books, key: str) -> L_co | None:
        ref = Ref(self.kind.tag(), CAMPAIGN, key)
        return cast("L_co | None", books.at(ref) or self.bundled(books).get(ref))


def _loose_lookup(name: str) -> str:
    return f"loose {loose_key(name)}"
