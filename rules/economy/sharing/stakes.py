"""Remembering who paid into a fund, so that it is no way round the rules for a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from rules.calendar.undoing import undone_time
from rules.characters.character import played_by
from rules.economy.money import Currency, Money, currencies_on
from rules.economy.sharing.funds import SEPARATOR, Fund, all_funds, change_fund, units_in
from rules.engine import Books, Character, Record, Section, Terms, Turn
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


def raise_stake(books: Books, fund: Fund, thing: str, payer: int, count: int) -> None:
    stake = _stake(books, fund, thing, payer)
    books.put(stake, count=stake.count + count)


def pay_in(books: Books, fund: Fund, money: Money, payer: int) -> Money:
    """Add to a fund and to the payer's stake in it, and give what the fund then holds."""
    raise_stake(books, fund, money.currency, payer, money.units)
    return change_fund(books, fund, money.currency, money.units)


def allow_drawing(
    turn: Turn, fund: Fund, thing: str, taker: Character, count: int, terms: Terms
) -> None:
    """Count a withdrawal against the taker's stake, then those of their player's others."""
    count -= _lower_stake(turn.books, fund, thing, taker.id, count)
    played = played_by(turn.books, taker.player) if taker.player else []
    for other in played:
        if passed := _lower_stake(turn.books, fund, thing, other.id, count):
            turn.allow_transfer(other, taker, terms)
            count -= passed
    turn.ask_gm_if_strict(terms)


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
        for part in undo.left_out:
            for fund, currency, units in _decay_among(undone.campaign_changes, part.owner):
                _wear_away(books, fund, currency, part.owner, units)
        if undone.was_left_out:
            for part in undone.parts:
                for fund, currency, units in _decay_among(undone.campaign_changes, part.owner):
                    pay_in(books, fund, Money(currency, units), part.owner)


def _decay_among(changes: Iterable[Change], payer: int) -> Iterator[tuple[Fund, str, int]]:
    """Find what a cycle's end took from one payer's stakes, among the campaign's changes in it."""
    for before, after in changes:
        if isinstance(before, Stake) and before.key.endswith(f"{SEPARATOR}{payer}"):
            fund, currency, _ = before.key.split(SEPARATOR)
            left = after.count if isinstance(after, Stake) else 0
            yield Fund(fund, fund), currency, before.count - left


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
