"""The checks on money that is about to change hands."""

from rules.economy.money import Currency, Money, currency_called
from rules.engine import Books, Character, Refusal, Terms, Turn
from rules.values.settings import require_system


def currency_in_play(books: Books, money: Money) -> Currency:
    """Give an amount's currency, or refuse an amount that cannot be paid in this campaign."""
    currency = currency_called(books, money.currency)
    require_system(books, currency.system)
    if not money.units or money.units % currency.step:
        raise Refusal(f"Give a multiple of {currency.show(books, currency.step)}, above nothing.")
    return currency


def passable_currency(books: Books, money: Money) -> Currency:
    currency = currency_in_play(books, money)
    if not currency.transferable:
        raise Refusal(f"{money.text(books)} cannot be passed to anyone else.")
    return currency


def pay_out(turn: Turn, payer: Character, money: Money, terms: Terms) -> str:
    """Take money that is going to others. Unlike a gift, it can never be more than is held."""
    currency = passable_currency(turn.books, money)
    held = currency.held(turn.books, payer)
    if held < money.units:
        figures = f"{currency.show(turn.books, held)}, less than {money.text(turn.books)}"
        raise Refusal(f"{payer.name} has {figures}.")
    return currency.pass_on(turn, payer, money.units, terms)
