"""Offers: stored actions that wait, behind buttons and menus, for named people."""

from collections.abc import Sequence
from typing import Literal

from rules.characters.character import Character
from rules.engine.policy import AnyAction
from rules.engine.terms import Consent
from rules.records.actors import Actor
from rules.records.books import Books
from rules.records.report import Report
from rules.records.stored import Id, Value
from rules.values.reader import Choice

Style = Literal["primary", "secondary", "success", "danger"]


class Who(Value, frozen=True, omit_defaults=True):
    """Who may press, besides a GM: the players of some characters, one person, or anyone."""

    characters: tuple[Id, ...] = ()
    person: Id | None = None
    anyone: bool = False

    def admits(self, books: Books, actor: Actor) -> bool:
        if actor.gm or self.anyone or self.person == actor.person:
            return True
        return bool(self.played_by(books, actor))

    def played_by(self, books: Books, actor: Actor) -> list[int]:
        """List those of the characters that are the actor's own."""
        characters = (books.find(Character, each) for each in self.characters)
        return [each.id for each in characters if each and each.player == actor.person]


GMS = Who()

# The places of a request's buttons.
APPROVE = 0
DENY = 1
WITHDRAW = 2

# The places of a proposal's buttons.
ACCEPT = 0
DECLINE = 1


class Button(Value, frozen=True, omit_defaults=True, tag="button"):
    """Runs its action or, having none, just closes the card. `done` is left on the card."""

    label: str
    who: Who
    action: AnyAction | None = None
    style: Style = "secondary"
    done: str = ""
    unfinished: bool = False
    """Its action is only a start, which whoever presses fills in and plays as their own."""


class Menu(Value, frozen=True, omit_defaults=True, tag="menu"):
    """Runs its action with the field `fills` set to the values of the options picked."""

    label: str
    who: Who
    action: AnyAction
    fills: str
    options: Sequence[Choice]
    picked: Sequence[str] = ()
    least: int = 0
    most: int = 1

    def values_among(self, picked: Sequence[str]) -> tuple[str, ...]:
        return tuple(each.value for each in self.options if each.value in picked)


Control = Button | Menu


class Offer(Value, frozen=True, omit_defaults=True):
    """The controls on one card, and what a press on them means."""

    controls: Sequence[Control]
    private: bool = False
    live: bool = False
    """A press refreshes this card, where it would otherwise post a new one."""
    terms: str = ""
    """A digest of what a press agrees to."""
    consents: frozenset[Consent] = frozenset()
    """Those given so far."""
    asker: Id | None = None
    """The person that the action runs as, when those who press only allow it."""
    request: Report | None = None
    """What a GM is asked, for their queue."""
    proposal: Report | None = None
    """What other players are asked to accept, for their own panels."""
    subject: str = ""
    """The title of what someone else is asked, for a ping."""
    about: tuple[Id, ...] = ()
    """The characters in what someone else is asked."""
    secret: bool = False
    """Its card was a secret, and so is whatever comes of a press."""
    reason: str = ""
    """What was typed with the command, kept behind a private question for the entry to come."""
    slot: str = ""
    """A name by which a later turn can find it. It closes the offer that had that name before."""

    @property
    def question(self) -> Report | None:
        """What a GM or other players are asked, if anything."""
        return self.request or self.proposal

    def waits_for_viewer(self, books: Books) -> bool:
        if self.request:
            return books.viewer.gm
        return bool(self.proposal and self.controls[ACCEPT].who.played_by(books, books.viewer))


class Waiting(Exception):
    """Stops a rule, with nothing changed, until someone presses."""

    def __init__(self, report: Report, offer: Offer) -> None:
        self.report = report
        self.offer = offer
