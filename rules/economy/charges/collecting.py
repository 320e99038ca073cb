"""Taking what is there, and keeping count of the rest."""

from collections.abc import Iterator

from rules.economy.arrears import add_arrears, arrears_of, owed_by
from rules.economy.charges import cards
from rules.economy.money import Currency, Money, currencies_on, currency_called
from rules.engine import Books, Character


def collect(books: Books, character: Character, money: Money) -> str:
    """Take as much of an amount as a character holds. The rest becomes arrears."""
    currency = currency_called(books, money.currency)
    taken = min(money.units, currency.held(books, character))
    figures = []
    if taken:
        figures.append(currency.change(books, character, -taken))
    if taken < money.units:
        add_arrears(books, character, currency.name, money.units - taken)
        short = currency.show(books, money.units - taken)
        owed = currency.show(books, owed_by(books, character, currency.name))
        figures.append(cards.fell_short(short, owed))
    return "; ".join(figures)


def settle_arrears(books: Books, character: Character) -> Iterator[str]:
    """Pay what can be paid. Arrears in the money of a system that is off stay as they are."""
    for arrears in list(arrears_of(books, character)):
        currency = currency_called(books, arrears.key)
        paid = min(arrears.owed, currency.held(books, character))
        if paid and currency in currencies_on(books):
            change = pay_arrears(books, character, currency, paid)
            still_owed = currency.show(books, arrears.owed - paid) if paid < arrears.owed else ""
            yield cards.arrears_taken(currency.show(books, paid), change, still_owed)


def money_owed(books: Books, character: Character) -> list[Money]:
    return [Money(each.key, each.owed) for each in arrears_of(books, character)]


def pay_arrears(books: Books, character: Character, currency: Currency, units: int) -> str:
    """Take an amount that is both held and owed, and give the character's before and after."""
    figures = currency.change(books, character, -units)
    add_arrears(books, character, currency.name, -units)
    return figures
