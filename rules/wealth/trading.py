"""Giving, discarding and granting."""

from msgspec.structs import replace

from rules.economy.handover import ItemDiscard, ItemGift, give_money, grant_to_each
from rules.economy.inventory import Quantity
from rules.engine import GM_ONLY, Action, Character, Id, Policy, Refusal, Report, Turn, Typed
from rules.text.amounts import dollars
from rules.wealth.economy import DOLLARS
from rules.wealth.market import RestrictionName
from rules.wealth.possessions import POSSESSIONS, found_goods
from rules.wealth.purses import Sum
from rules.wealth.scale import Pdc, show_worth
from rules.wealth.sheet import WealthSheet


class GiveMoney(Action, frozen=True, tag="wealth.give"):
    """Gives another character a new WB, taken from the giver's."""

    policy = Policy("player", "transfers")

    character: Id
    to: Id
    amount: Sum

    def run(self, turn: Turn) -> Report:
        giver = turn.acting(self.character)
        taker = turn.character(self.to)
        sheet = WealthSheet.of(turn.books, giver)
        gift = next(filter(self.amount.fits, sheet.purses), self.amount.cents)
        if self.amount.bare and gift not in sheet.purses:
            bare = self.amount.bonus
            raise Refusal(f"{bare} could be a WB or dollars. Write +{bare} or ${bare}.")
        return give_money(turn, DOLLARS, giver, taker, gift, show_worth(gift), dollars(gift))


class GiveItem(ItemGift, frozen=True, tag="wealth.give_item"):
    """Gives possessions to another character."""

    inventory = POSSESSIONS


class Discard(ItemDiscard, frozen=True, tag="wealth.discard"):
    """Throws away or uses up some possessions."""

    inventory = POSSESSIONS


class GrantItem(Action, frozen=True, tag="wealth.grant"):
    """A GM's gift of possessions, with the PDC and marks that only Wealth has."""

    policy = GM_ONLY
    bulk = True
    separable = True

    to: Id
    item: Typed
    pdc: Pdc | None = None
    quantity: Quantity = 1
    stolen: bool = False
    unlicensed: bool = False
    restriction: RestrictionName | None = None
    """With none, the item keeps its own."""
    others: tuple[Id, ...] = ()
    """Who else gets the same."""

    def run(self, turn: Turn) -> Report:
        goods = found_goods(turn.books, self.item, self.pdc, self.quantity, self.restriction)
        goods = replace(
            goods, stolen=self.stolen, unlicensed=self.unlicensed, granted=self.quantity
        )

        def grant(taker: Character) -> str:
            POSSESSIONS.add(turn.books, taker, goods)
            return str(goods)

        return grant_to_each(turn, (self.to, *self.others), grant)
