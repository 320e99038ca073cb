"""Buying any number of lines as one entry, each by its own game's rules."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.economy.market import Market, Order, Receipt, markets_on
from rules.economy.shops.browsing import Offering
from rules.economy.shops.lines import Line, Lines, offering_for, require_in_stock
from rules.economy.shops.records import Shop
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
from rules.text.words import join_words, plural

PURCHASE = Policy("player", "purchases")


class LineResult(NamedTuple):
    """What came of one line."""

    line: Line
    receipt: Receipt
    refused: bool = False
    """It was stopped before any die, and the receipt's working says why."""


class Buy(Action, frozen=True, tag="shop.buy"):
    """Buys from shops and the open market. A line that fails is named, and the rest stand."""

    policy = PURCHASE

    character: Id
    lines: Lines

    def run(self, turn: Turn) -> Report:
        return buy_lines(turn, turn.acting(self.character), self.lines)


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
            lines.append(f"{system}: {line.counted} for {show_line_total(turn.books, line)}")
            buttons.append(Button(f"Buy with {system}", Who((buyer.id,)), Buy(buyer.id, (line,))))
        turn.wait(Report("Which one?", lines, tone="waiting"), *buttons, private=True)


def buy_lines(turn: Turn, buyer: Character, lines: Sequence[Line]) -> Report:
    _allow(turn, buyer, lines)
    outcomes = [try_line(turn, buyer, line) for line in lines]
    if all(each.refused for each in outcomes):
        raise _nothing_bought(outcomes)
    return _report(turn.books, buyer, outcomes)


def try_line(turn: Turn, buyer: Character, line: Line) -> LineResult:
    mark = turn.books.mark()
    try:
        offering = available(turn, buyer, line)
        receipt = offering.market.buy(turn, buyer, offering.order(line.quantity))
    except Refusal as refusal:
        turn.books.rewind(mark)
        return _refused(line, refusal)
    if receipt.bought and offering.stock and offering.stock.limited:
        turn.books.put(offering.stock, left=offering.stock.left - line.quantity)
    return LineResult(line, receipt)


def available(turn: Turn, buyer: Character, line: Line) -> Offering:
    """Find a line's ware, or refuse if there is no hope of buying it as it was shown."""
    books = turn.books
    offering = offering_for(books, buyer, line, turn.channels)
    require_in_stock(offering, line.quantity)
    if offering.ware.price > line.price:
        was = offering.market.show_price(books, line.price)
        now = offering.price_text(books)
        raise Refusal(f"Its price has gone from {was} to {now}. Ask again to pay that.")
    if not offering.market.chance(books, buyer, offering.order(line.quantity)):
        cost = offering.price_text(books, line.quantity)
        raise Refusal(f"At {cost}, it is more than {buyer.name} can afford.")
    offering.market.guard_arrears(turn, buyer, offering.order(line.quantity))
    return offering


def show_line_total(books: Books, line: Line) -> str:
    return show_totals(books, [(line.system, line.total)])


def show_totals(books: Books, costs: Iterable[tuple[str, int]]) -> str:
    """Add up costs, each given with its system. Those of different systems stay apart."""
    totals: dict[str, int] = {}
    for system, cost in costs:
        totals[system] = totals.get(system, 0) + cost
    markets = books.declared(Market)
    return join_words(markets[system].show_price(books, cost) for system, cost in totals.items())


def _allow(turn: Turn, buyer: Character, lines: Sequence[Line]) -> None:
    """Ask a GM once for the whole purchase, and only if some of it could be bought."""
    orders: dict[str, list[Order]] = {}
    hopeless = []
    for line in lines:
        try:
            order = available(turn, buyer, line).order(line.quantity)
        except Refusal as refusal:
            hopeless.append(_refused(line, refusal))
        else:
            orders.setdefault(line.system, []).append(order)
    if not orders:
        raise _nothing_bought(hopeless)
    # An earlier line can bring a hopeless one within reach, so every system has its say.
    terms = _terms(turn.books, buyer, lines)
    for market in markets_on(turn.books):
        if any(line.system == market.system for line in lines):
            market.allow(turn, buyer, orders.get(market.system, []), terms)


def _terms(books: Books, buyer: Character, lines: Sequence[Line]) -> Terms:
    known = [line for line in lines if line.system in books.declared(Market)]
    costs = [(line.system, line.total) for line in known]
    listed = [f"{line.counted} for {show_line_total(books, line)}" for line in known]
    title = f"{buyer.name} asks to buy {_what(known)}{at_shop(books, known)}"
    card = Report(title, [f"{show_totals(books, costs)} in all", *listed])
    return Terms(card, (), card.led_by_first_line())


def _refused(line: Line, refusal: Refusal) -> LineResult:
    return LineResult(line, Receipt(False, working=str(refusal)), refused=True)


def _nothing_bought(outcomes: Sequence[LineResult]) -> Refusal:
    names_by_reason: dict[str, list[str]] = {}
    for each in outcomes:
        names_by_reason.setdefault(each.receipt.working, []).append(each.line.counted)
    reasons = (f"{join_words(names)}: {reason}" for reason, names in names_by_reason.items())
    return Refusal(" ".join(["Nothing was bought.", *reasons]))


def _report(books: Books, buyer: Character, outcomes: Sequence[LineResult]) -> Report:
    bought = [each for each in outcomes if each.receipt.bought]
    failed = [each for each in outcomes if not each.receipt.bought]
    reasons = [f"{each.line.counted}: {each.receipt.working}" for each in failed]
    if not bought:
        lines = [each.line for each in failed]
        return Report(f"{buyer.name} fails to buy {_what(lines)}", reasons, tone="bad")
    lines = [each.line for each in bought]
    title = f"{buyer.name} buys {_what(lines)}{at_shop(books, lines)}"
    paid = show_totals(books, ((each.line.system, each.receipt.paid) for each in bought))
    if len(outcomes) == 1:
        receipt = bought[0].receipt
        saving = [receipt.saving] if receipt.saving else []
        working = [receipt.working] if receipt.working else []
        return Report(title, saving, tone="good", figure=f"For {paid}", working=working)
    workings = [
        f"{each.line.name}: {each.receipt.working}" for each in bought if each.receipt.working
    ]
    sections = [
        Section("Not bought", reasons),
        Section("Bought", [_bought(books, each) for each in bought]),
    ]
    return Report(title, [], sections, "good", f"For {paid} in all", workings)


def _bought(books: Books, outcome: LineResult) -> str:
    paid = show_totals(books, [(outcome.line.system, outcome.receipt.paid)])
    return " · ".join(filter(None, [f"{outcome.line.counted} for {paid}", outcome.receipt.saving]))


def _what(lines: Sequence[Line]) -> str:
    return lines[0].counted if len(lines) == 1 else plural(len(lines), "thing")


def at_shop(books: Books, lines: Sequence[Line]) -> str:
    """Name the shop, if everything comes from one."""
    shops = {line.shop for line in lines}
    shop = books.find(Shop, key=str(shops.pop())) if len(shops) == 1 else None
    return f" at {shop.name}" if shop else ""
