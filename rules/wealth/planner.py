"""The odds of each way to buy, and the cheapest of them all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine import (
    ENQUIRY,
    Action,
    Button,
    Character,
    Check,
    Id,
    Name,
    Policy,
    Refusal,
    Report,
    Section,
    Turn,
    Value,
    Who,
)
from rules.engine.checks import chance
from rules.engine.terms import digest_of
from rules.engine.tries import add_try, with_tries
from rules.text.amounts import dollars
from rules.text.words import percent
from rules.wealth.bills import Bill, Way, ways_to_pay
from rules.wealth.folding import Fold, Split, fold_by_rule, split_by_rule
from rules.wealth.goods import Goods, Wanted, quote_goods
from rules.wealth.printed import MOST_FOLDED
from rules.wealth.purses import Sum, pick_purse, show_bonuses, show_shrinking
from rules.wealth.scale import SPLITS, Cents, SplitName, label, show_worth
from rules.wealth.sheet import MOST_PURSES, Purses, WealthSettings, WealthSheet, exchange_purses
from rules.wealth.shopping import (
    Take,
    WealthCheck,
    ask_to_buy,
    find_seller,
    pay_bill,
    search_report,
)

# Choosing what to fold is a subset-sum problem, so only this many purses are tried in every mix.
FOLDS_SEARCHED = 12
TAKES = {10: "Take 10", None: "Roll", 20: "Take 20"}


class Preparation(NamedTuple):
    """A fold or a split to make before the check, or neither."""

    spent: Sequence[int] = ()
    gained: Sequence[int] = ()
    into: SplitName | None = None
    """Which split it is, if it is one."""

    def leaves(self, purses: Sequence[int]) -> list[int]:
        return [*(Counter(purses) - Counter(self.spent)).elements(), *self.gained]


class Steps(Value, frozen=True):
    """A plan's choices. What comes of them is worked out again when they are followed."""

    spent: Purses
    """The purses to fold or, with `into`, the one to split."""
    into: SplitName | None
    purse: Cents
    take: Take
    way: Way

    def preparation(self, settings: WealthSettings) -> Preparation:
        if len(self.spent) == 1 and self.into:
            parts = split_by_rule(settings, self.spent[0], self.into)
            return Preparation(self.spent, parts, self.into)
        if len(self.spent) > 1:
            return Preparation(self.spent, fold_by_rule(settings, self.spent))
        return Preparation()


class Plan(NamedTuple):
    """One way to buy: what to do first, how to check, and how to pay."""

    preparation: Preparation
    purse: int
    take: Take
    bill: Bill
    hours: Fraction
    """Expected, since a failed roll is tried again."""

    @property
    def steps(self) -> Steps:
        spent, _, into = self.preparation
        return Steps(tuple(spent), into, self.purse, self.take, self.bill.way)

    def digest(self, goods: Goods) -> str:
        return digest_of([goods, self.preparation, self.purse, self.take, self.bill])


class Odds(Action, frozen=True, tag="wealth.odds"):
    """Shows the chance and the cost of each way to buy something."""

    policy = ENQUIRY
    bulk = True

    character: Id
    wanted: Wanted
    purse: Sum | None = None
    """The WB to check with. With none, the best."""

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        purses = WealthSheet.of(turn.books, buyer).purses
        settings = turn.books.get(WealthSettings)
        goods, notes = quote_goods(turn.books, buyer, self.wanted)
        purse = pick_purse(buyer, purses, self.purse)
        plan = cheapest_plan(settings, goods, purses)
        paying = [_show_bill(bill) for bill in ways_to_pay(settings, goods, purse, purses)]
        sections = [
            Section(f"Finding it with {show_worth(purse)}", list(_finding(goods, purse))),
            Section("Paying, once found", paying),
        ]
        if plan is None:
            title = f"Out of {buyer.name}'s reach: {goods.name}"
            lines = ["Out of reach, even after a fold."]
            report = Report(title, lines, sections, "bad", dollars(goods.cost), notes)
            turn.wait(report, private=True)
        title = f"{buyer.name}'s cheapest way to buy {goods.called}"
        lines = [f"paid {plan.bill.way}"]
        sections.insert(0, Section("Cheapest way", _steps(plan)))
        follow = FollowPlan(buyer.id, self.wanted, plan.steps, plan.digest(goods))
        turn.wait(
            Report(title, lines, sections, figure=dollars(plan.bill.cost), working=notes),
            Button(_plan_label(plan, goods), Who((buyer.id,)), follow, "primary", "Carried out"),
            *_preparation_buttons(buyer, plan.preparation),
            private=True,
        )


