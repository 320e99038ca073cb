"""Trades: money and items both ways at once, or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, NamedTuple, NoReturn

from msgspec import Meta
from msgspec.structs import replace

from rules.characters.character import refuse_same
from rules.economy.inventory import Item
from rules.economy.lots import MOST_LOTS, Lot, address, hand_over, inventory_of, is_plainly, lot_of
from rules.economy.money import Money, currency_called, explain_sums, passable_currency, pay_out
from rules.economy.sharing import cards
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
    Value,
    Who,
)
from rules.records.actors import Actor
from rules.text.icons import Icon
from rules.text.refusal import FallsThrough


class Bundle(Value, frozen=True, omit_defaults=True):
    """What one side of a trade hands over."""

    money: tuple[Money, ...] = ()
    items: Annotated[tuple[Lot, ...], Meta(max_length=MOST_LOTS)] = ()


class _Side(NamedTuple):
    """A trader, with the money that they owe and the items already taken from them."""

    trader: Character
    money: tuple[Money, ...]
    items: list[Item]

    def section(self, books: Books) -> Section:
        return cards.gives(books, self.trader, self.money, self.items)


class Trade(Action, frozen=True, tag="party.trade"):
    """Swaps two bundles. The other side's sheet is not read until they have accepted.

    One that `gets` nothing is an invitation. The other side replies with a trade of their own,
    for the very items that it showed.
    """

    policy = Policy("player", "transfers")
    icon = Icon.DEAL

    character: Id
    other: Id
    gives: Bundle
    gets: Bundle
    is_reply: bool = False

    def run(self, turn: Turn) -> Report:
        books = turn.books
        other = turn.character(self.other)
        proposer = turn.acting_or_vouched_for(self.character)
        refuse_same(proposer, other)
        self._require_sense(turn, other)
        with _discreetly(turn):
            offered = _gather(turn, proposer, self.gives)
        if self.gets == Bundle():
            _invite(turn, offered, other)
        sides = [
            offered.section(books),
            cards.gives(books, other, self.gets.money, self.gets.items),
        ]
        wording = cards.answers_an_offer if self.is_reply else cards.offers_a_trade
        card = wording(proposer, other, sides)
        card = _explained(books, card, *self.gives.money, *self.gets.money)
        terms = Terms(card, _addresses(offered))
        if self.is_reply:
            _reply(turn, proposer, other, terms)
        else:
            turn.ask_consent([other], terms)
        with _discreetly(turn):
            returned = _gather(turn, other, self.gets)
        if not (self.is_reply or turn.actor.may_act_for(other)):
            self._show_what_is_returned(turn, offered, returned)
        return _swap(turn, offered, returned)

    def _show_what_is_returned(self, turn: Turn, offered: _Side, returned: _Side) -> None:
        """The proposer could only type names, so they see any item that is not plainly that."""
        books, proposer, other = turn.books, offered.trader, returned.trader
        sides = [offered.section(books), returned.section(books)]
        terms = Terms(cards.accepts_with(proposer, other, sides), _addresses(offered, returned))
        if terms.agreed(turn.consents, "accept", proposer.id):
            return
        if any(consent.character == proposer.id for consent in turn.consents):
            raise FallsThrough("the items are no longer what was shown")
        asked_for = zip(returned.items, self.gets.items, strict=True)
        if not all(is_plainly(books, item, lot.item) for item, lot in asked_for):
            turn.ask_back(proposer, other, terms)

    def _require_sense(self, turn: Turn, other: Character) -> None:
        books = turn.books
        is_one_sided = self.gets == Bundle() and not can_be_invited(turn.actor, other)
        if is_one_sided or self.gives == Bundle():
            raise Refusal("A trade needs money or items on both sides. Name what goes each way.")
        for money in (*self.gives.money, *self.gets.money):
            passable_currency(books, money)


class DraftTrade(Action, frozen=True, tag="party.draft_trade"):
    """Keeps a trade that is being put together, as the offer behind its own button."""

    policy = ENQUIRY

    trade: Trade

    def run(self, turn: Turn) -> Report:
        trader = turn.acting(self.trade.character)
        send = Button("Offer it", Who((trader.id,)), self.trade, "success", "Offered")
        card = Report(f"{trader.name}'s trade", tone="waiting")
        turn.wait(card, send, private=True, slot=draft_slot(trader.id))


def draft_slot(trader: int) -> str:
    return f"trade draft {trader}"


def can_be_invited(actor: Actor, other: Character) -> bool:
    """Tell whether someone else is there to choose that side: their player, or a GM."""
    return not actor.may_act_for(other)


def _invitation_slot(proposer: Character, other: Character) -> str:
    return f"trade {proposer.id} {other.id}"


def _invite(turn: Turn, offered: _Side, other: Character) -> NoReturn:
    """Ask the other side what they would give. Their button holds the start of their reply."""
    proposer = offered.trader
    shown = Bundle(offered.money, tuple(lot_of(each, each.quantity) for each in offered.items))
    reply = Trade(other.id, proposer.id, Bundle(), shown, is_reply=True)
    choose = Button("Choose what to give", Who((other.id,)), reply, "success", unfinished=True)
    card = cards.invites_a_trade(proposer, other, offered.section(turn.books))
    card = _explained(turn.books, card, *offered.money)
    slot = _invitation_slot(proposer, other)
    turn.ask_back(other, proposer, Terms(card, _addresses(offered)), slot, choose)


def _reply(turn: Turn, replier: Character, proposer: Character, terms: Terms) -> None:
    """Take the invitation's place, and wait for whoever made it, even if a GM is replying."""
    if not terms.agreed(turn.consents, "accept", proposer.id):
        turn.vouch_for(replier)
        turn.ask_back(proposer, replier, terms, _invitation_slot(proposer, replier))


