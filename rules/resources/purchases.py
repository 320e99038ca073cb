"""What is being bought, and the haggling over it."""

from rules.core import Books, Character, Record, Refusal, Value
from rules.core.amounts import read_whole
from rules.core.refusal import require_range
from rules.core.words import match_key, read_name, with_quantity
from rules.resources.chart import MOST_CREDITS, dc_of, priced
from rules.resources.sheet import keep

MOST_ALIKE = 100_000


class Purchase(Value, frozen=True):
    item: str | None
    cost: int
    quantity: int = 1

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
        return f"{self.name}: {priced(self.total)} (declared)"

    def deliver(self, books: Books, buyer: Character) -> None:
        if haggle := haggle_over(books, buyer, self):
            books.drop(haggle)
        if self.item:
            keep(books, buyer, self.item, self.quantity)


class Haggle(Record, frozen=True, tag="resources.haggle"):
    """Stands until the purchase is made or the cycle ends, so that it is rolled only once."""

    undone = "if untouched"

    item: str
    total: int
    bonus_left: bool


def read_purchase(item: str | None, cost: str | None, quantity: int = 1) -> Purchase:
    if cost is None:
        raise Refusal("Say what it costs in credits, such as cost: 500.")
    purchase = Purchase(
        read_name(item, "An item") if item else None,
        read_whole(
            match_key(cost).removesuffix("credits").removesuffix("cr"), 1, MOST_CREDITS, "A cost"
        ),
        require_range(quantity, 1, MOST_ALIKE, "The quantity"),
    )
    require_range(purchase.total, 1, MOST_CREDITS, "The total cost")
    return purchase


def haggle_over(books: Books, buyer: Character, purchase: Purchase) -> Haggle | None:
    """Match by item or, where either side names none, by cost."""
    item = match_key(purchase.item or "")
    for haggle in books.owned(Haggle, buyer.id):
        if haggle.item == item if haggle.item and item else haggle.total == purchase.total:
            return haggle
    return None
