"""Offers: stored actions that wait, behind buttons and menus, for named people."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.core.action import Rule
from rules.core.books import Books
from rules.core.characters import Actor, Character
from rules.core.report import Report


class Who(Struct, frozen=True, omit_defaults=True):
    """Who may press, besides a GM."""

    characters: tuple[int, ...] = ()
    person: int | None = None
    anyone: bool = False

    def admits(self, books: Books, actor: Actor) -> bool:
        return (
            actor.gm or self.anyone or self.person == actor.person or bool(self.own(books, actor))
        )

    def own(self, books: Books, actor: Actor) -> list[int]:
        characters = (books.find(Character, each) for each in self.characters)
        return [each.id for each in characters if each and each.player == actor.person]


GMS = Who()


class Button(Struct, frozen=True, omit_defaults=True, tag="button"):
    """Runs its action or, having none, just closes the card. `done` is left on the card."""

    label: str
    who: Who
    action: Rule | None = None
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    done: str = ""


class Menu(Struct, frozen=True, omit_defaults=True, tag="menu"):
    """Runs its action with the field `fills` set to the tuple of options picked."""

    label: str
    who: Who
    action: Rule
    fills: str
    options: Sequence[str]
    picked: Sequence[str] = ()
    least: int = 0
    most: int = 1


Control = Button | Menu


class Consent(Struct, frozen=True, array_like=True):
    """A yes to these very terms, from a character's player or, with no character, the button's."""

    terms: str
    character: int | None = None


class Offer(Struct, frozen=True, omit_defaults=True):
    controls: Sequence[Control]
    private: bool = False
    live: bool = False
    """A press refreshes this card, where it would otherwise post a new one."""
    terms: str = ""
    """A digest of what a press agrees to."""
    grants: frozenset[Consent] = frozenset()
    asker: int | None = None
    """The person that the action runs as, when those who press only allow it."""
    request: Report | None = None
    """What a GM is asked, for their queue."""


class Waiting(Exception):
    """Stops a rule, with nothing changed, until someone presses."""

    def __init__(self, report: Report, offer: Offer) -> None:
        self.report = report
        self.offer = offer
