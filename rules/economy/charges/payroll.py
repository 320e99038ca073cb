"""Settling standing orders and arrears at a cycle's end."""

from collections.abc import Iterator, Sequence

from rules.characters.groups import Group, listed_in
from rules.characters.standing import counts_in_everyone
from rules.economy.charges.charge import collect, money_owed, settle_arrears
from rules.economy.charges.orders import StandingOrder
from rules.economy.money import SUMS, Money, currencies_on, currency_called
from rules.engine import Books, Character, Refusal, Section
from rules.features.time import Happenings

Due = tuple[str, Money]
"""The name of a standing order, and one of its amounts."""


class Payroll:
    """The standing orders, read once, so that asking about each character costs little."""

    def __init__(self, books: Books) -> None:
        self._books = books
        self._orders = [(each, listed_in(books, each.to)) for each in books.owned(StandingOrder)]
        self._in_play = {currency.name for currency in currencies_on(books)}

    def wages(self, character: Character) -> list[Due]:
        """Only those who take part in a cycle are paid for it."""
        if character.status != "active":
            return []
        orders = self._orders_for(character)
        return self._payable([(order.name, money) for order in orders for money in order.pay])

    def rent(self, character: Character) -> list[Due]:
        """A pause does not stop it, or pausing for the cycle's last minute would."""
        if character.status == "retired":
            return []
        orders = self._orders_for(character)
        return self._payable([(order.name, money) for order in orders for money in order.charge])

    def _orders_for(self, character: Character) -> list[StandingOrder]:
        if not self._orders:
            return []
        counts = counts_in_everyone(self._books, character)
        return [
            order
            for order, listed in self._orders
            if character.id in listed or (order.to.everyone and counts)
        ]

    def _payable(self, dues: list[Due]) -> list[Due]:
        return [(name, money) for name, money in dues if money.currency in self._in_play]


def payers_in(books: Books, group: Group) -> tuple[int, ...]:
    """Find whom a charge is for. As with rent, `everyone` takes in the paused."""
    named = listed_in(books, group)

    def is_meant(character: Character) -> bool:
        is_in_play = character.status != "retired"
        return group.everyone and is_in_play and counts_in_everyone(books, character)

    return tuple(each.id for each in books.every(Character) if each.id in named or is_meant(each))


def standing_outlook(books: Books, characters: Sequence[Character]) -> Happenings:
    """Word what each cycle's end pays and charges these characters."""
    payroll = Payroll(books)
    for character in characters:
        for name, money in payroll.wages(character):
            yield character, f"{name} pays {money.text(books)}"
        for name, money in payroll.rent(character):
            yield character, f"{name} takes {money.text(books)}"


def settle_standing_orders(books: Books, characters: Sequence[Character]) -> Iterator[Section]:
    """Pay wages, then take rent and arrears."""
    payroll = Payroll(books)
    for character in sorted(characters, key=lambda each: each.name):
        if lines := list(_settle(books, payroll, character)):
            heading = f"{character.name}'s accounts"
            yield Section(heading, lines, character.id, private=True)


def _settle(books: Books, payroll: Payroll, character: Character) -> Iterator[str]:
    for name, money in payroll.wages(character):
        yield _pay(books, character, name, money)
    owed_before = money_owed(books, character)
    for name, money in payroll.rent(character):
        yield f"{name} takes {money.text(books)}: {collect(books, character, money)}"
    yield from settle_arrears(books, character)
    unmoved = [money for money in money_owed(books, character) if money in owed_before]
    if unmoved and character.status != "retired":
        yield f"Arrears stay at {SUMS.show(books, unmoved)}"


def _pay(books: Books, character: Character, name: str, money: Money) -> str:
    """A wage that a sheet has no room for is left unpaid, since nothing may hold up a cycle."""
    mark = books.mark()
    try:
        currency_called(books, money.currency).change(books, character, money.units)
    except Refusal as refusal:
        books.rewind(mark)
        return f"{name} cannot pay {money.text(books)}: {refusal}"
    return f"{name} pays {money.text(books)}"
