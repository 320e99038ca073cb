"""A ware as one buyer sees it on a shelf. Pricing it is slow, so that is done once."""

from fractions import Fraction
from typing import NamedTuple

from cogs.ui.pages import View, short_id
from rules.economy.market import Quote
from rules.economy.shops.browsing import Offering


class ShelfWare(NamedTuple):
    """What a shelf's row and its menus say of one ware."""

    offering: Offering
    id: str
    """The cost is part of it, so that a stale button never pays one that was not shown."""
    cost: str
    """What this buyer would really pay for one, which can be less than its price."""
    chance: Fraction
    worth_a_try: bool
    """It can be so with no chance at all, in a game that has a next step after a failure."""

    @property
    def within_reach(self) -> bool:
        shop = self.offering.shop
        is_closed = shop is not None and shop.closed
        return not is_closed and self.offering.left != 0 and self.worth_a_try


def shelf_ware(view: View, offering: Offering) -> ShelfWare:
    """Someone with no character sees the price, and has no chance."""
    buyer = view.played
    cost, chance, obstacle = (
        offering.quote(view.books, buyer) if buyer else Quote(offering.ware.price, Fraction(0))
    )
    is_waived = offering.ware.price and not cost
    return ShelfWare(
        offering,
        id=short_id(f"{offering.market.system} {cost} {offering.ware.name}"),
        cost="free" if is_waived else offering.market.show_price(view.books, cost),
        chance=chance,
        worth_a_try=bool(buyer) and not obstacle,
    )
