"""What is being bought, and the haggling over it."""

from msgspec.structs import replace

from rules.economy.catalogue import require_on_sale
from rules.economy.inventory import Quantity
from rules.engine import Books, Character, Name, Record, Refusal, Value
from rules.records.records import Key
from rules.resources.belongings import BELONGINGS
from rules.resources.chart import MOST_CREDITS, Cost, dc_of, show_cost
from rules.resources.goods import GOODS, read_cost
from rules.resources.sheet import FailedDie
from rules.text.facts import Labels
from rules.text.names import loose_key, read_name
from rules.text.refusal import require_range
from rules.text.words import with_quantity

_SAY_THE_COST = "Say what it costs in credits, such as cost: 500."


class Purchase(Value, frozen=True):
    """Some of one thing, at a GM's cost or at one that the player declares."""

    item: Name | None
    """With none, nothing is added to their belongings."""
    cost: Cost
    """Of one."""
    quantity: Quantity = 1
    listed: bool = False
    """The cost is a GM's."""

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

    @property
    def called(self) -> str:
        """Name it within a title."""
        return with_quantity(self.quantity, self.item or "an unnamed item")

    @property
    def source(self) -> str:
        return "list price" if self.listed else "declared"

    def __str__(self) -> str:
        return f"{self.name}: {show_cost(self.total)} ({self.source})"

    def as_listed(self, books: Books) -> "Purchase":
        """Give it the catalogue's cost today, if it has one there, whatever was declared."""
        good = GOODS.find(books, self.item) if self.item else None
        if good is None:
            return replace(self, listed=False)
        require_on_sale(books, good)
        purchase = Purchase(good.name, good.cost, self.quantity, listed=True)
        purchase.validate()
        return purchase

    def deliver(self, books: Books, buyer: Character) -> None:
        """Hand it over. Only dice at its DC or below are spent, or a trinket would buy a retry."""
        for haggle in haggles_over(books, buyer, self):
            if haggle.dc <= self.dc:
                books.drop(haggle)
        for die in books.owned(FailedDie, buyer.id):
            if int(die.key) <= self.dc:
                books.drop(die)
        if self.item:
            BELONGINGS.add(books, buyer, BELONGINGS.make(books, self.item, self.quantity))


class Haggle(Record, frozen=True, tag="resources.haggle"):
    """Stands until the purchase is made or the cycle ends, so that it is rolled only once."""

    called = "Haggle"
    labels = Labels(item="over", total="price in credits", bonus_left="holding its bonus")
    undone = "if untouched"

    item: Key
    """Its name, as `match_key` reduces it, or empty if it has none."""
    total: Cost
    bonus_left: bool
    """The haggle was won, and no check has used it yet."""

    @property
    def dc(self) -> int:
        """Give the DC of the purchase, which is the only one that the bonus is good for."""
        return dc_of(self.total)

    def is_over(self, purchase: Purchase) -> bool:
        """A haggle with no bonus left covers its whole DC, so that a new name gets no new roll."""
        both_are_named = self.item and purchase.item
        if both_are_named and loose_key(self.item) == loose_key(purchase.item or ""):
            return True
        return self.dc == purchase.dc and not (both_are_named and self.bonus_left)


def read_purchase(item: str | None, cost: str | None, quantity: int = 1) -> Purchase:
    if cost is None:
        raise Refusal(_SAY_THE_COST)
    name = read_name(item, "An item") if item else None
    purchase = Purchase(name, read_cost(cost), quantity)
    purchase.validate()
    return purchase


def read_wanted(books: Books, item: str | None, cost: str | None, quantity: int) -> Purchase:
    """Read a purchase whose cost may be left to the catalogue."""
    if item and cost is None:
        good = GOODS.get(books, item, _SAY_THE_COST)
        return Purchase(good.name, good.cost, quantity, listed=True)
    return read_purchase(item, cost, quantity)


def haggles_over(books: Books, buyer: Character, purchase: Purchase) -> list[Haggle]:
    return [each for each in books.owned(Haggle, buyer.id) if each.is_over(purchase)]


def haggle_won(books: Books, buyer: Character, purchase: Purchase) -> Haggle | None:
    """Find a haggle whose bonus is there for this purchase to use."""
    haggles = haggles_over(books, buyer, purchase)
    return next((each for each in haggles if each.bonus_left and each.dc == purchase.dc), None)
