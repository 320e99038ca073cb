"""Lending Balance, repaying it and forgiving it."""

from typing import Annotated

from rules.characters.character import known_name
from rules.economy.handover import pass_money
from rules.engine import (
    UNCHECKED,
    Action,
    Books,
    Character,
    Id,
    Policy,
    Refusal,
    Report,
    Terms,
    Turn,
)
from rules.resources.account import drawn_on
from rules.resources.cards import balance as cards
from rules.resources.economy import BALANCE, ask_to_pass_on
from rules.resources.readers import INTEREST, Steps
from rules.resources.sheet import FreshLoan, Loan, ResourcesSheet
from rules.text.icons import Icon


class Lend(Action, frozen=True, tag="resources.lend"):
    """Lends Balance, once the borrower's player accepts."""

    policy = Policy("player", "transfers")
    icon = Icon.DEAL

    character: Id
    to: Id
    amount: Steps
    interest: Annotated[int, INTEREST.bounds] = 0
    """Owed on top of the amount."""
    organisation: Id | None = None
    """With one, its Balance is used instead of the character's."""

    def run(self, turn: Turn) -> Report:
        lender = drawn_on(turn, self.character, self.organisation).holder
        borrower = turn.character(self.to)
        due = self.amount + self.interest
        terms = Terms(cards.offers_loan(lender, borrower, self.amount, due))
        turn.ask_consent([borrower], terms)
        _note_fresh_loan(turn.books, borrower, lender, self.amount)
        pass_money(turn, BALANCE, lender, borrower, self.amount, terms)
        add_loan(turn.books, borrower.id, lender.id, due)
        return cards.lent(lender, borrower, self.amount, due)


class Repay(Action, frozen=True, tag="resources.repay"):
    """Pays back some or all of a loan."""

    policy = Policy("player", "transfers")
    icon = Icon.DEAL

    character: Id
    to: Id | None = None
    """The lender, who need not be named if there is only one."""
    amount: Steps | None = None
    """With none, all that is owed."""
    organisation: Id | None = None
    """With one, it is the organisation's loan that is repaid."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        account = drawn_on(turn, self.character, self.organisation)
        borrower = account.holder
        loan = _loan(books, borrower, self.to)
        lender = turn.character(loan.other, retired=True)
        amount = _reduce(books, loan, self.amount)
        terms = Terms(cards.asks_to_repay(borrower, lender, amount), (lender.id, amount))
        unspent = _hand_back(books, account.sheet, lender, amount)
        if unspent == amount:
            turn.ask_gm_if_strict(terms)
        else:
            ask_to_pass_on(turn, account, amount - unspent, terms)
            turn.allow_transfer(borrower, lender, terms)
        BALANCE.change(books, borrower, -amount)
        BALANCE.receive(books, lender, amount)
        return cards.repaid(borrower, lender, amount, loan.owed - amount)


class Forgive(Action, frozen=True, tag="resources.forgive"):
    """Writes off some or all of a loan that the character made."""

    policy = UNCHECKED
    icon = Icon.DEAL

    character: Id
    borrower: Id
    amount: Steps | None = None
    """With none, all that is owed."""

    def run(self, turn: Turn) -> Report:
        lender = turn.acting(self.character)
        borrower = turn.character(self.borrower, retired=True)
        loan = _loan(turn.books, borrower, lender.id)
        amount = _reduce(turn.books, loan, self.amount)
        left = loan.owed - amount
        turn.confirm("Forgive", Terms(cards.asks_to_forgive(borrower, amount, left), (amount,)))
        return cards.forgave(lender, borrower, amount, left)


def add_loan(books: Books, borrower: int, lender: int, due: int) -> None:
    loan = books.get(Loan, borrower, str(lender))
    books.put(loan, owed=loan.owed + due)


def loans_of(books: Books, character: Character) -> list[Loan]:
    """List what a character owes, and then what they are owed."""
    return [*books.owned(Loan, character.id), *books.having(Loan, str(character.id))]


def pass_loans(books: Books, giver: Character, heir: Character) -> None:
    """A loan between the two of them ends, since the heir would owe it to themselves."""
    for loan in loans_of(books, giver):
        books.drop(loan)
        books.put(ResourcesSheet.opened(books, heir))
        borrower = heir.id if loan.owner == giver.id else loan.owner
        lender = heir.id if loan.other == giver.id else loan.other
        if borrower != lender:
            add_loan(books, borrower, lender, loan.owed)
    books.drop_all(FreshLoan, giver.id)


def _note_fresh_loan(books: Books, borrower: Character, lender: Character, amount: int) -> None:
    fresh = books.get(FreshLoan, borrower.id, str(lender.id))
    if not fresh.amount:
        fresh = books.put(fresh, floor=min(0, ResourcesSheet.opened(books, borrower).balance))
    books.put(fresh, amount=fresh.amount + amount)


def _hand_back(books: Books, sheet: ResourcesSheet, lender: Character, amount: int) -> int:
    """Strike off the part of a repayment that only returns this cycle's loan, and give its size."""
    fresh = books.find(FreshLoan, sheet.owner, str(lender.id))
    if fresh is None:
        return 0
    returned = min(amount, fresh.amount)
    books.put(fresh, amount=fresh.amount - returned)
    books.put(sheet, received_this_cycle=max(0, sheet.received_this_cycle - returned))
    is_unspent = sheet.balance - returned >= fresh.floor
    return returned if is_unspent else 0


def _loan(books: Books, borrower: Character, lender: int | None) -> Loan:
    loans = [each for each in books.owned(Loan, borrower.id) if lender in (None, each.other)]
    if not loans and lender:
        raise Refusal(f"{borrower.name} owes nothing to {known_name(books, lender)}.")
    if not loans:
        raise Refusal(f"{borrower.name} owes nothing.")
    if len(loans) > 1:
        raise Refusal(f"Say whom to repay: {borrower.name} has {len(loans):,} lenders.")
    return loans[0]


def _reduce(books: Books, loan: Loan, amount: int | None) -> int:
    """Take an amount off a loan, by default all of it, and give what was taken."""
    amount = amount or loan.owed
    if amount > loan.owed:
        raise Refusal(f"Only {loan.owed:,} Balance is owed.")
    books.take(loan, amount)
    return amount
