"""The money that a page can offer to move."""

from cogs.ui.pages import View
from rules.economy.dealings import Dealings
from rules.economy.money import Currency, currencies_on
from rules.engine import Refusal
from rules.features.system import systems_on


def show_held(view: View, currency: Currency) -> str:
    return currency.show_held(view.books, view.character)


def passable_money(view: View) -> list[Currency]:
    """List the currencies of which the character has some that could change hands."""
    transferable = (each for each in currencies_on(view.books) if each.transferable)
    return [each for each in transferable if each.held(view.books, view.character)]


def dealings_in(view: View, name: str) -> Dealings:
    for system in systems_on(view.books):
        if system.name == name and name in view.books.declared(Dealings):
            return view.books.declared(Dealings)[name]
    raise Refusal("That system is not in play now.")
