"""The money that a page can offer to move."""

from cogs.ui.pages import View
from rules.economy.money import Currency, currencies_on


def show_held(view: View, currency: Currency) -> str:
    return currency.show_held(view.books, view.character)


def passable_money(view: View) -> list[Currency]:
    """List the currencies of which the character has some that could change hands."""
    transferable = (each for each in currencies_on(view.books) if each.transferable)
    return [each for each in transferable if each.held(view.books, view.character)]
