"""A character's money: giving it, spending it, and loans."""

from collections.abc import Iterator

from cogs.cycle.outlook import pay_link
from cogs.holdings.amounts import dealings_in, passable_money
from cogs.holdings.trading import OfferTrade
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.lists import ROWS
from cogs.ui.pages import Do, FormPage, Link, Page, Row, Screen, View
from cogs.ui.paging import Paging, page_links
from cogs.ui.payments import LONGEST_AMOUNT, Payment, ask_amount
from cogs.ui.someone import WithSomeone
from rules.characters.character import known_name
from rules.economy.charges.collecting import money_owed
from rules.economy.dealings import Dealings, Debt, Lending, Spending
from rules.economy.money import Currency, currencies_of, read_money
from rules.engine import Character, Refusal
from rules.features.system import System, systems_of
from rules.text.words import join_words, plural


class MoneyPage(Page, frozen=True, tag="money"):
    """What a character has and owes, in each of their systems."""

    def open(self, view: View) -> Screen:
        systems = [
            each
            for each in systems_of(view.books, view.character)
            if currencies_of(view.books, each.name)
        ]
        title = f"{view.character.name}'s money"
        rows = [_holding_row(view, system) for system in systems]
        rows += _arrears_rows(view)
        if not rows:
            advice = "None yet. Set your character up from the first page, or ask a GM for some."
            return Screen(title, lines=[advice])
        links: list[Link] = []
        for system in systems:
            rows += _loan_rows(view, system)
            links += _links(view, system, named=len(systems) > 1)
        if passable_money(view):
            links.append(Link("Trade", OfferTrade()))
        return Screen(title, rows=rows, links=links)


class GiveMoney(WithSomeone, frozen=True, tag="give"):
    """A gift of money."""

    system: str = ""

    def heading(self, view: View) -> str:
        return "Give money to whom?"

    def origin(self) -> Page:
        return MoneyPage()

    def begin(self, view: View, other: Character) -> Form:
        currency = dealings_in(view, self.system).currency
        return Form(f"Give to {other.name}", [ask_amount(view, currency)])

    def finish(self, view: View, other: Character, answers: Answers) -> Do:
        dealings = dealings_in(view, self.system)
        gift = dealings.give_money(view.books, view.character, other, answers.text("amount"))
        return Do(gift, MoneyPage())


class SpendMoney(Payment, frozen=True, tag="spend"):
    """Pays with any one system's money."""

    system: str = ""

    def afterwards(self) -> Page:
        return MoneyPage()

    def spending(self, view: View) -> Spending:
        dealings = dealings_in(view, self.system)
        if not isinstance(dealings, Spending):
            raise Refusal("That money is only spent in shops.")
        return dealings


class LendMoney(WithSomeone, frozen=True, tag="lend"):
    """Offers a loan."""

    system: str = ""

    def heading(self, view: View) -> str:
        return "Lend to whom?"

    def origin(self) -> Page:
        return MoneyPage()

    def begin(self, view: View, other: Character) -> Form:
        typing = Typing(required=False, longest=LONGEST_AMOUNT)
        interest = Question("interest", "Interest", typing, "Owed on top. Leave it empty for none")
        amount = ask_amount(view, _lending(view, self.system).currency)
        return Form(f"Lend to {other.name}", [amount, interest])

    def finish(self, view: View, other: Character, answers: Answers) -> Do:
        lending = _lending(view, self.system)
        units = _units(view, lending.currency, answers.text("amount"))
        interest = 0
        if answers.text("interest") not in ("", "0"):
            interest = _units(view, lending.currency, answers.text("interest"))
        return Do(lending.lend(Debt(other.id, view.character.id, units), interest), MoneyPage())


