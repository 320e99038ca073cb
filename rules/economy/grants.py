"""A GM's gift of items, in whichever system they belong to."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from rules.economy.handover import grant_to_each
from rules.economy.inventory import Inventory, Quantity
from rules.economy.market import Market
from rules.economy.placing import Placing
from rules.engine import GM_ONLY, Action, Character, Id, Report, Turn, Typed
from rules.text.icons import Icon


class Grant(Action, frozen=True, tag="gm.grant"):
    """Gives each character the same items, for nothing."""

    policy = GM_ONLY
    icon = Icon.THINGS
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
        placing = Placing.of(turn.books, self.system, self.characters)
        if not self.as_typed:
            placing.check_spelling(turn, self, [self.item], self._respelt)
        system = placing.ask_system(turn, self, self.item)
        return grant_to_each(turn, self.characters, partial(self._give, turn, system))

    def _respelt(self, guesses: Mapping[str, str]) -> Action:
        return replace(self, item=guesses[self.item])

    def _give(self, turn: Turn, system: str, taker: Character) -> str:
        books = turn.books
        inventory = books.declared(Inventory).get(system)
        if inventory is None:
            return books.declared(Market)[system].grant(turn, taker, self.item, self.quantity)
        item = inventory.make(books, self.item, self.quantity)
        inventory.add(books, taker, item)
        return str(item)
