"""The actions of Coins that the shared screens run."""

from rules.coins.actions import Discard, GiveCoins, GiveItem, Spend
from rules.coins.economy import COINS, read_units
from rules.economy.dealings import Spending
from rules.economy.inventory import Item
from rules.engine import Action, Books, Character


class CoinsDealings(Spending):
    """Amounts are in the campaign's own coins."""

    currency = COINS

    def give_money(self, books: Books, giver: Character, taker: Character, amount: str) -> Action:
        return GiveCoins(giver.id, taker.id, read_units(books, amount))

    def give_item(self, giver: Character, taker: Character, stack: Item, quantity: int) -> Action:
        return GiveItem(giver.id, taker.id, stack.key, quantity)

    def discard(self, owner: Character, stack: Item, quantity: int) -> Action:
        return Discard(owner.id, stack.key, quantity)

    def spend(self, books: Books, payer: Character, amount: str, on: str | None) -> Action:
        return Spend(payer.id, read_units(books, amount), on)
