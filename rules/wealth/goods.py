"""From what a player asks for to what it costs, and from payment to delivery."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.economy.catalogue import require_on_sale
from rules.economy.inventory import Quantity
from rules.engine import Books, Character, Name, Refusal, Typed, Value
from rules.records.records import Key
from rules.text.amounts import MOST_CENTS, dollars
from rules.text.names import read_name
from rules.text.refusal import require_range
from rules.text.words import plural, signed
from rules.wealth.market import (
    ITEMS,
    LICENCE,
    RESTRICTIONS,
    SERVICES,
    VEHICLE,
    Item,
    regional_shift,
)
from rules.wealth.possessions import POSSESSIONS, TOP_MASTERCRAFT, UNNAMED, Possession, has_licence
from rules.wealth.scale import HIGHEST_PDC, LOWEST_PDC, Cents, Pdc, pdc_of, price
from rules.wealth.sheet import WealthSettings, WealthSheet

UPGRADE_DISCOUNTS = {1: 6, 2: 2, 3: 0}
MASTERCRAFT_STEP = 3


class Wanted(Value, frozen=True, omit_defaults=True):
    """What a player asks for, before it is priced."""

    item: Typed | None = None
    pdc: Pdc | None = None
    cents: Cents | None = None
    """The price of one, given instead of a PDC."""
    quantity: Quantity = 1
    uncommon: bool = False
    """Each try at finding it takes its PDC in hours."""
    upgrade_by: Annotated[int, Meta(ge=0, le=MASTERCRAFT_STEP)] = 0
    """The PDC to add to a possession, or 0 to buy something new."""


class Goods(Value, frozen=True, omit_defaults=True):
    """A priced purchase. `becomes` is what is owned after; `upgrades` the stack it came from."""

    name: Name
    cost: Cents
    becomes: Possession
    uncommon: bool = False
    upgrades: Key | None = None

    @property
    def pdc(self) -> int:
        return pdc_of(self.cost)

    @property
    def called(self) -> str:
        """Name it within a title."""
        return "an unnamed item" if self.name == UNNAMED else self.name

    def hours(self, take: int | None) -> int:
        """Give the time that one check takes. Taking 20 is twenty tries."""
        if not self.uncommon:
            return 0
        tries = 20 if take == 20 else 1
        return tries * max(1, self.pdc)


def quote_goods(books: Books, buyer: Character, wanted: Wanted) -> tuple[Goods, list[str]]:
    """Price what is wanted, with the lines that show how. The first sums it up."""
    if wanted.upgrade_by:
        return _quote_upgrade(books, buyer, wanted)
    quantity = wanted.quantity
    typed = _typed_price(wanted)
    item = ITEMS.meant_by(books, wanted.item) if wanted.item else None
    if item is None and typed is None:
        if wanted.item is None:
            raise Refusal("Say what to buy: an item from the catalogue, a pdc or a price.")
        item = ITEMS.get(books, wanted.item, "For anything else, add its pdc or price.")
    if item:
        require_on_sale(books, item)
        thing, each, notes = _from_catalogue(books, buyer, item, typed)
    else:
        assert typed is not None
        thing = Possession(read_name(wanted.item or UNNAMED), pdc_of(typed))
        each = typed
        notes = []
    if each * quantity > MOST_CENTS:
        raise Refusal(f"No purchase may cost more than {dollars(MOST_CENTS)}.")
    thing = replace(thing, quantity=quantity)
    rare = thing.category == VEHICLE or (thing.rating > 0 and thing.category != LICENCE)
    goods = Goods(thing.counted, each * quantity, thing, wanted.uncommon or rare)
    declared = " (declared)" if item is None else ""
    return goods, [f"{goods.name}: PDC {goods.pdc}, {dollars(goods.cost)}{declared}", *notes]


def goods_today(books: Books, buyer: Character, found: Goods, wanted: Wanted | None) -> Goods:
    """Price again what a check found, and refuse it if it has left the market since."""
    if found.upgrades:
        return found
    if item := ITEMS.meant_by(books, found.becomes.name):
        require_on_sale(books, item)
    if wanted is None:
        return found
    goods, _ = quote_goods(books, buyer, wanted)
    return goods


def deliver_goods(books: Books, buyer: Character, goods: Goods, paid: int) -> None:
    if goods.upgrades:
        stack = books.find(Possession, buyer.id, goods.upgrades)
        if stack is None:
            raise Refusal(f"{buyer.name} no longer has that {goods.becomes.name} to upgrade.")
        paid += POSSESSIONS.remove(books, stack, 1).paid
    if goods.becomes.category not in SERVICES:
        POSSESSIONS.add(books, buyer, replace(goods.becomes, paid=paid))


def _typed_price(wanted: Wanted) -> int | None:
    if wanted.pdc is None:
        if wanted.cents is not None and wanted.cents < price(LOWEST_PDC):
            raise Refusal(f"The scale starts at {dollars(price(LOWEST_PDC))}. Round the price up.")
        return wanted.cents
    if wanted.cents is not None:
        raise Refusal("Give a pdc or a price, not both.")
    return price(wanted.pdc)


def _from_catalogue(
    books: Books, buyer: Character, item: Item, typed: int | None
) -> tuple[Possession, int, list[str]]:
    thing = Possession(item.name, item.pdc, category=item.category, restriction=item.restriction)
    pdc = item.pdc
    notes = []
    if shift := regional_shift(books, WealthSheet.of(books, buyer), item.name, item.category):
        pdc += shift.by
        notes.append(f"Prices in {shift.region}: PDC {signed(shift.by)}.")
    if item.category == LICENCE:
        days = RESTRICTIONS[item.restriction].days_for_licence
        notes.append(f"It takes {plural(days, 'day')} to issue.")
    elif needs_black_market(books, buyer, thing):
        pdc += thing.rating
        thing = replace(thing, unlicensed=True)
        notes.append(f"Black market: PDC +{thing.rating}, with no Licence ({item.restriction}).")
    each = price(max(pdc, LOWEST_PDC))
    if typed is not None and typed != each:
        notes.append("The price is as declared." if typed > each else "The catalogue's price wins.")
    return thing, max(each, typed or 0), notes


def needs_black_market(books: Books, buyer: Character, thing: Possession) -> bool:
    if not thing.rating or not books.get(WealthSettings).black_market:
        return False
    return not has_licence(books, buyer, thing.rating)


def _quote_upgrade(books: Books, buyer: Character, wanted: Wanted) -> tuple[Goods, list[str]]:
    stack = POSSESSIONS.get(books, buyer, wanted.item or "")
    if stack.category == LICENCE:
        raise Refusal("A licence cannot be upgraded. Buy the higher one.")
    steps = wanted.upgrade_by
    mastercraft = stack.mastercraft + (steps == MASTERCRAFT_STEP)
    if mastercraft > TOP_MASTERCRAFT:
        raise Refusal(f"{stack.name} is mastercraft +{TOP_MASTERCRAFT}, as high as that goes.")
    pdc = require_range(stack.pdc + steps, LOWEST_PDC, HIGHEST_PDC, "An upgraded PDC")
    better = replace(stack, pdc=pdc, quantity=1, mastercraft=mastercraft, granted=0)
    cost = price(stack.pdc - UPGRADE_DISCOUNTS[steps])
    goods = Goods(f"Upgrade of {stack.name}", cost, better, wanted.uncommon, stack.key)
    result = f"PDC {stack.pdc} → {', '.join(better.marks).removeprefix('PDC ')}"
    return goods, [f"{goods.name}: PDC {goods.pdc}, {dollars(cost)}", result]
