"""Arrears after an undo: money that comes back pays what would have been collected from it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.economy.arrears import Arrears, arrears_of, keep_arrears, owed_by
from rules.economy.charges.charge import Charge
from rules.economy.charges.collecting import pay_arrears
from rules.economy.money import Currency, currencies_on
from rules.engine import Books, Character
from rules.engine.entries import Part
from rules.ledger.aftermath import Aftermath
from rules.ledger.undo.time import Effect, has_cycle_ended_since


def collect_missed(books: Books, aftermath: Aftermath, parts: Sequence[Part]) -> Iterator[Effect]:
    """Once these parts are taken back, net off the money and arrears that they leave together."""
    for owner in sorted({part.owner for part in parts}):
        character = books.find(Character, owner)
        if character is None or not any(arrears_of(books, character)):
            continue
        if not _was_reckoned_since(aftermath, parts, owner):
            continue
        for currency in currencies_on(books):
            if due := _left_together(books, character, currency):
                pay_arrears(books, character, currency, due)
                yield owner, f"{character.name}'s {currency.show(books, due)} goes to arrears."


def _left_together(books: Books, character: Character, currency: Currency) -> int:
    """Give how much of what is both held and owed is the undo's own doing."""
    today = books.scratch()
    held = currency.held(books, character)
    owed = owed_by(books, character, currency.name)
    returned = held - currency.held(today, character)
    revived = owed - owed_by(today, character, currency.name)
    return min(held, owed, max(0, returned, revived))


def _was_reckoned_since(aftermath: Aftermath, parts: Sequence[Part], owner: int) -> bool:
    """Tell whether a cycle's end, a charge or an older charge's undo will still stand after them.

    With none of those, the undo just puts things back as they were.
    """
    undoing = {part.entry for part in parts if part.owner == owner}
    first = min(undoing)
    for later in aftermath.standing(aftermath.later(owner)):
        if later.entry < first or later.entry in undoing:
            continue
        numbers = [later.entry, *(each for each in later.reverses if each < first)]
        if any(aftermath.entry(number).kind == Charge.tag() for number in numbers):
            return True
    return has_cycle_ended_since(aftermath, parts, owner)


def refund_overpaid(books: Books) -> None:
    """Hand back what was paid towards charges that this draft has undone."""
    for _, arrears in list(books.changes()):
        if not isinstance(arrears, Arrears) or arrears.owed >= 0:
            continue
        if character := books.find(Character, arrears.owner):
            books.declared(Currency)[arrears.key].refund(books, character, -arrears.owed)
        keep_arrears(books, replace(arrears, owed=0))
