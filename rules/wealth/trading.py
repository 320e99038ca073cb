"""Giving, discarding and granting."""

from msgspec.structs import replace

from rules.core import (
    GM_ONLY,
    UNCHECKED,
    Action,
    Books,
    Id,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Typed,
)
from rules.core.amounts import dollars
from rules.core.refusal import require_range
from rules.core.words import read_name
from rules.wealth.goods import UNNAMED
from rules.wealth.market import ITEMS, LICENCE, RestrictionName, find_item
from rules.wealth.possessions import (
    MOST_ALIKE,
    Possession,
    Quantity,
    add_possession,
    must_hold,
    part_with,
)
from rules.wealth.purses import Sum, draw_from, show_shrinking
from rules.wealth.scale import Pdc, show_worth
from rules.wealth.sheet import WealthSheet, exchange_purses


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
        # The smallest purse that covers the gift is broken, to spare the best one.
        covering = [purse for purse in sheet.purses if purse >= gift]
        opened, change = draw_from(covering[-1:] or sheet.purses, gift)
        if change < 0:
            raise Refusal(
                f"{giver.name} has {dollars(sum(sheet.purses))}, less than {show_worth(gift)}."
            )
        line = f"{show_worth(gift)} to {taker.name}"
        terms = Terms(Report(f"{giver.name} asks to give", [line]), (gift,))
        turn.allow_transfer(giver, taker, terms)
        exchange_purses(turn.books, sheet, opened, [change])
        exchange_purses(turn.books, WealthSheet.opened(turn.books, taker), gained=[gift])
        left = Section(giver.name, [show_shrinking(opened, change)], giver.id)
        return Report(f"{giver.name} gives", [line], [left])


class GiveItem(Action, frozen=True, tag="wealth.give_item"):
    """Gives possessions to another character."""

    policy = Policy("player", "transfers")

    character: Id
    to: Id
    item: Typed
    quantity: Quantity = 1

    def run(self, turn: Turn) -> Report:
        giver = turn.acting(self.character)
        taker = turn.character(self.to)
        stack = must_hold(turn.books, giver, self.item)
        refuse_licence(stack)
        gift = part_with(turn.books, stack, self.quantity)
        line = f"{gift.counted} to {taker.name}"
        terms = Terms(Report(f"{giver.name} asks to give", [line]), (gift.key,))
        turn.allow_transfer(giver, taker, terms)
        turn.books.put(WealthSheet.opened(turn.books, taker))
        add_possession(turn.books, taker, gift)
        return Report(f"{giver.name} gives", [line])


class Discard(Action, frozen=True, tag="wealth.discard"):
    """Throws away or uses up some possessions."""

    policy = UNCHECKED

    character: Id
    item: Typed
    quantity: Quantity = 1

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        gone = part_with(turn.books, must_hold(turn.books, character, self.item), self.quantity)
        card = Report(f"Discard {gone.counted}?", ["It brings no money."])
        turn.confirm("Discard", Terms(card, (gone.key,)))
        return Report(f"{character.name} discards", [str(gone)])


class GrantItem(Action, frozen=True, tag="wealth.grant"):
    """A GM's gift of possessions, which cost nothing."""

    policy = GM_ONLY

    to: Id
    item: Typed
    pdc: Pdc | None = None
    quantity: Quantity = 1
    stolen: bool = False
    unlicensed: bool = False
    restriction: RestrictionName | None = None
    """With none, the item keeps its own."""

    def run(self, turn: Turn) -> Report:
        taker = turn.character(self.to)
        goods = found_goods(turn.books, self.item, self.pdc, self.quantity, self.restriction)
        goods = replace(
            goods, stolen=self.stolen, unlicensed=self.unlicensed, granted=self.quantity
        )
        turn.books.put(WealthSheet.opened(turn.books, taker))
        add_possession(turn.books, taker, goods)
        return Report(f"{taker.name} receives", [str(goods)], tone="good")


def found_goods(
    books: Books,
    name: str | None,
    pdc: int | None,
    quantity: int,
    restriction: RestrictionName | None = None,
) -> Possession:
    """Describe loot: goods that cost nothing and, unless a GM says so, came with no licence."""
    item = find_item(books, name) if name else None
    if pdc is None:
        if name is None:
            raise Refusal("Say what it is: an item, or a pdc.")
        item = item or ITEMS.get(books, name, "For anything else, add its pdc.")
        pdc = item.pdc
    restriction = restriction or (item.restriction if item else "none")
    return Possession(
        item.name if item else read_name(name or UNNAMED),
        pdc,
        require_range(quantity, 1, MOST_ALIKE, "The quantity"),
        category=item.category if item else "",
        restriction=restriction,
        unlicensed=restriction != "none",
    )


def refuse_licence(stack: Possession) -> None:
    if stack.category == LICENCE:
        raise Refusal("A licence is personal: it cannot be sold or given.")
