"""Lending Balance, and settling a loan."""

from collections.abc import Iterator

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form
from cogs.ui.lists import ROWS
from cogs.ui.pages import MONEY, Do, FormPage, Link, Page, Row, Screen, View, page_tagged
from cogs.ui.paging import Paging, page_links
from cogs.ui.payments import ask_amount
from cogs.ui.someone import WithSomeone
from rules.characters.character import known_name
from rules.engine import Character, Refusal
from rules.resources.cards.figures import show_balance
from rules.resources.economy import BALANCE
from rules.resources.loans import Forgive, Lend, Repay, loans_of
from rules.resources.readers import INTEREST
from rules.resources.sheet import Loan
from rules.text.words import plural

_INTEREST = Box("interest", "Interest", INTEREST, "Extra Balance to repay. Empty for none")


class LendForm(WithSomeone, frozen=True, tag="resources.lend"):
    """Offers a loan."""

    def heading(self, view: View) -> str:
        return "Lend to whom?"

    def origin(self) -> Page:
        return _money_page()

    def begin(self, view: View, other: Character) -> Form:
        interest = _INTEREST.ask(view, required=False)
        return Form(f"Lend to {other.name}", [ask_amount(view, BALANCE), interest])

    def finish(self, view: View, other: Character, answers: Answers) -> Do:
        amount = BALANCE.read(view.books, answers.text("amount"))
        interest = _INTEREST.read_if_filled(view, answers) or 0
        return Do(Lend(view.character.id, other.id, amount, interest), _money_page())


class LoansPage(Page, frozen=True, tag="resources.loans"):
    """What a character owes and is owed."""

    page: int = 0

    def open(self, view: View) -> Screen:
        loans = loans_of(view.books, view.character)
        paging = Paging(len(loans), ROWS, self.page)
        return Screen(
            "Loans",
            paging.caption,
            [] if loans else ["You owe nothing, and are owed nothing."],
            rows=[_row(view, loan) for loan in paging.cut(loans)],
            links=page_links(paging, LoansPage),
            back=_money_page(),
        )


class SettleLoanForm(FormPage, frozen=True, tag="resources.settle"):
    """The borrower repays some of a loan, or the lender forgives it."""

    borrower: int = 0
    lender: int = 0

    def form(self, view: View) -> Form:
        owed = self._loan(view).owed
        amount = ask_amount(view, BALANCE, f"{show_balance(owed)} is owed", owed)
        if self.borrower == view.character.id:
            return Form(f"Repay {known_name(view.books, self.lender)}", [amount])
        return Form(f"Forgive {known_name(view.books, self.borrower)}", [amount])

    def submit(self, view: View, answers: Answers) -> Do:
        loan = self._loan(view)
        amount = BALANCE.read(view.books, answers.text("amount"))
        if loan.owner == view.character.id:
            return Do(Repay(self.borrower, self.lender, amount), _money_page())
        return Do(Forgive(self.lender, self.borrower, amount), _money_page())

    def _loan(self, view: View) -> Loan:
        for loan in loans_of(view.books, view.character):
            if (loan.owner, loan.other) == (self.borrower, self.lender):
                return loan
        raise Refusal("That loan is settled.")


def loan_rows(view: View) -> Iterator[Row]:
    if loans := loans_of(view.books, view.character):
        owed = sum(loan.owed for loan in loans if loan.owner == view.character.id)
        totals = {"you owe": owed, "you are owed": sum(loan.owed for loan in loans) - owed}
        parts = [f"{words} {show_balance(units)}" for words, units in totals.items() if units]
        lead = f"{plural(len(loans), 'loan')}:"
        yield Row(lead, " · ".join(parts), link=Link("See loans", LoansPage()))


def _row(view: View, loan: Loan) -> Row:
    amount = show_balance(loan.owed)
    settle = SettleLoanForm(loan.owner, loan.other)
    if loan.owner == view.character.id:
        lender = known_name(view.books, loan.other)
        return Row(amount, f"owed to {lender}", link=Link("Repay", settle))
    borrower = known_name(view.books, loan.owner)
    return Row(amount, f"owed to you by {borrower}", link=Link("Forgive", settle))


def _money_page() -> Page:
    return page_tagged(MONEY)()
