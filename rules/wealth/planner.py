"""The odds of each way to buy, and the cheapest of them all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from rules.core import ENQUIRY, Action, Button, Character, Id, Report, Section, Turn, Who
from rules.core.amounts import dollars
from rules.core.checks import chance
from rules.core.words import percent
from rules.wealth.bills import Bill, ways_to_pay
from rules.wealth.folding import Fold, Split, fold_by_rule, split_by_rule
from rules.wealth.goods import Goods, Wanted, quote_goods
from rules.wealth.printed import MOST_FOLDED
from rules.wealth.purses import Sum, pick_purse, show_bonuses, show_shrinking
from rules.wealth.scale import SPLITS, SplitName, label, show_bonus
from rules.wealth.sheet import MOST_PURSES, WealthSettings, WealthSheet

# Choosing what to fold is a subset-sum problem, so only this many purses are tried in every mix.
FOLDS_SEARCHED = 12
TAKES = {10: "Take 10", None: "Roll", 20: "Take 20"}


class Preparation(NamedTuple):
    """A fold or a split to make before the check, or neither."""

    spent: Sequence[int] = ()
    gained: Sequence[int] = ()
    into: SplitName | None = None
    """Which split it is, if it is one."""


class Plan(NamedTuple):
    """One way to buy: what to do first, how to check, and how to pay."""

    preparation: Preparation
    purse: int
    take: int | None
    bill: Bill
    hours: Fraction
    """Expected, since a failed roll is tried again."""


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
            Section(f"Finding it with {show_bonus(purse)}", list(_finding(goods, purse))),
            Section("Paying, once found", paying),
            Section("Cheapest way", _steps(plan) if plan else ["Out of reach, even after a fold."]),
        ]
        buttons = _prepare(buyer, plan.preparation) if plan else []
        turn.wait(Report(f"{buyer.name}: Wealth odds", notes, sections), *buttons, private=True)


def cheapest_plan(settings: WealthSettings, goods: Goods, purses: Sequence[int]) -> Plan | None:
    """Choose the fewest cents, then the fewest hours, then the least to do first."""
    plans = (
        plan
        for preparation in _preparations(settings, purses)
        for plan in _plans(settings, goods, purses, preparation)
    )
    return min(plans, key=lambda plan: (plan.bill.cost, plan.hours), default=None)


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


def _plans(
    settings: WealthSettings, goods: Goods, purses: Sequence[int], preparation: Preparation
) -> Iterator[Plan]:
    # A purse that the preparation leaves alone can do no better than it does unprepared.
    payers = [each for each in preparation.gained or purses if chance(label(each), goods.pdc, 20)]
    if not payers:
        return
    after = [*(Counter(purses) - Counter(preparation.spent)).elements(), *preparation.gained]
    for purse in dict.fromkeys(payers):
        hours, take = _quickest(goods, purse)
        for bill in ways_to_pay(settings, goods, purse, after):
            yield Plan(preparation, purse, take, bill, hours)


def _quickest(goods: Goods, purse: int) -> tuple[Fraction, int | None]:
    """Of ways that take equally long, prefer those that cannot fail."""
    odds = {take: chance(label(purse), goods.pdc, take) for take in (10, 20, None)}
    ways = [(goods.hours(take) / each, take) for take, each in odds.items() if each]
    return min(ways, key=lambda way: way[0])


def _finding(goods: Goods, purse: int) -> Iterator[str]:
    for take in (None, 10, 20):
        odds = chance(label(purse), goods.pdc, take)
        hours = goods.hours(take)
        time = f", {_hours(Fraction(hours))}" if (hours and odds) else ""
        expected = f" a try, {_hours(hours / odds)} expected" if hours and 0 < odds < 1 else ""
        yield f"{TAKES[take]}: {percent(odds)}{time}{expected}"
    yield "A failure costs only the hours." if goods.uncommon else "A failure costs nothing."


def _show_bill(bill: Bill) -> str:
    effect = show_shrinking(bill.opened, bill.change)
    return f"{bill.way.capitalize()}: {dollars(bill.cost)}, {effect}"


def _steps(plan: Plan) -> list[str]:
    spent, gained, into = plan.preparation
    first = []
    if spent:
        verb = "Split" if into else "Fold"
        first.append(f"{verb} {show_bonuses(spent)} into {show_bonuses(gained)}.")
    expected = "" if plan.take else " expected"
    hours = f" ({_hours(plan.hours)}{expected})" if plan.hours else ""
    return [
        *first,
        f"{TAKES[plan.take]} with {show_bonus(plan.purse)}{hours}.",
        f"{plan.bill.label}.",
    ]


def _prepare(buyer: Character, preparation: Preparation) -> list[Button]:
    purses = tuple(Sum(exactly=purse) for purse in preparation.spent)
    who = Who((buyer.id,))
    if preparation.into:
        action = Split(buyer.id, purses[0], preparation.into)
        return [Button(f"Split {show_bonuses(preparation.spent)}", who, action, "primary", "Split")]
    fold = Button(f"Fold {len(purses)} WBs", who, Fold(buyer.id, purses), "primary", "Folded")
    return [fold] if purses else []


def _hours(hours: Fraction) -> str:
    return f"{float(hours):,.1f}".removesuffix(".0") + " h"
