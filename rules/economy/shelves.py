"""Searching any list of wares, a shop's or a catalogue's, through the index of its records."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Generic, TypeVar

from rules.engine import Books, Record
from rules.text.names import holds_all, loose_key, match_key, names_near, search_words

T = TypeVar("T")
R = TypeVar("R", bound=Record)

BY_NAME = "loose "
BY_CATEGORY = "category "
_BY_FRAGMENT = "fragment "
_SHORTEST_ENDING = 3
_MOST_FRAGMENTS = 24
_MOST_WORDS_COUNTED = 4


def in_category(category: str) -> str:
    return f"{BY_CATEGORY}{match_key(category)}\n"


def fragment_lookups(text: str) -> list[str]:
    """File a ware under its words and then their endings, so that "sword" finds a longsword."""
    words = search_words(text)
    lookups = [_BY_FRAGMENT + word for word in words]
    for word in filter(str.isalpha, words):
        lookups += _endings(word)
    return lookups[:_MOST_FRAGMENTS]


@lru_cache(maxsize=4096)
def _endings(word: str) -> tuple[str, ...]:
    """A long list has far fewer words than names."""
    starts = range(1, len(word) - _SHORTEST_ENDING + 1)[:_MOST_FRAGMENTS]
    return tuple(_BY_FRAGMENT + word[start:] for start in starts)


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """Wares that are filed `BY_NAME`, `in_category` and under their `fragment_lookups`."""

    count: Callable[[str], int]
    """Counts the lookups that start so."""
    starting: Callable[[str, int], Iterator[T]]
    """Yields the ware of each lookup that starts so, after skipping some."""
    beyond: Callable[[str, str], T | None]
    """Gives the first of those that comes after all that have a longer start."""
    searched: Callable[[T], str]
    """Gives the `match_key` of the words that find a ware."""

    def within(self, start: str) -> "Shelf[T]":
        """Give the shelf of the wares whose lookups all have this before them."""
        return Shelf(
            lambda prefix: self.count(start + prefix),
            lambda prefix, skip: self.starting(start + prefix, skip),
            lambda prefix, passed: self.beyond(start + prefix, start + passed),
            self.searched,
        )

    def search(self, typed: str, most_read: int | None = None) -> Iterator[T]:
        """Yield the wares whose names start so, then any that hold every word. Some come twice.

        It reads only those that hold the rarest word, and gives up after `most_read` of them.
        """
        yield from self.starting(BY_NAME + loose_key(typed), 0)
        if words := search_words(typed):
            prefixes = [_BY_FRAGMENT + word for word in words[:_MOST_WORDS_COUNTED]]
            candidates = self.starting(min(prefixes, key=self.count), 0)
            for ware in islice(candidates, most_read):
                if holds_all(self.searched(ware), words):
                    yield ware

    def near(self, typed: str) -> Iterable[T]:
        """Give the wares that a misspelt name is most likely to mean."""
        by_name = names_near(typed, lambda start: self.starting(BY_NAME + start, 0))
        by_word = names_near(typed, lambda start: self.starting(_BY_FRAGMENT + start, 0))
        return chain(by_name, by_word)

    def categories(self, category_of: Callable[[T], str], start: str = "") -> Iterator[str]:
        """Read the first ware of each category that starts so, and jump over the rest."""
        prefix = BY_CATEGORY + match_key(start)
        first = next(self.starting(prefix, 0), None)
        while first:
            yield category_of(first)
            first = self.beyond(prefix, in_category(category_of(first)))


def saved_shelf(books: Books, kind: type[R], searched: Callable[[R], str]) -> Shelf[R]:
    """Give the campaign's records of one kind as they are saved, whatever the draft holds."""
    return Shelf(
        partial(books.count_saved, kind),
        partial(books.saved_starting, kind),
        partial(books.saved_beyond, kind),
        searched,
    )
