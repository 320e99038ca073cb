"""Standing orders: wages and rent."""

from cogs.desk.base import IN_ROWS, DeskPage
from cogs.desk.characters.picking import PeopleForm, group_picked
from cogs.desk.economy.paying import money_question
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.pages import Do, Link, Row, Screen, View, short_id
from cogs.ui.paging import Paging, page_links
from rules.economy.charges.orders import (
    MOST_ORDERS,
    AddOrder,
    RemoveOrder,
    StandingOrder,
    describe_amounts,
    show_group,
)
from rules.economy.money import read_moneys
from rules.engine import Books, Refusal
from rules.text.names import LONGEST_NAME


class Orders(DeskPage, frozen=True, tag="d.orders"):
    """Lists them, each with a button that ends it."""

    page: int = 0

    def open(self, view: View) -> Screen:
        orders = view.books.owned(StandingOrder)
        paging = Paging(len(orders), IN_ROWS, self.page)
        lines = ["A standing order pays or charges at every cycle's end."]
        if not orders:
            lines.append("There are none yet.")
        links = [Link("Add one", NewOrder(), "primary")] if len(orders) < MOST_ORDERS else []
        rows = [_row(view.books, each) for each in paging.cut(orders)]
        links += page_links(paging, Orders)
        return Screen("Wages and rent", paging.caption, lines, rows=rows, links=links)


class NewOrder(PeopleForm, frozen=True, tag="d.new_order"):
    """Adds an order, or replaces the one of that name."""

    def details(self, view: View) -> Form:
        typing = Typing(example="Rent", longest=LONGEST_NAME)
        name = Question("name", "Name", typing, "It replaces any order that has this name")
        pay = money_question(view.books, "pay", "Pay each", required=False)
        charge = money_question(view.books, "charge", "Charge each", required=False)
        return Form("At every cycle's end", [name, pay, charge])

    def submit(self, view: View, answers: Answers) -> Do:
        books = view.books
        pay = tuple(read_moneys(books, answers.text("pay")))
        charge = tuple(read_moneys(books, answers.text("charge")))
        order = AddOrder(answers.text("name"), group_picked(books, answers), pay, charge)
        return Do(order, Orders())


class EndOrder(DeskPage, frozen=True, tag="d.end_order"):
    """Removes one."""

    order: str

    def open(self, view: View) -> Do:
        for order in view.books.owned(StandingOrder):
            if short_id(order.key) == self.order:
                return Do(RemoveOrder(order.name), Orders())
        raise Refusal("That standing order has ended already.")


def _row(books: Books, order: StandingOrder) -> Row:
    whom = f"For {show_group(books, order.to) or 'no one'}"
    end = Link("End", EndOrder(short_id(order.key)))
    return Row(order.name, describe_amounts(books, order), whom, end)
