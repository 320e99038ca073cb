"""What a cycle's end does to a Balance, a pot, starting credits and the cycle's limits."""

from collections.abc import Iterator

from rules.calendar.undoing import has_cycle_ended_since
from rules.engine import Books, Character, Turn
from rules.ledger.undo.steps import Rollback
from rules.resources.investing import gamble_pot
from rules.resources.purchases import Haggle
from rules.resources.sheet import (
    STEP,
    FailedDie,
    ResourcesSettings,
    ResourcesSheet,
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


def withhold_lapsed_credits(undo: Rollback) -> None:
    """An undo hands back no starting credits once the cycle's end that lapses them has come."""
    for before, after in list(undo.books.changes()):
        if not (isinstance(before, ResourcesSheet) and isinstance(after, ResourcesSheet)):
            continue
        returned = after.credits - before.credits
        if returned > 0 and has_cycle_ended_since(undo, after.owner):
            undo.books.put(after, credits=before.credits)
            undo.warn(
                after.owner, f"{returned:,} credits do not come back, since they have lapsed."
            )
