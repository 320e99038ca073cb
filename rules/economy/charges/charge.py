"""A GM's charge: taking what is there, and paying off or forgiving what is left owing."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.characters.character import character_by_id
from rules.economy.arrears import MOST_OWED, Arrears, add_arrears, owed_by, set_arrears
from rules.economy.charges import cards
from rules.economy.money import (
    SUMS,
    Currency,
    Money,
    currencies_on,
    currency_called,
    explain_sums,
    require_payable,
)
from rules.engine import (
    GM_ONLY,
    UNCHECKED,
    Action,
    Books,
    Character,
    Id,
    Refusal,
    Report,
    Terms,
    Turn,
)
from rules.features.columns import Column
from rules.text.icons import Icon


class Charge(Action, frozen=True, tag="gm.charge"):
    """Takes the same amounts from each character. Anyone who has retired is skipped."""

    policy = GM_ONLY
    icon = Icon.MONEY
    bulk = True
    separable = True

    characters: tuple[Id, ...]
    amounts: tuple[Money, ...]

    def run(self, turn: Turn) -> Report:
        books = turn.books
        if not self.amounts:
            raise Refusal("Say how much to charge, with its unit.")
        require_payable(books, self.amounts)
        named = [character_by_id(books, each) for each in dict.fromkeys(self.characters)]
        payers = [each for each in named if each.status != "retired"]
        if not payers:
            raise Refusal("Name someone to charge who has not retired.")
        amount = SUMS.show(books, self.amounts)
        short = tuple(each.id for each in payers if self._is_short(books, each))
        changes = {each: self._collect(books, each) for each in payers}
        if short:  # The public card cannot say who falls short, so the GM hears of it first.
            owing = set(short)
            shortfalls = {each: lines for each, lines in changes.items() if each.id in owing}
            terms = Terms(cards.some_cannot_pay(amount, len(short)), short)
            turn.confirm("Charge", terms, cards.private_figures(shortfalls))
        retired = [each for each in named if each.status == "retired"]
        currencies = [currency_called(books, money.currency) for money in self.amounts]
        card = cards.charged(amount, changes, retired, currencies)
        return replace(card, working=explain_sums(books, self.amounts))

    def _is_short(self, books: Books, payer: Character) -> bool:
        return any(
            currency_called(books, money.currency).chargeable(books, payer) < money.units
            for money in self.amounts
        )

    def _collect(self, books: Books, payer: Character) -> list[str]:
        lines = []
        for money in self.amounts:
            if owed_by(books, payer, money.currency) + money.units > MOST_OWED:
                raise Refusal(
                    f"{payer.name} cannot owe so much.", for_typists="Lower their arrears: /gm set."
                )
            lines.append(collect(books, payer, money))
        return lines


class PayArrears(Action, frozen=True, tag="character.pay_arrears"):
    """Pays as much of a character's arrears as they can, ahead of the cycle's end."""

    policy = UNCHECKED
    icon = Icon.MONEY

    character: Id

    def run(self, turn: Turn) -> Report:
        payer = turn.acting(self.character, retired=True)
        owed = money_owed(turn.books, payer)
        if not owed:
            raise Refusal(f"{payer.name} has no arrears.")
        lines = list(settle_arrears(turn.books, payer))
        if not lines:
            debt = SUMS.show(turn.books, owed)
            raise Refusal(f"{payer.name} owes {debt}, but has nothing in play to pay it with yet.")
        return cards.paid_arrears(payer, lines)


def show_arrears(books: Books, character: Character) -> str:
    return SUMS.show(books, money_owed(books, character))


def _arrears_cell(books: Books, character: Character) -> str:
    return SUMS.write(books, money_owed(books, character))


def _write_arrears(turn: Turn, character: Character, text: str) -> None:
    before = money_owed(turn.books, character)
    owed = {money.currency: 0 for money in before}
    for money in SUMS.read_cell(turn.books, text, before):
        if not (owed_in := currency_called(turn.books, money.currency)).can_be_owed:
            raise Refusal(f"{owed_in.title} cannot be owed.")
        owed[money.currency] = money.units
    for currency, units in owed.items():
        set_arrears(turn.books, character, currency, units)


ARREARS = Column(
    "arrears", "Unpaid charges, such as $50; none forgives them", _arrears_cell, _write_arrears
)


def collect(books: Books, character: Character, money: Money) -> str:
    """Take as much of an amount as can be charged. The rest becomes arrears, if it can be owed."""
    currency = currency_called(books, money.currency)
    taken = min(money.units, currency.chargeable(books, character))
    figures = []
    if taken:
        figures.append(currency.change(books, character, -taken))
    short = currency.show(books, money.units - taken)
    if taken < money.units and not currency.can_be_owed:
        figures.append(cards.let_off(short))
    elif taken < money.units:
        add_arrears(books, character, currency.name, money.units - taken)
        owed = currency.show(books, owed_by(books, character, currency.name))
        figures.append(cards.fell_short(short, owed))
    return "; ".join(figures)


def settle_arrears(books: Books, character: Character) -> Iterator[str]:
    """Pay what can be paid. Arrears in the money of a system that is off stay as they are."""
    for debt in money_owed(books, character):
        currency = currency_called(books, debt.currency)
        paid = min(debt.units, currency.chargeable(books, character))
        if paid and currency in currencies_on(books):
            pay_arrears(books, character, currency, paid)
            still_owed = currency.show(books, debt.units - paid) if paid < debt.units else ""
            yield cards.arrears_taken(currency.show(books, paid), still_owed)


def money_owed(books: Books, character: Character) -> list[Money]:
    owing = (each for each in books.owned(Arrears, character.id) if each.owed)
    return [Money(each.key, each.owed) for each in owing if each.key in books.declared(Currency)]


def pay_arrears(books: Books, character: Character, currency: Currency, units: int) -> None:
    """Take an amount that is owed, and can be charged."""
    currency.change(books, character, -units)
    add_arrears(books, character, currency.name, -units)
