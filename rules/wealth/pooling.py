"""Pooling: several characters fold a WB each for one purchase, and share what is left."""

from collections import Counter
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from rules.economy.cards import walk_away
from rules.engine import (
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
from rules.engine.audience import Revealed
from rules.engine.checks import chance
from rules.engine.tries import EarlierTries, add_try, with_tries
from rules.text.amounts import MOST_CENTS, dollars
from rules.values.settings import Calendar, Cycle
from rules.wealth.bills import Bill, Way, ways_to_pay
from rules.wealth.economy import DOLLARS
from rules.wealth.goods import Goods, Wanted, deliver_goods, goods_today, quote_goods
from rules.wealth.purses import Sum, pick_purse, show_shrinking
from rules.wealth.scale import Cents, label, share_cents, short_of_next, show_sum, show_worth
from rules.wealth.sheet import WealthSettings, WealthSheet, exchange_purses
from rules.wealth.shopping import (
    COST_CHANGED,
    Take,
    cheapest_of,
    find_seller,
    retry_buttons,
    search_report,
    search_result,
    with_primary,
)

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
    take: Take = None
    earlier: EarlierTries = ()

    def validate(self) -> None:
        _check_members([pledge.character for pledge in self.pledges])

    def run(self, turn: Turn) -> Report:
        members = self._members(turn)
        buyer, *partners = members
        goods, notes = quote_goods(turn.books, buyer, self.wanted)
        self._stop_if_out_of_reach(turn, members, goods)
        proposal = self._proposal(turn, members, goods, notes)
        stakes = self._stakes(turn, members, proposal)
        pooled = sum(stake.purse for stake in stakes)
        cycle = turn.books.get(Calendar).cycle
        ways = _ways_from_pool(turn, goods, pooled)
        values = (stakes, goods.cost, [bill.cost for bill in ways], cycle)
        terms = Terms(proposal, values)
        turn.ask_consent(partners, terms)
        for partner in partners:
            turn.allow_transfer(partner, buyer, terms)
        return self._search(turn, members, stakes, ways, goods, notes)

    def _search(
        self,
        turn: Turn,
        members: list[Character],
        stakes: tuple[Stake, ...],
        ways: list[Bill],
        goods: Goods,
        notes: list[str],
    ) -> Report:
        buyer = members[0]
        pooled = sum(stake.purse for stake in stakes)
        tried, working = find_seller(turn, buyer, goods, pooled, self.take, self.modifier)
        put_in = [
            Section(member.name, [show_sum(stake.purse)], member.id)
            for member, stake in zip(members, stakes, strict=True)
        ]
        lines = [] if ways else [_too_little(goods)]
        size = f"Pool of {show_sum(pooled)}"
        npc = next((member for member in members if member.is_private), None)
        if npc:
            # The pooled bonus, less the stakes on show, would be the NPC's.
            put_in.insert(0, Section(size, [working], npc.id))
            working = search_result(tried, goods, self.take)
        else:
            lines.append(size)
        tries = add_try(self.earlier, turn.entry, working)
        if tried.succeeded:
            cycle = turn.books.get(Calendar).cycle
            turn.offer(*_pay_buttons(stakes, goods, self.wanted, ways, cycle, tries))
        elif ways:
            self._offer_retries(turn, goods, pooled, tries, show_chance=npc is None)
        report = search_report(f"{buyer.name}'s pool", goods, tried, lines, notes)
        return with_tries(replace(report, sections=put_in), tries, turn.entry)

    def _offer_retries(
        self, turn: Turn, goods: Goods, pooled: int, tries: EarlierTries, *, show_chance: bool
    ) -> None:
        def retry(take: Take) -> Action:
            return replace(self, take=take, earlier=tries, modifier=0)

        members = [pledge.character for pledge in self.pledges]
        if buttons := retry_buttons(members[0], goods, pooled if show_chance else None, retry):
            turn.offer_as_agreed(*buttons, walk_away(*members))

    def _stop_if_out_of_reach(self, turn: Turn, members: list[Character], goods: Goods) -> None:
        """Spare the partners a pointless question, going only by what the proposer may know."""
        if turn.consents or all(map(turn.actor.may_act_for, members)):
            return
        partners = zip(members[1:], self.pledges[1:], strict=True)
        pledged = [_most_pledged(turn, partner, pledge) for partner, pledge in partners]
        if None in pledged:
            return
        most = self._own_stake(turn, members[0]).purse + sum(filter(None, pledged))
        can_pay = _ways_from_pool(turn, goods, most)
        if not (can_pay and chance(label(most), goods.pdc, 20)):
            title = f"Out of reach for {members[0].name}'s pool: {goods.name}"
            lines = [f"PDC {goods.pdc}", "These WBs together are too small, so no one was asked."]
            lines.append("Bring in more partners, or fold first with /wealth fold.")
            lines.append("A WB that came in secret counts only if you name it.")
            turn.wait(Report(title, lines, tone="bad", figure=dollars(goods.cost)))

    def _proposal(
        self, turn: Turn, members: list[Character], goods: Goods, notes: list[str]
    ) -> Report:
        """Word the deal from what the buyer typed, so that it tells nothing of anyone's purses."""
        buyer = members[0]
        lines = [f"{buyer.name} gets it, and chooses how to pay."]
        lines.append("Each pays in proportion to their stake, and gets the rest back.")
        if turn.books.get(WealthSettings).wealth_payment == "choice":
            lines.append("Paying by the table can cost more than the price.")
        if any(member.is_private for member in members):
            lines.append("The costs and shares will give away how much an NPC puts in.")
        asked = [
            f"{member.name}: {pledge.purse or 'their best WB'}"
            for member, pledge in zip(members, self.pledges, strict=True)
        ]
        title = f"{buyer.name} proposes a pool for {goods.called}"
        stakes = [Section("Stakes", asked)]
        return Report(title, lines, stakes, figure=dollars(goods.cost), working=notes)

    def _stakes(self, turn: Turn, members: list[Character], proposal: Report) -> tuple[Stake, ...]:
        buyer, *partners = members
        stakes = [self._own_stake(turn, buyer)]
        for partner, pledge in zip(partners, self.pledges[1:], strict=True):
            sheet = WealthSheet.opened(turn.books, partner)
            wanted = pledge.purse
            fits = [each for each in sheet.purses if wanted is None or wanted.fits(each)]
            if not fits:
                # Refusing at once would let anyone find out a partner's WBs by guessing.
                turn.ask_consent(partners, Terms(proposal))
                raise Refusal(f"{partner.name} has no such WB to put in. Pool again with another.")
            turn.books.rely_on(sheet)
            stakes.append(Stake(partner.id, fits[0]))
        return tuple(stakes)

    def _own_stake(self, turn: Turn, buyer: Character) -> Stake:
        purses = WealthSheet.of(turn.books, buyer).purses
        wanted = self.pledges[0].purse
        if turn.consents and wanted and not any(map(wanted.fits, purses)):
            # A partner who has just accepted reads this, so it must not list the buyer's WBs.
            raise Refusal(f"{buyer.name} no longer has the WB that they pledged. Pool again.")
        return Stake(buyer.id, pick_purse(buyer, purses, wanted))

    def _members(self, turn: Turn) -> list[Character]:
        first, *rest = [pledge.character for pledge in self.pledges]
        buyer = turn.acting(first)
        turn.books.rely_on(WealthSheet.of(turn.books, buyer))
        return [buyer, *map(turn.character, rest)]


class PayFromPool(Action, frozen=True, tag="wealth.pay_from_pool"):
    """Pays for what a pool found, and shares the rest back in proportion."""

    policy = Policy("player", "purchases")

    stakes: tuple[Stake, ...]
    """The first is the buyer's."""
    goods: Goods
    way: Way
    quoted: Annotated[int, Meta(ge=0, le=MOST_CONTRIBUTORS * MOST_CENTS)]
    """The cents that the button said this would take."""
    cycle: Cycle | None = None
    """The cycle in which the partners agreed. In any other, they are asked again."""
    earlier: EarlierTries = ()
    wanted: Wanted | None = None
    """What was asked for, so that it can be priced again. With none, the price stands."""

    def validate(self) -> None:
        _check_members([stake.character for stake in self.stakes])

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.stakes[0].character)
        self._require_agreed_price(turn, buyer)
        purses = [stake.purse for stake in self.stakes]
        ways = _ways_from_pool(turn, self.goods, sum(purses))
        if (self.way, self.quoted) not in [(bill.way, bill.cost) for bill in ways]:
            self._quote_again(turn, buyer, ways)
        if self.cycle != turn.books.get(Calendar).cycle:
            self._ask_again(turn, buyer)
        returned = share_cents(sum(purses) - self.quoted, purses)
        shares = [self._settle(turn, *each) for each in zip(self.stakes, returned, strict=True)]
        deliver_goods(turn.books, buyer, self.goods, self.quoted)
        title = f"{buyer.name} bought {self.goods.called} from a pool"
        report = Report(title, [f"paid {self.way}"], shares, "good", dollars(self.quoted))
        return with_tries(report, self.earlier, turn.entry)

    def _require_agreed_price(self, turn: Turn, buyer: Character) -> None:
        """The partners agreed to one price, so the buyer alone cannot take another."""
        today = goods_today(turn.books, buyer, self.goods, self.wanted)
        if today.cost != self.goods.cost:
            change = f"from {dollars(self.goods.cost)} to {dollars(today.cost)}"
            raise Refusal(f"Its price has changed {change}, so nothing was paid. Pool again.")

    def _settle(self, turn: Turn, stake: Stake, returned: int) -> Section:
        member = turn.character(stake.character)
        sheet = WealthSheet.of(turn.books, member)
        if stake.purse not in sheet.purses:
            raise Refusal(f"{member.name} no longer has the WB that they pledged. Pool again.")
        DOLLARS.guard_arrears(turn, member, stake.purse - returned)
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
        title = f"A new cost for {buyer.name}'s pool: {self.goods.name}"
        report = Report(title, [COST_CHANGED], tone="waiting", figure=dollars(self.goods.cost))
        buttons = _pay_buttons(self.stakes, self.goods, self.wanted, ways, self.cycle, self.earlier)
        turn.wait(with_tries(report, self.earlier, turn.entry), *buttons)


