"""A GM's gift of possessions, with the PDC and the marks that only Wealth has."""

from msgspec.structs import replace

from rules.economy.handover import grant_to_each
from rules.economy.inventory import Quantity
from rules.engine import GM_ONLY, Action, Character, Id, Report, Turn, Typed
from rules.wealth.book import RestrictionName
from rules.wealth.possessions import POSSESSIONS, found_goods
from rules.wealth.readers import Pdc


class GrantItem(Action, frozen=True, tag="wealth.grant"):
    """Gives each character the same things, for nothing."""

    policy = GM_ONLY
    bulk = True
    separable = True

    to: Id
    item: Typed
    pdc: Pdc | None = None
    quantity: Quantity = 1
    stolen: bool = False
    unlicensed: bool = False
    restriction: RestrictionName | None = None
    """With none, the item keeps its own."""
    others: tuple[Id, ...] = ()
    """Who else gets the same."""

    def run(self, turn: Turn) -> Report:
        goods = found_goods(turn.books, self.item, self.pdc, self.quantity, self.restriction)
        goods = replace(
            goods, stolen=self.stolen, unlicensed=self.unlicensed, granted=self.quantity
        )

        def grant(taker: Character) -> str:
            POSSESSIONS.add(turn.books, taker, goods)
            return str(goods)

        return grant_to_each(turn, (self.to, *self.others), grant)
