"""The money that a page can offer to move."""

from cogs.ui.forms import Answers
from cogs.ui.pages import View
from rules.economy.money import Currency, Money, currencies_on, currency_called, read_money


def passable_money(view: View) -> list[Currency]:
    """List the currencies of which the character has some that could change hands."""
    transferable = (each for each in currencies_on(view.books) if each.transferable)
    return [each for each in transferable if each.held(view.books, view.character)]


def read_payment(view: View, currency: str, answers: Answers) -> Money:
    """Read what the character is to pay, from the box of `ask_amount`."""
    among = [currency_called(view.books, currency)]
    return read_money(view.books, answers.text("amount"), among, view.character)
