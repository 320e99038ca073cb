"""What a cycle's end does to a Balance, a pot, starting credits and the cycle's limits."""

from collections.abc import Iterator

from rules.engine import Books, Character, Turn
from rules.resources.investing import gamble_pot
from rules.resources.purchases import Haggle
from rules.resources.sheet import (
    STEP,
    FailedDie,
    ResourcesSettings,
    Tries,
    account_of,
    adjust_balance,
)
from rules.resources.transfers import FreshLoan
from rules.text.words import signed


def balance_drift(books: Books, character: Character) -> int:
    """A debt recovers only for those who take part, but absence does not stop decay."""
    balance = account_of(books, character).sheet.balance
    if balance < 0 and character.status == "active":
        return STEP
    if balance > 0 and books.get(ResourcesSettings).balance_decay:
        return -STEP
    return 0


def preview(books: Books, character: Character) -> Iterator[str]:
    sheet = account_of(books, character).sheet
    if sheet.pot:
        yield f"The pot of {sheet.pot:,} is rolled"
    if drift := balance_drift(books, character):
        yield f"Balance {signed(sheet.balance)} → {signed(sheet.balance + drift)}"
    if sheet.credits:
        yield f"{sheet.credits:,} starting credits lapse"


def settle(turn: Turn, character: Character) -> Iterator[str]:
    """Roll the pot, move the Balance by its drift, and let starting credits lapse."""
    books = turn.books
    account = account_of(books, character)
    drift = balance_drift(books, character)
    if account.sheet.pot:
        yield gamble_pot(turn, account)
    if drift:
        yield adjust_balance(books, account, drift)
    if account.sheet.credits:
        books.put(account_of(books, character).sheet, credits=0)
        yield f"{account.sheet.credits:,} starting credits lapsed"


def reset_limits(books: Books, character: Character) -> Iterator[str]:
    if retried := [each for each in books.owned(Tries, character.id) if each.count > 1]:
        yield ", ".join(f"{each.count} tries at DC {each.key}" for each in retried)
    for kind in (Tries, FailedDie, Haggle, FreshLoan):
        books.drop_all(kind, character.id)
    sheet = account_of(books, character).sheet
    books.put(sheet, invested_this_cycle=False, received_this_cycle=0)
