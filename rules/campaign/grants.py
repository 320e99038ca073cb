"""A GM's gift of items, in whichever system they belong to."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core import GM_ONLY, Action, Books, Button, Id, Refusal, Report, Turn, Typed, Who
from rules.core.amounts import read_choice
from rules.core.handover import grant_to_each
from rules.core.inventory import Quantity
from rules.core.market import Market
from rules.core.registry import markets_on, require_system, systems_on
from rules.core.system import System
from rules.core.words import quoted


class Grant(Action, frozen=True, tag="gm.grant"):
    """Gives each character the same items, for nothing."""

    policy = GM_ONLY
    bulk = True
    separable = True

    characters: tuple[Id, ...]
    item: Typed
    quantity: Quantity = 1
    system: Typed | None = None
    """With none, it is inferred from the item and from what is played."""

    def run(self, turn: Turn) -> Report:
        market = self._market(turn)
        return grant_to_each(
            turn, self.characters, lambda taker: market.grant(turn, taker, self.item, self.quantity)
        )

    def _market(self, turn: Turn) -> Market:
        markets = turn.books.registry.markets
        if self.system:
            name = read_choice(self.system, tuple(markets))
            require_system(turn.books, name)
            return markets[name]
        fits = _likely_markets(turn.books, self.characters, self.item)
        if not fits:
            raise Refusal("No system in play has items. Turn one on with /campaign systems.")
        if len(fits) > 1:
            self._ask_which(turn, fits)
        return fits[0]

    def _ask_which(self, turn: Turn, markets: list[Market]) -> None:
        caller = Who(person=turn.actor.person)
        buttons = [
            Button(f"Grant in {each.system.title()}", caller, replace(self, system=each.system))
            for each in markets
        ]
        line = f"{quoted(self.item)} could belong to more than one. Nothing is granted yet."
        card = Report("In which system?", [line], tone="waiting")
        turn.wait(card, *buttons, Button("Cancel", caller, done="Cancelled"), private=True)


def markets_in_play(books: Books, characters: Sequence[int] = ()) -> list[Market]:
    """List those in which these characters have sheets or, failing any, in which anyone has."""
    used = [system for system in systems_on(books) if books.has_any(system.sheet)]
    theirs = [each for each in used if any(books.find(each.sheet, who) for who in characters)]
    return _markets_of(theirs) or _markets_of(used)


def _markets_of(systems: list[System]) -> list[Market]:
    return [system.market for system in systems if system.market]


def _likely_markets(books: Books, characters: Sequence[int], item: str) -> list[Market]:
    played = markets_in_play(books, characters) or markets_on(books)
    listing = [market for market in markets_on(books) if market.listed_ware(books, item)]
    if both := [market for market in played if market in listing]:
        return both
    possible = listing + [market for market in played if market.grants_any_name]
    return possible or played
