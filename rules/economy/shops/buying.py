"""Buying any number of lines as one entry, each by its own game's rules."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.economy.cards import asks_to_buy, at, bought, not_bought, walk_away
from rules.economy.market import Market, Order, Receipt, markets_on
from rules.economy.shops.browsing import Offering
from rules.economy.shops.cards import (
    FREE_TO_THE_RICH,
    NOTHING_TO_PAY,
    asks_about_total,
    buy_label,
)
from rules.economy.shops.lines import Line, Lines, offering_in_stock
from rules.economy.shops.records import Shop, take_from_shelf
from rules.engine import (
    ENQUIRY,
    Action,
    Books,
    Button,
    Character,
    Id,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Who,
)
from rules.text.icons import Icon
from rules.text.words import dotted, join_words, plural

PURCHASE = Policy("player", "purchases")

_WORKINGS_SHOWN = 3

Tried = tuple[Line, Receipt]
Costed = tuple[Line, int]
Failed = tuple[Line, str]
"""A line that was not bought, and why."""


class Buy(Action, frozen=True, tag="shop.buy"):
    """Buys from shops and the open market. A line that fails is named, and the rest stand."""

    policy = PURCHASE
    icon = Icon.PURCHASE

    character: Id
    lines: Lines

    def run(self, turn: Turn) -> Report:
        return buy_lines(turn, turn.acting(self.character), self.lines)


class BuySeveral(Action, frozen=True, tag="shop.buy_several"):
    """Shows the total first, since several can cost more, or be harder to get, than one."""

    policy = PURCHASE
    icon = Icon.PURCHASE

    character: Id
    line: Line

    def run(self, turn: Turn) -> Report:
        books, line = turn.books, self.line
        buyer = turn.acting(self.character)
        try:
            offering = available(turn, buyer, line)
        except Refusal as refusal:
            raise _nothing_bought([(line, str(refusal))]) from None
        quote = offering.quote(books, buyer, line.quantity)
        cost = offering.show_cost(books, quote)
        each = offering.show_cost(books, offering.quote(books, buyer))
        card = asks_about_total(line.counted + at(shop_name(books, [line])), cost, each, quote)
        turn.confirm(buy_label(cost, quote), Terms(card, (quote.cost,)), style="success")
        return buy_lines(turn, buyer, [line])


def purchase_of(buyer: Character, line: Line) -> Buy | BuySeveral:
    return Buy(buyer.id, (line,)) if line.quantity == 1 else BuySeveral(buyer.id, line)


class BuyOneOf(Action, frozen=True, tag="shop.buy_one_of"):
    """Asks which to buy, when several systems sell something of one name."""

    policy = ENQUIRY

    character: Id
    choices: Lines

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        lines = []
        buttons = []
        for line in self.choices:
            system = line.system.title()
            lines.append(f"{line.counted} for {show_listed(turn.books, line)} in {system}")
            buttons.append(Button(f"Buy with {system}", Who((buyer.id,)), Buy(buyer.id, (line,))))
        turn.wait(Report("Which one?", lines, tone="waiting"), *buttons, private=True)


def buy_lines(turn: Turn, buyer: Character, lines: Sequence[Line]) -> Report:
    _allow(turn, buyer, lines)
    tried: list[Tried] = []
    failed: list[Failed] = []
    rolled: list[Line] = []
    for line in lines:
        dice = len(turn.rolls.get(buyer.id, ()))
        try:
            receipt = try_line(turn, buyer, line)
        except Refusal as refusal:
            failed.append((line, str(refusal)))
            continue
        tried.append((line, receipt))
        if len(turn.rolls.get(buyer.id, ())) > dice:
            rolled.append(line)
        if not receipt.bought:
            failed.append((line, _working(receipt)))
    if not tried:
        raise _nothing_bought(failed)
    turn.offer(*_next_steps(buyer, tried))
    return receipt.card if len(lines) == 1 else _summary(turn.books, buyer, tried, failed, rolled)


def try_line(turn: Turn, buyer: Character, line: Line) -> Receipt:
    """A refusal leaves the books as they were, so that the other lines can stand."""
    offering = available(turn, buyer, line)
    with turn.books.all_or_nothing():
        receipt = offering.market.buy(turn, buyer, offering.order(line.quantity, line.way))
    if receipt.bought:
        take_from_shelf(turn.books, offering.stock, line.quantity)
    return receipt


def available(turn: Turn, buyer: Character, line: Line) -> Offering:
    """Find a line's ware, or refuse if there is no hope of buying it as it was shown."""
    books = turn.books
    offering = offering_in_stock(books, buyer, line, turn.channels)
    if offering.ware.price > line.price or offering.market.paid_in != line.currency:
        was = line.market(books).price_tag(books, line.price)
        now = offering.price_text(books)
        raise Refusal(f"Its price has gone from {was} to {now}. Ask again to pay that.")
    quote = offering.quote(books, buyer, line.quantity, line.way)
    if quote.obstacle:
        raise Refusal(quote.obstacle)
    if offering.market.priced_in_currency:
        offering.market.currency.guard_arrears(turn, buyer, quote.cost)
    return offering


def shop_name(books: Books, lines: Sequence[Line]) -> str:
    """Name the shop, if everything comes from one."""
    shops = {line.shop for line in lines}
    shop = books.find(Shop, key=str(shops.pop())) if len(shops) == 1 else None
    return shop.name if shop else ""


def show_listed(books: Books, *lines: Line) -> str:
    """Add up these lines at their prices, before any saving."""
    return show_totals(books, ((line, line.total) for line in lines))


