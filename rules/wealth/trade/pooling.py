"""Pooling: several characters fold a WB each for one purchase, and share what is left."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from rules.engine import Action, Character, Check, Id, Policy, Refusal, Report, Terms, Turn
from rules.engine.checks import EarlierTries, add_try, with_tries
from rules.text.amounts import MOST_CENTS, dollars
from rules.text.icons import Icon
from rules.values.settings import Calendar, Cycle
from rules.wealth.book import Take, Way, WayToPay, shares_of, short_of_next
from rules.wealth.cards import buying
from rules.wealth.cards import pooling as cards
from rules.wealth.goods import PricedGoods, Wanted
from rules.wealth.purses import DOLLARS, find_purse, pick_purse
from rules.wealth.readers import Cents, Sum
from rules.wealth.sheet import WealthSettings, WealthSheet
from rules.wealth.trade import purchase

MOST_CONTRIBUTORS = 50

Pledged = Sequence[tuple[Character, Sum | None]]


class Pledge(NamedTuple):
    """A character who is asked to join a pool."""

    character: Id
    purse: Sum | None
    """The WB to put in. With none, their best."""


class PoolStake(NamedTuple):
    """The very purse that a character put into a pool."""

    character: Id
    purse: Cents


class Pool(Check, frozen=True, tag="wealth.pool"):
    """The first pledge is the buyer's, who gets the item."""

    policy = Policy("player", "purchases")
    icon = Icon.ROLL

    pledges: tuple[Pledge, ...]
    wanted: Wanted
    take: Take = None
    earlier: EarlierTries = ()

    def validate(self) -> None:
        _check_members([pledge.character for pledge in self.pledges])

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.pledges[0].character)
        turn.books.rely_on(WealthSheet.of(turn.books, buyer))
        pledged = [(turn.character(member), named) for member, named in self.pledges]
        goods, notes = purchase.quote_goods(turn.books, buyer, self.wanted)
        if _is_out_of_reach(turn, pledged, goods):
            turn.wait(cards.out_of_reach(buyer, goods))
        proposal = cards.proposal(pledged, goods, notes)
        stakes = _agreed_stakes(turn, pledged, goods, proposal)
        return self._search(turn, stakes, goods, notes)

    def _search(
        self, turn: Turn, stakes: tuple[PoolStake, ...], goods: PricedGoods, notes: list[str]
    ) -> Report:
        payers, purses = zip(*stakes, strict=True)
        members = [turn.character(payer) for payer in payers]
        buyer, pooled = members[0], sum(purses)
        tried, working = purchase.find_seller(turn, buyer, goods, pooled, self.take, self.modifier)
        has_npc = any(member.is_private for member in members)
        in_public = buying.search_target(goods, self.take) if has_npc else working
        tries = add_try(self.earlier, turn.entry, in_public)
        cycle = turn.books.get(Calendar).cycle

        def pay(payment: WayToPay) -> Action:
            return PayFromPool(stakes, self.wanted, goods, payment.way, payment.cost, cycle, tries)

        ways = _ways_to_pay(turn, goods, pooled)
        if ways and tried.succeeded:
            turn.offer(*purchase.pay_buttons(payers, ways, pay))
            notes = [*buying.explain_table(goods, ways), *notes]
        elif ways:
            known = None if has_npc else pooled
            turn.offer_as_agreed(*purchase.retry_buttons(payers, self, goods, known, tries))
        lines = [] if ways else [cards.cannot_afford(goods)]
        card = buying.searched(cards.pool_of(buyer), goods, tried, lines, notes)
        card = cards.with_stakes(card, members, purses, working)
        return buying.leading_with_last(card, tries, turn.entry)


