"""Gifts, loans and repayments: Balance that passes from one character to another."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from rules.core import (
    UNCHECKED,
    Action,
    Books,
    Character,
    Id,
    Policy,
    Refusal,
    Report,
    Stack,
    Terms,
    Turn,
)
from rules.core.characters import name_of, refuse_same
from rules.core.reversal import Amount
from rules.core.stored import PositiveCount
from rules.resources.sheet import (
    STEP,
    Account,
    Steps,
    StepsOrNothing,
    account_of,
    adjust_balance,
    drawn_on,
    open_account,
    require_id,
)


class Loan(Stack, frozen=True, tag="resources.loan"):
    """What its owner owes the lender, whose id is the key."""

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


class Give(Action, frozen=True, tag="resources.give"):
    """Gives Balance to another character."""

    policy = Policy("player", "transfers")

    character: Id
    to: Id
    amount: Steps
    organisation: Id | None = None
    """With one, its Balance is used instead of the character's."""

    def run(self, turn: Turn) -> Report:
        giver = drawn_on(turn, turn.acting(self.character), self.organisation)
        taker = turn.character(self.to)
        terms = Terms(Report(f"{giver.name} asks to give {taker.name} {self.amount:,} Balance"), ())
        lines = _transfer(turn, giver, taker, self.amount, terms)
        return Report(f"{giver.name} gives {taker.name} {self.amount:,} Balance", lines)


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
        terms = Terms(Report(f"{lender.name} offers {borrower.name} a loan", [deal]), ())
        turn.ask_consent([borrower], terms)
        lines = _transfer(turn, lender, borrower, self.amount, terms)
        loan = turn.books.get(Loan, borrower.id, str(lender.holder.id))
        turn.books.put(loan, owed=loan.owed + due)
        return Report(f"{lender.name} lends to {borrower.name}", [deal, *lines])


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
        card = Report(f"{borrower.name} asks to repay {lender.name} {amount:,} Balance")
        terms = Terms(card, (lender.id, amount))
        lines = _transfer(turn, borrower, lender, amount, terms)
        return Report(f"{borrower.name} repays {lender.name} {amount:,}", [still, *lines])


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
        card = Report(f"Forgive {borrower.name} {amount:,}?", [still])
        turn.confirm("Forgive", Terms(card, (amount,)))
        return Report(f"{lender.name} forgives {borrower.name} {amount:,}", [still])


def describe_debts(books: Books, character: Character) -> list[str]:
    loans = books.owned(Loan, character.id)
    return [f"owes {name_of(books, int(loan.key))} {loan.owed:,}" for loan in loans]


def describe_claims(books: Books, character: Character) -> list[str]:
    loans = books.having(Loan, str(character.id))
    return [f"is owed {loan.owed:,} by {name_of(books, loan.owner)}" for loan in loans]


def _transfer(turn: Turn, giver: Account, taker: Character, amount: int, terms: Terms) -> list[str]:
    # Beyond this, recovery would repay a gift for free, or one Balance would shop for a party.
    free = max(0, giver.sheet.balance - giver.sheet.received_this_cycle)
    refuse_same(giver.holder, taker)
    if giver.organisation:
        turn.ask_gm("it moves an organisation's Balance", terms)
    elif amount > free:
        turn.ask_gm(f"it is more than {giver.name} has to pass on freely this cycle", terms)
    else:
        turn.allow_transfer(giver.holder, taker, terms)
    sheet = open_account(turn.books, taker).sheet
    turn.books.put(sheet, received_this_cycle=sheet.received_this_cycle + amount)
    return [
        f"{giver.name}: {adjust_balance(turn.books, giver, -amount)}",
        f"{taker.name}: {adjust_balance(turn.books, account_of(turn.books, taker), amount)}",
    ]


def _loan(books: Books, borrower: Character, lender: int | None) -> Loan:
    loans = [each for each in books.owned(Loan, borrower.id) if lender in (None, int(each.key))]
    if not loans and lender:
        raise Refusal(f"{borrower.name} owes nothing to {name_of(books, lender)}.")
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
