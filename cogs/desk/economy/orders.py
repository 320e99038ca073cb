"""Standing orders: wages and rent."""

from collections.abc import Sequence

from cogs.desk.characters.picking import PeopleForm, group_picked
from cogs.desk.economy.paying import ask_sums
from cogs.render.markup import shortened
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form
from cogs.ui.menus import name_box, with_short_id
from cogs.ui.pages import DeskPage, Do, FormPage, Link, Page, Row, Screen, View, short_id
from cogs.ui.paging import Paging, page_links
from rules.characters.secrets import is_unrevealed
from rules.economy.charges.cards import EACH_CYCLE, order_amounts, order_terms
from rules.economy.charges.orders import (
    MOST_ORDERS,
    AddOrder,
    RemoveOrder,
    StandingOrder,
    show_group,
)
from rules.economy.money import SUMS, explain_sums
from rules.engine import Books, Refusal
from rules.text.icons import Icon
from rules.text.names import match_key
from rules.text.words import dotted

_ON_A_PAGE = 5
_LONGEST_NOTE = 70
_WAGE = Box("pay", "Wage that each gets, if any", SUMS)
_RENT = Box("charge", "Rent that each pays, if any", SUMS)


class OrdersPage(DeskPage, frozen=True, tag="d.orders"):
    """Lists them, by name."""

    page: int = 0

    def open(self, view: View) -> Screen:
        orders = view.books.owned(StandingOrder)
        paging = Paging(len(orders), _ON_A_PAGE, self.page)
        links = [Link("Add one", NewOrderForm(), "primary")] if len(orders) < MOST_ORDERS else []
        return Screen(
            "Wages and rent",
            dotted(f"Due {EACH_CYCLE}", paging.caption),
            [] if orders else ["There are none yet."],
            rows=[_row(view.books, each) for each in paging.cut(orders)],
            working=_explained(view.books, paging.cut(orders)),
            row_menu="Edit or end one…",
            links=[*links, *page_links(paging, OrdersPage)],
            icon=Icon.MONEY,
        )


class AboutAnOrder(DeskPage, frozen=True):
    """Leads back to the list if its order has ended."""

    order: str

    def fallback(self) -> OrdersPage:
        return OrdersPage()


class OneOrderPage(AboutAnOrder, frozen=True, tag="d.order"):
    """What one order pays or charges, and whom."""

    def open(self, view: View) -> Screen:
        books = view.books
        order = _order_at(books, self.order)
        amounts = order_amounts(books, order.pay, order.charge)
        links = [
            Link("Edit amounts", EditOrderForm(self.order), "primary"),
            Link("Change who", ReassignOrderForm(self.order)),
            Link("End it", EndOrderPage(self.order), "danger"),
        ]
        lines = order_terms(amounts, _whom(books, order))
        working = _explained(books, [order])
        return Screen(
            order.name,
            lines=lines,
            links=links,
            back=OrdersPage(),
            working=working,
            icon=Icon.MONEY,
        )


class NewOrderForm(PeopleForm, frozen=True, tag="d.new_order"):
    """Adds an order."""

    everyone_is = "All approved characters except NPCs. Paused ones are charged, but not paid"

    def details(self, view: View) -> Form:
        name = name_box("name", "What to call it", "Guard duty")
        sums = [ask_sums(view, box, required=False) for box in (_WAGE, _RENT)]
        return Form("New wage or rent", [name, *sums])

    def submit(self, view: View, answers: Answers) -> Do:
        if old := view.books.find(StandingOrder, key=match_key(answers.text("name"))):
            raise Refusal(f"There is one called {old.name} already. Edit it, or use another name.")
        pay = _WAGE.read(view, answers)
        charge = _RENT.read(view, answers)
        order = AddOrder(answers.text("name"), group_picked(view.books, answers), pay, charge)
        return Do(order, OrdersPage())


class EditOrderForm(AboutAnOrder, FormPage, frozen=True, tag="d.edit_order"):
    """Changes an order's amounts."""

    edits = True

    def form(self, view: View) -> Form:
        order = _order_at(view.books, self.order)
        boxes = [
            box.ask(view, sums or None, required=False)
            for box, sums in ((_WAGE, order.pay), (_RENT, order.charge))
        ]
        return Form(f"Edit {order.name}", boxes)

    def submit(self, view: View, answers: Answers) -> Do | Page:
        order = _order_at(view.books, self.order)
        pay = order.pay if _WAGE.name in answers.untouched else _WAGE.read(view, answers)
        charge = order.charge if _RENT.name in answers.untouched else _RENT.read(view, answers)
        if (pay, charge) == (order.pay, order.charge):
            return OneOrderPage(self.order)
        return Do(AddOrder(order.name, order.to, pay, charge), OneOrderPage(self.order))


class ReassignOrderForm(PeopleForm, frozen=True, tag="d.order_for"):
    """Changes whom an order is for."""

    everyone_is = NewOrderForm.everyone_is

    order: str

    def details(self, view: View) -> Form:
        return Form(f"{_order_at(view.books, self.order).name}: change who", [])

    def submit(self, view: View, answers: Answers) -> Do:
        order = _order_at(view.books, self.order)
        group = group_picked(view.books, answers)
        return Do(AddOrder(order.name, group, order.pay, order.charge), OneOrderPage(self.order))


class EndOrderPage(AboutAnOrder, frozen=True, tag="d.end_order"):
    """Removes one."""

    def open(self, view: View) -> Do:
        return Do(RemoveOrder(_order_at(view.books, self.order).name), OrdersPage())


def _order_at(books: Books, address: str) -> StandingOrder:
    gone = "That standing order has ended already."
    return with_short_id(address, books.owned(StandingOrder), lambda each: each.key, gone)


def _explained(books: Books, orders: Sequence[StandingOrder]) -> list[str]:
    return explain_sums(books, (money for each in orders for money in (*each.pay, *each.charge)))


def _whom(books: Books, order: StandingOrder) -> str:
    return show_group(books, order.to) or "no one"


def _row(books: Books, order: StandingOrder) -> Row:
    return Row(
        "",
        order.name,
        shortened(f"For {_whom(books, order)}", _LONGEST_NOTE),
        Link("Open", OneOrderPage(short_id(order.key))),
        Icon.SECRET if is_unrevealed(books, order.secret_entry) else "",
        figure=order_amounts(books, order.pay, order.charge),
    )
