"""Each character's one basket.

It is no part of the books, so filling it makes no entry. It is the offer behind its own Buy button,
kept in a slot for that character, and so it closes in the transaction that buys it.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, NoReturn

from msgspec.structs import replace

from rules.economy.inventory import MOST_ALIKE
from rules.economy.market import Quote
from rules.economy.shops.buying import (
    PURCHASE,
    available,
    buy_lines,
    show_listed,
    try_line,
)
from rules.economy.shops.lines import MOST_LINES, Line, Lines, offering_for, offering_in_stock
from rules.engine import (
    ENQUIRY,
    Action,
    Books,
    Button,
    Character,
    Id,
    Refusal,
    Report,
    Section,
    Turn,
    Who,
)
from rules.engine.entries import History
from rules.engine.offers import Offer, Waiting
from rules.engine.turn import top_face
from rules.text.icons import Icon
from rules.text.refusal import require_range

NOT_YET_PAID = "Nothing is paid until you press Buy."
BUY = 0
"""The place of the Buy button in a basket's offer."""


class EditBasket(Action, frozen=True, tag="shop.edit_basket"):
    """Changes a basket. Every price in it is brought up to date, even if nothing else is."""

    policy = ENQUIRY

    character: Id
    add: Lines = ()
    remove: Lines = ()
    """Each takes its quantity off the line for the same ware."""

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        kept = turn.history.offer_in(basket_slot(buyer.id))
        turn.secret |= bool(kept and kept.secret)
        lines = {line.identity: line for line in lines_in(kept)}
        for line in self.remove:
            if held := lines.get(line.identity):
                lines[line.identity] = replace(held, quantity=held.quantity - line.quantity)
        lines = {identity: line for identity, line in lines.items() if line.quantity > 0}
        for line in self.add:
            lines[line.identity] = _added(turn, buyer, line, lines.get(line.identity))
        if len(lines) > MOST_LINES:
            raise Refusal(f"A basket holds {MOST_LINES} different things. Buy these first.")
        _keep(turn, buyer, list(lines.values()))


class BuyBasket(Action, frozen=True, tag="shop.buy_basket"):
    """What a basket's Buy button runs. If a price has changed, it asks again."""

    policy = PURCHASE
    icon = Icon.PURCHASE

    character: Id
    lines: Lines

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        # Once a GM is answering, the buyer is not there to look. A dearer line then just fails.
        if not turn.consents and any(_repriced(turn, buyer, line) != line for line in self.lines):
            _keep(turn, buyer, self.lines)
        try:
            return buy_lines(turn, buyer, self.lines)
        except Waiting as question:
            if question.offer.private:  # Buy has closed the basket, which a no must not lose.
                keep = Button("Keep the basket", turn.caller, EditBasket(buyer.id, self.lines))
                question.offer = replace(
                    question.offer, controls=(question.offer.controls[0], keep)
                )
            raise


class QuotedLine(NamedTuple):
    """A line of a basket, and how buying it would go after those above it."""

    line: Line
    quote: Quote
    short: int = 0
    """How much the buyer lacks for it."""


def basket_slot(character: int) -> str:
    return f"basket {character}"


def quote_basket(
    books: Books, history: History, channels: Sequence[int], basket: BuyBasket, entry: int
) -> Iterator[QuotedLine]:
    """Buy in a draft with the best dice, so that each line's quote counts what went before."""
    draft = books.scratch()
    turn = Turn(basket, draft, books.viewer, top_face, entry, history, channels=channels)
    buyer = turn.acting(basket.character)
    for kept in basket.lines:
        line = _repriced(turn, buyer, kept)
        try:
            quote = available(turn, buyer, line).quote(draft, buyer, line.quantity)
            try_line(turn, buyer, line)
        except Refusal as refusal:
            yield _refused(turn, buyer, line, refusal)
        else:
            yield QuotedLine(line, quote)


def _refused(turn: Turn, buyer: Character, line: Line, refusal: Refusal) -> QuotedLine:
    """Say how far short the buyer is, unless more money would not get it either."""
    failed = Quote(line.total, Fraction(0), str(refusal))
    try:
        offering = offering_in_stock(turn.books, buyer, line, turn.channels)
    except Refusal:
        return QuotedLine(line, failed)
    cost = offering.quote(turn.books, buyer, line.quantity).cost
    short = offering.market.shortfall(turn.books, buyer, cost)
    return QuotedLine(line, failed._replace(cost=cost), short)


def lines_in(offer: Offer | None) -> tuple[Line, ...]:
    action = offer.controls[BUY].action if offer else None
    return action.lines if isinstance(action, BuyBasket) else ()


def _added(turn: Turn, buyer: Character, line: Line, held: Line | None) -> Line:
    quantity = line.quantity + (held.quantity if held else 0)
    added = replace(held or line, quantity=quantity)
    try:
        require_range(quantity, 1, MOST_ALIKE, "The quantity")
        offering_in_stock(turn.books, buyer, added, turn.channels)
    except Refusal as refusal:
        raise Refusal(f"Nothing was added. {line.name}: {refusal}") from None
    return added


def _repriced(turn: Turn, buyer: Character, line: Line) -> Line:
    try:
        offering = offering_for(turn.books, buyer, line, turn.channels)
    except Refusal:
        return line
    return replace(line, price=offering.ware.price, currency=offering.market.paid_in)


def _keep(turn: Turn, buyer: Character, quoted: Sequence[Line]) -> NoReturn:
    """Keep these as the character's basket, at today's prices, and say which have changed."""
    lines = tuple(_repriced(turn, buyer, line) for line in quoted)
    changes = [
        f"{new.name} is now {show_listed(turn.books, new)}, not {show_listed(turn.books, old)}."
        for old, new in zip(quoted, lines, strict=True)
        if old != new
    ]
    sections = [Section("Prices have changed", changes)]
    report = Report(f"{buyer.name}'s basket", [], sections, "waiting", status=NOT_YET_PAID)
    buy = Button("Buy", Who((buyer.id,)), BuyBasket(buyer.id, lines), "success", "Bought")
    buttons = [buy] if lines else []
    turn.wait(report, *buttons, private=True, slot=basket_slot(buyer.id))
