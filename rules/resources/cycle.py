"""What a cycle's end does to a Balance, a pot, starting credits and the cycle's limits."""

from collections.abc import Iterator

from rules.calendar.undoing import has_cycle_ended_since
from rules.engine import Books, Character, Turn
from rules.ledger.undo.steps import Rollback
from rules.resources import book
from rules.resources.account import account_of
from rules.resources.cards import sheet as cards
from rules.resources.economy import BALANCE
from rules.resources.investing import gamble_pot
from rules.resources.purchase import FailedDie, Haggle, Tries
from rules.resources.sheet import FreshLoan, ResourcesSheet


def balance_drift(books: Books, character: Character) -> int:
    """A debt recovers only for those who take part, but absence does not stop decay."""
    balance = ResourcesSheet.of(books, character).balance
    if balance > 0:
        return -BALANCE.decay(books)
    return book.recovery(balance) if character.status == "active" else 0


def settle(turn: Turn, character: Character) -> Iterator[str]:
    """Roll the pot, move the Balance by its drift, and let starting credits lapse."""
    books = turn.books
    account = account_of(books, character)
    if account.sheet.pot:
        yield gamble_pot(turn, account)
    if drift := balance_drift(books, character):
        yield BALANCE.change(books, character, drift)
    if account.sheet.credits:
        books.put(ResourcesSheet.of(books, character), credits=0)
        yield cards.credits_lapsed(account.sheet.credits)


def reset_limits(books: Books, character: Character) -> Iterator[str]:
    if retried := [each for each in books.owned(Tries, character.id) if each.count > 1]:
        yield cards.retries(retried)
    for kind in (Tries, FailedDie, Haggle, FreshLoan):
        books.drop_all(kind, character.id)
    books.put(ResourcesSheet.of(books, character), invested_this_cycle=False, received_this_cycle=0)


def withhold_lapsed_credits(undo: Rollback) -> None:
    """An undo hands back no starting credits once the cycle's end that lapses them has come."""
    for before, after in list(undo.books.changes()):
        if not (isinstance(before, ResourcesSheet) and isinstance(after, ResourcesSheet)):
            continue
        returned = after.credits - before.credits
        if returned > 0 and has_cycle_ended_since(undo, after.owner):
            undo.books.put(after, credits=before.credits)
            undo.warn(after.owner, cards.credits_withheld(returned))
