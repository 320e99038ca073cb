"""Menus and questions that the systems' screens share."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from cogs.ui.forms import Answers, Picking, Question, Typing
from cogs.ui.pages import View, short_id
from cogs.ui.paging import MOST_OPTIONS
from rules.characters.character import Character, character_in_use, played_by
from rules.economy.inventory import MOST_ALIKE, QUANTITY
from rules.records.actors import Actor
from rules.records.books import Books
from rules.text.amounts import read_whole
from rules.text.names import LONGEST_NAME
from rules.text.refusal import Refusal
from rules.values.reader import Choice

T = TypeVar("T")


def with_short_id(
    wanted: str,
    things: Iterable[T],
    key: Callable[[T], str] = str,
    gone: str = "That is no longer there. Choose again.",
) -> T:
    """Find what an address stands for, or refuse with `gone`."""
    for thing in things:
        if short_id(key(thing)) == wanted:
            return thing
    raise Refusal(gone)


def one_of(names: Sequence[str], chosen: Sequence[str] = (), most: int = 1) -> Picking | Typing:
    """Offer names in a form. They are typed only if no menu could hold them."""
    if not 0 < len(names) <= MOST_OPTIONS:
        return Typing(", ".join(chosen), longest=2 * LONGEST_NAME)
    return Picking([Choice(name, name) for name in names], chosen, most=most)


def name_box(name: str, label: str, example: str = "", *, required: bool = True) -> Question:
    return Question(name, label, Typing("", example, required, LONGEST_NAME))


def ask_quantity(most: int = MOST_ALIKE, label: str = "How many?") -> Question:
    hint = f"Up to {most:,}" if most < MOST_ALIKE else ""
    return Question("quantity", label, Typing("1", longest=len(f"{MOST_ALIKE:,}")), hint)


def read_quantity(answers: Answers, most: int = MOST_ALIKE) -> int:
    return read_whole(answers.text("quantity"), 1, most, QUANTITY.what)


def characters_picked(books: Books, people: Iterable[str]) -> list[Character]:
    """Give the character that each user, from Discord's picker, has in use."""
    characters = []
    for person in people:
        played = character_in_use(books, Actor(int(person))) if person.isdecimal() else None
        if played is None or played.hidden:
            raise Refusal("Someone you picked has no character here. Pick only those who play.")
        characters.append(played)
    return characters


def played_by_picked(view: View) -> list[Character]:
    """List every character of theirs, even those that the viewer may not see."""
    people = [int(each) for each in view.picked if each.isdecimal()]
    return [each for person in people for each in played_by(view.books, person)]
