"""Figures from the rulebook, and from the rulings' table of worked cases."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.wealth.book import (
    SPLITS,
    WayToPay,
    bargain,
    cents,
    fold_as_printed,
    label,
    occupation_cost,
    pay_by_table,
    pay_exactly,
    pdc_of,
    price,
    shares_of,
    short_of_next,
    split_as_printed,
    split_cents,
    upgrade_cost,
    ways_to_pay,
)


@pytest.mark.parametrize(("pdc", "dollars"), [(0, 10), (10, 100), (20, 1000), (30, 10_000)])
def test_ten_pdc_are_a_factor_of_ten(pdc, dollars):
    assert price(pdc) == 100 * dollars
    assert pdc_of(100 * dollars) == pdc


def test_a_wb_is_worth_the_pdc_twenty_above_it():
    assert cents(10) == price(30) == 10_000_00
    assert cents(17) == 50_118_72


def test_every_fresh_wb_bears_its_own_label():
    assert [label(cents(wb)) for wb in range(-30, 101)] == list(range(-30, 101))


@given(st.integers(1, 10**12))
def test_the_label_follows_the_formula(purse):
    assert label(purse) == math.floor(10 * math.log10(purse / 100) - 30 + 0.05)
    gap = short_of_next(purse)
    assert label(purse + gap - 1) == label(purse) < label(purse + gap)


@pytest.mark.parametrize(
    ("bonuses", "total", "result"),
    [
        ((14, 8), 31_428_43, 15),
        ((14, 7), 30_130_73, 14),
        ((14, 12), 40_967_79, 16),
        ((14, 14), 50_237_72, 17),
        ((14, 11, 3), 39_703_37, 16),
        ((14, 8, 9, 10), 49_371_71, 16),
    ],
)
def test_worked_folds(bonuses, total, result):
    assert sum(map(cents, bonuses)) == total
    assert label(total) == result


@pytest.mark.parametrize("wb", range(-10, 60))
def test_every_printed_fold_and_split_comes_out_as_printed(wb):
    for below, gain in (((6,), 1), ((7,), 0), ((2,), 2), ((3,), 1), ((3, 11), 2), ((0,), 3)):
        assert label(cents(wb) + sum(cents(wb - each) for each in below)) == wb + gain
    for into in SPLITS:
        assert [label(part) for part in split_cents(cents(wb), into)] == [
            wb + int(n) for n in into.split()
        ]


def test_seventeen_split_three_ways():
    assert split_cents(cents(17), "-2 -5 -13") == [31_708_28, 15_891_77, 2_518_67]
    assert split_cents(cents(17), "-3 -3") == [25_059_36, 25_059_36]


@pytest.mark.parametrize(
    ("above", "drop"),
    [
        (-5, 0),
        (0, 0),
        (1, 1),
        (7, 1),
        (8, 1),
        (13, 1),
        (14, 2),
        (16, 2),
        (17, 3),
        (18, 5),
        (19, 7),
        (20, 20),
    ],
)
def test_the_table(above, drop):
    purse = cents(10)
    assert pay_by_table(10 + above, purse).change == cents(10 - drop)
    waived = pay_by_table(10 + above, purse, waive_small=True).cost
    assert waived == (0 if above <= 7 else purse - cents(10 - drop))


def test_the_table_ends_at_twenty_and_costs_at_most_sixteen_times_the_price():
    assert pay_by_table(31, cents(10)) is None
    assert round(max(pay_by_table(pdc, cents(10)).cost / price(pdc) for pdc in range(31))) == 16


def worth(*bonuses):
    """By the rulebook's conversion formula, in cents."""
    return [round(100 * 10 ** (0.1 * (bonus + 30))) for bonus in bonuses]


def test_a_wb_of_the_pdc_less_twenty_pays_exactly_and_a_lower_one_does_not():
    eleven, ten = worth(11, 10)
    assert pay_exactly(price(31), eleven, [eleven]) == ("exactly", [eleven], 0)
    assert pay_exactly(price(31), ten, [ten]) is None


def test_paying_exactly_gives_change_and_is_made_up_from_the_smallest_other_purses():
    assert pay_exactly(300, 1000, [1000]) == ("exactly", [1000], 700)
    assert pay_exactly(1500, 1000, [1000, 900, 400, 200]) == ("exactly", [1000, 200, 400], 100)


def test_after_a_split_the_smallest_part_that_suffices_pays_exactly_and_any_by_the_table():
    parts = worth(16, 10)
    ways = ways_to_pay(price(30), parts, parts, by_table=True, waive_small=False)
    assert [(each.way, label(each.opened[0])) for each in ways] == [
        ("exactly", 10),
        ("by the table", 16),
        ("by the table", 10),
    ]
    assert [label(each.change) for each in ways[1:]] == [16 - 2, 10 - 20]


def test_once_the_wb_that_checked_is_gone_the_best_other_pays_exactly_and_none_by_the_table():
    ways = ways_to_pay(300, [], [400, 1000], by_table=True, waive_small=False)
    assert ways == [("exactly", [1000], 700)]


@pytest.mark.parametrize(
    ("buyer_came", "rating", "wb", "hours"),
    [(False, 0, 13, 36), (True, 0, 16, 0), (False, 2, 11, 36), (True, 2, 18, 0)],
)
def test_the_sale_of_a_pdc_36_item(buyer_came, rating, wb, hours):
    sale = bargain(36, rating, buyer_came=buyer_came)
    assert (sale.wb, sale.hours) == (wb, hours)


@pytest.mark.parametrize(("other", "result"), [(8, 15), (12, 16), (14, 17)])
def test_the_printed_folds_into_fourteen(other, result):
    assert fold_as_printed(worth(14, other)) == worth(result)
    assert label(fold_as_printed(worth(14, other - 1))[0]) == result - 1


def test_the_printed_splits_of_seventeen():
    splits = [split_as_printed(cents(17), into) for into in SPLITS]
    assert splits == [worth(16, 10), worth(15, 12, 4), worth(14, 14)]


def test_an_upgrade_costs_the_pdc_less_six_two_or_nothing():
    assert [pdc_of(upgrade_cost(22, rise)) for rise in (1, 2, 3)] == [16, 20, 22]


def test_what_is_left_of_a_pool_goes_back_in_proportion_with_the_odd_cent_to_the_largest():
    shares = shares_of(WayToPay("exactly", [4000], 1001), [1000, 3000])
    assert [(each.opened, each.change) for each in shares] == [([1000], 250), ([3000], 751)]


def test_a_penalty_to_profession_pays_for_a_feat():
    assert occupation_cost(skills=1, profession=-3, reputation=0, feat=True) == 1
    assert occupation_cost(skills=3, profession=2, reputation=1, feat=False) == 6