class PayFromPool(Action, frozen=True, tag="wealth.pay_from_pool"):
    """Pays for what a pool found, and shares the rest back in proportion."""

    policy = Policy("player", "purchases")
    icon = Icon.PURCHASE

    stakes: tuple[PoolStake, ...]
    """The first is the buyer's."""
    wanted: Wanted
    goods: PricedGoods
    way: Way
    quoted: Annotated[int, Meta(ge=0, le=MOST_CONTRIBUTORS * MOST_CENTS)]
    """The cents that the button said this would take."""
    cycle: Cycle
    """The cycle in which the partners agreed. In any other, they are asked again."""
    earlier: EarlierTries = ()

    def validate(self) -> None:
        _check_members([stake.character for stake in self.stakes])

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.stakes[0].character)
        payment = self._payment(turn, buyer)
        members = [turn.character(stake.character) for stake in self.stakes]
        cycle = turn.books.get(Calendar).cycle
        if cycle != self.cycle:
            card = cards.asks_again(buyer, self.goods, payment)
            turn.ask_consent(members[1:], Terms(card, (cycle,)))
        purses = [stake.purse for stake in self.stakes]
        shares = list(zip(members, shares_of(payment, purses), strict=True))
        for member, share in shares:
            if share.opened[0] not in WealthSheet.of(turn.books, member).purses:
                raise _pledge_gone(member)
            DOLLARS.guard_arrears(turn, member, share.cost)
        purchase.pay_for(turn.books, self.goods, *shares)
        return with_tries(cards.bought(shares, self.goods, payment), self.earlier, turn.entry)

    def _payment(self, turn: Turn, buyer: Character) -> WayToPay:
        """Give the payment that was shown, or else show the ways that there now are."""
        goods = self.goods
        today = purchase.quote_again(turn.books, buyer, self.wanted, goods)
        if today.cost != goods.cost:  # The partners agreed to one price, and the buyer to no other.
            change = f"from {dollars(goods.cost)} to {dollars(today.cost)}"
            raise Refusal(f"Its price has changed {change}, so nothing was paid. Pool again.")
        payers, purses = zip(*self.stakes, strict=True)
        ways = _ways_to_pay(turn, goods, sum(purses))
        if not ways:
            raise Refusal(cards.cannot_afford(goods))
        payment = purchase.shown_among(ways, self.way, self.quoted)
        if payment is None:
            card = buying.new_cost(cards.pool_of(buyer), goods, goods.cost)
            buttons = purchase.pay_buttons(payers, ways, self._paying)
            turn.wait(with_tries(card, self.earlier, turn.entry), *buttons)
        return payment

    def _paying(self, payment: WayToPay) -> Action:
        return replace(self, way=payment.way, quoted=payment.cost)


def _ways_to_pay(turn: Turn, goods: PricedGoods, pooled: int) -> list[WayToPay]:
    """A pool pays as one purse, with no other to draw on, and never more than partners agreed."""
    ways = turn.books.get(WealthSettings).ways_to_pay(goods.cost, [pooled], [pooled])
    return [each for each in ways if each.cost <= goods.cost]


def _agreed_stakes(
    turn: Turn, pledged: Pledged, goods: PricedGoods, proposal: Report
) -> tuple[PoolStake, ...]:
    """Find each pledged purse, and go on only once every partner has accepted."""
    buyer, *partners = (member for member, _ in pledged)
    stakes = [PoolStake(buyer.id, _own_stake(turn, *pledged[0]))]
    for partner, named in pledged[1:]:
        sheet = WealthSheet.opened(turn.books, partner)
        if not (purse := find_purse(sheet.purses, named)):
            # Refusing at once would let anyone find out a partner's WBs by guessing.
            turn.ask_consent(partners, Terms(proposal))
            raise Refusal(f"{partner.name} has no such purse to put in. Pool again with another.")
        turn.books.rely_on(sheet)
        stakes.append(PoolStake(partner.id, purse))
    costs = [each.cost for each in _ways_to_pay(turn, goods, sum(each.purse for each in stakes))]
    terms = Terms(proposal, (stakes, goods.cost, costs, turn.books.get(Calendar).cycle))
    turn.ask_consent(partners, terms)
    for partner in partners:
        turn.allow_transfer(partner, buyer, terms)
    return tuple(stakes)


def _own_stake(turn: Turn, buyer: Character, named: Sum | None) -> int:
    purses = WealthSheet.of(turn.books, buyer).purses
    if turn.consents and named and not find_purse(purses, named):
        # A partner who has just accepted reads this, so it must not list the buyer's WBs.
        raise _pledge_gone(buyer)
    return pick_purse(buyer, purses, named)


def _is_out_of_reach(turn: Turn, pledged: Pledged, goods: PricedGoods) -> bool:
    """Spare the partners a pointless question, going only by what the proposer may know."""
    if turn.consents or all(turn.actor.may_act_for(member) for member, _ in pledged):
        return False
    from_partners = [_most_pledged(turn, partner, named) for partner, named in pledged[1:]]
    if None in from_partners:
        return False
    most = _own_stake(turn, *pledged[0]) + sum(filter(None, from_partners))
    return not (_ways_to_pay(turn, goods, most) and goods.chance(most, 20))


def _most_pledged(turn: Turn, partner: Character, named: Sum | None) -> int | None:
    """Take a named WB at its word. Another's best is unknown, or guessing would find it."""
    if named:
        return named.exactly or named.cents + short_of_next(named.cents) - 1
    if turn.actor.may_act_for(partner):
        return max(WealthSheet.opened(turn.books, partner).purses, default=0)
    return None


def _pledge_gone(member: Character) -> Refusal:
    return Refusal(f"{member.name} no longer has the purse that they pledged. Pool again.")


def _check_members(characters: list[int]) -> None:
    if len(set(characters)) < len(characters):
        raise Refusal("Each character joins a pool once. Name only the others.")
    if not 2 <= len(characters) <= MOST_CONTRIBUTORS:
        raise Refusal(f"Pick who joins you: a pool is for 2 to {MOST_CONTRIBUTORS} people.")
