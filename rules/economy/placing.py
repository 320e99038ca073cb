"""Which game an item belongs to, when a GM names it in a grant, a payout or a spreadsheet."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from rules.economy.inventory import Inventory
from rules.economy.lots import ask_about_spelling, slip_for, systems_listing
from rules.economy.market import Market, markets_on
from rules.engine import Action, Books, Button, Refusal, Report, Turn
from rules.features.system import systems_on
from rules.text.amounts import read_choice
from rules.text.names import match_key, quoted
from rules.values.settings import require_system


class Placing(NamedTuple):
    """An item goes to a game that is played and lists it, or else to any that could have it.

    An action that asks through this has the fields `system` and `as_typed`, for the answers.
    """

    books: Books
    allowed: list[str]
    played: list[str]
    """Those where the takers have sheets, else where anyone has, else all that are allowed."""

    @classmethod
    def of(
        cls, books: Books, system: str | None, takers: Sequence[int] = (), *, stashed: bool = False
    ) -> Self:
        """`system` is the GM's own choice, if any. What is `stashed` needs an inventory."""
        names = set(books.declared(Inventory))
        if not stashed:
            names.update(books.declared(Market))
        allowed = [each for each in systems_on(books) if each.name in names]
        if not allowed:
            raise Refusal(
                "No game in play has items.", for_typists="Turn one on with /campaign systems."
            )
        if system:
            require_system(books, match_key(system))
            chosen = read_choice(system, tuple(each.name for each in allowed))
            return cls(books, [chosen], [chosen])
        used = [each for each in allowed if books.has_any(each.sheet)]
        theirs = [each for each in used if any(books.find(each.sheet, who) for who in takers)]
        played = theirs or used or allowed
        return cls(books, [each.name for each in allowed], [each.name for each in played])

    def systems_for(self, name: str) -> list[str]:
        """List the games that have an equal claim to a name. There is always one at least."""
        listing = [each for each in systems_listing(self.books, name) if each in self.allowed]
        if played_and_listing := [each for each in self.played if each in listing]:
            return played_and_listing
        return listing + self._taking_any_name() or self.played

    def ask_system(self, turn: Turn, action: Action, name: str) -> str:
        """Give the game that a name belongs to, asking the GM if it could be more than one."""
        systems = self.systems_for(name)
        if len(systems) > 1:
            buttons = [
                Button(f"Grant in {each.title()}", turn.caller, replace(action, system=each))
                for each in systems
            ]
            lines = [
                f"{quoted(name)} could belong to more than one. Nothing is granted yet.",
                "All the items that you named go to the one that you pick.",
            ]
            turn.ask_which(Report("In which game?", lines), *buttons)
        return systems[0]

    def check_spelling(
        self,
        turn: Turn,
        action: Action,
        names: Sequence[str],
        respelt: Callable[[Mapping[str, str]], Action],
    ) -> None:
        """Ask about likely slips. `respelt` makes the action with the listed name for each."""
        if guesses := {name: meant for name in names if (meant := self._likely_meant(name))}:
            ask_about_spelling(turn, guesses, respelt(guesses), replace(action, as_typed=True))

    def _likely_meant(self, name: str) -> str | None:
        if not self._taking_any_name():
            return None  # They refuse what they do not list, and offer their own guess.
        markets = [each for each in markets_on(self.books) if each.system in self.played]
        if any(market.recognises(self.books, name) for market in markets):
            return None
        near = [each for market in markets for each in market.names_near(self.books, name)]
        return slip_for(name, near)

    def _taking_any_name(self) -> list[str]:
        inventories = self.books.declared(Inventory).values()
        free = {each.system for each in inventories if each.takes_any_name}
        return [each for each in self.played if each in free]


def markets_in_play(books: Books) -> list[Market]:
    markets = markets_on(books)
    played = Placing.of(books, None).played if markets else []
    return [each for each in markets if each.system in played]
