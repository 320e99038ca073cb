"""What the lists of wares, belongings and loans share: pages, searches and quantities."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import Generic, TypeVar

from rules.core.forms import Answers, Question, Typing
from rules.core.screens import Link, Page
from rules.core.words import match_key

T = TypeVar("T")

ROWS = 7
"""With a button each, this many leave room for a screen's menus."""
LONGEST_SEARCH = 18
"""A search travels in a page's address."""

_UNFIT_FOR_AN_ADDRESS = str.maketrans('"\\#', "   ")


class Leaf(Generic[T]):
    """One page of a list. A number past either end gives the nearest page."""

    def __init__(self, things: Sequence[T], number: int) -> None:
        self.pages = max(1, ceil(len(things) / ROWS))
        self.number = max(0, min(number, self.pages - 1))
        self.things = things[self.number * ROWS : (self.number + 1) * ROWS]

    @property
    def place(self) -> str:
        return f"Page {self.number + 1:,} of {self.pages:,}" if self.pages > 1 else ""

    def links(self, turn_to: Callable[[int], Page]) -> list[Link]:
        return list(turning_links(self.number, self.pages, turn_to))


def turning_links(number: int, pages: int, turn_to: Callable[[int], Page]) -> Iterator[Link]:
    if number:
        yield Link("Previous", turn_to(number - 1))
    if number + 1 < pages:
        yield Link("Next", turn_to(number + 1))


def ask_search(label: str) -> Question:
    return Question("search", label, Typing(required=False, longest=LONGEST_SEARCH))


def read_search(answers: Answers) -> str:
    key = match_key(answers.text("search")).translate(_UNFIT_FOR_AN_ADDRESS)
    printable = "".join(filter(str.isprintable, key))
    return " ".join(printable.split())[:LONGEST_SEARCH].strip()


def ask_quantity(most: int) -> Question:
    return Question("quantity", "How many?", Typing("1", longest=7), f"Up to {most:,}")


def read_quantity(answers: Answers, most: int) -> int:
    return answers.whole("quantity", 1, most, "The quantity")
