"""Menus and questions that the systems' screens share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta

from rules.core.books import Books
from rules.core.characters import Actor, Character, character_in_use
from rules.core.forms import Answers, Choice, Picking, Question, Typing
from rules.core.inventory import MOST_ALIKE
from rules.core.refusal import Refusal
from rules.core.screens import Choose, Option, Page, short_id
from rules.core.words import LONGEST_NAME

T = TypeVar("T")

MOST_OPTIONS = 25
Start = Annotated[int, Meta(ge=0)]
"""How far down a long menu has been turned."""

QUANTITY = Question("quantity", "How many", Typing("1", longest=10))

_OPTIONS_ON_A_PAGE = MOST_OPTIONS - 2


def paged_menu(
    label: str, options: Sequence[Option], start: int, turned_to: Callable[[int], Page]
) -> Choose:
    """Offer any number of options. A long menu's own first and last options turn it."""
    if len(options) <= MOST_OPTIONS:
        return Choose(label, options)
    if start >= len(options):
        start = 0
    end = start + _OPTIONS_ON_A_PAGE
    shown = list(options[start:end])
    if start:
        shown.insert(0, Option("Earlier…", turned_to(max(0, start - _OPTIONS_ON_A_PAGE))))
    if end < len(options):
        shown.append(Option("More…", turned_to(end), f"From {options[end].label}"))
    return Choose(f"{label} ({start + 1}–{min(end, len(options))} of {len(options)})", shown)


def with_short_id(wanted: str, things: Iterable[T], key: Callable[[T], str] = str) -> T:
    """Find what an address stands for."""
    for thing in things:
        if short_id(key(thing)) == wanted:
            return thing
    raise Refusal("That is no longer there. Choose again.")


def one_of(names: Sequence[str], chosen: Sequence[str] = (), most: int = 1) -> Picking | Typing:
    """Offer names in a form. They are typed only if no menu could hold them."""
    if not 0 < len(names) <= MOST_OPTIONS:
        return Typing(", ".join(chosen), longest=2 * LONGEST_NAME)
    return Picking([Choice(name, name) for name in names], chosen, most=most)


def number_box(name: str, label: str, value: int | None = None, hint: str = "") -> Question:
    text = "" if value is None else str(value)
    return Question(name, label, Typing(text, longest=20), hint)


def name_box(name: str, label: str, example: str = "", *, required: bool = True) -> Question:
    return Question(name, label, Typing("", example, required, LONGEST_NAME))


def quantity_in(answers: Answers) -> int:
    return answers.whole("quantity", 1, MOST_ALIKE, "The quantity")


def characters_picked(books: Books, people: Iterable[str]) -> list[Character]:
    """Give the character that each user, from Discord's picker, has in use."""
    characters = []
    for person in people:
        played = character_in_use(books, Actor(int(person))) if person.isdecimal() else None
        if played is None or played.hidden:
            raise Refusal("Someone you picked has no character here. Pick only those who play.")
        characters.append(played)
    return characters
