"""What a player does with coins and items, besides shopping."""

from rules.coins.economy import COINS, INVENTORY
from rules.economy.handover import ItemDiscard, ItemGift, give_money, spend_money
from rules.economy.money import PositiveUnits
from rules.engine import Action, Id, Policy, Report, Turn, Typed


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


class GiveItem(ItemGift, frozen=True, tag="coins.give_item"):
    """Gives items to another character."""

    inventory = INVENTORY


class Discard(ItemDiscard, frozen=True, tag="coins.discard"):
    """Throws items away, or uses them up."""

    inventory = INVENTORY
