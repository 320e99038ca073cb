"""What a character owns. Things that are alike in every way share one stack."""

from hashlib import blake2s
from typing import Annotated, Any, Self

from msgspec import Meta, json, to_builtins
from msgspec.structs import replace

from rules.economy.inventory import MOST_ALIKE, Inventory, Item, Outlay, Quantity
from rules.economy.money import Units
from rules.engine import Books, Character, Name, Refusal
from rules.records.reversal import Amount, Tally
from rules.text.amounts import dollars, read_cents, read_whole
from rules.text.counts import bundle_in, bundle_size, is_bundle
from rules.text.facts import Facts
from rules.text.lists import read_marked, show_marked
from rules.text.names import match_key, read_name
from rules.text.refusal import require_range
from rules.text.words import true_phrases
from rules.values.describing import plain_facts
from rules.wealth.book import (
    HIGHEST_PDC,
    LOWEST_PDC,
    RATINGS,
    TOP_MASTERCRAFT,
    RestrictionName,
    pdc_of,
    price,
)
from rules.wealth.catalogue import ITEMS, LICENCE, uncounted
from rules.wealth.readers import PDC, Pdc
from rules.wealth.sheet import WealthSheet

UNNAMED = "Unnamed item"

_ADD_ITS_PDC = "For anything else, add its pdc, as in Holocron [PDC 12]."
_MARKS = (
    "pdc",
    "paid",
    "granted",
    "per",
    "treasure",
    "mastercraft",
    "stolen",
    "unlicensed",
    *RATINGS,
)


class Possession(Item, frozen=True, tag="wealth.possession"):
    """A stack of things that are alike. Its key is a hash of all that they share."""

    name: Name
    pdc: Pdc
    quantity: Annotated[Quantity, Amount(things=True)] = 1
    paid: Annotated[int, Meta(ge=0), Amount()] = 0
    """The cents really paid for the whole stack. A sale for more needs a GM.

    It has no top, since a full stack at the highest price passes the largest that can be declared.
    """
    category: Annotated[str, Meta(max_length=400)] = ""
    """Empty for what the catalogue lacks."""
    restriction: RestrictionName = "none"
    unlicensed: bool = False
    """It came without a licence, which counts when it is sold."""
    stolen: bool = False
    mastercraft: Annotated[int, Meta(ge=0, le=TOP_MASTERCRAFT)] = 0
    granted: Annotated[int, Meta(ge=0, le=MOST_ALIKE), Tally()] = 0
    """How many of them a GM granted. Those cost nothing, sell freely, and are the first to go."""
    per: Annotated[int, Meta(ge=1, le=MOST_ALIKE)] = 1
    """How many came in the bundle that its PDC is for."""
    worth: Units = 0
    """The cents of one, if it is treasure."""

    @property
    def treasure_worth(self) -> int:
        return self.worth

    def in_pieces(self, name: str, size: int) -> Self:
        return replace(super().in_pieces(name, size), per=size)

    @property
    def rating(self) -> int:
        return RATINGS[self.restriction]

    @property
    def needs_licence(self) -> bool:
        return self.rating > 0 and self.category != LICENCE

    @property
    def why_personal(self) -> str:
        is_licence = self.category == LICENCE
        return "A licence is personal: it cannot be sold or given." if is_licence else ""

    @property
    def outlay(self) -> Outlay:
        return Outlay(max(0, self.quantity - self.granted), self.paid)

    def with_outlay(self, outlay: Outlay) -> Self:
        return replace(self, paid=outlay.paid, granted=self.quantity - outlay.bought)

    @property
    def price(self) -> str:
        """Write what a new one costs."""
        return dollars(price(self.pdc))

    @property
    def marks(self) -> list[str]:
        return [f"price {self.price}", *self.oddities]

    @property
    def oddities(self) -> list[str]:
        marks = {
            f"per {self.per:,}": self.per > 1,
            "treasure": self.worth,
            f"mastercraft +{self.mastercraft}": self.mastercraft,
            "unlicensed": self.unlicensed,
            "stolen": self.stolen,
        }
        return true_phrases(marks)

    def hashed_fields(self) -> dict[str, Any]:
        """Hashes are stored, so the fields that came later count only where they are set."""
        fields: dict[str, Any] = to_builtins(self)
        if (self.per, self.worth) == (1, 0):
            del fields["per"], fields["worth"]
        return fields

    def stack_key(self) -> str:
        """Stored stacks are found by this hash, so the fields in it must never change."""
        name = uncounted(self.name) if self.category else self.name
        one = replace(self, owner=0, key="", name=match_key(name), quantity=0, paid=0)
        likeness = one.hashed_fields()
        del likeness["granted"]
        return blake2s(json.encode(likeness), digest_size=8).hexdigest()

    def heading(self, books: Books) -> str:
        return f"{self.name} ({', '.join(self.marks)})"

    def facts_in(self, books: Books) -> Facts:
        return plain_facts(books, self) | {"paid": dollars(self.paid)}


