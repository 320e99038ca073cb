"""Arrears after an undo: money that comes back pays what would have been collected from it."""

from msgspec.structs import replace

from rules.calendar.undoing import has_cycle_ended_since
from rules.economy.arrears import Arrears, keep_arrears, owed_by
from rules.economy.charges.charge import Charge, money_owed, pay_arrears
from rules.economy.money import Currency, currencies_on
from rules.engine import Books, Character
from rules.ledger.undo.steps import Rollback, UndoStep


def _reckon_arrears(undo: Rollback) -> None:
    _refund_overpaid(undo.books)
    for owner in sorted(undo.entries_by_owner):
        character = undo.books.find(Character, owner)
        if character and money_owed(undo.books, character) and _was_reckoned_since(undo, owner):
            _collect_missed(undo, character)


def _collect_missed(undo: Rollback, character: Character) -> None:
    """Net off the money and the arrears that the undo leaves together."""
    books = undo.books
    for currency in currencies_on(books):
        if due := _left_together(books, character, currency):
            pay_arrears(books, character, currency, due)
            amount = currency.show(books, due)
            undo.warn(character.id, f"{character.name}'s {amount} goes to arrears.")


def _left_together(books: Books, character: Character, currency: Currency) -> int:
    """Give how much of what is both held and owed is the undo's own doing."""
    today = books.scratch()
    held = currency.held(books, character)
    owed = owed_by(books, character, currency.name)
    returned = held - currency.held(today, character)
    revived = owed - owed_by(today, character, currency.name)
    return min(held, owed, max(0, returned, revived))


def _was_reckoned_since(undo: Rollback, owner: int) -> bool:
    """Tell whether a cycle's end, a charge or an older charge's undo came later, and will stand.

    With none of those, the undo just puts things back as they were.
    """
    aftermath = undo.aftermath
    undoing = undo.entries_by_owner[owner]
    first = min(undoing)
    for later in aftermath.standing(aftermath.later(owner)):
        if later.entry < first or later.entry in undoing:
            continue
        numbers = [later.entry, *(each for each in later.reverses if each < first)]
        if any(aftermath.entry(number).kind == Charge.tag() for number in numbers):
            return True
    return has_cycle_ended_since(undo, owner)


def _refund_overpaid(books: Books) -> None:
    """Hand back what was paid towards charges that this draft has undone."""
    for _, arrears in list(books.changes()):
        if not isinstance(arrears, Arrears) or arrears.owed >= 0:
            continue
        if character := books.find(Character, arrears.owner):
            books.declared(Currency)[arrears.key].receive(books, character, -arrears.owed)
        keep_arrears(books, replace(arrears, owed=0))


UNDOING_ARREARS = UndoStep(
    "arrears", _reckon_arrears, remedy="A GM can charge them for it instead."
)
