"""Pooling: several characters fold a WB each for one purchase, and share what is left."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules.core import (
    UNCHECKED,
    Action,
    Button,
    Character,
    Check,
    Id,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Who,
)
from rules.core.amounts import MOST_CENTS, dollars
from rules.wealth.bills import Way, ways_to_pay
from rules.wealth.goods import Goods, Wanted, deliver_goods, quote_goods
from rules.wealth.purses import Sum, pick_purse, show_shrinking
from rules.wealth.scale import Cents, share_cents, show_worth
from rules.wealth.sheet import WealthSettings, WealthSheet, exchange_purses
from rules.wealth.shopping import cannot_afford, find_seller, walk_away

MOST_CONTRIBUTORS = 50


class Pledge(NamedTuple):
    """A character who is asked to join a pool."""

    character: Id
    purse: Sum | None
    """The WB to put in. With none, their best."""


class Stake(NamedTuple):
    """The very purse that a character put into a pool."""

    character: Id
    purse: Cents


class Pool(Check, frozen=True, tag="wealth.pool"):
    """The first pledge is the buyer's, who gets the item."""

    policy = Policy("player", "purchases")

    pledges: tuple[Pledge, ...]
    wanted: Wanted
    take: Literal[10, 20] | None = None

    def validate(self) -> None:
        _check_members([pledge.character for pledge in self.pledges])

    def run(self, turn: Turn) -> Report:
        members = self._members(turn)
        buyer, *partners = members
        stakes = tuple(
            Stake(each.id, pick_purse(each, WealthSheet.of(turn.books, each).purses, pledge.purse))
            for each, pledge in zip(members, self.pledges, strict=True)
        )
        pooled = sum(stake.purse for stake in stakes)
        goods, notes = quote_goods(turn.books, buyer, self.wanted)
        put_in = [
            f"{member.name}: {show_worth(stake.purse)}"
            for member, stake in zip(members, stakes, strict=True)
        ]
        pool = Section(f"Pool of {show_worth(pooled)}", put_in)
        ways = ways_to_pay(turn.books.get(WealthSettings), goods, pooled, [pooled])
        costs = [
            f"Paying {bill.way} takes {bill.cost / pooled:.1%} of each stake." for bill in ways
        ]
        deal = [*notes, f"{buyer.name} gets it, and chooses how to pay.", *costs]
        card = Report(f"{buyer.name} proposes a pool", deal, [pool])
        terms = Terms(card, (stakes, goods.cost, [bill.cost for bill in ways]))
        turn.ask_consent(partners, terms)
        for partner in partners:
            turn.allow_transfer(partner, buyer, terms)
        tried, lines = find_seller(turn, buyer, goods, pooled, self.take, self.modifier)
        if tried.succeeded:
            buttons = _pay_buttons(turn, buyer, stakes, goods)
            turn.offer(*buttons)
            if not buttons:
                notes.append(cannot_afford(goods, [pooled]))
        return Report(f"{buyer.name}: pooled Wealth check", lines + notes, [pool], tried.tone)

    def _members(self, turn: Turn) -> list[Character]:
        first, *rest = [pledge.character for pledge in self.pledges]
        members = [turn.acting(first), *map(turn.character, rest)]
        for member in members:
            turn.books.rely_on(WealthSheet.of(turn.books, member))
        return members


class PayFromPool(Action, frozen=True, tag="wealth.pay_from_pool"):
    """Pays for what a pool found, and shares the rest back in proportion."""

    policy = UNCHECKED

    stakes: tuple[Stake, ...]
    """The first is the buyer's."""
    goods: Goods
    way: Way
    quoted: Annotated[int, Meta(ge=0, le=MOST_CONTRIBUTORS * MOST_CENTS)]
    """The cents that the button said this would take."""

    def validate(self) -> None:
        _check_members([stake.character for stake in self.stakes])

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.stakes[0].character)
        purses = [stake.purse for stake in self.stakes]
        ways = ways_to_pay(turn.books.get(WealthSettings), self.goods, sum(purses), [sum(purses)])
        if (self.way, self.quoted) not in [(bill.way, bill.cost) for bill in ways]:
            self._quote_again(turn, buyer)
        returned = share_cents(sum(purses) - self.quoted, purses)
        shares = [self._settle(turn, *each) for each in zip(self.stakes, returned, strict=True)]
        deliver_goods(turn.books, buyer, self.goods, self.quoted)
        paid = f"{self.goods.name} for {dollars(self.quoted)}, paid {self.way}"
        return Report(f"{buyer.name} buys from a pool", [paid], shares, "good")

    def _settle(self, turn: Turn, stake: Stake, returned: int) -> Section:
        member = turn.character(stake.character)
        sheet = WealthSheet.of(turn.books, member)
        if stake.purse not in sheet.purses:
            raise Refusal(
                f"{member.name} no longer has the {show_worth(stake.purse)} pledged. Pool again."
            )
        exchange_purses(turn.books, sheet, [stake.purse], [returned])
        return Section(member.name, [show_shrinking([stake.purse], returned)], member.id)

    def _quote_again(self, turn: Turn, buyer: Character) -> None:
        buttons = _pay_buttons(turn, buyer, self.stakes, self.goods)
        if not buttons:
            raise Refusal(cannot_afford(self.goods, [stake.purse for stake in self.stakes]))
        line = f"{self.goods.name}: the cost has changed, so nothing was paid."
        turn.wait(Report(f"{buyer.name}: new cost", [line], tone="waiting"), *buttons)


def _pay_buttons(
    turn: Turn, buyer: Character, stakes: tuple[Stake, ...], goods: Goods
) -> list[Button]:
    pooled = sum(stake.purse for stake in stakes)
    buttons = []
    for bill in ways_to_pay(turn.books.get(WealthSettings), goods, pooled, [pooled]):
        pay = PayFromPool(stakes, goods, bill.way, bill.cost)
        buttons.append(Button(bill.label, Who((buyer.id,)), pay, "primary", "Paid"))
    return [*buttons, walk_away(buyer)] if buttons else []


def _check_members(characters: list[int]) -> None:
    if len(set(characters)) < len(characters):
        raise Refusal("Each character joins a pool once. Name only the others.")
    if not 2 <= len(characters) <= MOST_CONTRIBUTORS:
        raise Refusal(f"A pool takes 2 to {MOST_CONTRIBUTORS} characters.")
