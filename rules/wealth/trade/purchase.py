"""The one quote, search and payment, which a check, a shelf, a plan and a pool all call."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.economy.cards import walk_away
from rules.economy.catalogue import require_on_sale
from rules.economy.shops.lines import least_in_shops
from rules.engine import Action, Books, Button, Character, Check, Refusal, Terms, Turn, Who
from rules.engine.checks import FROM_THE_GM, Attempt, EarlierTries, attempt, retry_label
from rules.engine.offers import Style
from rules.text.amounts import MOST_CENTS, dollars
from rules.text.names import read_name
from rules.text.refusal import require_range
from rules.text.words import plural
from rules.wealth import book
from rules.wealth.book import Take, Way, WayToPay
from rules.wealth.cards import buying as cards
from rules.wealth.cards import prices
from rules.wealth.catalogue import ITEMS, LICENCE, SERVICES, VEHICLE, WealthItem, regional_shift
from rules.wealth.goods import PricedGoods, Wanted
from rules.wealth.notation import show_bonus
from rules.wealth.possessions import POSSESSIONS, UNNAMED, Possession, require_room
from rules.wealth.purses import DOLLARS
from rules.wealth.sheet import WealthSettings, WealthSheet, exchange_purses, spend_hours

_LOWEST_PRICE = book.price(book.LOWEST_PDC)


def quote_goods(books: Books, buyer: Character, wanted: Wanted) -> tuple[PricedGoods, list[str]]:
    """Price what is wanted, with a note of whatever is unusual in its price."""
    if wanted.upgrade_by:
        return _quote_upgrade(books, buyer, wanted)
    typed = _typed_price(wanted)
    if typed and is_declared(books, wanted):
        return _quote_declared(books, wanted, typed)
    if wanted.item is None:
        raise Refusal("Say what to buy: an item from the catalogue, a pdc or a price.")
    item = ITEMS.get(books, wanted.item, "For anything else, add its pdc or price.")
    require_on_sale(books, item)
    return quote_listed(books, buyer, item, wanted)


def quote_listed(
    books: Books, buyer: Character, item: WealthItem, wanted: Wanted
) -> tuple[PricedGoods, list[str]]:
    """Price a row of the catalogue for this buyer, whether or not it is on sale."""
    require_room(wanted.quantity, item.name)
    thing = Possession(item.name, item.pdc, category=item.category, restriction=item.restriction)
    thing = as_sold_to(books, buyer, thing)
    shift = regional_shift(books, WealthSheet.of(books, buyer), item.name, item.category)
    pdc = item.pdc + (shift.by if shift else 0) + (thing.rating if thing.unlicensed else 0)
    listed = book.price(max(pdc, book.LOWEST_PDC))
    typed = _typed_price(wanted)
    goods = _in_quantity(wanted, thing, max(listed, typed or 0))
    return goods, prices.catalogue_notes(thing, shift, listed, typed)


def is_declared(books: Books, wanted: Wanted) -> bool:
    """Tell whether its price rests on the buyer's word."""
    return not (wanted.upgrade_by or (wanted.item and ITEMS.meant_by(books, wanted.item)))


def quote_again(
    books: Books, buyer: Character, wanted: Wanted, found: PricedGoods | None
) -> PricedGoods:
    """Price what a check found as of now. An upgrade is for one stack, whose PDC cannot change."""
    return found if found and found.upgrades else quote_goods(books, buyer, wanted)[0]


def as_sold_to(books: Books, buyer: Character, thing: Possession) -> Possession:
    """Mark a thing as unlicensed if this buyer could only get it on the black market."""
    if not (thing.needs_licence and books.get(WealthSettings).black_market):
        return replace(thing, unlicensed=False)
    licences = (each for each in books.owned(Possession, buyer.id) if each.category == LICENCE)
    return replace(thing, unlicensed=all(each.rating < thing.rating for each in licences))


def find_seller(
    turn: Turn, buyer: Character, goods: PricedGoods, purse: int, take: Take, modifier: int = 0
) -> tuple[Attempt, str]:
    """Make the Wealth check, record the hours that it takes, and give its working."""
    modifiers = [(book.label(purse), "for wealth"), (modifier, FROM_THE_GM)]
    tried = attempt(turn, buyer, take, goods.pdc, modifiers)
    spend_hours(turn.books, buyer, goods.hours(take))
    return tried, cards.search_working(goods, tried, take)


