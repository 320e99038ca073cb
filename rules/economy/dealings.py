"""A system's own actions for giving, dropping, spending and lending, for the shared screens."""

from typing import NamedTuple

from rules.characters.character import Character
from rules.economy.inventory import Item
from rules.economy.money import Currency
from rules.engine.action import Action
from rules.records.books import Books
from rules.records.registry import Declared


class Debt(NamedTuple):
    """What one character still owes another."""

    borrower: int
    lender: int
    units: int


class Dealings(Declared):
    """Builds the actions that the system's commands build. Amounts come as they were typed."""

    currency: Currency

    @property
    def name(self) -> str:
        return self.currency.system

    def give_money(self, books: Books, giver: Character, taker: Character, amount: str) -> Action:
        raise NotImplementedError

    def give_item(self, giver: Character, taker: Character, stack: Item, quantity: int) -> Action:
        raise NotImplementedError

    def discard(self, owner: Character, stack: Item, quantity: int) -> Action:
        raise NotImplementedError


class Spending(Dealings):
    """For a game whose money can pay for things that leave no item."""

    def spend(self, books: Books, payer: Character, amount: str, on: str | None) -> Action:
        raise NotImplementedError


class Lending(Dealings):
    """For a game that has loans."""

    def debts(self, books: Books, character: Character) -> list[Debt]:
        """List what a character owes, and then what they are owed."""
        raise NotImplementedError

    def lend(self, loan: Debt, interest: int) -> Action:
        raise NotImplementedError

    def repay(self, part: Debt) -> Action:
        raise NotImplementedError

    def forgive(self, part: Debt) -> Action:
        raise NotImplementedError
