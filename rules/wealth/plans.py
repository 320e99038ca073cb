"""The search for the cheapest way to buy something."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, islice
from typing import NamedTuple

from msgspec import Raw, json, to_builtins

from rules.engine import Value
from rules.engine.checks import chance
from rules.engine.terms import digest_of
from rules.wealth.book import MOST_FOLDED, SplitName, Take, Way, WayToPay, label, wbs_to_give_up
from rules.wealth.goods import PricedGoods
from rules.wealth.readers import MOST_PURSES, Cents
from rules.wealth.sheet import Purses, WealthSettings

# Choosing what to fold is a subset-sum problem, so only this many purses are tried in every mix.
FOLDS_SEARCHED = 12


class Steps(Value, frozen=True):
    """A plan's choices: what to fold or split first, how to check, and how to pay."""

    spent: Purses
    """The purses to fold or, with `into`, the one to split."""
    into: SplitName | None
    purse: Cents
    take: Take
    way: Way


class BuyingPlan(NamedTuple):
    """Some steps, and what comes of them."""

    steps: Steps
    gained: Sequence[int]
    """What the fold or the split makes."""
    payment: WayToPay
    hours: Fraction
    """Expected, since a failed roll is tried again."""

    def digest(self, goods: PricedGoods) -> str:
        steps = self.steps
        preparation = (steps.spent, self.gained, steps.into)
        priced = Raw(json.encode(to_builtins(goods) | {"becomes": goods.becomes.hashed_fields()}))
        return digest_of([priced, preparation, steps.purse, steps.take, self.payment])


def cheapest_plan(
    settings: WealthSettings, goods: PricedGoods, purses: Sequence[int]
) -> BuyingPlan | None:
    """Choose the fewest cents, then the fewest hours, then the least to do first."""
    sketches = _sketches(settings, goods, purses)
    best = min(sketches, key=lambda plan: (plan.payment.cost, plan.hours), default=None)
    return plan_from(settings, goods, purses, best.steps) if best else None


def plan_from(
    settings: WealthSettings, goods: PricedGoods, purses: Sequence[int], steps: Steps
) -> BuyingPlan | None:
    """Work out what these steps come to, if these purses can take them. It makes no search."""
    gained = _gained(settings, steps.spent, steps.into)
    after = [*(Counter(purses) - Counter(steps.spent)).elements(), *gained]
    odds = goods.chance(steps.purse, steps.take)
    if Counter(steps.spent) - Counter(purses) or steps.purse not in after or not odds:
        return None
    for payment in settings.every_way_to_pay(goods.cost, [steps.purse], after):
        if payment.way == steps.way:
            return BuyingPlan(steps, gained, payment, goods.hours(steps.take) / odds)
    return None


def _gained(settings: WealthSettings, spent: Purses, into: SplitName | None) -> list[int]:
    if not spent:
        return []
    return settings.splits(spent[0]).get(into, []) if into else settings.fold(spent)


def _sketches(
    settings: WealthSettings, goods: PricedGoods, purses: Sequence[int]
) -> Iterator[BuyingPlan]:
    """Price each plan with only the purses that can matter, which is far quicker."""
    total = sum(purses)
    quickest = cache(partial(_quickest, goods))
    held = Counter(purses)
    held_bargains = _bargains(goods.cost, purses)
    for spent, into, gained in _preparations(settings, purses):
        new_bargains = _bargains(goods.cost, gained)
        left = (pay for pay in held_bargains if held[pay.cost] > spent.count(pay.cost))
        given_up = [*new_bargains, *islice(left, 1)]
        finders = gained or purses
        if new_bargains:  # Then the best purse that the preparation leaves alone may find it.
            finders = [*finders, *islice(held - Counter(spent), 1)]
        total_after = total - sum(spent) + sum(gained)
        for purse in dict.fromkeys(finders):
            if search := quickest(label(purse)):
                hours, take = search
                own = settings.ways_to_pay(goods.cost, [purse], [purse, total_after - purse])
                pay = min((*given_up, *own), key=lambda pay: pay.cost, default=None)
                if pay:
                    yield BuyingPlan(Steps(spent, into, purse, take, pay.way), gained, pay, hours)


def _bargains(cost: int, purses: Iterable[int]) -> list[WayToPay]:
    """Giving up another WB saves money only where that is a little short, and still enough."""
    short = [purse for purse in purses if purse < cost]
    return wbs_to_give_up(cost, short) if short else []


def _preparations(
    settings: WealthSettings, purses: Sequence[int]
) -> Iterator[tuple[Purses, SplitName | None, list[int]]]:
    """Give what is spent, by which split if any, and what is gained. Doing nothing comes first."""
    yield (), None, []
    for purse in dict.fromkeys(purses):
        for into, parts in settings.splits(purse).items():
            if len(purses) + len(parts) - 1 <= MOST_PURSES:
                yield (purse,), into, parts
    if settings.wealth_math == "printed":
        purses = purses[:MOST_FOLDED]
    for mix in dict.fromkeys(_mixes(purses)):
        folded = settings.fold(mix)
        if len(folded) == 1:
            yield mix, None, folded


def _mixes(purses: Sequence[int]) -> Iterator[Purses]:
    largest = purses[:FOLDS_SEARCHED]
    for size in range(2, len(largest) + 1):
        yield from combinations(largest, size)
    for size in range(FOLDS_SEARCHED + 1, len(purses) + 1):
        yield tuple(purses[:size])


def _quickest(goods: PricedGoods, bonus: int) -> tuple[Fraction, Take] | None:
    """Of ways that take equally long, prefer those that cannot fail."""
    takes: tuple[Take, ...] = (10, 20, None)
    odds = {take: chance(bonus, goods.pdc, take) for take in takes}
    ways = [(goods.hours(take) / each, take) for take, each in odds.items() if each]
    return min(ways, key=lambda way: way[0], default=None)
