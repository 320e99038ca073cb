"""What a press on a button runs, and as whom."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.characters.character import Character, character_in_use, name_of
from rules.engine.action import Action
from rules.engine.offers import DECLINE, DENY, Button, Control, Menu, Offer, Who
from rules.engine.policy import Policy
from rules.engine.terms import Consent
from rules.engine.turn import Turn
from rules.records.actors import Actor
from rules.records.books import Books
from rules.records.report import Report
from rules.records.stored import Id, Typed
from rules.text.refusal import Refusal
from rules.text.words import join_words

_PLAYERS_NAMED = 10


class Deny(Action, frozen=True, tag="gm.deny"):
    """A GM's no. It changes nothing, but is an entry, so that it is kept with its reason."""

    policy = Policy("gm", seen_by="everyone")
    always_recorded = True
    irreversible = "A denial changed nothing. The player can ask again."

    request: Typed
    """Its title."""
    characters: tuple[Id, ...] = ()

    def run(self, turn: Turn) -> Report:
        turn.involved.update(each for each in self.characters if turn.books.find(Character, each))
        return Report(
            f"Denied: {self.request.removesuffix('?')}", ["Nothing has changed."], tone="bad"
        )


class Press(NamedTuple):
    """The action that a press stands for, whom it runs as, and the consents given so far."""

    action: Action | None
    actor: Actor
    consents: frozenset[Consent]


def press(books: Books, offer: Offer, control: Control, by: Actor, picked: Sequence[str]) -> Press:
    if not control.who.admits(books, by):
        raise Refusal(f"That button is for {_audience(books, control.who)}.")
    if offer.request and control is offer.controls[DENY]:
        return Press(_denial_of(books, offer), by, frozenset())
    action = control.action
    assert action is None or isinstance(action, Action)
    if action and isinstance(control, Menu):
        action = replace(action, **{control.fills: control.values_among(picked)})
    actor = by if offer.asker is None else Actor(offer.asker)
    return Press(action, actor, offer.consents | _consents(books, offer, control.who, by))


def outcome_word(offer: Offer, control: Control, by: Actor) -> str:
    """Give what a press leaves on its card. Declining one's own proposal takes it back."""
    if offer.proposal and control is offer.controls[DECLINE] and by.person == offer.asker:
        return "Withdrawn"
    if isinstance(control, Button) and control.done:
        return control.done
    return "Answered"


def _consents(books: Books, offer: Offer, who: Who, by: Actor) -> set[Consent]:
    if not offer.terms:
        return set()
    if not who.characters:
        return {Consent(offer.terms)}
    # A GM who plays none of those asked answers for them all, as for an NPC or an absent player.
    characters = who.played_by(books, by) or who.characters
    return {Consent(offer.terms, character) for character in characters}


def _audience(books: Books, who: Who) -> str:
    people = [f"{name_of(books, each)}'s player" for each in who.characters[:_PLAYERS_NAMED]]
    if who.person:
        people.append("whoever asked")
    return join_words([*people, "a GM"], "or")


def _denial_of(books: Books, offer: Offer) -> Deny:
    """Put it in the history of one of the asker's characters, even if it was about none of them."""
    assert offer.request is not None
    characters = offer.about
    if offer.asker:
        asker = Actor(offer.asker)
        in_use = character_in_use(books, asker)
        if in_use and not Who(characters).played_by(books, asker):
            characters = (*characters, in_use.id)
    return Deny(offer.request.title, characters)
