"""What is being bought, and the haggling over it."""

from typing import Annotated

from msgspec import Meta

from rules.core import Books, Character, Name, Record, Refusal, Value
from rules.core.amounts import read_whole
from rules.core.records import Key
from rules.core.refusal import require_range
from rules.core.words import match_key, read_name, with_quantity
from rules.resources.chart import MOST_CREDITS, Cost, dc_of, show_cost
from rules.resources.sheet import add_belonging

MOST_ALIKE = 100_000

Quantity = Annotated[int, Meta(ge=1, le=MOST_ALIKE)]


class Purchase(Value, frozen=True):
    """Some of one thing, at the cost that the player declares."""

    item: Name | None
    """With none, nothing is added to their belongings."""
    cost: Cost
    """Of one."""
    quantity: Quantity = 1

    def validate(self) -> None:
        require_range(self.total, 1, MOST_CREDITS, "The total cost")

    @property
    def total(self) -> int:
        return self.cost * self.quantity

    @property
    def dc(self) -> int:
        return dc_of(self.total)

    @property
    def name(self) -> str:
        return with_quantity(self.quantity, self.item or "Unnamed item")

    def __str__(self) -> str:
        return f"{self.name}: {show_cost(self.total)} (declared)"

    def deliver(self, books: Books, buyer: Character) -> None:
        if haggle := haggle_over(books, buyer, self):
            books.drop(haggle)
        if self.item:
            add_belonging(books, buyer, self.item, self.quantity)


class Haggle(Record, frozen=True, tag="resources.haggle"):
    """Stands until the purchase is made or the cycle ends, so that it is rolled only once."""

    undone = "if untouched"

    item: Key
    """Its name, as `match_key` reduces it, or empty if it has none."""
    total: Cost
    bonus_left: bool
    """The haggle was won, and no check has used it yet."""


def read_purchase(item: str | None, cost: str | None, quantity: int = 1) -> Purchase:
    if cost is None:
        raise Refusal("Say what it costs in credits, such as cost: 500.")
    name = read_name(item, "An item") if item else None
    figure = match_key(cost).removesuffix("credits").removesuffix("cr")
    purchase = Purchase(name, read_whole(figure, 1, MOST_CREDITS, "A cost"), quantity)
    purchase.validate()
    return purchase


def haggle_over(books: Books, buyer: Character, purchase: Purchase) -> Haggle | None:
    """Match by item or, where either side names none, by cost."""
    item = match_key(purchase.item or "")
    for haggle in books.owned(Haggle, buyer.id):
        both_are_named = haggle.item and item
        if both_are_named and haggle.item == item:
            return haggle
        if not both_are_named and haggle.total == purchase.total:
            return haggle
    return None