class FollowPlan(Check, frozen=True, tag="wealth.follow_plan"):
    """Folds or splits, checks and pays, with the very purses that the odds were worked out for."""

    policy = Policy("player", "purchases")

    character: Id
    wanted: Wanted
    steps: Steps
    shown: Name
    """The digest of the plan that was shown, with its price. No other is carried out."""

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        goods, notes = quote_goods(turn.books, buyer, self.wanted)
        plan = self._plan(turn, buyer, goods)
        ask_to_buy(turn, buyer, goods, plan.bill)
        spent, gained, _ = plan.preparation
        sheet = WealthSheet.of(turn.books, buyer)
        turn.books.rely_on(sheet)
        exchange_purses(turn.books, sheet, spent, gained)
        tried, working = find_seller(turn, buyer, goods, plan.purse, plan.take, self.modifier)
        tries = add_try((), turn.entry, working)
        if tried.succeeded:
            report = pay_bill(turn, buyer, goods, plan.bill)
        else:
            check = WealthCheck(buyer.id, self.wanted, Sum(exactly=plan.purse))
            lines = check.offer_retries(turn, goods, plan.purse, tries)
            report = search_report(buyer.name, goods, tried, lines, notes)
        report = replace(report, working=[*_first_step(plan.preparation), *notes])
        return with_tries(report, tries, turn.entry)

    def _plan(self, turn: Turn, buyer: Character, goods: Goods) -> Plan:
        purses = WealthSheet.of(turn.books, buyer).purses
        plan = plan_from(turn.books.get(WealthSettings), goods, purses, self.steps)
        if plan is None or plan.digest(goods) != self.shown:
            # Searching for another is slow, and a press holds the campaign's lock.
            changed = "The WBs or the cost have changed, so nothing was paid."
            raise Refusal(f"{changed} {buyer.name} can plan again with /wealth odds.")
        return plan


def cheapest_plan(settings: WealthSettings, goods: Goods, purses: Sequence[int]) -> Plan | None:
    """Choose the fewest cents, then the fewest hours, then the least to do first."""
    sketch = min(_sketches(settings, goods, purses), key=_cost_and_hours, default=None)
    if sketch is None:
        return None
    return plan_from(settings, goods, purses, sketch.steps)


def plan_from(
    settings: WealthSettings, goods: Goods, purses: Sequence[int], steps: Steps
) -> Plan | None:
    """Work out what these steps come to, if these purses can take them. It makes no search."""
    if Counter(steps.spent) - Counter(purses):
        return None
    preparation = steps.preparation(settings)
    after = preparation.leaves(purses)
    odds = chance(label(steps.purse), goods.pdc, steps.take)
    if steps.purse not in after or not odds:
        return None
    for bill in ways_to_pay(settings, goods, steps.purse, after):
        if bill.way == steps.way:
            return Plan(preparation, steps.purse, steps.take, bill, goods.hours(steps.take) / odds)
    return None


def _cost_and_hours(plan: Plan) -> tuple[int, Fraction]:
    return plan.bill.cost, plan.hours


def _sketches(settings: WealthSettings, goods: Goods, purses: Sequence[int]) -> Iterator[Plan]:
    """Price each plan with all the other purses as one, which costs the same and is far quicker."""
    total = sum(purses)
    quickest = cache(partial(_quickest, goods))
    for preparation in _preparations(settings, purses):
        total_after = total - sum(preparation.spent) + sum(preparation.gained)
        # A purse that the preparation leaves alone can do no better than it does unprepared.
        for purse in dict.fromkeys(preparation.gained or purses):
            if way := quickest(label(purse)):
                hours, take = way
                for bill in ways_to_pay(settings, goods, purse, [purse, total_after - purse]):
                    yield Plan(preparation, purse, take, bill, hours)