class Possessions(Inventory[Possession]):
    """A stack remembers what was paid for it, and how much of it was granted."""

    system = "wealth"
    marks_key = "Prices are for one, bought new."
    kind = Possession
    sheet = WealthSheet
    noun = "possession"
    takes_any_name = False
    unlisted_example = "Silver key [PDC 12]"
    unlisted_hint = "Add its Purchase DC, which sets its price: 10 is $100, and 20 is $1,000"
    has_treasure = True

    def describe(self, books: Books, name: str, quantity: int) -> Possession:
        """What the catalogue lacks needs a PDC after its name, as in `Holocron [PDC 12]`."""
        name, marks = read_marked(name, "pdc")
        pdc = PDC.read(books, marks["pdc"]) if marks else ITEMS.get(books, name, _ADD_ITS_PDC).pdc
        return as_granted(books, replace(found_goods(books, name, pdc, quantity), unlicensed=False))

    def describe_treasure(self, books: Books, name: str, worth: int, quantity: int) -> Possession:
        pdc = min(max(LOWEST_PDC, pdc_of(worth)), HIGHEST_PDC)
        return Possession(name, pdc, quantity, granted=quantity, worth=worth)

    def unpack(self, books: Books, item: Possession) -> Possession:
        """Only a listed box is opened, so that a buyer's own name multiplies nothing."""
        listed = ITEMS.meant_by(books, item.name) if item.category and item.per == 1 else None
        bundle = bundle_in(listed.name) if listed else None
        return item.in_pieces(*bundle) if bundle else item

    def write(self, item: Possession) -> str:
        marks = [f"PDC {item.pdc}", *item.oddities]
        if item.rating:
            marks.append(item.restriction)
        if item.paid:
            marks.append(f"paid {dollars(item.paid)}")
        if item.granted:
            marks.append(f"granted {min(item.granted, item.quantity)}")
        return show_marked(item.name, marks)

    def read(self, books: Books, text: str, quantity: int) -> Possession:
        _, marks = read_marked(text, *_MARKS)
        return read_stack(books, text, quantity) if marks else self.make(books, text, quantity)

    def add(self, books: Books, character: Character, item: Item) -> None:
        """Join a stack from before the catalogue had the item, if nothing else sets them apart."""
        assert isinstance(item, Possession)
        unlisted = replace(item, category="")
        if item.category != LICENCE and books.find(Possession, character.id, unlisted.stack_key()):
            item = unlisted
        super().add(books, character, item)


POSSESSIONS = Possessions()


def found_goods(
    books: Books,
    name: str | None,
    pdc: int | None,
    quantity: int,
    restriction: RestrictionName | None = None,
) -> Possession:
    """Describe loot: goods that cost nothing and, unless a GM says so, came with no licence.

    `Dynamite (12)` is counted in boxes, and `Dynamite` in sticks.
    """
    item = ITEMS.meant_by(books, name) if name else None
    if pdc is None:
        if name is None:
            raise Refusal("Say what it is: an item, or a pdc.")
        pdc = ITEMS.get(books, name, "For anything else, add its pdc.").pdc
    restriction = restriction or (item.restriction if item else "none")
    goods = Possession(
        item.name if item else read_name(name or UNNAMED),
        pdc,
        require_range(quantity, 1, MOST_ALIKE, "The quantity"),
        category=item.category if item else "",
        restriction=restriction,
        unlicensed=restriction != "none",
    )
    if (bundle := bundle_in(goods.name)) is None:
        return goods
    if not is_bundle(name or ""):
        return replace(goods, name=bundle.piece, per=bundle.size)
    require_room(quantity, goods.name)
    return goods.in_pieces(*bundle)


def require_room(quantity: int, name: str) -> None:
    require_range(quantity, 1, MOST_ALIKE // bundle_size(name), "The quantity")


def as_granted(books: Books, goods: Possession) -> Possession:
    """What a GM gives sells freely, and is treasure if its name has a worth."""
    return replace(goods, granted=goods.quantity, worth=POSSESSIONS.worth_in(books, goods.name))


def read_stack(books: Books, text: str, quantity: int) -> Possession:
    name, marks = read_marked(text, *_MARKS)
    restriction = next((mark for mark in marks if mark in RATINGS), None)
    pdc = PDC.read(books, marks["pdc"]) if "pdc" in marks else None
    goods = found_goods(books, name, pdc, quantity, restriction)
    granted = read_whole(marks.get("granted", "0"), 0, quantity, "The number granted")
    return replace(
        goods,
        per=read_whole(marks["per"], 1, MOST_ALIKE, "A bundle") if "per" in marks else goods.per,
        worth=POSSESSIONS.worth_in(books, name) if "treasure" in marks else 0,
        paid=read_cents(marks["paid"]) if "paid" in marks else 0,
        mastercraft=read_whole(marks.get("mastercraft", "0"), 0, TOP_MASTERCRAFT, "Mastercraft"),
        granted=granted * goods.quantity // quantity,
        stolen="stolen" in marks,
        unlicensed="unlicensed" in marks,
    )
