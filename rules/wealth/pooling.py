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
from rules.core.settings import Calendar, Cycle
from rules.wealth.bills import Bill, Way, ways_to_pay
from rules.wealth.economy import DOLLARS
from rules.wealth.goods import Goods, Wanted, deliver_goods, quote_goods, require_still_on_sale
from rules.wealth.purses import Sum, pick_purse, show_shrinking
from rules.wealth.scale import Cents, share_cents, show_worth
from rules.wealth.sheet import WealthSettings, WealthSheet, exchange_purses
from rules.wealth.shopping import find_seller, search_result, walk_away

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
        goods, notes = quote_goods(turn.books, buyer, self.wanted)
        proposal = self._proposal(turn, members, notes)
        stakes = self._stakes(turn, members, proposal)
        pooled = sum(stake.purse for stake in stakes)
        cycle = turn.books.get(Calendar).cycle
        ways = ways_to_pay(turn.books.get(WealthSettings), goods, pooled, [pooled])
        values = (stakes, goods.cost, [bill.cost for bill in ways], cycle)
        terms = Terms(_full_terms(members, stakes, notes, ways), values, shown=proposal)
        turn.ask_consent(partners, terms)
        for partner, stake in zip(partners, stakes[1:], strict=True):
            DOLLARS.guard_arrears(turn, partner, terms, stake.purse)
            turn.allow_transfer(partner, buyer, terms)
        tried, lines = find_seller(turn, buyer, goods, pooled, self.take, self.modifier)
        if tried.succeeded:
            turn.offer(*_pay_buttons(stakes, goods, ways, cycle))
            if not ways:
                notes.append(_too_little(goods))
        put_in = [
            Section(member.name, [show_worth(stake.purse)], member.id)
            for member, stake in zip(members, stakes, strict=True)
        ]
        size = f"Pool of {show_worth(pooled)}"
        if npc := next((member for member in members if member.is_private), None):
            # The pooled bonus, less the stakes on show, would be the NPC's.
            put_in.insert(0, Section(size, lines, npc.id))
            lines = [search_result(tried, goods, self.take)]
        else:
            notes.append(size)
        return Report(f"{buyer.name}: pooled Wealth check", lines + notes, put_in, tried.tone)

    def _proposal(self, turn: Turn, members: list[Character], notes: list[str]) -> Report:
        """Word the deal from what the buyer typed, so that it tells nothing of anyone's purses."""
        buyer = members[0]
        lines = [*notes, f"{buyer.name} gets it, and chooses how to pay."]
        lines.append("Each pays in proportion to their stake, and gets the rest back.")
        if turn.books.get(WealthSettings).wealth_payment == "choice":
            lines.append("Paying by the table can cost more than the price.")
        asked = [
            f"{member.name}: {pledge.purse or 'their best WB'}"
            for member, pledge in zip(members, self.pledges, strict=True)
        ]
        return Report(f"{buyer.name} proposes a pool", lines, [Section("Stakes", asked)])

    def _stakes(self, turn: Turn, members: list[Character], proposal: Report) -> tuple[Stake, ...]:
        buyer, *partners = members
        stakes = [self._own_stake(turn, buyer)]
        for partner, pledge in zip(partners, self.pledges[1:], strict=True):
            purses = WealthSheet.of(turn.books, partner).purses
            fits = [each for each in purses if pledge.purse is None or pledge.purse.fits(each)]
            if not fits:
                # Refusing at once would let anyone find out a partner's WBs by guessing.
                turn.ask_consent(partners, Terms(proposal, ()))
                raise Refusal(f"{partner.name} has no such WB to put in. Pool again with another.")
            stakes.append(Stake(partner.id, fits[0]))
        return tuple(stakes)

    def _own_stake(self, turn: Turn, buyer: Character) -> Stake:
        purses = WealthSheet.of(turn.books, buyer).purses
        wanted = self.pledges[0].purse
        if turn.grants and wanted and not any(map(wanted.fits, purses)):
            # A partner who has just accepted reads this, so it must not list the buyer's WBs.
            raise Refusal(f"{buyer.name} no longer has the WB that they pledged. Pool again.")
        return Stake(buyer.id, pick_purse(buyer, purses, wanted))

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
    cycle: Cycle | None = None
    """The cycle in which the partners agreed. In any other, they are asked again."""

    def validate(self) -> None:
        _check_members([stake.character for stake in self.stakes])

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.stakes[0].character)
        require_still_on_sale(turn.books, self.goods)
        purses = [stake.purse for stake in self.stakes]
        ways = ways_to_pay(turn.books.get(WealthSettings), self.goods, sum(purses), [sum(purses)])
        if (self.way, self.quoted) not in [(bill.way, bill.cost) for bill in ways]:
            self._quote_again(turn, buyer, ways)
        if self.cycle != turn.books.get(Calendar).cycle:
            self._ask_again(turn, buyer)
        returned = share_cents(sum(purses) - self.quoted, purses)
        shares = [self._settle(turn, *each) for each in zip(self.stakes, returned, strict=True)]
        deliver_goods(turn.books, buyer, self.goods, self.quoted)
        paid = f"{self.goods.name} for {dollars(self.quoted)}, paid {self.way}"
        return Report(f"{buyer.name} buys from a pool", [paid], shares, "good")

    def _settle(self, turn: Turn, stake: Stake, returned: int) -> Section:
        member = turn.character(stake.character)
        sheet = WealthSheet.of(turn.books, member)
        if stake.purse not in sheet.purses:
            raise Refusal(f"{member.name} no longer has the WB that they pledged. Pool again.")
        exchange_purses(turn.books, sheet, [stake.purse], [returned])
        return Section(member.name, [show_shrinking([stake.purse], returned)], member.id)

    def _ask_again(self, turn: Turn, buyer: Character) -> None:
        partners = [turn.character(stake.character) for stake in self.stakes[1:]]
        lines = [
            f"{self.goods.name} for {dollars(self.quoted)}, paid {self.way}",
            "A cycle may have ended since this pool was agreed.",
        ]
        card = Report(f"{buyer.name} asks to pay from a pool", lines)
        turn.ask_consent(partners, Terms(card, (turn.books.get(Calendar).cycle,)))

    def _quote_again(self, turn: Turn, buyer: Character, ways: list[Bill]) -> None:
        if not ways:
            raise Refusal(_too_little(self.goods))
        line = f"{self.goods.name}: the cost has changed, so nothing was paid."
        buttons = _pay_buttons(self.stakes, self.goods, ways, self.cycle)
        turn.wait(Report(f"{buyer.name}: new cost", [line], tone="waiting"), *buttons)


