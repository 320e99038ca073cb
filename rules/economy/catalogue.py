"""Catalogues: bundled rows, which a campaign's own add to and override by name."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from heapq import merge
from itertools import chain
from operator import attrgetter
from typing import Any, Generic, TypeVar, cast

from msgspec import structs

from rules.economy.shelves import Shelf, fragment_lookups, in_category
from rules.engine import Books, Name, Record, Refusal
from rules.records.index import RecordIndex
from rules.records.records import CAMPAIGN, Ref
from rules.records.registry import Declared
from rules.text.counts import for_short
from rules.text.facts import Facts
from rules.text.names import (
    all_named,
    closest_fits,
    match_key,
    merge_names,
    name_keys,
    read_name,
    unknown_name,
)
from rules.text.words import join_words
from rules.values.fields import Field
from rules.values.settings import is_on


class Listing(Record, frozen=True):
    """A row of a catalogue. Its key comes from its name, by the catalogue's `key_for`."""

    called = "{0.name} in the catalogue"

    name: Name

    @property
    def for_short(self) -> str:
        return for_short(self.name)

    @property
    def filed_under(self) -> str:
        """Give its category, or whatever else its catalogue is divided by."""
        return str(getattr(self, "category", ""))

    @property
    def searched(self) -> str:
        """Give the `match_key` of the words that find it."""
        return self.key

    @property
    def shelf_place(self) -> str:
        """Give what the open market is sorted by."""
        return self.key

    @property
    def ware_count(self) -> int:
        """Count the wares that it puts on the open market."""
        return 1

    def lookups(self) -> Iterator[str]:
        yield from name_keys(self.name, self.for_short)
        yield from fragment_lookups(self.searched)
        for shelf in {_shelf(""), _shelf(self.filed_under)}:
            yield from (f"{shelf}{self.shelf_place}\n{ware}" for ware in range(self.ware_count))

    def facts_in(self, books: Books) -> Facts:
        catalogues = books.declared(Catalogue).values()
        catalogue = next(each for each in catalogues if each.kind is type(self))
        fields = catalogue.fields
        return {field.name.replace("_", " "): field.text(books, self) for field in fields}


class OffMarket(Record, frozen=True, tag="campaign.off_market"):
    """Marks a bundled row that no one can buy on the open market. It is there for all else."""

    called = "Ban on selling {0.name}"

    catalogue: Name
    name: Name


L_co = TypeVar("L_co", bound=Listing, covariant=True)

_NO_ROWS = RecordIndex()