def show_totals(books: Books, costs: Iterable[Costed]) -> str:
    """Add up what these lines cost. Sums in different money stay apart."""
    totals: Counter[Market] = Counter()
    for line, cost in costs:
        totals[line.market(books)] += cost
    return join_words(market.show_price(books, cost) for market, cost in totals.items())


def _allow(turn: Turn, buyer: Character, lines: Sequence[Line]) -> None:
    """Ask a GM once for the whole purchase, and only if some of it could be bought."""
    orders: dict[str, list[Order]] = {}
    hopeless = []
    costs: list[Costed] = []
    for line in lines:
        try:
            offering = available(turn, buyer, line)
        except Refusal as refusal:
            hopeless.append((line, str(refusal)))
        else:
            orders.setdefault(line.system, []).append(offering.order(line.quantity, line.way))
            costs.append((line, offering.quote(turn.books, buyer, line.quantity, line.way).cost))
    if not orders:
        raise _nothing_bought(hopeless)
    # An earlier line can bring a hopeless one within reach, so every system has its say.
    terms = _terms(turn.books, buyer, lines, costs)
    for market in markets_on(turn.books):
        if any(line.system == market.system for line in lines):
            market.allow(turn, buyer, orders.get(market.system, []), terms)


def _terms(books: Books, buyer: Character, lines: Sequence[Line], costs: Sequence[Costed]) -> Terms:
    """Ask for the lines that can be paid for. A yes covers the rest too, so they are named."""
    known = [line for line in lines if line.system in books.declared(Market)]
    asked = _affordable(books, buyer, costs) or known
    total = show_listed(books, *asked)
    card = asks_to_buy(buyer.name, _what(asked), total, shop_name(books, known))
    prices = tuple(line.price for line in known)
    if len(known) == 1:
        return Terms(card, prices)
    listed = [f"{line.counted} for {show_listed(books, line)}" for line in asked]
    rest = [line.counted for line in known if line not in asked]
    sections = [Section("At full prices", listed), Section("Also wanted, but out of reach", rest)]
    return Terms(replace(card, figure=f"{total} in all", sections=sections), prices)


def _affordable(books: Books, buyer: Character, costs: Sequence[Costed]) -> list[Line]:
    """Keep the lines that the money lasts for, in their order."""
    spent: Counter[Market] = Counter()
    kept = []
    for line, cost in costs:
        market = line.market(books)
        if not market.shortfall(books, buyer, spent[market] + cost):
            spent[market] += cost
            kept.append(line)
    return kept


def _nothing_bought(failed: Sequence[Failed]) -> Refusal:
    return Refusal(" ".join(["Nothing was bought.", *_by_reason(failed)]))


def _by_reason(failed: Sequence[Failed]) -> list[str]:
    names_by_reason: dict[str, list[str]] = {}
    for line, reason in failed:
        names_by_reason.setdefault(reason, []).append(line.counted)
    return [f"{join_words(names)}: {reason}" for reason, names in names_by_reason.items()]


def _next_steps(buyer: Character, tried: Sequence[Tried]) -> list[Button]:
    """Offer each step once, for all the lines that have it, since one press ends the card."""
    lines_by_label: dict[str, list[Line]] = {}
    for line, receipt in tried:
        for step in receipt.next_steps:
            lines_by_label.setdefault(step.label, []).append(replace(line, way=step.way))
    who = Who((buyer.id,))
    buttons = []
    for label, lines in lines_by_label.items():
        for_all = label if len(lines) == 1 else f"{label} for each of {len(lines)}"
        buttons.append(Button(for_all, who, Buy(buyer.id, tuple(lines)), done="Went ahead"))
    return [*buttons, walk_away(buyer.id)] if buttons else []


def _summary(
    books: Books, buyer: Character, tried: list[Tried], failed: list[Failed], rolled: list[Line]
) -> Report:
    """A long list gives the working only of the lines that dice decided."""
    got = [(line, receipt) for line, receipt in tried if receipt.bought]
    reasons = _by_reason(failed)
    lines = [line for line, _ in got or failed]
    shop = shop_name(books, lines)
    if not got:
        return not_bought(buyer.name, _what(lines), "", shop, reasons)
    paid = [(line, receipt) for line, receipt in got if receipt.paid and not receipt.by_check]
    won = [line.counted for line, receipt in got if receipt.by_check]
    free = [line for line, receipt in got if not receipt.paid]
    workings = []
    if any(line.price for line in free):
        workings.append(FREE_TO_THE_RICH)
    is_short = len(got) <= _WORKINGS_SHOWN
    workings += [
        f"{line.name}: {_working(receipt)}"
        for line, receipt in got
        if _working(receipt) and (line in rolled or (is_short and not receipt.by_check))
    ]
    currencies = dict.fromkeys(line.market(books).currency for line, _ in paid)
    workings += [note for each in currencies if each.exchange for note in each.explain()]
    total = show_totals(books, ((line, receipt.paid or 0) for line, receipt in paid))
    figure = f"{total} in all" if paid else NOTHING_TO_PAY
    sections = [
        Section("Not bought", reasons),
        Section("Bought", [_show_paid(books, line, receipt) for line, receipt in paid]),
        Section("Free, thanks to buying skill", won),
        Section("Free", [line.counted for line in free]),
    ]
    card = bought(buyer.name, _what(lines), figure, shop, working=workings)
    return replace(card, sections=sections)


def _show_paid(books: Books, line: Line, receipt: Receipt) -> str:
    paid = show_totals(books, [(line, receipt.paid or 0)])
    return dotted(f"{line.counted} for {paid}", receipt.saving)


def _working(receipt: Receipt) -> str:
    return receipt.gist or " ".join(receipt.card.working)


def _what(lines: Sequence[Line]) -> str:
    return lines[0].counted if len(lines) == 1 else plural(len(lines), "thing")
