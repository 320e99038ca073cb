"""A GM's gift of items, in whichever system they belong to."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rules.economy.handover import grant_to_each
from rules.economy.inventory import Inventory, Quantity
from rules.economy.lots import ask_about_spelling, likely_meant, systems_listing, takes_any_name
from rules.economy.market import Market, markets_on
from rules.engine import GM_ONLY, Action, Books, Button, Character, Id, Refusal, Report, Turn, Typed
from rules.features.system import System, systems_on
from rules.text.amounts import read_choice
from rules.text.names import match_key, quoted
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
        system = self._system(turn)
        return grant_to_each(turn, self.characters, partial(self._give, turn, system))

    def _give(self, turn: Turn, system: str, taker: Character) -> str:
        books = turn.books
        inventory = books.declared(Inventory).get(system)
        if inventory is None:
            return books.declared(Market)[system].grant(turn, taker, self.item, self.quantity)
        item = inventory.make(books, self.item, self.quantity)
        inventory.add(books, taker, item)
        return str(item)

    def _check_spelling(self, turn: Turn) -> None:
        if meant := likely_meant(turn.books, self._candidates(turn.books), self.item):
            corrected = replace(self, item=meant)
            ask_about_spelling(turn, {self.item: meant}, corrected, replace(self, as_typed=True))

    def _candidates(self, books: Books) -> list[str]:
        if not self.system:
            return _in_play(books, self.characters)
        require_system(books, match_key(self.system))
        return [read_choice(self.system, tuple(each.name for each in _with_items(books)))]

    def _system(self, turn: Turn) -> str:
        fits = self._candidates(turn.books)
        if not self.system:
            fits = _likeliest(turn.books, fits, self.item)
        if not fits:
            raise Refusal("No system in play has items. Turn one on with /campaign systems.")
        if len(fits) > 1:
            self._ask_which(turn, fits)
        return fits[0]

    def _ask_which(self, turn: Turn, systems: list[str]) -> None:
        buttons = [
            Button(f"Grant in {each.title()}", turn.caller, replace(self, system=each))
            for each in systems
        ]
        line = f"{quoted(self.item)} could belong to more than one. Nothing is granted yet."
        card = Report("In which system?", [line])
        turn.ask_which(card, *buttons)


def markets_in_play(books: Books) -> list[Market]:
    systems = _in_play(books, ())
    return [market for market in markets_on(books) if market.system in systems]


def _with_items(books: Books) -> list[System]:
    names = {*books.declared(Inventory), *books.declared(Market)}
    return [system for system in systems_on(books) if system.name in names]


def _in_play(books: Books, characters: Sequence[int]) -> list[str]:
    """List those where these characters have sheets, else where anyone has, else all of them."""
    used = [system for system in _with_items(books) if books.has_any(system.sheet)]
    theirs = [each for each in used if any(books.find(each.sheet, who) for who in characters)]
    return [system.name for system in theirs or used or _with_items(books)]


def _likeliest(books: Books, played: list[str], item: str) -> list[str]:
    listing = systems_listing(books, item)
    if both := [system for system in played if system in listing]:
        return both
    possible = listing + [system for system in played if takes_any_name(books, system)]
    return possible or played
