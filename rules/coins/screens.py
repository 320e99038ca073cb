"""The pages of Coins."""

from rules.coins.actions import Spend
from rules.coins.economy import COINS, read_units
from rules.core.forms import Answers, Form, Question, Typing
from rules.core.menus import name_box
from rules.core.screens import Do, FormPage, Link, Row, View


def home_row(view: View) -> Row:
    held = COINS.held(view.books, view.character)
    link = Link("Spend", SpendForm()) if held else None
    return Row(COINS.show(view.books, held), "in your purse", link=link)


class SpendForm(FormPage, frozen=True, tag="coins.spend"):
    """Pays for a meal, a bribe, or anything else that leaves no item."""

    def form(self, view: View) -> Form:
        held = COINS.show(view.books, COINS.held(view.books, view.character))
        box = Typing(example=COINS.show(view.books, 250))
        amount = Question("amount", "How much?", box, f"You have {held}. Change is made for you.")
        on = name_box("on", "What is it for?", "A night at the inn", required=False)
        return Form("Pay for something", [amount, on])

    def submit(self, view: View, answers: Answers) -> Do:
        units = read_units(view.books, answers.text("amount"))
        return Do(Spend(view.character.id, units, answers.text("on") or None))


PAGES = (SpendForm,)
