"""Gifts, loans and repayments: Balance that passes from one character to another."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rules.characters.character import known_name, public_name
from rules.economy.handover import both_sides, pass_money
from rules.engine import (
    UNCHECKED,
    Action,
    Books,
    Character,
    Id,
    Policy,
    Record,
    Refusal,
    Report,
    Stack,
    Terms,
    Turn,
)
from rules.records.reversal import Amount, Note, Tally
from rules.records.stored import Count, PositiveCount
from rules.resources.balance import BALANCE, ask_to_pass_on
from rules.resources.sheet import (
    STEP,
    Account,
    Balance,
    Steps,
    StepsOrNothing,
    drawn_on,
    open_account,
    require_id,
)
from rules.text.facts import BOOKKEEPING, Labels


class Loan(Stack, frozen=True, tag="resources.loan"):
    """What its owner owes the lender, whose id is the key."""

    labels = Labels(owed="Balance owed")
    counted_by = "owed"

    owed: Annotated[PositiveCount, Meta(multiple_of=STEP), Amount(step=STEP)] = 0

    def validate(self) -> None:
        require_id(self.key, "A lender")
        if int(self.key) == self.owner:
            raise Refusal(f"Character {self.key} cannot be their own lender.")

    def lookups(self) -> Iterable[str]:
        return (self.key,)

    def refers_to(self) -> Iterable[int]:
        return (int(self.key),)

    def heading(self, books: Books) -> str:
        return f"Loan from {public_name(books, int(self.key))}"


class FreshLoan(Record, frozen=True, tag="resources.fresh_loan"):
    """What its owner borrowed this cycle, and may hand back. The key is the lender's id."""

    called = BOOKKEEPING

    amount: Annotated[Count, Meta(multiple_of=STEP), Tally(step=STEP)] = 0
    floor: Annotated[Balance, Note()] = 0
    """The debt that they had before it. Going any lower would mean that the loan was spent."""

    def validate(self) -> None:
        require_id(self.key, "A lender")


class GiveFromOrganisation(Action, frozen=True, tag="resources.give"):
    """Gives an organisation's Balance, for a character who has authority over it."""

    policy = Policy("player", "transfers")

    character: Id
    to: Id
    amount: Steps
    organisation: Id

    def run(self, turn: Turn) -> Report:
        giver = drawn_on(turn, turn.acting(self.character), self.organisation)
        taker = turn.character(self.to)
        subject = _subject(giver.holder)
        gift = f"{public_name(turn.books, taker.id)} {self.amount:,} Balance"
        terms = Terms(Report(f"{subject} asks to give {gift}"))
        balances = pass_money(turn, BALANCE, giver.holder, taker, self.amount, terms)
        return Report(f"{subject} gave {gift}", [], balances, "good")


class Lend(Action, frozen=True, tag="resources.lend"):
    """Lends Balance, once the borrower's player accepts."""

    policy = Policy("player", "transfers")

    character: Id
    to: Id
    amount: Steps
    interest: StepsOrNothing = 0
    """Owed on top of the amount."""
    organisation: Id | None = None
    """With one, its Balance is used instead of the character's."""

    def run(self, turn: Turn) -> Report:
        lender = drawn_on(turn, turn.acting(self.character), self.organisation)
        borrower = turn.character(self.to)
        due = self.amount + self.interest
        deal = f"{self.amount:,} Balance now, {due:,} to be repaid"
        subject = _subject(lender.holder)
        whom = public_name(turn.books, borrower.id)
        card = Report(f"{subject} offers {whom} a loan", [deal])
        lent = BALANCE.show(turn.books, self.amount)
        shown = Report(card.title, [f"{due:,} to be repaid"], figure=lent)
        terms = Terms(shown)
        BALANCE.guard_arrears(turn, lender.holder, self.amount)
        turn.ask_consent([borrower], terms)
        _note_fresh_loan(turn.books, borrower, lender.holder, self.amount)
        balances = pass_money(turn, BALANCE, lender.holder, borrower, self.amount, terms)
        loan = turn.books.get(Loan, borrower.id, str(lender.holder.id))
        turn.books.put(loan, owed=loan.owed + due)
        return Report(f"{subject} lent to {whom}", shown.lines, balances, "good", lent)


