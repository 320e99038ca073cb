"""The one quote: from what a player asks for to what it costs them."""

from msgspec.structs import replace

from rules.economy.catalogue import require_on_sale
from rules.engine import Books, Character, Refusal
from rules.text.amounts import MOST_CENTS, dollars
from rules.text.names import read_name
from rules.text.refusal import require_range
from rules.wealth import book
from rules.wealth.cards import prices as cards
from rules.wealth.catalogue import ITEMS, LICENCE, VEHICLE, regional_shift
from rules.wealth.goods import PricedGoods, Wanted
from rules.wealth.possessions import POSSESSIONS, UNNAMED, Possession
from rules.wealth.sheet import WealthSettings, WealthSheet

_LOWEST_PRICE = book.price(book.LOWEST_PDC)


def quote_goods(books: Books, buyer: Character, wanted: Wanted) -> tuple[PricedGoods, list[str]]:
    """Price what is wanted, with the lines that show how. The first sums it up."""
    if wanted.upgrade_by:
        return _quote_upgrade(books, buyer, wanted)
    typed = _typed_price(wanted)
    if typed and not (wanted.item and ITEMS.meant_by(books, wanted.item)):
        thing = Possession(read_name(wanted.item or UNNAMED), book.pdc_of(typed))
        goods = _in_quantity(wanted, thing, typed)
        return goods, [cards.price_note(goods, declared=True)]
    if wanted.item is None:
        raise Refusal("Say what to buy: an item from the catalogue, a pdc or a price.")
    item = ITEMS.get(books, wanted.item, "For anything else, add its pdc or price.")
    require_on_sale(books, item)
    thing = Possession(item.name, item.pdc, category=item.category, restriction=item.restriction)
    thing = as_sold_to(books, buyer, thing)
    shift = regional_shift(books, WealthSheet.of(books, buyer), item.name, item.category)
    pdc = item.pdc + (shift.by if shift else 0) + (thing.rating if thing.unlicensed else 0)
    listed = book.price(max(pdc, book.LOWEST_PDC))
    goods = _in_quantity(wanted, thing, max(listed, typed or 0))
    return goods, [cards.price_note(goods), *cards.catalogue_notes(thing, shift, listed, typed)]


def quote_again(books: Books, buyer: Character, wanted: Wanted, found: PricedGoods) -> PricedGoods:
    """Price what a check found as of now. An upgrade is for one stack, whose PDC cannot change."""
    return found if found.upgrades else quote_goods(books, buyer, wanted)[0]


def as_sold_to(books: Books, buyer: Character, thing: Possession) -> Possession:
    """Mark a thing as unlicensed if this buyer could only get it on the black market."""
    if not (thing.needs_licence and books.get(WealthSettings).black_market):
        return replace(thing, unlicensed=False)
    licences = (each for each in books.owned(Possession, buyer.id) if each.category == LICENCE)
    return replace(thing, unlicensed=all(each.rating < thing.rating for each in licences))


def _typed_price(wanted: Wanted) -> int | None:
    if wanted.pdc is not None and wanted.cents:
        raise Refusal("Give a pdc or a price, not both.")
    if wanted.cents and wanted.cents < _LOWEST_PRICE:
        raise Refusal(f"The scale starts at {dollars(_LOWEST_PRICE)}. Round the price up.")
    return wanted.cents if wanted.pdc is None else book.price(wanted.pdc)


def _in_quantity(wanted: Wanted, thing: Possession, each: int) -> PricedGoods:
    cost = each * wanted.quantity
    if cost > MOST_CENTS:
        raise Refusal(f"No purchase may cost more than {dollars(MOST_CENTS)}.")
    things = replace(thing, quantity=wanted.quantity)
    uncommon = wanted.uncommon or thing.needs_licence or thing.category == VEHICLE
    return PricedGoods(things.counted, cost, things, uncommon)


def _quote_upgrade(books: Books, buyer: Character, wanted: Wanted) -> tuple[PricedGoods, list[str]]:
    stack = POSSESSIONS.get(books, buyer, wanted.item or "")
    if stack.category == LICENCE:
        raise Refusal("A licence cannot be upgraded. Buy the higher one.")
    rise = wanted.upgrade_by
    mastercraft = stack.mastercraft + (rise == book.MASTERCRAFT_STEP)
    if mastercraft > book.TOP_MASTERCRAFT:
        raise Refusal(f"{stack.name} is mastercraft +{stack.mastercraft}, as high as that goes.")
    pdc = require_range(stack.pdc + rise, book.LOWEST_PDC, book.HIGHEST_PDC, "An upgraded PDC")
    better = replace(stack, pdc=pdc, quantity=1, mastercraft=mastercraft, granted=0)
    cost = book.upgrade_cost(stack.pdc, rise)
    goods = PricedGoods(f"Upgrade of {stack.name}", cost, better, wanted.uncommon, stack.key)
    return goods, [cards.price_note(goods), cards.upgrade_note(stack, better)]