@contextmanager
def _discreetly(turn: Turn) -> Iterator[None]:
    """Once buttons are pressed, anyone may read why it failed, so it gives no names or figures."""
    try:
        yield
    except Refusal:
        if not turn.consents:
            raise
        raise FallsThrough("one side cannot hand over all that is named") from None


def _explained(books: Books, card: Report, *sums: Money) -> Report:
    return replace(card, working=[*card.working, *explain_sums(books, sums)])


def _addresses(*sides: _Side) -> tuple[str, ...]:
    return tuple(address(item) for side in sides for item in side.items)


def _gather(turn: Turn, trader: Character, bundle: Bundle) -> _Side:
    """Take a side's items, and see that its money is there to spare."""
    books = turn.books
    with books.rehearsal():
        for money in bundle.money:
            currency = currency_called(books, money.currency)
            currency.guard_arrears(turn, trader, money.units)
            currency.take(books, trader, money.units)
    return _Side(trader, bundle.money, [hand_over(turn, trader, lot) for lot in bundle.items])


def _swap(turn: Turn, offered: _Side, returned: _Side) -> Report:
    """Both pay before either receives, so that no one pays with what the trade brings."""
    books = turn.books
    proposer = offered.trader
    other = returned.trader
    sides = [offered.section(books), returned.section(books)]
    card = cards.asks_to_trade(proposer, other, sides)
    terms = Terms(card, _addresses(offered, returned))
    for side in (offered, returned):
        for money in side.money:
            pay_out(turn, side.trader, money, terms)
    turn.allow_transfer(proposer, other, terms)
    _receive(books, proposer, returned)
    _receive(books, other, offered)
    return _explained(books, cards.traded(proposer, other, sides), *offered.money, *returned.money)


def _receive(books: Books, taker: Character, side: _Side) -> None:
    for item in side.items:
        inventory_of(books, item).add(books, taker, item)
    for money in side.money:
        currency_called(books, money.currency).receive(books, taker, money.units)
