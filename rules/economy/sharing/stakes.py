"""Remembering who paid into a fund, so that it is no way round the rules for a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple

from rules.calendar.undoing import undone_time
from rules.characters.character import character_by_id, played_by
from rules.economy.money import Currency, currencies_on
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


class Decay(NamedTuple):
    """What one cycle's end took from one payer's stake in one fund."""

    fund: Fund
    currency: str
    units: int


def raise_stake(books: Books, fund: Fund, thing: str, character: Character, count: int) -> None:
    stake = _stake(books, fund, thing, character)
    books.put(stake, count=stake.count + count)


def allow_drawing(
    turn: Turn, fund: Fund, thing: str, taker: Character, count: int, terms: Terms
) -> None:
    """Count a withdrawal against the taker's stake, then those of their player's others."""
    count -= _lower_stake(turn.books, fund, thing, taker, count)
    played = played_by(turn.books, taker.player) if taker.player else []
    for other in played:
        if passed := _lower_stake(turn.books, fund, thing, other, count):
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
                yield Section(payer.name, lines, payer.id)


def undo_decay_with_payers(undo: Rollback) -> None:
    """A fund's decay is in the campaign's part, but stands for as long as its payer's part does."""
    books = undo.books
    for undone in undone_time(undo):
        for part in undo.left_out:
            for decay in _decay_among(undone.campaign_changes, part.owner):
                _apply_decay(books, character_by_id(books, part.owner), decay)
        if undone.was_left_out:
            for part in undone.parts:
                for decay in _decay_among(undone.campaign_changes, part.owner):
                    _reverse_decay(books, character_by_id(books, part.owner), decay)


def _decay_among(changes: Iterable[Change], payer: int) -> Iterator[Decay]:
    """Find what a cycle's end took from one payer's stakes, among the campaign's changes in it."""
    for before, after in changes:
        if isinstance(before, Stake) and before.key.endswith(f"{SEPARATOR}{payer}"):
            fund, currency, _ = before.key.split(SEPARATOR)
            left = after.count if isinstance(after, Stake) else 0
            yield Decay(Fund(fund, fund), currency, before.count - left)


def _reverse_decay(books: Books, payer: Character, decay: Decay) -> None:
    raise_stake(books, decay.fund, decay.currency, payer, decay.units)
    change_fund(books, decay.fund, decay.currency, decay.units)


def _apply_decay(books: Books, payer: Character, decay: Decay) -> int:
    """Take as much of it as both the fund and the payer's stake hold, and give that."""
    most = min(decay.units, units_in(books, decay.fund, decay.currency))
    lost = _lower_stake(books, decay.fund, decay.currency, payer, most)
    if lost:
        change_fund(books, decay.fund, decay.currency, -lost)
    return lost


def _decay(books: Books, funds: list[Fund], currency: Currency, payer: Character) -> Iterator[str]:
    due = currency.decay(books)
    for fund in funds:
        if lost := _apply_decay(books, payer, Decay(fund, currency.name, due)):
            due -= lost
            yield f"{currency.show(books, lost)} of what they paid into {fund.title} decays"


def _stake(books: Books, fund: Fund, thing: str, character: Character) -> Stake:
    return books.get(Stake, key=fund.key_for(f"{thing}{SEPARATOR}{character.id}"))


def _lower_stake(books: Books, fund: Fund, thing: str, character: Character, most: int) -> int:
    """Lower a stake by as much of this as it has, and give that."""
    stake = _stake(books, fund, thing, character)
    taken = min(stake.count, most)
    if taken == stake.count:
        books.drop(stake)
    else:
        books.put(stake, count=stake.count - taken)
    return taken