def shown_among(ways: Sequence[WayToPay], way: Way, cost: int) -> WayToPay | None:
    """Find the payment that a button showed, if it is still to be had."""
    return next((each for each in ways if (each.way, each.cost) == (way, cost)), None)


def allow_purchase(turn: Turn, buyer: Character, goods: PricedGoods, payment: WayToPay) -> None:
    DOLLARS.guard_arrears(turn, buyer, payment.cost)
    turn.ask_gm_if_strict(Terms(cards.asks_to_buy(buyer.name, goods, payment), (payment.cost,)))


def pay_for(books: Books, goods: PricedGoods, *shares: tuple[Character, WayToPay]) -> None:
    """Take each payer's share, and hand the goods to the first of them."""
    for payer, share in shares:
        exchange_purses(books, WealthSheet.of(books, payer), share.opened, [share.change])
    buyer, _ = shares[0]
    paid = sum(share.cost for _, share in shares)
    if goods.upgrades:
        stack = books.find(Possession, buyer.id, goods.upgrades)
        if stack is None:
            raise Refusal(f"{buyer.name} no longer has that {goods.becomes.name} to upgrade.")
        paid += POSSESSIONS.remove(books, stack, 1).paid
    deliver(books, buyer, goods.becomes, paid)


def deliver(books: Books, buyer: Character, thing: Possession, paid: int) -> None:
    if thing.category not in SERVICES:
        POSSESSIONS.add(books, buyer, POSSESSIONS.unpack(books, replace(thing, paid=paid)))


def pay_buttons(
    payers: Sequence[int], ways: Sequence[WayToPay], pay: Callable[[WayToPay], Action]
) -> list[Button]:
    """Let the first payer choose a way, with the cheapest picked out. Any of them can walk away."""
    cheapest = min(ways, key=lambda each: each.cost, default=None)
    buttons = []
    for each in ways:
        which = f" from {show_bonus(each.opened[0])}" if len(ways) > 2 else ""
        button = Button(cards.pay_label(each) + which, Who((payers[0],)), pay(each), done="Paid")
        buttons.append(replace(button, style="primary") if each is cheapest else button)
    return [*buttons, walk_away(*payers)]


def retry_buttons(
    payers: Sequence[int], check: Check, goods: PricedGoods, purse: int | None, tries: EarlierTries
) -> list[Button]:
    """Offer each try that could succeed, with its cost in hours. The likely quickest leads.

    Leave out a purse that the table may not know: then every try is offered, with no chance shown.
    """
    takes: list[Take] = [10, None, 20] if goods.uncommon else [10, 20, None]
    buttons: list[Button] = []
    for take in takes:
        odds = None if purse is None else goods.chance(purse, take)
        if odds != 0:
            cost = plural(goods.hours(take), "hour") if goods.uncommon else "free"
            if take and odds == 1:
                cost = f"sure to work, {cost}"
            again = replace(check, take=take, earlier=tries, modifier=0)
            style: Style = "secondary" if buttons else "primary"
            text = retry_label(take, odds, cost)
            buttons.append(Button(text, Who((payers[0],)), again, style, "Tried again"))
    return [*buttons, walk_away(*payers)] if buttons else []


def _typed_price(wanted: Wanted) -> int | None:
    if wanted.pdc is not None and wanted.cents:
        raise Refusal("Give a pdc or a price, not both.")
    if wanted.cents and wanted.cents < _LOWEST_PRICE:
        raise Refusal(f"The scale starts at {dollars(_LOWEST_PRICE)}. Round the price up.")
    return wanted.cents if wanted.pdc is None else book.price(wanted.pdc)


def _quote_declared(books: Books, wanted: Wanted, typed: int) -> tuple[PricedGoods, list[str]]:
    name = read_name(wanted.item or UNNAMED)
    each = max(typed, least_in_shops(books, "wealth", name))
    goods = _in_quantity(wanted, Possession(name, book.pdc_of(each)), each)
    return goods, [prices.GMS_PRICE_WINS if each > typed else prices.AS_DECLARED]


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
    goods = PricedGoods(f"an upgrade to {stack.name}", cost, better, wanted.uncommon, stack.key)
    return goods, [prices.upgrade_note(stack, better)]