def _preparations(settings: WealthSettings, purses: Sequence[int]) -> Iterator[Preparation]:
    yield Preparation()
    for purse in dict.fromkeys(purses):
        for into in SPLITS:
            parts = split_by_rule(settings, purse, into)
            if all(parts) and len(purses) + len(parts) - 1 <= MOST_PURSES:
                yield Preparation([purse], parts, into)
    if settings.wealth_math == "printed":
        purses = purses[:MOST_FOLDED]
    for mix in dict.fromkeys(_mixes(purses)):
        folded = fold_by_rule(settings, mix)
        if len(folded) == 1:
            yield Preparation(mix, folded)


def _mixes(purses: Sequence[int]) -> Iterator[tuple[int, ...]]:
    largest = purses[:FOLDS_SEARCHED]
    for size in range(2, len(largest) + 1):
        yield from combinations(largest, size)
    for size in range(FOLDS_SEARCHED + 1, len(purses) + 1):
        yield tuple(purses[:size])


def _quickest(goods: Goods, bonus: int) -> tuple[Fraction, Take] | None:
    """Of ways that take equally long, prefer those that cannot fail."""
    takes: tuple[Take, ...] = (10, 20, None)
    odds = {take: chance(bonus, goods.pdc, take) for take in takes}
    ways = [(goods.hours(take) / each, take) for take, each in odds.items() if each]
    return min(ways, key=lambda way: way[0], default=None)


def _finding(goods: Goods, purse: int) -> Iterator[str]:
    for take in (None, 10, 20):
        odds = chance(label(purse), goods.pdc, take)
        hours = goods.hours(take)
        time = f", {_show_hours(Fraction(hours))}" if (hours and odds) else ""
        expected = f" a try, {_show_hours(hours / odds)} expected" if hours and 0 < odds < 1 else ""
        yield f"{TAKES[take]}: {percent(odds)}{time}{expected}"
    yield "A failure costs only the hours." if goods.uncommon else "A failure costs nothing."


def _show_bill(bill: Bill) -> str:
    effect = show_shrinking(bill.opened, bill.change)
    return f"{bill.way.capitalize()}: {dollars(bill.cost)}, {effect}"


def _plan_label(plan: Plan, goods: Goods) -> str:
    verb = "Buy" if plan.take else "Roll, and buy"
    time = f" and {_show_hours(Fraction(goods.hours(plan.take)))}" if goods.uncommon else ""
    cost = dollars(plan.bill.cost) if plan.bill.cost else "nothing"
    return f"{verb} for {cost}{time}"


def _first_step(preparation: Preparation) -> list[str]:
    spent, gained, into = preparation
    verb = "Split" if into else "Fold"
    return [f"{verb} {show_bonuses(spent)} into {show_bonuses(gained)}."] if spent else []


def _steps(plan: Plan) -> list[str]:
    expected = "" if plan.take else " expected"
    hours = f", in {_show_hours(plan.hours)}{expected}" if plan.hours else ""
    return [
        *_first_step(plan.preparation),
        f"{TAKES[plan.take]} with {show_worth(plan.purse)}{hours}.",
        f"{plan.bill.label}.",
    ]


def _preparation_buttons(buyer: Character, preparation: Preparation) -> list[Button]:
    purses = tuple(Sum(exactly=purse) for purse in preparation.spent)
    who = Who((buyer.id,))
    if preparation.into:
        action = Split(buyer.id, purses[0], preparation.into)
        return [Button(f"Split {show_bonuses(preparation.spent)}", who, action, done="Split")]
    fold = Button(f"Fold {len(purses)} WBs", who, Fold(buyer.id, purses), done="Folded")
    return [fold] if purses else []


def _show_hours(hours: Fraction) -> str:
    return f"{float(hours):,.1f}".removesuffix(".0") + " h"
