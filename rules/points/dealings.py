"""The actions of Points that the shared screens run."""

from rules.economy.dealings import Spending
from rules.economy.inventory import Item
from rules.engine import Action, Books, Character
from rules.points.economy import POINTS
from rules.points.equipment import HandOver
from rules.points.spending import Give, Spend


class PointsDealings(Spending):
    """Its actions read their own amounts, to show them as they were written."""

    currency = POINTS

    def give_money(self, books: Books, giver: Character, taker: Character, amount: str) -> Action:
        return Give(giver.id, taker.id, amount)

    def give_item(self, giver: Character, taker: Character, stack: Item, quantity: int) -> Action:
        return HandOver(giver.id, stack.key, taker.id, quantity)

    def discard(self, owner: Character, stack: Item, quantity: int) -> Action:
        return HandOver(owner.id, stack.key, quantity=quantity)

    def spend(self, books: Books, payer: Character, amount: str, on: str | None) -> Action:
        return Spend(payer.id, amount, on)
