"""Purses on a sheet: folding and splitting them, and naming them in text."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import Refusal
from rules.wealth.book import (
    SPLITS,
    cents,
    label,
)
from rules.wealth.purses import Fold, Split
from rules.wealth.readers import Sum, read_sums
from rules.wealth.sheet import WealthSheet
from tests.support.desk import Desk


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
