"""A party's fund and stash."""

from collections.abc import Iterator, Sequence
from functools import partial

from cogs.holdings.money import passing_links
from cogs.holdings.stacks import StackList, WithStack, stack_among, stack_id
from cogs.ui.forms import Answers, Form
from cogs.ui.menus import with_short_id
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Row, Screen, View, short_id
from cogs.ui.paging import MOST_OPTIONS
from cogs.ui.payments import ask_amount, passable_money, read_payment, secondary_menu
from rules.economy.inventory import Item
from rules.economy.lots import Lot, address
from rules.economy.money import Currency, currencies_on, currency_called, explain_sums, read_money
from rules.economy.sharing.drawing import Claim, Deposit, Withdraw
from rules.economy.sharing.funds import COMMON_FUND, Fund, funds_of, holdings, stashed, units_in
from rules.text.icons import Icon
from rules.text.words import join_first, join_words

_ITEMS_NAMED = 3
_HOW_TO_STASH = "Add items from your Belongings page."


class PartyPage(Page, frozen=True, tag="party"):
    """What one of the character's parties holds in common."""

    fund: str = ""
    """A `fund_id`. With none, the first of theirs that holds anything."""

    def open(self, view: View) -> Screen:
        funds = own_funds(view)
        if not funds:
            advice = (
                "You are in no party yet. Ask a GM to add you to one, to share money and items."
            )
            return Screen("Party", lines=[advice])
        fund = own_fund(view, self.fund) if self.fund else _first_in_use(view, funds)
        others = [
            Option(_heading(each), PartyPage(fund_id(each))) for each in funds if each != fund
        ]
        paying = passing_links(view, "Add", partial(PayInForm, fund_id(fund)))
        return Screen(
            _heading(fund),
            "Shared. Any member can add or take, and everyone is told.",
            rows=list(_rows(view, fund)),
            menus=[
                *_counter_menus(view, fund),
                Choose("Your other shared funds…", others[:MOST_OPTIONS], "Switch fund"),
            ],
            links=[*([] if fund.sharers else paying), *_taking_links(view, fund)],
            icon=Icon.PARTY,
        )


class PayInForm(FormPage, frozen=True, tag="payin"):
    """Pays money into a fund."""

    fund: str = ""
    currency: str = ""

    def form(self, view: View) -> Form:
        amount = ask_amount(view, currency_called(view.books, self.currency))
        return Form(f"Pay into {own_fund(view, self.fund).title}", [amount])

    def submit(self, view: View, answers: Answers) -> Do:
        money = read_payment(view, self.currency, answers)
        deposit = Deposit(view.character.id, own_fund(view, self.fund).key, money)
        return Do(deposit, PartyPage(self.fund))


class TakeOutForm(FormPage, frozen=True, tag="takeout"):
    """Takes money from a fund."""

    fund: str = ""
    currency: str = ""

    def form(self, view: View) -> Form:
        fund = own_fund(view, self.fund)
        currency = currency_called(view.books, self.currency)
        there = currency.show(view.books, units_in(view.books, fund, currency.name))
        amount = ask_amount(view, currency, f"The fund holds {there}", example=there)
        return Form(f"Take from {fund.title}", [amount])

    def submit(self, view: View, answers: Answers) -> Do:
        currency = currency_called(view.books, self.currency)
        money = read_money(view.books, answers.text("amount"), [currency])
        withdrawal = Withdraw(view.character.id, own_fund(view, self.fund).key, money)
        return Do(withdrawal, PartyPage(self.fund))


class StashPage(StackList, frozen=True, tag="stash"):
    """The items in a stash."""

    row_menu = "Take one…"

    fund: str = ""

    def stacks(self, view: View) -> Sequence[Item]:
        return stashed(view.books, own_fund(view, self.fund))

    def link_for(self, stack: Item) -> Link:
        return Link("Take", TakeItemForm(stack_id(stack), self.fund))

    def frame(self, view: View, *, is_empty: bool) -> Screen:
        title = f"In {own_fund(view, self.fund).stash_title}"
        lines = [f"The stash is empty. {_HOW_TO_STASH}"] if is_empty else []
        return Screen(title, lines=lines, back=PartyPage(self.fund))


class TakeItemForm(WithStack, frozen=True, tag="claim"):
    """Takes items from a stash."""

    verb = "Take"

    fund: str = ""

    def stack(self, view: View) -> Item:
        return stack_among(stashed(view.books, own_fund(view, self.fund)), self.item)

    def act(self, view: View, stack: Item, quantity: int) -> Do:
        fund = own_fund(view, self.fund)
        claim = Claim(view.character.id, fund.key, Lot(address(stack), quantity))
        takes_the_last = quantity == sum(each.quantity for each in stashed(view.books, fund))
        if fund.sharers and takes_the_last:  # A payout's stash ends with its last item.
            return Do(claim, PartyPage())
        return Do(claim, StashPage(fund=self.fund))


def fund_id(fund: Fund) -> str:
    return short_id(fund.key)


def own_funds(view: View) -> list[Fund]:
    """List the funds that the character has a share in, with everyone's last."""
    return sorted(funds_of(view.books, view.character), key=lambda fund: fund == COMMON_FUND)


def own_fund(view: View, wanted: str) -> Fund:
    gone = f"{view.character.name} has no share in that fund now."
    return with_short_id(wanted, own_funds(view), lambda fund: fund.key, gone)


def _first_in_use(view: View, funds: Sequence[Fund]) -> Fund:
    return next((each for each in funds if any(holdings(view.books, each))), funds[0])


def _heading(fund: Fund) -> str:
    return "The whole campaign's fund" if fund == COMMON_FUND else fund.name


def _rows(view: View, fund: Fund) -> Iterator[Row]:
    amounts, items = holdings(view.books, fund)
    money = join_words(each.text(view.books) for each in amounts)
    notes = explain_sums(view.books, amounts)
    if amounts or not fund.sharers:  # A payout leaves only a stash.
        yield Row(
            money if amounts else "No money", "in the fund now", " ".join(notes), icon=Icon.MONEY
        )
    names = join_first([each.counted for each in items], _ITEMS_NAMED)
    yield Row(names if items else "No items", "in the stash", _HOW_TO_STASH, icon=Icon.THINGS)


def _currencies_in(view: View, fund: Fund) -> list[Currency]:
    return [each for each in currencies_on(view.books) if units_in(view.books, fund, each.name)]


def _counter_menus(view: View, fund: Fund) -> list[Choose]:
    payable = [] if fund.sharers else passable_money(view)
    return [
        secondary_menu("Add", payable, partial(PayInForm, fund_id(fund))),
        secondary_menu("Take", _currencies_in(view, fund), partial(TakeOutForm, fund_id(fund))),
    ]


def _taking_links(view: View, fund: Fund) -> Iterator[Link]:
    currencies = [each for each in _currencies_in(view, fund) if not each.secondary]
    for currency in currencies:
        what = "money" if len(currencies) == 1 else currency.title
        yield Link(f"Take {what}", TakeOutForm(fund_id(fund), currency.name))
    if stashed(view.books, fund):
        yield Link("Open the stash", StashPage(fund=fund_id(fund)))
