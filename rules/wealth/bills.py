"""The two ways of paying, and what each would take from which purses."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rules.text.amounts import dollars
from rules.wealth.goods import Goods
from rules.wealth.purses import draw_from
from rules.wealth.scale import PDC_ABOVE_WB, label, price, show_bonus, table_cost
from rules.wealth.sheet import WealthSettings

Way = Literal["exactly", "by the table"]


class Bill(NamedTuple):
    """One way to pay for some goods."""

    way: Way
    opened: Sequence[int]
    """The purses that are paid from."""
    change: int
    """The cents that come back, as one purse."""

    @property
    def cost(self) -> int:
        return sum(self.opened) - self.change

    @property
    def label(self) -> str:
        return f"Pay {self.way} ({dollars(self.cost) if self.cost else 'free'})"


def ways_to_pay(
    settings: WealthSettings, goods: Goods, purse: int, purses: Sequence[int]
) -> list[Bill]:
    """List the ways in which this purse, one of those held, can pay."""
    found = []
    if exact := _exactly(goods, purse, purses):
        found.append(exact)
    if settings.wealth_payment == "choice":
        cost = table_cost(purse, goods.pdc, waive_small=settings.waive_small)
        if cost is not None:
            found.append(Bill("by the table", [purse], purse - cost))
    return found


def why_cheaper(bill: Bill, goods: Goods) -> str:
    """Tell a newcomer why a bill is below the price, if it is."""
    if bill.cost >= goods.cost:
        return ""
    bonus = f"a Wealth Bonus of {show_bonus(bill.opened[0])}"
    if not bill.cost:
        return f"{dollars(goods.cost)} is small change to {bonus}, so it is free."
    return f"The price is {dollars(goods.cost)}, but the rules let {bonus} pay less."


def _exactly(goods: Goods, purse: int, purses: Sequence[int]) -> Bill | None:
    # The rulebook promises that a WB of PDC − 20 pays, though its cents may be a percent short.
    # A price in dollars can be a quarter above its PDC's, so that is paid in full.
    suffices = goods.cost == price(goods.pdc) and label(purse) >= goods.pdc - PDC_ABOVE_WB
    if purse >= goods.cost or suffices:
        return Bill("exactly", [purse], max(0, purse - goods.cost))
    others = sorted(purses)
    others.remove(purse)
    opened, change = draw_from([purse, *others], goods.cost)
    if change < 0:
        return None
    return Bill("exactly", opened, change)
