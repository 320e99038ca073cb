"""What is being bought, and what trying to buy it leaves behind until the cycle's end."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple, Self

from msgspec import Meta

from rules.economy.catalogue import ItemListing
from rules.economy.inventory import Quantity
from rules.engine import Books, Character, Name, Record, Refusal, Turn, Value
from rules.engine.checks import Attempt, total
from rules.records.records import Key
from rules.records.reversal import Tally
from rules.records.stored import Count
from rules.resources import book
from rules.resources.account import Account
from rules.resources.readers import MOST_CREDITS, Cost, ListedCost
from rules.resources.sheet import ResourcesSettings
from rules.text.facts import BOOKKEEPING, Labels
from rules.text.names import are_alike, quoted
from rules.text.refusal import require_range
from rules.text.words import plural

_DCS = frozenset(map(str, range(book.dc_of(1), book.dc_of(MOST_CREDITS) + 1, book.STEP)))

Face = Annotated[int, Meta(ge=1, le=20)]


class Good(ItemListing, frozen=True, tag="resources.good"):
    """Something whose cost in credits a GM has set."""

    cost: ListedCost
    category: Name = "gear"

    @property
    def in_words(self) -> Mapping[str, str]:
        return {"cost": f"Costs {plural(self.cost, 'credit')}"}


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

    def is_same_item(self, other: Self) -> bool:
        """Unnamed items are known only by their cost."""
        if self.item and other.item:
            return are_alike(self.item, other.item)
        return (self.item, self.cost) == (other.item, other.cost)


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
    purchase: Purchase | None = None
    """As it was typed, so that it need not be typed again. Older haggles have none."""

    @property
    def dc(self) -> int:
        """Give the DC of the purchase, which is the only one that the bonus is good for."""
        return book.dc_of(self.total)

    def is_over(self, purchase: Purchase) -> bool:
        """A haggle with no bonus left covers its whole DC, so that a new name gets no new roll."""
        both_are_named = self.item and purchase.item
        if both_are_named and are_alike(self.item, purchase.item or ""):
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
    """Stands in for its owner's next roll at one DC, whatever the item."""

    called = "Failed roll at DC {0.key}"
    labels = Labels(face="the die stands at")
    undone = "if untouched"

    face: Face


class ItemDie(Record, frozen=True, tag="resources.item_die"):
    """A die that failed this cycle. It stands in for its owner's next roll for that item."""

    called = "Failed roll at DC {0.purchase.dc}"
    labels = Labels(face="the die stands at", spent="spent")
    undone = "if untouched"

    face: Face
    purchase: Purchase
    spent: bool = False
    """The item has been bought since, so this only counts among the cycle's failures."""

    def stands_for(self, purchase: Purchase) -> bool:
        """It does not at a lower DC, or a high face could be fished for at a false price."""
        is_same = self.purchase.is_same_item(purchase) and self.purchase.dc <= purchase.dc
        return is_same and not self.spent


StandingDie = ItemDie | FailedDie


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
    die: StandingDie | None
    """The die that now stands for it."""

    @property
    def hopeless(self) -> bool:
        return book.is_hopeless(total(self.tried.modifiers), self.tried.dc)


def dice_stand(books: Books) -> bool:
    return books.get(ResourcesSettings).retries == "same die"


def standing_die(books: Books, buyer: Character, purchase: Purchase) -> StandingDie | None:
    """Find the die of the whole DC, unless the item has another of its own."""
    if not dice_stand(books):
        return None
    for_all = books.find(FailedDie, buyer.id, str(purchase.dc))
    own = max(_item_dice(books, buyer, purchase), key=lambda die: die.purchase.dc, default=None)
    if own and for_all and own.face == for_all.face:
        return for_all
    return own or for_all


def keep_die(turn: Turn, buyer: Character, purchase: Purchase, face: int) -> None:
    books = turn.books
    books.put(ItemDie(face, purchase, owner=buyer.id, key=str(turn.new_id())))
    failures = sum(die.purchase.dc == purchase.dc for die in books.owned(ItemDie, buyer.id))
    if failures >= book.FAILURES_TO_CLOSE_A_DC:
        books.put(FailedDie(face, owner=buyer.id, key=str(purchase.dc)))


def spend_dice(books: Books, buyer: Character, purchase: Purchase) -> None:
    """Only dice at its DC or below are spent, or a trinket would buy a retry."""
    for own in _item_dice(books, buyer, purchase):
        books.put(own, spent=True)
    for die in books.owned(FailedDie, buyer.id):
        if int(die.key) <= purchase.dc:
            books.drop(die)


def _item_dice(books: Books, buyer: Character, purchase: Purchase) -> list[ItemDie]:
    return [die for die in books.owned(ItemDie, buyer.id) if die.stands_for(purchase)]


def haggles_over(books: Books, buyer: Character, purchase: Purchase) -> list[Haggle]:
    return [each for each in books.owned(Haggle, buyer.id) if each.is_over(purchase)]


def haggle_won(books: Books, buyer: Character, purchase: Purchase) -> Haggle | None:
    """Find a haggle whose bonus is there for this purchase to use."""
    haggles = haggles_over(books, buyer, purchase)
    return next((each for each in haggles if each.bonus_left and each.dc == purchase.dc), None)
