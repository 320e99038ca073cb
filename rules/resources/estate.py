"""What an heir gets besides Balance and belongings: the pot, any debt, and loans both ways."""

from collections.abc import Iterator

from rules.characters.character import public_name
from rules.engine import Books, Character, Refusal
from rules.features.feature import Bequest
from rules.resources.balance import BALANCE
from rules.resources.sheet import MOST_BALANCE, Authority, ResourcesSheet
from rules.resources.transfers import FreshLoan, Loan


def bequeath(books: Books, giver: Character, heir: Character) -> Iterator[Bequest]:
    sheet = ResourcesSheet.of(books, giver)
    if sheet.pot:
        _move_pot(books, sheet, heir)
        yield Bequest(f"The pot of {sheet.pot:,}")
    if sheet.balance < 0:
        BALANCE.change(books, giver, -sheet.balance)
        BALANCE.change(books, heir, sheet.balance)
        yield Bequest(f"A debt of {-sheet.balance:,} Balance")
    for loan in books.owned(Loan, giver.id):
        _move_loan(books, loan, heir, heir.id, int(loan.key))
        yield Bequest(f"A loan of {loan.owed:,} owed to {public_name(books, int(loan.key))}")
    for loan in books.having(Loan, str(giver.id)):
        _move_loan(books, loan, heir, loan.owner, heir.id)
        yield Bequest(f"A loan of {loan.owed:,} owed by {public_name(books, loan.owner)}")
    books.drop_all(FreshLoan, giver.id)
    if sheet.credits:
        yield Bequest(f"{sheet.credits:,} starting credits", passes=False)
    if books.owned(Authority, giver.id):
        yield Bequest("Authority over an organisation, which a GM grants", passes=False)


def _move_pot(books: Books, sheet: ResourcesSheet, heir: Character) -> None:
    heirs = ResourcesSheet.opened(books, heir)
    if heirs.pot + sheet.pot > MOST_BALANCE:
        raise Refusal(f"A pot holds {MOST_BALANCE:,} at most. /resources withdraw some first.")
    books.put(heirs, pot=heirs.pot + sheet.pot)
    books.put(sheet, pot=0)


def _move_loan(books: Books, loan: Loan, heir: Character, borrower: int, lender: int) -> None:
    """A loan between the two of them ends, since the heir would owe it to themselves."""
    books.drop(loan)
    books.put(ResourcesSheet.opened(books, heir))
    if borrower != lender:
        merged = books.get(Loan, borrower, str(lender))
        books.put(merged, owed=merged.owed + loan.owed)
