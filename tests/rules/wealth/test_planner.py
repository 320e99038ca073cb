"""The planner, against playing every plan out."""

import re
from copy import deepcopy
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.wealth.book import SPLITS, cents, label, price
from rules.wealth.goods import PricedGoods, Wanted
from rules.wealth.plans import cheapest_plan
from rules.wealth.possessions import Possession
from rules.wealth.purses import Fold, Split
from rules.wealth.readers import Sum
from rules.wealth.sheet import WealthSettings, WealthSheet
from rules.wealth.trade.check import WealthCheck
from rules.wealth.trade.odds import WealthOdds
from tests.support.desk import Desk


def successes(desk, check):
    desk.dice.load(*range(1, 21))
    return sum("Mara found" in desk.play(1, check) for _ in range(20))


def odds(desk, mara, wanted):
    """With no plan to advise, the odds are on the first card."""
    card = desk.play(1, WealthOdds(mara, wanted))
    return card if "Out of reach" in card else desk.press(card, "Show the odds", by=1)


@pytest.mark.parametrize("pdc", [5, 18, 19, 27, 31, 37, 38])
def test_odds_equal_a_count_over_the_die(desk, pdc):
    mara, wanted = desk.character("Mara", player=1, wealth="+17"), Wanted(pdc=pdc)
    assert f"Roll a d20: {5 * successes(desk, WealthCheck(mara, wanted))}%" in odds(
        desk, mara, wanted
    )
    for take, words in {10: "Count the die as 10", 20: "Try until a 20"}.items():
        found = "Mara found" in desk.play(1, WealthCheck(mara, wanted, take=take))
        assert f"{words}: {100 * found}%" in odds(desk, mara, wanted)


def test_the_hours_of_each_way(desk):
    mara = desk.character("Mara", player=1, wealth="+17")
    card = odds(desk, mara, Wanted(pdc=31, uncommon=True))
    assert (
        "Roll a d20: 35%, 31 hours a try\nCount the die as 10: 0%\nTry until a 20: 100%, 620 hours"
        in card
    )


def every_way(desk, mara, pdc):
    """Yield the cents and expected hours of each purchase that the commands really offer."""
    purses = set(desk.books.find(WealthSheet, mara).purses)
    for purse in purses:
        check = WealthCheck(mara, Wanted(pdc=pdc, uncommon=True), Sum(exactly=purse))
        wins = successes(desk, check)
        ten, twenty = (
            desk.play(1, WealthCheck(mara, check.wanted, check.purse, t)) for t in (10, 20)
        )
        costs = [int(re.sub(r"\D", "", each) or 0) for each in twenty.labels if "Pay" in each]
        if "Use another purse" in twenty.labels:
            costs += [min(each, price(pdc)) for each in purses if label(each) >= pdc - 20]
        for cost in costs:
            yield cost, pdc if "Mara found" in ten else Fraction(20 * pdc, wins)


@settings(max_examples=25)
@given(st.lists(st.integers(0, 18), min_size=1, max_size=3), st.integers(8, 40), st.booleans())
@example(bonuses=[0], pdc=8, by_table=True)
@example(bonuses=[18, 17], pdc=34, by_table=False)
def test_the_plan_is_the_cheapest_that_can_be_played(bonuses, pdc, by_table):
    desk = Desk()
    rules = WealthSettings(wealth_payment="choice" if by_table else "exact")
    desk.put(rules)
    mara = desk.character("Mara", player=1, wealth=", ".join(f"+{each}" for each in bonuses))
    held = [Sum(bonus) for bonus in bonuses]
    preparations = [Split(mara, purse, into) for purse in held for into in SPLITS]
    preparations += [Fold(mara, mix) for size in (2, 3) for mix in combinations(held, size)]
    ways = list(every_way(deepcopy(desk), mara, pdc))
    for preparation in preparations:
        prepared = deepcopy(desk)
        prepared.play(1, preparation)
        ways += every_way(prepared, mara, pdc)
    goods = PricedGoods("Thing", price(pdc), Possession("Thing", pdc), uncommon=True)
    plan = cheapest_plan(rules, goods, sorted(map(cents, bonuses), reverse=True))
    assert (plan and (plan.payment.cost, plan.hours)) == min(ways, default=None)


def test_a_split_is_planned_when_it_helps_and_its_button_carries_it_out(desk):
    mara = desk.character("Mara", player=1, wealth="+17")
    card = desk.play(1, WealthOdds(mara, Wanted(pdc=30)))
    # Paying exactly costs $10,000. By the table +14 falls by 2: 25,059.36 × (1 − 10^−0.2).
    assert "Split the purse of $50,118.72 into $25,059.36 and $25,059.36." in card
    assert "Keep looking until you find a seller." in card
    assert card.labels == ["Split and buy for $9,247.97", "Only split the purse", "Show the odds"]
    assert "into $25,059.36 and" in desk.press(card, "Only split", by=1)


def test_one_wb_finds_it_and_another_is_given_up(desk):
    desk.set("wealth_payment", "exact")
    # This +14 is $59.50 short of PDC 34's price, and would take twenty times as long to find it.
    mara = desk.character("Mara", player=1, wealth="+24, $25,059.36")
    best = desk.books.find(WealthSheet, mara).purses[0]
    card = desk.play(1, WealthOdds(mara, Wanted(pdc=34, uncommon=True)))
    assert "Find a seller without rolling. It takes 34 hours." in card
    assert "Pay $25,059.36 from the purse of $25,059.36" in card
    desk.press(card, "Buy for $25,059.36", by=1)
    assert desk.books.find(WealthSheet, mara).purses == (best,)


def test_no_preparation_is_planned_when_none_helps(desk):
    mara = desk.character("Mara", player=1, wealth="+17, +3")
    assert desk.play(1, WealthOdds(mara, Wanted(pdc=10))).labels == [
        "Get it free",
        "Show the odds",
    ]
    assert "Out of reach" in desk.play(1, WealthOdds(mara, Wanted(pdc=38)))
