"""What is being bought, and what trying to buy it leaves behind until the cycle's end."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.economy.catalogue import Listing
from rules.economy.inventory import Quantity
from rules.engine import Books, Character, Name, Record, Refusal, Value
from rules.engine.checks import Attempt, total
from rules.records.records import Key
from rules.records.reversal import Tally
from rules.records.stored import Count
from rules.resources import book
from rules.resources.account import Account
from rules.resources.readers import MOST_CREDITS, Cost
from rules.resources.sheet import ResourcesSettings
from rules.text.facts import BOOKKEEPING, Labels
from rules.text.names import loose_key, quoted
from rules.text.refusal import require_range

_DCS = frozenset(map(str, range(book.dc_of(1), book.dc_of(MOST_CREDITS) + 1, book.STEP)))


class Good(Listing, frozen=True, tag="resources.good"):
    """Something whose cost in credits a GM has set."""

    cost: Cost
    category: Name = "gear"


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
        return book.dc_of(self.total)

    @property
    def outfitting_cost(self) -> int:
        return book.outfitting_cost(self.cost, self.quantity)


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
        return book.dc_of(self.total)

    def is_over(self, purchase: Purchase) -> bool:
        """A haggle with no bonus left covers its whole DC, so that a new name gets no new roll."""
        both_are_named = self.item and purchase.item
        if both_are_named and loose_key(self.item) == loose_key(purchase.item or ""):
            return True
        return self.dc == purchase.dc and not (both_are_named and self.bonus_left)


class AtDc(Record, frozen=True):
    """A record whose key is one of the chart's DCs."""

    def validate(self) -> None:
        if self.key not in _DCS:
            raise Refusal(f"A try or a failed die is at a DC, and {quoted(self.key)} is none.")


class Tries(AtDc, frozen=True, tag="resources.tries"):
    """Checks this cycle at one DC. Secret ones are not counted."""

    called = BOOKKEEPING

    count: Annotated[Count, Tally()] = 0


class FailedDie(AtDc, frozen=True, tag="resources.failed_die"):
    """Stands in for its owner's next roll at one DC."""

    called = "Failed roll at DC {0.key}"
    labels = Labels(face="the die stands at")
    undone = "if untouched"

    face: Annotated[int, Meta(ge=1, le=20)]


class ResourcesRoll(NamedTuple):
    """How a check for a purchase went."""

    payer: Account
    """As the check left it."""
    purchase: Purchase
    tried: Attempt
    penalty: int
    """What Overspend took off the Balance."""
    tries: int
    """This cycle's count at its DC, or 0 if it was not counted."""
    die: FailedDie | None
    """The die that now stands for its DC."""

    @property
    def hopeless(self) -> bool:
        return book.is_hopeless(total(self.tried.modifiers), self.tried.dc)


def dice_stand(books: Books) -> bool:
    return books.get(ResourcesSettings).retries == "same die"


def standing_die(books: Books, buyer: Character, dc: int) -> FailedDie | None:
    return books.find(FailedDie, buyer.id, str(dc)) if dice_stand(books) else None


def haggles_over(books: Books, buyer: Character, purchase: Purchase) -> list[Haggle]:
    return [each for each in books.owned(Haggle, buyer.id) if each.is_over(purchase)]


def haggle_won(books: Books, buyer: Character, purchase: Purchase) -> Haggle | None:
    """Find a haggle whose bonus is there for this purchase to use."""
    haggles = haggles_over(books, buyer, purchase)
    return next((each for each in haggles if each.bonus_left and each.dc == purchase.dc), None)
