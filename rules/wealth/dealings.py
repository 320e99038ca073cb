"""The actions of Wealth that the shared screens run."""

from rules.economy.dealings import Dealings
from rules.economy.inventory import Item
from rules.engine import Action, Books, Character
from rules.wealth.economy import DOLLARS
from rules.wealth.purses import read_sum
from rules.wealth.trading import Discard, GiveItem, GiveMoney


class WealthDealings(Dealings):
    """A gift may be a sum in dollars, or a whole WB."""

    currency = DOLLARS

    def give_money(self, books: Books, giver: Character, taker: Character, amount: str) -> Action:
        return GiveMoney(giver.id, taker.id, read_sum(amount))

    def give_item(self, giver: Character, taker: Character, stack: Item, quantity: int) -> Action:
        return GiveItem(giver.id, taker.id, stack.key, quantity)

    def discard(self, owner: Character, stack: Item, quantity: int) -> Action:
        return Discard(owner.id, stack.key, quantity)
