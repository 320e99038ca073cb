"""What an heir gets besides Balance and belongings: the pot, any debt, and loans both ways."""

from rules.engine import Books, Character, Refusal
from rules.features.feature import Bequest
from rules.resources.cards import sheet as cards
from rules.resources.economy import BALANCE
from rules.resources.loans import add_loan, loans_of
from rules.resources.readers import MOST_BALANCE
from rules.resources.sheet import FreshLoan, Loan, ResourcesSheet


def pass_estate(books: Books, giver: Character, heir: Character) -> list[Bequest]:
    sheet = ResourcesSheet.of(books, giver)
    bequests = list(cards.estate(books, sheet))
    if sheet.pot:
        _move_pot(books, sheet, heir)
    if sheet.balance < 0:
        BALANCE.change(books, giver, -sheet.balance)
        BALANCE.change(books, heir, sheet.balance)
    for loan in loans_of(books, giver):
        _move_loan(books, loan, giver, heir)
    books.drop_all(FreshLoan, giver.id)
    return bequests


def _move_pot(books: Books, sheet: ResourcesSheet, heir: Character) -> None:
    heirs = ResourcesSheet.opened(books, heir)
    if heirs.pot + sheet.pot > MOST_BALANCE:
        raise Refusal(f"A pot holds {MOST_BALANCE:,} at most. /resources withdraw some first.")
    books.put(heirs, pot=heirs.pot + sheet.pot)
    books.put(sheet, pot=0)


def _move_loan(books: Books, loan: Loan, giver: Character, heir: Character) -> None:
    """A loan between the two of them ends, since the heir would owe it to themselves."""
    books.drop(loan)
    books.put(ResourcesSheet.opened(books, heir))
    borrower, lender = (heir.id, loan.other) if loan.owner == giver.id else (loan.owner, heir.id)
    if borrower != lender:
        add_loan(books, borrower, lender, loan.owed)