def _ways_from_pool(turn: Turn, goods: Goods, pooled: int) -> list[Bill]:
    """A pool pays as one purse, with no other to draw on."""
    return ways_to_pay(turn.books.get(WealthSettings), goods, pooled, [pooled])


def _most_pledged(turn: Turn, partner: Character, pledge: Pledge) -> int | None:
    """Take a named WB at its word. An NPC's best is unknown, or guessing would find it."""
    if pledge.purse:
        named = pledge.purse.cents
        return pledge.purse.exactly or named + short_of_next(named) - 1
    if turn.actor.may_act_for(partner):
        return max(WealthSheet.opened(turn.books, partner).purses, default=0)
    if partner.is_private:
        return None
    return max(_purses_but_for_secrets(turn, partner), default=0)


def _purses_but_for_secrets(turn: Turn, partner: Character) -> Counter[int]:
    purses = Counter(WealthSheet.opened(turn.books, partner).purses)
    for part in turn.history.secret_parts(partner.id):
        if turn.books.find(Revealed, key=str(part.entry)):
            continue
        for patch in part.patches:
            if patch.kind == WealthSheet.tag():
                lost, gained = patch.items_moved("purses")
                purses.update(lost)
                purses.subtract(gained)
    return +purses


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
    stakes: tuple[Stake, ...],
    goods: Goods,
    wanted: Wanted | None,
    ways: list[Bill],
    cycle: int | None,
    tries: EarlierTries,
) -> list[Button]:
    members = [stake.character for stake in stakes]
    buttons = []
    for bill in ways:
        pay = PayFromPool(stakes, goods, bill.way, bill.cost, cycle, tries, wanted)
        buttons.append(Button(bill.label, Who((members[0],)), pay, done="Paid"))
    return [*with_primary(buttons, cheapest_of(ways)), walk_away(*members)] if buttons else []


def _check_members(characters: list[int]) -> None:
    if len(set(characters)) < len(characters):
        raise Refusal("Each character joins a pool once. Name only the others.")
    if not 2 <= len(characters) <= MOST_CONTRIBUTORS:
        raise Refusal(f"A pool takes 2 to {MOST_CONTRIBUTORS} characters.")
