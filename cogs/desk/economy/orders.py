"""Standing orders: wages and rent."""

from cogs.desk.base import IN_ROWS
from cogs.desk.characters.picking import PeopleForm, group_picked
from cogs.desk.economy.paying import ask_sums
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.menus import with_short_id
from cogs.ui.pages import DeskPage, Do, Link, Row, Screen, View, short_id
from cogs.ui.paging import Paging, page_links
from rules.economy.charges.cards import order_amounts
from rules.economy.charges.orders import (
    MOST_ORDERS,
    AddOrder,
    RemoveOrder,
    StandingOrder,
    show_group,
)
from rules.economy.money import SUMS
from rules.engine import Books
from rules.text.names import LONGEST_NAME

_WAGE = Box("pay", "Pay each", SUMS)
_RENT = Box("charge", "Charge each", SUMS)


class OrdersPage(DeskPage, frozen=True, tag="d.orders"):
    """Lists them, each with a button that ends it."""

    page: int = 0

    def open(self, view: View) -> Screen:
        orders = view.books.owned(StandingOrder)
        paging = Paging(len(orders), IN_ROWS, self.page)
        lines = ["A standing order pays or charges at every cycle's end."]
        if not orders:
            lines.append("There are none yet.")
        links = [Link("Add one", NewOrderForm(), "primary")] if len(orders) < MOST_ORDERS else []
        rows = [_row(view.books, each) for each in paging.cut(orders)]
        links += page_links(paging, OrdersPage)
        return Screen("Wages and rent", paging.caption, lines, rows=rows, links=links)


class NewOrderForm(PeopleForm, frozen=True, tag="d.new_order"):
    """Adds an order, or replaces the one of that name."""

    everyone_is = "Approved characters, but no NPC. The paused are charged, not paid"

    def details(self, view: View) -> Form:
        typing = Typing(example="Rent", longest=LONGEST_NAME)
        name = Question("name", "Name", typing, "It replaces any order that has this name")
        sums = [ask_sums(view, box, required=False) for box in (_WAGE, _RENT)]
        return Form("At every cycle's end", [name, *sums])

    def submit(self, view: View, answers: Answers) -> Do:
        pay = _WAGE.read(view, answers)
        charge = _RENT.read(view, answers)
        order = AddOrder(answers.text("name"), group_picked(view.books, answers), pay, charge)
        return Do(order, OrdersPage())


class EndOrderPage(DeskPage, frozen=True, tag="d.end_order"):
    """Removes one."""

    order: str

    def open(self, view: View) -> Do:
        orders = view.books.owned(StandingOrder)
        gone = "That standing order has ended already."
        order = with_short_id(self.order, orders, lambda each: each.key, gone)
        return Do(RemoveOrder(order.name), OrdersPage())


def _row(books: Books, order: StandingOrder) -> Row:
    whom = f"For {show_group(books, order.to) or 'no one'}"
    end = Link("End", EndOrderPage(short_id(order.key)))
    return Row(order.name, order_amounts(books, order.pay, order.charge), whom, end)
