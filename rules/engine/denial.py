"""A GM's no. It changes nothing, but is an entry, so that it is kept with its reason."""

from rules.characters.character import Character, character_in_use
from rules.engine.action import Action
from rules.engine.offers import Offer, Who
from rules.engine.policy import Policy
from rules.engine.turn import Turn
from rules.records.actors import Actor
from rules.records.books import Books
from rules.records.report import Report
from rules.records.stored import Id, Typed


class Deny(Action, frozen=True, tag="gm.deny"):
    """What a request's Deny button runs."""

    policy = Policy("gm", seen_by="everyone")
    always_recorded = True
    irreversible = "A denial changed nothing. The player can ask again."

    request: Typed
    """Its title."""
    characters: tuple[Id, ...] = ()

    def run(self, turn: Turn) -> Report:
        turn.involved.update(each for each in self.characters if turn.books.find(Character, each))
        return Report(f"Denied: {self.request}", ["Nothing has changed."], tone="bad")


def denial_of(books: Books, offer: Offer) -> Deny:
    """Put it in the history of one of the asker's characters, even if it was about none of them."""
    assert offer.request is not None
    characters = offer.about
    if offer.asker:
        asker = Actor(offer.asker)
        in_use = character_in_use(books, asker)
        if in_use and not Who(characters).played_by(books, asker):
            characters = (*characters, in_use.id)
    return Deny(offer.request.title, characters)