def _full_terms(
    members: list[Character], stakes: tuple[Stake, ...], notes: list[str], ways: list[Bill]
) -> Report:
    """Word the deal with its figures. A stored consent may be to this wording, so it must stay."""
    buyer = members[0]
    pooled = sum(stake.purse for stake in stakes)
    put_in = [
        f"{member.name}: {show_worth(stake.purse)}"
        for member, stake in zip(members, stakes, strict=True)
    ]
    costs = [f"Paying {bill.way} takes {bill.cost / pooled:.1%} of each stake." for bill in ways]
    deal = [*notes, f"{buyer.name} gets it, and chooses how to pay.", *costs]
    pool = Section(f"Pool of {show_worth(pooled)}", put_in)
    return Report(f"{buyer.name} proposes a pool", deal, [pool])


def _too_little(goods: Goods) -> str:
    return f"It costs {dollars(goods.cost)}, which is more than the pool holds."


def _pay_buttons(
    stakes: tuple[Stake, ...], goods: Goods, ways: list[Bill], cycle: int | None
) -> list[Button]:
    members = [stake.character for stake in stakes]
    buttons = []
    for bill in ways:
        pay = PayFromPool(stakes, goods, bill.way, bill.cost, cycle)
        buttons.append(Button(bill.label, Who((members[0],)), pay, "primary", "Paid"))
    return [*buttons, walk_away(*members)] if buttons else []


def _check_members(characters: list[int]) -> None:
    if len(set(characters)) < len(characters):
        raise Refusal("Each character joins a pool once. Name only the others.")
    if not 2 <= len(characters) <= MOST_CONTRIBUTORS:
        raise Refusal(f"A pool takes 2 to {MOST_CONTRIBUTORS} characters.")
