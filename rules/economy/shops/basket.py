"""Each character's one basket.

It is no part of the books, so filling it makes no entry. It is the offer behind its own Buy button,
kept in a slot for that character, and so it closes in the transaction that buys it.
"""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NoReturn

from msgspec.structs import replace

from rules.economy.cards import at
from rules.economy.inventory import MOST_ALIKE
from rules.economy.market import Market, Quote
from rules.economy.shops.buying import (
    PURCHASE,
    available,
    buy_lines,
    shop_name,
    show_listed,
    show_totals,
    try_line,
)
from rules.economy.shops.cards import show_chance, show_saving
from rules.economy.shops.lines import MOST_LINES, Line, Lines, offering_for, require_in_stock
from rules.engine import (
    ENQUIRY,
    Action,
    Books,
    Button,
    Character,
    Id,
    Menu,
    Name,
    Refusal,
    Report,
    Section,
    Turn,
    Who,
)
from rules.engine.offers import Control, Offer, Waiting
from rules.text.refusal import require_range
from rules.text.words import plural

_NOT_YET_PAID = "Nothing is paid until you press Buy."


class EditBasket(Action, frozen=True, tag="shop.edit_basket"):
    """Changes a basket or, given nothing, just shows it. Every price is brought up to date."""

    policy = ENQUIRY

    character: Id
    add: Lines = ()
    remove: Lines = ()
    """Each takes its quantity off the line for the same ware."""
    picked: tuple[Name, ...] = ()
    """The whole lines to take out, as the card's menu words them."""

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        kept = turn.history.offer_in(basket_slot(buyer.id))
        turn.secret |= bool(kept and kept.secret)
        lines = {
            line.identity: line
            for line, option in _with_options(lines_in(kept))
            if option not in self.picked
        }
        for line in self.remove:
            if held := lines.get(line.identity):
                lines[line.identity] = replace(held, quantity=held.quantity - line.quantity)
        lines = {identity: line for identity, line in lines.items() if line.quantity > 0}
        for line in self.add:
            lines[line.identity] = _added(turn, buyer, line, lines.get(line.identity))
        if len(lines) > MOST_LINES:
            raise Refusal(f"A basket holds {MOST_LINES} different things. Buy these first.")
        _show(turn, buyer, list(lines.values()))


class BuyBasket(Action, frozen=True, tag="shop.buy_basket"):
    """What a basket's Buy button runs. If a price has changed, it shows the basket again."""

    policy = PURCHASE

    character: Id
    lines: Lines

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        # Once a GM is answering, the buyer is not there to look. A dearer line then just fails.
        if not turn.consents and any(_repriced(turn, buyer, line) != line for line in self.lines):
            _show(turn, buyer, self.lines)
        return buy_lines(turn, buyer, self.lines)


def basket_slot(character: int) -> str:
    return f"basket {character}"


def _rehearse(turn: Turn, buyer: Character, lines: Iterable[Line]) -> Iterator[tuple[Line, Quote]]:
    """Buy in a draft with the best dice, so that each line's quote counts what went before."""
    rehearsal = dataclasses.replace(
        turn, books=turn.books.scratch(), dice=lambda sides: sides, rolls=defaultdict(list)
    )
    for line in lines:
        try:
            quote = available(rehearsal, buyer, line).quote(rehearsal.books, buyer, line.quantity)
            try_line(rehearsal, buyer, line)
        except Refusal as refusal:
            quote = Quote(line.total, Fraction(0), str(refusal))
        yield line, quote


def lines_in(offer: Offer | None) -> tuple[Line, ...]:
    action = offer.controls[0].action if offer else None
    return action.lines if isinstance(action, BuyBasket) else ()


def _added(turn: Turn, buyer: Character, line: Line, held: Line | None) -> Line:
    quantity = line.quantity + (held.quantity if held else 0)
    try:
        require_range(quantity, 1, MOST_ALIKE, "The quantity")
        require_in_stock(offering_for(turn.books, buyer, line, turn.channels), quantity)
    except Refusal as refusal:
        raise Refusal(f"Nothing was added. {line.name}: {refusal}") from None
    return replace(held or line, quantity=quantity)


def _repriced(turn: Turn, buyer: Character, line: Line) -> Line:
    try:
        offering = offering_for(turn.books, buyer, line, turn.channels)
    except Refusal:
        return line
    return replace(line, price=offering.ware.price)


def _show(turn: Turn, buyer: Character, quoted: Sequence[Line]) -> NoReturn:
    """Show the basket at today's prices, and keep that as the character's basket."""
    books = turn.books
    title = f"{buyer.name}'s basket"
    slot = basket_slot(buyer.id)
    if not quoted:
        advice = "It is empty. Fill it in /play, or with /shop basket add:Rope; 3 x Torch"
        raise Waiting(Report(title, [advice]), Offer((), private=True, slot=slot))
    lines = tuple(_repriced(turn, buyer, line) for line in quoted)
    changes = [
        f"{new.name}: {show_listed(books, old)} → {show_listed(books, new)}"
        for old, new in zip(quoted, lines, strict=True)
        if old != new
    ]
    outlook = list(_rehearse(turn, buyer, lines))
    sections = [
        Section("Prices have changed", changes),
        Section("In it", [_describe(books, line, quote) for line, quote in outlook]),
    ]
    total = show_totals(
        books, ((line.system, min(quote.cost, line.total)) for line, quote in outlook)
    )
    figure = f"{total} for {plural(len(lines), 'thing')}"
    offer = Offer(tuple(_controls(buyer, lines)), private=True, slot=slot)
    raise Waiting(Report(title, [], sections, "waiting", figure, [_NOT_YET_PAID]), offer)


def _controls(buyer: Character, lines: tuple[Line, ...]) -> Iterator[Control]:
    who = Who((buyer.id,))
    yield Button("Buy", who, BuyBasket(buyer.id, lines), "success", "Bought")
    yield Button("Empty", who, done="Emptied")
    options = [option for _, option in _with_options(lines)]
    yield Menu("Take out", who, EditBasket(buyer.id), "picked", options, least=1, most=len(options))


def _with_options(lines: Iterable[Line]) -> Iterator[tuple[Line, str]]:
    for number, line in enumerate(lines, 1):
        yield line, f"{number}. {line.name}"


def _describe(books: Books, line: Line, quote: Quote) -> str:
    what = f"{line.counted}{at(shop_name(books, [line]))}"
    parts = [what, show_listed(books, line), quote.obstacle or show_chance(quote.chance)]
    parts.append(show_saving(books, books.declared(Market)[line.system], line.total, quote.cost))
    return " · ".join(filter(None, parts))
