"""Remembering who paid into a fund, so that it is no way round the rules for a sheet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from rules.calendar.undoing import undone_time
from rules.characters.character import played_by
from rules.economy.inventory import SEPARATOR
from rules.economy.money import Currency, Money, currencies_on
from rules.economy.sharing.funds import (
    Fund,
    all_funds,
    change_fund,
    funds_holding,
    is_member,
    units_in,
)
from rules.engine import Books, Character, Record, Section, Terms, Turn
from rules.engine.audience import is_secret_turn
from rules.ledger.undo.steps import Rollback
from rules.records.records import Change
from rules.records.reversal import Tally
from rules.records.stored import Count
from rules.text.facts import BOOKKEEPING


class Stake(Record, frozen=True, tag="campaign.stake"):
    """What a character has put into a fund of one currency or item, and not had back.

    Other players' withdrawals do not lower it, or a friend could take it out and put it in again.
    """

    called = BOOKKEEPING

    count: Annotated[Count, Tally()] = 0


class Draw(NamedTuple):
    """Some of a currency or an item that is taken from a fund, and how much is then left."""

    fund: Fund
    thing: str
    taken: int
    left: int


def raise_stake(books: Books, fund: Fund, thing: str, payer: int, count: int) -> None:
    stake = _stake(books, fund, thing, payer)
    books.put(stake, count=stake.count + count)


def pay_in(books: Books, fund: Fund, money: Money, payer: int) -> None:
    """Add to a fund and to the payer's stake in it."""
    raise_stake(books, fund, money.currency, payer, money.units)
    change_fund(books, fund, money.currency, money.units)


def allow_drawing(turn: Turn, taker: Character, draw: Draw, terms: Terms) -> None:
    """Count a withdrawal against the taker's stake, then those of their player's others."""
    books = turn.books
    fund, thing, count, _ = draw
    is_shared = fund.sharers != [taker.id]
    if is_shared and is_secret_turn(turn):
        turn.ask_gm("it takes from the party in secret", terms)
    count -= _lower_stake(books, fund, thing, taker.id, count)
    if is_shared and count:
        turn.ask_gm_if_strict(terms)
    played = played_by(books, taker.player) if taker.player else []
    for other in played:
        if passed := _lower_stake(books, fund, thing, other.id, count):
            turn.allow_transfer(other, taker, terms)
            count -= passed
    if turn.actor.gm or turn.is_approved(terms):
        _write_off_stakes(books, draw)


def _write_off_stakes(books: Books, draw: Draw) -> None:
    """What a GM has let go is no longer anyone's to take back."""
    prefix = draw.fund.key_for(f"{draw.thing}{SEPARATOR}")
    for stake in books.owned(Stake):
        if stake.key.startswith(prefix) and stake.count > draw.left:
            books.place(stake.ref, replace(stake, count=draw.left) if draw.left else None)


def held_in_funds(books: Books, payer: Character, currency: str) -> int:
    """Give how much of what a character has paid in they could take back today."""
    funds = (each for each in funds_holding(books, currency) if is_member(books, each, payer))
    return sum(
        min(_stake(books, fund, currency, payer.id).count, units_in(books, fund, currency))
        for fund in funds
    )


def decay_funds(books: Books, characters: Sequence[Character]) -> Iterator[Section]:
    """Take a cycle's decay from what was paid in by those whose sheets have nothing to lose."""
    funds = all_funds(books)
    for currency in currencies_on(books):
        if not currency.decay(books):
            continue
        for payer in characters:
            if currency.held(books, payer):
                continue
            if lines := list(_decay(books, funds, currency, payer)):
                yield Section(payer.name, lines, payer.id, private=True)


def _decay(books: Books, funds: list[Fund], currency: Currency, payer: Character) -> Iterator[str]:
    due = currency.decay(books)
    for fund in funds:
        if lost := _wear_away(books, fund, currency.name, payer.id, due):
            due -= lost
            yield f"{currency.show(books, lost)} of what they paid into {fund.title} decays"


def undo_decay_with_payers(undo: Rollback) -> None:
    """A fund's decay is in the campaign's part, but stands for as long as its payer's part does."""
    books = undo.books
    for undone in undone_time(undo):
        decay = _decay_by_payer(undone.campaign_changes)
        for part in undo.left_out:
            for fund, currency, units in decay[str(part.owner)]:
                _wear_away(books, fund, currency, part.owner, units)
        if undone.was_left_out:
            for part in undone.parts:
                for fund, currency, units in decay[str(part.owner)]:
                    pay_in(books, fund, Money(currency, units), part.owner)


def _decay_by_payer(changes: Iterable[Change]) -> defaultdict[str, list[tuple[Fund, str, int]]]:
    """Find what a cycle's end took from each payer's stakes, among the campaign's changes in it."""
    decay = defaultdict(list)
    for before, after in changes:
        if isinstance(before, Stake):
            fund, currency, payer = before.key.split(SEPARATOR)
            left = after.count if isinstance(after, Stake) else 0
            decay[payer].append((Fund(fund, fund), currency, before.count - left))
    return decay


def _wear_away(books: Books, fund: Fund, currency: str, payer: int, units: int) -> int:
    """Take as much of an amount as both the fund and the payer's stake hold, and give that."""
    lost = _lower_stake(books, fund, currency, payer, min(units, units_in(books, fund, currency)))
    if lost:
        change_fund(books, fund, currency, -lost)
    return lost


def _stake(books: Books, fund: Fund, thing: str, payer: int) -> Stake:
    return books.get(Stake, key=fund.key_for(f"{thing}{SEPARATOR}{payer}"))


def _lower_stake(books: Books, fund: Fund, thing: str, payer: int, most: int) -> int:
    """Lower a stake by as much of this as it has, and give that."""
    stake = _stake(books, fund, thing, payer)
    taken = min(stake.count, most)
    if taken == stake.count:
        books.drop(stake)
    else:
        books.put(stake, count=stake.count - taken)
    return taken
