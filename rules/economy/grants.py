"""A GM's gift of items, in whichever system they belong to."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.economy.handover import grant_to_each
from rules.economy.inventory import Quantity
from rules.economy.lots import ask_about_spelling, likely_meant
from rules.economy.market import Market, markets_of, markets_on
from rules.engine import GM_ONLY, Action, Books, Button, Id, Refusal, Report, Turn, Typed
from rules.features.system import systems_on
from rules.text.amounts import read_choice
from rules.text.names import quoted
from rules.values.settings import require_system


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
    as_typed: bool = False
    """The GM has said that the item's name is no misspelling."""

    def run(self, turn: Turn) -> Report:
        if not self.as_typed:
            self._check_spelling(turn)
        market = self._market(turn)
        return grant_to_each(
            turn, self.characters, lambda taker: market.grant(turn, taker, self.item, self.quantity)
        )

    def _check_spelling(self, turn: Turn) -> None:
        books = turn.books
        if self.system:
            markets = [_market_named(books, self.system)]
        else:
            markets = markets_in_play(books, self.characters)
        if meant := likely_meant(books, markets, self.item):
            corrected = replace(self, item=meant)
            ask_about_spelling(turn, {self.item: meant}, corrected, replace(self, as_typed=True))

    def _market(self, turn: Turn) -> Market:
        if self.system:
            return _market_named(turn.books, self.system)
        fits = _likely_markets(turn.books, self.characters, self.item)
        if not fits:
            raise Refusal("No system in play has items. Turn one on with /campaign systems.")
        if len(fits) > 1:
            self._ask_which(turn, fits)
        return fits[0]

    def _ask_which(self, turn: Turn, markets: list[Market]) -> None:
        buttons = [
            Button(
                f"Grant in {each.system.title()}", turn.caller, replace(self, system=each.system)
            )
            for each in markets
        ]
        line = f"{quoted(self.item)} could belong to more than one. Nothing is granted yet."
        card = Report("In which system?", [line])
        turn.ask_which(card, *buttons)


def markets_in_play(books: Books, characters: Sequence[int] = ()) -> list[Market]:
    """List those where these characters have sheets, else where anyone has, else all in play."""
    used = [system for system in systems_on(books) if books.has_any(system.sheet)]
    theirs = [each for each in used if any(books.find(each.sheet, who) for who in characters)]
    return markets_of(books, theirs) or markets_of(books, used) or markets_on(books)


def _market_named(books: Books, typed: str) -> Market:
    markets = books.declared(Market)
    name = read_choice(typed, tuple(markets))
    require_system(books, name)
    return markets[name]


def _likely_markets(books: Books, characters: Sequence[int], item: str) -> list[Market]:
    played = markets_in_play(books, characters)
    listing = [market for market in markets_on(books) if market.recognises(books, item)]
    if both := [market for market in played if market in listing]:
        return both
    possible = listing + [market for market in played if market.grants_any_name]
    return possible or played
