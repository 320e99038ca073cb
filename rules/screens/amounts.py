"""Asking for money in a form."""

from rules.core import Refusal
from rules.core.dealings import Dealings
from rules.core.forms import Question, Typing
from rules.core.money import Currency, currencies_on
from rules.core.registry import systems_on
from rules.core.screens import View

LONGEST_AMOUNT = 60


def ask_amount(view: View, currency: Currency, hint: str = "", text: str = "") -> Question:
    """Ask for an amount. The hint is, by default, what the character has."""
    typing = Typing(text, f"Such as {currency.example(view.books)}", longest=LONGEST_AMOUNT)
    return Question("amount", "How much?", typing, hint or f"You have {show_held(view, currency)}")


def show_held(view: View, currency: Currency) -> str:
    return currency.show_held(view.books, view.character)


def passable_money(view: View) -> list[Currency]:
    """List the currencies of which the character has some that could change hands."""
    transferable = (each for each in currencies_on(view.books) if each.transferable)
    return [each for each in transferable if each.held(view.books, view.character)]


def dealings_in(view: View, name: str) -> Dealings:
    for system in systems_on(view.books):
        if system.name == name and system.dealings:
            return system.dealings
    raise Refusal("That system is not in play now.")
