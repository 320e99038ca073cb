"""What a player does with coins and items, besides shopping."""

from rules.coins.economy import COINS, INVENTORY
from rules.core import UNCHECKED, Action, Id, Policy, Report, Turn, Typed
from rules.core.handover import discard_item, give_item, give_money, spend_money
from rules.core.inventory import Quantity
from rules.core.money import PositiveUnits


class Spend(Action, frozen=True, tag="coins.spend"):
    """Pays for something that leaves no item."""

    policy = Policy("player", "purchases")

    character: Id
    units: PositiveUnits
    on: Typed | None = None
    """What it pays for."""

    def run(self, turn: Turn) -> Report:
        return spend_money(turn, COINS, turn.acting(self.character), self.units, self.on)


class GiveCoins(Action, frozen=True, tag="coins.give"):
    """Gives money to another character."""

    policy = Policy("player", "transfers")

    character: Id
    to: Id
    units: PositiveUnits

    def run(self, turn: Turn) -> Report:
        giver = turn.acting(self.character)
        return give_money(turn, COINS, giver, turn.character(self.to), self.units)


class GiveItem(Action, frozen=True, tag="coins.give_item"):
    """Gives items to another character."""

    policy = Policy("player", "transfers")

    character: Id
    to: Id
    item: Typed
    quantity: Quantity = 1

    def run(self, turn: Turn) -> Report:
        giver = turn.acting(self.character)
        taker = turn.character(self.to)
        return give_item(turn, INVENTORY, giver, taker, self.item, self.quantity)


class Discard(Action, frozen=True, tag="coins.discard"):
    """Throws items away, or uses them up."""

    policy = UNCHECKED

    character: Id
    item: Typed
    quantity: Quantity = 1

    def run(self, turn: Turn) -> Report:
        owner = turn.acting(self.character)
        return discard_item(turn, INVENTORY, owner, self.item, self.quantity, "money")
