"""Settling standing orders and arrears at a cycle's end."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rules.characters.character import Party
from rules.characters.groups import Group, listed_in
from rules.characters.secrets import is_unrevealed
from rules.characters.standing import counts_in_everyone
from rules.economy.charges import cards
from rules.economy.charges.charge import collect, money_owed, settle_arrears
from rules.economy.charges.orders import StandingOrder
from rules.economy.money import SUMS, Money, currencies_on, currency_called
from rules.engine import Books, Character, Refusal, Section
from rules.features.time import Happenings

Due = tuple[str, Money]
"""The name of a standing order, and one of its amounts."""


class Payroll:
    """The standing orders, read once, so that asking about each character costs little."""

    def __init__(self, books: Books, orders: Sequence[StandingOrder] | None = None) -> None:
        self._books = books
        self._orders = books.owned(StandingOrder) if orders is None else orders
        self._for_everyone = {place for place, each in enumerate(self._orders) if each.to.everyone}
        self._naming: defaultdict[int, set[int]] = defaultdict(set)
        """For each character, the places of the orders that list them."""
        for place, order in enumerate(self._orders):
            for character in listed_in(books, order.to):
                self._naming[character].add(place)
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

    def terms_of(self, character: Character) -> Hashable:
        """Give what is equal for characters whose wages and rent are the same."""
        is_in_everyone = counts_in_everyone(self._books, character)
        return character.status, is_in_everyone, frozenset(self._naming[character.id])

    def _orders_for(self, character: Character) -> list[StandingOrder]:
        places = self._naming[character.id]
        if self._for_everyone and counts_in_everyone(self._books, character):
            places = places | self._for_everyone
        return [self._orders[place] for place in sorted(places)]

    def _payable(self, dues: list[Due]) -> list[Due]:
        return [(name, money) for name, money in dues if money.currency in self._in_play]


def payers_in(books: Books, group: Group) -> tuple[int, ...]:
    """Find whom a charge is for. As with rent, `everyone` takes in the paused."""
    named = listed_in(books, group)

    def is_meant(character: Character) -> bool:
        is_in_play = character.status != "retired"
        return group.everyone and is_in_play and counts_in_everyone(books, character)

    return tuple(each.id for each in books.every(Character) if each.id in named or is_meant(each))


class Total(NamedTuple):
    """What some standing orders come to, in one currency."""

    orders: Sequence[str]
    money: Money

    @classmethod
    def of(cls, dues: Sequence[Due]) -> "Total":
        names, sums = zip(*dues, strict=True)
        return cls(names, Money(sums[0].currency, sum(each.units for each in sums)))


def itemised_orders(books: Books, character: Character) -> list[str]:
    """Word what each standing order pays or charges one character."""
    payroll = Payroll(books)
    wages = [cards.orders_pay(books, [name], money) for name, money in payroll.wages(character)]
    rent = [cards.orders_take(books, [name], money) for name, money in payroll.rent(character)]
    return wages + rent


def standing_outlook(books: Books, characters: Sequence[Character]) -> Happenings:
    """Word what each cycle's end pays and charges these characters, in each currency."""
    payroll = Payroll(books)
    worded: dict[Hashable, list[str]] = {}
    for character in characters:
        terms = payroll.terms_of(character)
        if terms not in worded:
            worded[terms] = list(_totals(books, payroll, character))
        yield from ((character, line) for line in worded[terms])


def _totals(books: Books, payroll: Payroll, character: Character) -> Iterator[str]:
    for wages in _by_currency(payroll.wages(character)):
        yield cards.orders_pay(books, *Total.of(wages))
    for rent in _by_currency(payroll.rent(character)):
        yield cards.orders_take(books, *Total.of(rent))


def settle_standing_orders(books: Books, characters: Sequence[Character]) -> Iterator[Section]:
    """Pay wages, then take rent and arrears. Each comes as one sum in each currency."""
    payroll = Payroll(books)
    for character in sorted(characters, key=lambda each: each.name):
        if lines := list(_settle(books, payroll, character)):
            heading = f"{character.name}'s accounts"
            yield Section(heading, lines, character.id, private=True)


def announce_standing_orders(books: Books, characters: Sequence[Character]) -> Iterator[Section]:
    """Tell the table that they fell due. It reads no purse, and counts no NPC or secret order."""
    payroll = Payroll(
        books, [each for each in books.owned(StandingOrder) if _is_known(books, each)]
    )
    cast = [each for each in characters if not each.is_private]
    paid = sum(1 for each in cast if payroll.wages(each))
    charged = sum(1 for each in cast if payroll.rent(each))
    if lines := cards.orders_settled(paid, charged):
        yield Section("Wages and rent", lines)


def _is_known(books: Books, order: StandingOrder) -> bool:
    parties = filter(None, (books.find(Party, key=key) for key in order.to.parties))
    entries = [order.secret_entry, *(party.secret_entry for party in parties)]
    return not any(is_unrevealed(books, entry) for entry in entries)


def _by_currency(dues: list[Due]) -> list[list[Due]]:
    grouped: defaultdict[str, list[Due]] = defaultdict(list)
    for name, money in dues:
        grouped[money.currency].append((name, money))
    return list(grouped.values())


def _settle(books: Books, payroll: Payroll, character: Character) -> Iterator[str]:
    for wages in _by_currency(payroll.wages(character)):
        yield from _pay(books, character, wages)
    owed_before = money_owed(books, character)
    for rent in map(Total.of, _by_currency(payroll.rent(character))):
        there = currency_called(books, rent.money.currency).chargeable(books, character)
        figures = collect(books, character, rent.money)
        taken = cards.orders_take(books, *rent)
        yield taken if there >= rent.money.units else f"{taken}: {figures}"
    yield from settle_arrears(books, character)
    unmoved = [money for money in money_owed(books, character) if money in owed_before]
    if unmoved and character.status != "retired":
        yield f"Arrears stay at {SUMS.show(books, unmoved)}"


def _pay(books: Books, character: Character, wages: list[Due]) -> Iterator[str]:
    """Leave the largest wages unpaid until the rest fit, since nothing may hold up a cycle."""
    paid = sorted(wages, key=lambda due: due[1].units)
    unpaid = []
    why = ""
    while paid:
        try:
            total = _credit(books, character, Total.of(paid))
        except Refusal as refusal:
            unpaid.append(paid.pop())
            why = str(refusal)
        else:
            yield cards.orders_pay(books, *total)
            break
    if unpaid:
        yield cards.orders_cannot_pay(books, *Total.of(unpaid), why)


def _credit(books: Books, character: Character, wages: Total) -> Total:
    """Pay as much as the currency's bounds allow, and give what that was."""
    currency = currency_called(books, wages.money.currency)
    units = currency.within_bounds(books, character, wages.money.units)
    with books.all_or_nothing():
        currency.adjust(books, character, units)
    return Total(wages.orders, Money(currency.name, units))
