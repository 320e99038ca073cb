"""A character's money: what they have, giving it and spending it."""

from collections.abc import Callable, Iterator, Sequence

from cogs.cycle.outlook import pay_link
from cogs.games import panel_of
from cogs.holdings.trading import TradeForm
from cogs.ui.forms import Answers, Form
from cogs.ui.pages import MONEY, Choose, Do, Link, Page, Row, Screen, View
from cogs.ui.payments import Payment, ask_amount, passable_money, read_payment, secondary_menu
from cogs.ui.someone import WithSomeone
from rules.economy.charges.charge import money_owed
from rules.economy.handover import GiveMoney
from rules.economy.money import currencies_of, currencies_on, currency_called
from rules.engine import Character
from rules.features.system import System, systems_of
from rules.house.counters import counts_of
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
        counters = counts_of(books, view.character)
        if not (systems or counters or arrears):
            return Screen(title, lines=["None yet."])
        rows = []
        links = passing_links(view, "Give", _giving)
        for system in systems:
            own = list(panel_of(system).on_money_page(view))
            own_rows = [each for each in own if isinstance(each, Row)]
            rows += own_rows or [_holding_row(view, system, named=len(systems) > 1)]
            links += _spending_links(view, system, named=len(systems) > 1)
            links += [each for each in own if isinstance(each, Link)]
        if passable_money(view):
            links.append(Link("Trade", TradeForm()))
        rows.sort(key=lambda row: row.link is not None)  # Buttons stay together.
        return Screen(
            title,
            rows=[*rows, *_counter_rows(counters), *arrears],
            links=links,
            menus=_counter_menus(view),
            menus_last=True,
            icon=Icon.MONEY,
        )


class GiveMoneyForm(WithSomeone, frozen=True, tag="give"):
    """A gift of money."""

    currency: str = ""

    def heading(self, view: View) -> str:
        currency = currency_called(view.books, self.currency)
        return f"Give {currency.title if currency.secondary else 'money'} to whom?"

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


def _counter_rows(counts: Sequence[str]) -> list[Row]:
    note = "This table's own rewards, earned and spent in play"
    return [Row("", " · ".join(counts), note)] if counts else []


def _counter_menus(view: View) -> list[Choose]:
    held = [each for each in currencies_on(view.books) if each.held(view.books, view.character)]
    return [
        secondary_menu("Give", passable_money(view), _giving),
        secondary_menu("Pay with", held, SpendMoneyForm),
    ]


def passing_links(view: View, verb: str, to: Callable[[str], Page]) -> list[Link]:
    """Offer each game's money that the character could pass on. `to` gives its page, by name."""
    currencies = [each for each in passable_money(view) if not each.secondary]
    if len(currencies) == 1:
        return [Link(f"{verb} money", to(currencies[0].name), "primary")]
    return [Link(f"{verb} {each.title}", to(each.name)) for each in currencies]


def _giving(currency: str) -> Page:
    return GiveMoneyForm(currency=currency)


def _spending_links(view: View, system: System, *, named: bool) -> Iterator[Link]:
    for currency in currencies_of(view.books, system.name):
        if currency.spendable and currency.held(view.books, view.character):
            label = f"Pay with {currency.title}" if named else "Pay for something"
            yield Link(label, SpendMoneyForm(currency.name))


def _arrears_rows(view: View) -> Iterator[Row]:
    books = view.books
    if owed := money_owed(books, view.character):
        amounts = join_words(money.text(books) for money in owed)
        note = "Unpaid charges, taken at the cycle's end"
        yield Row(amounts, "in arrears", note, pay_link(view), Icon.WARNING)
