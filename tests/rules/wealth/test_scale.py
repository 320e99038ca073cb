"""Figures from the rulebook, and from the rulings' table of worked cases."""

import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import Refusal
from rules.wealth.book import (
    SPLITS,
    cents,
    label,
    pay_by_table,
    pdc_of,
    price,
    short_of_next,
    split_cents,
)
from rules.wealth.folding import Fold, Split
from rules.wealth.readers import Sum, read_sums
from rules.wealth.sheet import WealthSheet
from tests.support.desk import Desk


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


def purses(desk, character):
    return desk.books.find(WealthSheet, character).purses


def test_the_six_move_money_loop_gains_nothing(desk):
    mara = desk.character("Mara", player=1, wealth="+17")
    for bonus, into in ((17, "-2 -5 -13"), (4, "-1 -7"), (12, "-3 -3")):
        desk.play(1, Split(mara, Sum(bonus), into))
    assert [label(purse) for purse in purses(desk, mara)] == [15, 9, 9, 3, -3]
    for pair in ("9, 3", "15, 9", "16, 10"):
        desk.play(1, Fold(mara, tuple(read_sums(pair))))
    assert sum(purses(desk, mara)) == cents(17)


@given(st.lists(st.integers(1, 10**13), min_size=1, max_size=5), st.data())
def test_no_sequence_of_folds_and_splits_changes_the_cents(start, data):
    desk = Desk()
    mara = desk.character("Mara", player=1)
    desk.put(WealthSheet(tuple(sorted(start, reverse=True)), owner=mara))
    for _ in range(data.draw(st.integers(1, 25))):
        held = [Sum(exactly=each) for each in data.draw(st.permutations(purses(desk, mara)))]
        into, count = data.draw(st.sampled_from([*SPLITS, None])), data.draw(st.integers(0, 4))
        with suppress(Refusal):
            desk.play(1, Split(mara, held[0], into) if into else Fold(mara, tuple(held[:count])))
        assert sum(purses(desk, mara)) == sum(start)
        assert min(purses(desk, mara)) > 0


def test_a_split_that_leaves_under_a_cent_is_refused(desk):
    mara = desk.character("Mara", player=1, wealth="$0.05")
    with pytest.raises(Refusal, match="under a cent"):
        desk.play(1, Split(mara, Sum(exactly=5), "-2 -5 -13"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("+16, +10", [39_810_72, 10_000_00]),
        ("14,8", [25_118_86, 6_309_57]),
        ("14 & 8 and −3", [25_118_86, 6_309_57, 501_19]),
        ("$500", [500_00]),
        ("$1,200.50, $71k; + 0", [1_200_50, 71_000_00, 1_000_00]),
        ("$71 000", [71_000_00]),
        ("WB +16 ($40,056.89); WB +10 ($10,061.83)", [40_056_89, 10_061_83]),
    ],
)
def test_lists_of_wbs_are_read_as_people_write_them(text, expected):
    assert [each.cents for each in read_sums(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "+4; lots",
        "500",
        "-$5",
        "$0",
        "WB +17 ($500.00)",
        "1.5",
        "(",
        "$1,20",
        "1,000",
        "71 000",
    ],
)
def test_what_is_no_list_of_wbs_is_refused(text):
    with pytest.raises(Refusal):
        read_sums(text)
