"""The two ways of paying, and what each would take from which purses."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.core.amounts import dollars
from rules.wealth.goods import Goods
from rules.wealth.purses import draw
from rules.wealth.scale import PDC_ABOVE_WB, label, price, table_cost
from rules.wealth.sheet import WealthSettings

Way = Literal["exactly", "by the table"]


class Bill(NamedTuple):
    way: Way
    opened: Sequence[int]
    change: int

    @property
    def cost(self) -> int:
        return sum(self.opened) - self.change

    @property
    def label(self) -> str:
        return f"Pay {self.way} ({dollars(self.cost) if self.cost else 'free'})"


def bills(settings: WealthSettings, goods: Goods, purse: int, purses: Sequence[int]) -> list[Bill]:
    """List the ways in which this purse, one of those held, can pay."""
    found = [_exactly(goods, purse, purses)]
    if settings.wealth_payment == "choice":
        cost = table_cost(purse, goods.pdc, waive_small=settings.waive_small)
        found.append(None if cost is None else Bill("by the table", [purse], purse - cost))
    return [bill for bill in found if bill]


def _exactly(goods: Goods, purse: int, purses: Sequence[int]) -> Bill | None:
    # The rulebook promises that a WB of PDC − 20 pays, though its cents may be a percent short.
    # A price in dollars can be a quarter above its PDC's, so that is paid in full.
    suffices = goods.cost == price(goods.pdc) and label(purse) >= goods.pdc - PDC_ABOVE_WB
    if purse >= goods.cost or suffices:
        return Bill("exactly", [purse], max(0, purse - goods.cost))
    others = sorted(purses)
    others.remove(purse)
    opened, change = draw([purse, *others], goods.cost)
    return Bill("exactly", opened, change) if change >= 0 else None