class Repay(Action, frozen=True, tag="resources.repay"):
    """Pays back some or all of a loan."""

    policy = Policy("player", "transfers")

    character: Id
    to: Id | None = None
    """The lender, who need not be named if there is only one."""
    amount: Steps | None = None
    """With none, all that is owed."""
    organisation: Id | None = None
    """With one, it is the organisation's loan that is repaid."""

    def run(self, turn: Turn) -> Report:
        borrower = drawn_on(turn, turn.acting(self.character), self.organisation)
        loan = _loan(turn.books, borrower.holder, self.to)
        lender = turn.character(int(loan.key), retired=True)
        amount = self.amount or loan.owed
        still = _reduce(turn.books, loan, amount)
        subject = _subject(borrower.holder)
        payment = f"{public_name(turn.books, lender.id)} {amount:,}"
        terms = Terms(Report(f"{subject} asks to repay {payment} Balance"), (lender.id, amount))
        BALANCE.guard_arrears(turn, borrower.holder, amount)
        unspent = _hand_back(turn.books, borrower, lender, amount)
        if unspent == amount:
            turn.ask_gm_if_strict(terms)
        else:
            ask_to_pass_on(turn, borrower, amount - unspent, terms)
            turn.allow_transfer(borrower.holder, lender, terms)
        paid = BALANCE.change(turn.books, borrower.holder, -amount)
        balances = both_sides(
            borrower.holder, paid, lender, BALANCE.receive(turn.books, lender, amount)
        )
        title = f"{subject} repaid {public_name(turn.books, lender.id)}"
        return Report(title, [still], balances, "good", BALANCE.show(turn.books, amount))


class Forgive(Action, frozen=True, tag="resources.forgive"):
    """Writes off some or all of a loan that the character made."""

    policy = UNCHECKED

    character: Id
    borrower: Id
    amount: Steps | None = None
    """With none, all that is owed."""

    def run(self, turn: Turn) -> Report:
        lender = turn.acting(self.character)
        borrower = turn.character(self.borrower, retired=True)
        loan = _loan(turn.books, borrower, lender.id)
        amount = self.amount or loan.owed
        still = _reduce(turn.books, loan, amount)
        debt = f"{public_name(turn.books, borrower.id)} {amount:,}"
        turn.confirm("Forgive", Terms(Report(f"Forgive {debt}?", [still]), (amount,)))
        title = f"{_subject(lender)} forgave {public_name(turn.books, borrower.id)} a debt"
        return Report(title, [still], figure=BALANCE.show(turn.books, amount))


def describe_debts(books: Books, character: Character) -> list[str]:
    loans = books.owned(Loan, character.id)
    return [f"owes {known_name(books, int(loan.key))} {loan.owed:,}" for loan in loans]


def describe_claims(books: Books, character: Character) -> list[str]:
    loans = books.having(Loan, str(character.id))
    return [f"is owed {loan.owed:,} by {known_name(books, loan.owner)}" for loan in loans]


def _subject(character: Character) -> str:
    """Name a character at the start of a public card's title."""
    return "Someone" if character.hidden else character.name


def _note_fresh_loan(books: Books, borrower: Character, lender: Character, amount: int) -> None:
    fresh = books.get(FreshLoan, borrower.id, str(lender.id))
    if not fresh.amount:
        fresh = books.put(fresh, floor=min(0, open_account(books, borrower).sheet.balance))
    books.put(fresh, amount=fresh.amount + amount)


def _hand_back(books: Books, borrower: Account, lender: Character, amount: int) -> int:
    """Strike off the part of a repayment that only returns this cycle's loan, and give its size."""
    sheet = borrower.sheet
    fresh = books.find(FreshLoan, sheet.owner, str(lender.id))
    if fresh is None:
        return 0
    returned = min(amount, fresh.amount)
    books.put(fresh, amount=fresh.amount - returned)
    books.put(sheet, received_this_cycle=max(0, sheet.received_this_cycle - returned))
    is_unspent = sheet.balance - returned >= fresh.floor
    return returned if is_unspent else 0


def _loan(books: Books, borrower: Character, lender: int | None) -> Loan:
    loans = [each for each in books.owned(Loan, borrower.id) if lender in (None, int(each.key))]
    if not loans and lender:
        raise Refusal(f"{borrower.name} owes nothing to {known_name(books, lender)}.")
    if not loans:
        raise Refusal(f"{borrower.name} owes nothing.")
    if len(loans) > 1:
        raise Refusal(
            f"Say whom to repay: {borrower.name} {', '.join(describe_debts(books, borrower)[:10])}."
        )
    return loans[0]


def _reduce(books: Books, loan: Loan, amount: int) -> str:
    if amount > loan.owed:
        raise Refusal(f"Only {loan.owed:,} is owed.")
    left = loan.owed - amount
    books.take(loan, amount)
    return f"{left:,} still owed" if left else "The loan is settled"
