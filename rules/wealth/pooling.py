"""Pooling: several characters fold a WB each for one purchase, and share what is left."""

from typing import NamedTuple

from rules.core import (
    UNCHECKED,
    Action,
    Button,
    Character,
    Check,
    Policy,
    Refusal,
    Report,
    Section,
    Terms,
    Turn,
    Who,
)
from rules.core.amounts import dollars
from rules.wealth.bills import Way, bills
from rules.wealth.goods import Goods, Wanted, deliver, quote
from rules.wealth.purses import Sum, pick, shrinking
from rules.wealth.scale import share, worth
from rules.wealth.sheet import WealthSettings, WealthSheet, exchange
from rules.wealth.shopping import cannot_afford, search, walk_away

MOST_CONTRIBUTORS = 50


class Pledge(NamedTuple):
    character: int
    purse: Sum | None


class Stake(NamedTuple):
    character: int
    purse: int


class Pool(Check, frozen=True, tag="wealth.pool"):
    """The first pledge is the buyer's, who gets the item."""

    policy = Policy("player", "transfers")

    pledges: tuple[Pledge, ...]
    wanted: Wanted
    take: int | None = None

    def run(self, turn: Turn) -> Report:
        buyer, *partners = members = self._members(turn)
        stakes = tuple(
            Stake(each.id, pick(each, WealthSheet.of(turn.books, each).purses, pledge.purse))
            for each, pledge in zip(members, self.pledges, strict=True)
        )
        pooled = sum(stake.purse for stake in stakes)
        goods, notes = quote(turn.books, buyer, self.wanted)
        put_in = [f"{m.name}: {worth(s.purse)}" for m, s in zip(members, stakes, strict=True)]
        pool = Section(f"Pool of {worth(pooled)}", put_in)
        ways = bills(turn.books.get(WealthSettings), goods, pooled, [pooled])
        costs = [
            f"Paying {bill.way} takes {bill.cost / pooled:.1%} of each stake." for bill in ways
        ]
        deal = [*notes, f"{buyer.name} gets it, and chooses how to pay.", *costs]
        card = Report(f"{buyer.name} proposes a pool", deal, [pool])
        terms = Terms(card, (stakes, goods.cost, [bill.cost for bill in ways]))
        turn.ask_consent(partners, terms)
        for partner in partners:
            turn.allow_transfer(partner, buyer, terms)
        tried, lines = search(turn, buyer, goods, pooled, self.take, self.modifier)
        if tried.succeeded:
            buttons = _pay_buttons(turn, buyer, stakes, goods)
            turn.offer(*buttons)
            if not buttons:
                notes.append(cannot_afford(goods, [pooled]))
        return Report(f"{buyer.name}: pooled Wealth check", lines + notes, [pool], tried.tone)

    def _members(self, turn: Turn) -> list[Character]:
        first, *rest = ids = [pledge.character for pledge in self.pledges]
        if len(set(ids)) < len(ids):
            raise Refusal("Each character joins a pool once. Name only the others.")
        if not 2 <= len(ids) <= MOST_CONTRIBUTORS:
            raise Refusal(f"A pool takes 2 to {MOST_CONTRIBUTORS} characters.")
        members = [turn.acting(first), *map(turn.character, rest)]
        for member in members:
            turn.books.rely_on(WealthSheet.of(turn.books, member))
        return members


class PayFromPool(Action, frozen=True, tag="wealth.pay_from_pool"):
    policy = UNCHECKED

    stakes: tuple[Stake, ...]
    goods: Goods
    way: Way
    quoted: int

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.stakes[0].character)
        purses = [stake.purse for stake in self.stakes]
        ways = bills(turn.books.get(WealthSettings), self.goods, sum(purses), [sum(purses)])
        if (self.way, self.quoted) not in [(bill.way, bill.cost) for bill in ways]:
            self._quote_again(turn, buyer)
        returned = share(sum(purses) - self.quoted, purses)
        shares = [self._settle(turn, *each) for each in zip(self.stakes, returned, strict=True)]
        deliver(turn.books, buyer, self.goods, self.quoted)
        paid = f"{self.goods.name} for {dollars(self.quoted)}, paid {self.way}"
        return Report(f"{buyer.name} buys from a pool", [paid], shares, "good")

    def _settle(self, turn: Turn, stake: Stake, returned: int) -> Section:
        member = turn.character(stake.character)
        sheet = WealthSheet.of(turn.books, member)
        if stake.purse not in sheet.purses:
            raise Refusal(
                f"{member.name} no longer has the {worth(stake.purse)} pledged. Pool again."
            )
        exchange(turn.books, sheet, [stake.purse], [returned])
        return Section(member.name, [shrinking([stake.purse], returned)], member.id)

    def _quote_again(self, turn: Turn, buyer: Character) -> None:
        buttons = _pay_buttons(turn, buyer, self.stakes, self.goods)
        if not buttons:
            raise Refusal(cannot_afford(self.goods, [stake.purse for stake in self.stakes]))
        line = f"{self.goods.name}: the cost has changed, so nothing was paid."
        turn.wait(Report(f"{buyer.name}: new cost", [line], tone="waiting"), *buttons)


def _pay_buttons(
    turn: Turn, buyer: Character, stakes: tuple[Stake, ...], goods: Goods
) -> list[Button]:
    pooled, buttons = sum(stake.purse for stake in stakes), []
    for bill in bills(turn.books.get(WealthSettings), goods, pooled, [pooled]):
        pay = PayFromPool(stakes, goods, bill.way, bill.cost)
        buttons.append(Button(bill.label, Who((buyer.id,)), pay, "primary", "Paid"))
    return [*buttons, walk_away(buyer)] if buttons else []
