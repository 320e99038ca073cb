"""A character's money: what they have, giving it and spending it."""

from collections.abc import Iterator

from cogs.cycle.outlook import pay_link
from cogs.games import panel_of
from cogs.holdings.trading import TradeForm
from cogs.ui.forms import Answers, Form
from cogs.ui.pages import MONEY, Do, Link, Page, Row, Screen, View
from cogs.ui.payments import Payment, ask_amount, passable_money, read_payment
from cogs.ui.someone import WithSomeone
from rules.economy.charges.charge import money_owed
from rules.economy.handover import GiveMoney
from rules.economy.money import currencies_of, currency_called
from rules.engine import Character
from rules.features.system import System, systems_of
from rules.text.icons import Icon
from rules.text.words import join_words


class MoneyPage(Page, frozen=True, tag=MONEY):
    """What a character has and owes, in each of their systems."""

    def open(self, view: View) -> Screen:
        books = view.books
        systems = [
            each for each in systems_of(books, view.character) if currencies_of(books, each.name)
        ]
        title = f"{view.character.name}'s money"
        arrears = list(_arrears_rows(view))
        if not (systems or arrears):
            return Screen(title, lines=["None yet."])
        rows = []
        links = list(_giving_links(view))
        for system in systems:
            own = list(panel_of(system).on_money_page(view))
            own_rows = [each for each in own if isinstance(each, Row)]
            rows += own_rows or [_holding_row(view, system, named=len(systems) > 1)]
            links += _spending_links(view, system, named=len(systems) > 1)
            links += [each for each in own if isinstance(each, Link)]
        if passable_money(view):
            links.append(Link("Trade", TradeForm()))
        rows.sort(key=lambda row: row.link is not None)  # Buttons stay together.
        return Screen(title, rows=[*rows, *arrears], links=links, icon=Icon.MONEY)


class GiveMoneyForm(WithSomeone, frozen=True, tag="give"):
    """A gift of money."""

    currency: str = ""

    def heading(self, view: View) -> str:
        return "Give money to whom?"

    def origin(self) -> Page:
        return MoneyPage()

    def begin(self, view: View, other: Character) -> Form:
        currency = currency_called(view.books, self.currency)
        return Form(f"Give to {other.name}", [ask_amount(view, currency)])

    def finish(self, view: View, other: Character, answers: Answers) -> Do:
        money = read_payment(view, self.currency, answers)
        return Do(GiveMoney(view.character.id, other.id, money), MoneyPage())


class SpendMoneyForm(Payment, frozen=True, tag="money.spend"):
    """A payment that returns to this page."""

    def fallback(self) -> Page:
        return MoneyPage()


def _holding_row(view: View, system: System, *, named: bool) -> Row:
    return Row(system.glance(view.books, view.character), note=system.title if named else "")


def _giving_links(view: View) -> Iterator[Link]:
    currencies = passable_money(view)
    for currency in currencies:
        page = GiveMoneyForm(currency=currency.name)
        if len(currencies) == 1:
            yield Link("Give", page, "primary")
        else:
            yield Link(f"Give {currency.name.title()}", page)


def _spending_links(view: View, system: System, *, named: bool) -> Iterator[Link]:
    for currency in currencies_of(view.books, system.name):
        if currency.spendable and currency.held(view.books, view.character):
            label = f"Pay with {currency.name.title()}" if named else "Pay for something"
            yield Link(label, SpendMoneyForm(currency.name))


def _arrears_rows(view: View) -> Iterator[Row]:
    books = view.books
    if owed := money_owed(books, view.character):
        amounts = join_words(money.text(books) for money in owed)
        note = "Unpaid charges, taken at the cycle's end"
        yield Row(amounts, "in arrears", note, pay_link(view), Icon.WARNING)
