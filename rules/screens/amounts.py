"""The money that a page can offer to move."""

from rules.core import Refusal
from rules.core.dealings import Dealings
from rules.core.money import Currency, currencies_on
from rules.core.registry import systems_on
from rules.core.screens import View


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