@dataclass(frozen=True)
class Catalogue(Declared, Generic[L_co]):
    """`name` is a singular noun: it names the GM's command, and `data/catalogues/<name>.csv`."""

    name: str
    about: str
    kind: type[L_co]
    fields: tuple[Field, ...]
    editions: tuple[str, ...] = ("",)
    """The bundled lists to choose between, where there are several: `<name>-<edition>.csv`."""
    priced_by: str = ""
    """The field that takes a price in money, if a price list can fill it."""

    def price_unit(self, books: Books) -> str:
        """Give what a price list's bare numbers need beside them, to be read as money."""
        return ""

    def edition(self, books: Books) -> str:
        """Name the one of its `editions` that the campaign uses. Any other name means no rows."""
        return ""

    def bundled(self, books: Books) -> RecordIndex:
        return books.bundled.get(self.edition(books), _NO_ROWS)

    def find(self, books: Books, name: str) -> L_co | None:
        """Find a row by its name, or by another punctuation of it that fits no other row."""
        row = self.meant_by(books, name)
        return row if row and (row.key == match_key(name) or all_named(name, [row.name])) else None

    def meant_by(self, books: Books, text: str) -> L_co | None:
        """Find the row that has this key, or the only one that people would call so."""
        if exact := self._with_key(books, match_key(text)):
            return exact
        keys = closest_fits(text, partial(self._keys_having, books, self.bundled(books)))
        return self._with_key(books, keys[0]) if len(keys) == 1 else None

    def get(self, books: Books, name: str, advice: str = "") -> L_co:
        if found := self.meant_by(books, name):
            return found
        known = [row.name for row in self.near(books, name)]
        raise unknown_name(f"{self.name} called", name, known, advice)

    def search(self, books: Books, typed: str, most_read: int | None = None) -> Iterator[L_co]:
        """Yield each row that a `Shelf` finds, on sale or not, as lazily as that does."""
        searches = [shelf.search(typed, most_read) for shelf in self._shelves(books)]
        exact = filter(None, [self._with_key(books, match_key(typed))])
        return self._current(books, chain(exact, merge(*searches, key=attrgetter("key"))))

    def near(self, books: Books, typed: str) -> list[L_co]:
        """List the rows on sale that a misspelt name is most likely to mean."""
        rows = (row for shelf in self._shelves(books) for row in shelf.near(typed))
        return [row for row in self._current(books, rows) if is_on_sale(books, row)]

    def shelved(self, books: Books, category: str = "") -> Iterator[L_co]:
        """Yield the rows on sale in their `shelf_place`, each once for each of its wares."""
        own, bundled = (each.starting(_shelf(category), 0) for each in self._shelves(books))
        kept = (row for row in bundled if not books.at(row.ref))
        off = self._keys_off_market(books)
        rows = merge(own, kept, key=attrgetter("shelf_place"))
        return (row for row in rows if row.key not in off)

    def count_shelved(self, books: Books, category: str = "") -> int:
        """Count what `shelved` would yield, without walking the campaign's own rows."""
        own, bundled = self._shelves(books)
        kept = sum(not books.at(row.ref) for row in bundled.starting(_shelf(category), 0))
        off = filter(None, (self._with_key(books, key) for key in self._keys_off_market(books)))
        unsold = [row for row in off if _shelf(category) in (_shelf(""), _shelf(row.filed_under))]
        return own.count(_shelf(category)) + kept - sum(row.ware_count for row in unsold)

    def categories(self, books: Books, start: str = "") -> Iterator[str]:
        """Yield the categories that start so, in order, with any that are now empty."""
        named = [each.categories(attrgetter("filed_under"), start) for each in self._shelves(books)]
        return merge_names(named)

    def categories_on_sale(self, books: Books, start: str = "") -> Iterator[str]:
        for category in self.categories(books, start):
            filed = (each.starting(_shelf(category), 0) for each in self._shelves(books))
            rows = self._current(books, chain.from_iterable(filed))
            alike = (row for row in rows if _shelf(row.filed_under) == _shelf(category))
            if any(is_on_sale(books, row) for row in alike):
                yield category

    def rows(self, books: Books) -> list[L_co]:
        bundled = cast("list[L_co]", self.bundled(books).owned(self.kind.tag(), CAMPAIGN))
        by_key = {row.key: row for row in [*bundled, *books.owned(self.kind)]}
        return list(by_key.values())

    def having(self, books: Books, lookup: str) -> list[L_co]:
        """List those `rows` that have a lookup, or that replace a bundled row which has it."""
        bundled = self.bundled(books)
        keys = self._keys_having(books, bundled, lookup)
        first = [row.key for row in bundled.owned(self.kind.tag(), CAMPAIGN) if row.key in keys]
        rows = (self._with_key(books, key) for key in dict.fromkeys([*first, *sorted(keys)]))
        return list(filter(None, rows))

    def on_sale(self, books: Books) -> list[L_co]:
        off = self._keys_off_market(books)
        return [row for row in self.rows(books) if row.key not in off]

    def take_off_market(self, books: Books, row: Listing) -> None:
        books.put(OffMarket(self.name, row.name, key=_mark_key(row)))

    def key_for(self, name: str) -> str:
        return match_key(name)

    @property
    def required(self) -> list[Field]:
        needed = {field.name for field in structs.fields(self.kind) if field.required}
        return [field for field in self.fields if field.attribute in needed]

    def build(
        self, books: Books, name: str, cells: Mapping[str, str], old: Listing | None = None
    ) -> L_co:
        """Make a row from text. Values that are not given come from the old row, if any."""
        values = (
            structs.asdict(old) if old else {"name": read_name(name), "key": self.key_for(name)}
        )
        for field in self.fields:
            if text := cells.get(field.name):
                values[field.attribute] = field.reader.read(books, text)
        if missing := [field.name for field in self.required if field.attribute not in values]:
            raise Refusal(f"A new {self.name} needs {join_words(missing)}.")
        return self.kind(**values)

    def _shelves(self, books: Books) -> list[Shelf[Any]]:
        """Give the campaign's own rows, and the bundled ones, which those may have replaced."""
        bundled, tag, searched = self.bundled(books), self.kind.tag(), attrgetter("searched")
        own = Shelf(
            partial(books.count_saved, self.kind),
            partial(books.saved_starting, self.kind),
            partial(books.saved_beyond, self.kind),
            searched,
        )
        built_in = Shelf(
            partial(bundled.count_starting, tag),
            partial(bundled.starting, tag),
            partial(bundled.first_beyond, tag),
            searched,
        )
        return [own, built_in]

    def _keys_off_market(self, books: Books) -> set[str]:
        marks = (mark.key.partition(" ") for mark in books.owned(OffMarket))
        return {key for tag, _, key in marks if tag == self.kind.tag()}

    def _current(self, books: Books, rows: Iterable[Listing]) -> Iterator[L_co]:
        """Yield each row once, as the campaign has it now."""
        seen = set()
        for row in rows:
            if row.key not in seen and (current := self._with_key(books, row.key)):
                seen.add(row.key)
                yield current

    def _keys_having(self, books: Books, bundled: RecordIndex, lookup: str) -> set[str]:
        rows = bundled.having(self.kind.tag(), lookup) + books.having(self.kind, lookup)
        return {row.key for row in rows}

    def _with_key(self, books: Books, key: str) -> L_co | None:
        ref = Ref(self.kind.tag(), CAMPAIGN, key)
        return cast("L_co | None", books.at(ref) or self.bundled(books).get(ref))


def is_on_sale(books: Books, row: Listing) -> bool:
    return books.find(OffMarket, key=_mark_key(row)) is None


def require_on_sale(books: Books, row: Listing) -> None:
    if not is_on_sale(books, row):
        raise Refusal(f"{row.name} is off the market here. Ask a GM, or choose something else.")


def put_back_on_market(books: Books, row: Listing) -> bool:
    """Let a row be bought again, and tell whether it had been off."""
    mark = books.find(OffMarket, key=_mark_key(row))
    if mark:
        books.drop(mark)
    return mark is not None


def _shelf(category: str) -> str:
    """Give the start of the lookups of one category or, with none, of every row."""
    return in_category(category) if category else "shelf "


def _mark_key(row: Listing) -> str:
    return f"{row.tag()} {row.key}"


def catalogues_on(books: Books) -> list[Catalogue[Listing]]:
    return [each for each in books.declared(Catalogue).values() if is_on(books, each.kind.group())]


def catalogues_of(books: Books, system: str) -> list[Catalogue[Listing]]:
    return [each for each in books.declared(Catalogue).values() if each.kind.group() == system]