class Loans(Page, frozen=True, tag="loans"):
    """What a character owes and is owed."""

    system: str = ""
    page: int = 0

    def open(self, view: View) -> Screen:
        lending = _lending(view, self.system)
        debts = lending.debts(view.books, view.character)
        paging = Paging(len(debts), ROWS, self.page)
        return Screen(
            "Loans",
            paging.caption,
            [] if debts else ["You owe nothing, and are owed nothing."],
            rows=[self._row(view, lending.currency, debt) for debt in paging.cut(debts)],
            links=page_links(paging, lambda number: Loans(self.system, number)),
            back=MoneyPage(),
        )

    def _row(self, view: View, currency: Currency, debt: Debt) -> Row:
        amount = currency.show(view.books, debt.units)
        settle = Settle(self.system, debt.borrower, debt.lender)
        if debt.borrower == view.character.id:
            lender = known_name(view.books, debt.lender)
            return Row(amount, f"owed to {lender}", link=Link("Repay", settle))
        borrower = known_name(view.books, debt.borrower)
        return Row(amount, f"owed to you by {borrower}", link=Link("Forgive", settle))


class Settle(FormPage, frozen=True, tag="settle"):
    """The borrower repays some of a loan, or the lender forgives it."""

    system: str = ""
    borrower: int = 0
    lender: int = 0

    def form(self, view: View) -> Form:
        currency = _lending(view, self.system).currency
        owed = currency.show(view.books, self._debt(view).units)
        amount = ask_amount(view, currency, f"{owed} is owed", owed)
        if self.borrower == view.character.id:
            return Form(f"Repay {known_name(view.books, self.lender)}", [amount])
        return Form(f"Forgive {known_name(view.books, self.borrower)}", [amount])

    def submit(self, view: View, answers: Answers) -> Do:
        lending = _lending(view, self.system)
        units = _units(view, lending.currency, answers.text("amount"))
        part = self._debt(view)._replace(units=units)
        if self.borrower == view.character.id:
            return Do(lending.repay(part), MoneyPage())
        return Do(lending.forgive(part), MoneyPage())

    def _debt(self, view: View) -> Debt:
        for debt in _lending(view, self.system).debts(view.books, view.character):
            if (debt.borrower, debt.lender) == (self.borrower, self.lender):
                return debt
        raise Refusal("That loan is settled.")


def _holding_row(view: View, system: System) -> Row:
    link = None
    if _has_money(view, system):
        link = Link("Give", GiveMoney(system=system.name))
    return Row(system.glance(view.books, view.character), note=system.title, link=link)


def _arrears_rows(view: View) -> Iterator[Row]:
    books = view.books
    if owed := money_owed(books, view.character):
        amounts = join_words(money.text(books) for money in owed)
        yield Row(amounts, "in arrears", "Unpaid charges, taken at the cycle's end", pay_link(view))


def _loan_rows(view: View, system: System) -> Iterator[Row]:
    lending = view.books.declared(Dealings).get(system.name)
    if isinstance(lending, Lending) and (debts := lending.debts(view.books, view.character)):
        owed = sum(debt.units for debt in debts if debt.borrower == view.character.id)
        due = sum(debt.units for debt in debts) - owed
        totals = {"you owe": owed, "you are owed": due}
        show = lending.currency.show
        parts = [f"{words} {show(view.books, units)}" for words, units in totals.items() if units]
        link = Link("Open", Loans(system.name))
        yield Row(f"{plural(len(debts), 'loan')}:", " · ".join(parts), link=link)


def _links(view: View, system: System, *, named: bool) -> Iterator[Link]:
    if not _has_money(view, system):
        return
    if isinstance(view.books.declared(Dealings).get(system.name), Spending):
        label = f"Pay with {system.title}" if named else "Pay for something"
        yield Link(label, SpendMoney(system.name))
    if isinstance(view.books.declared(Dealings).get(system.name), Lending):
        yield Link("Lend", LendMoney(system=system.name))


def _has_money(view: View, system: System) -> bool:
    dealings = view.books.declared(Dealings).get(system.name)
    return bool(dealings and dealings.currency.held(view.books, view.character))


def _lending(view: View, system: str) -> Lending:
    dealings = dealings_in(view, system)
    if not isinstance(dealings, Lending):
        raise Refusal("That system has no loans.")
    return dealings


def _units(view: View, currency: Currency, text: str) -> int:
    return read_money(view.books, text, [currency]).units
