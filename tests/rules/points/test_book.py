"""The rulebook's two tables, its example and its sums."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import Refusal
from rules.points.book import (
    LEVELS,
    Points,
    best_for,
    converted,
    equipment_modifier,
    for_dollars,
    left_after_paying,
    total_worth,
    xp_cost,
)
from rules.points.equipment import EQUIPMENT, find_equipment
from rules.points.notation import read_points, write_points

XP = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 600, 977, 1577]
BANDS = "0-10 25-50 100-200 500-1000 2500-5000 10k-20k 50k-100k 250k-500k 1m-2m 5m-10m 25m-50m 100m-200m 500m-1000m 2500m-5000m 10000m-20000m 50000m-100000m"  # noqa: E501
TABLE = {
    "Animal training": 2, "Social interaction": 2, "Performance": 5, "Hiding": 3, "Climbing*": 2,
    "Sight": 3, "Hearing": 3, "Craft*": 3, "Keyboard*": 4, "Strings*": 3, "Rhythm*": 3, "Winds*": 3,
    "Science": 4,
}  # fmt: skip

some_points = st.dictionaries(st.integers(1, 16), st.integers(1, 8), min_size=1, max_size=4).map(
    Points
)


def worth(points):
    return sum(count * 3 ** (level - 1) for level, count in points.items())


def test_the_sixteen_levels():
    bands = BANDS.replace("k", "000").replace("m", "000000").split()
    assert [f"{level.low}-{level.high}" for level in LEVELS.values()] == bands
    assert [LEVELS[level].xp for level in range(1, 17)] == XP


def test_the_eighty_dollars():
    assert for_dollars(80_00) == Points({2: 2})
    assert converted(Points({2: 1}), 1) == Points({1: 3})
    assert converted(Points({2: 2}), 3) is None
    assert converted(Points({2: 3}), 3) == Points({3: 1})


@pytest.mark.parametrize(
    ("dollars", "points"),
    [
        (80, "2xR2"),
        (1, "1xR1"),
        (10, "1xR1"),
        (24, "2xR1"),
        (25, "1xR2"),
        (74, "1xR2"),
        (99, "2xR2"),
        (100, "1xR3"),
        (10**12, "2xR16"),
    ],
)
def test_reading_dollars(dollars, points):
    assert (
        write_points(for_dollars(100 * dollars))
        == points
        == write_points(read_points(f"${dollars:,}"))
    )


def test_the_best_purchase_equals_an_exhaustive_search():
    best = [0]
    for budget in range(1, 5000):
        best.append(max(best[budget - cost] + 3**n for n, cost in enumerate(XP) if cost <= budget))
        assert worth(best_for(budget)) == best[budget]
        assert xp_cost(best_for(budget)) <= budget


@pytest.mark.parametrize(
    ("held", "cost", "left"),
    [
        ("1xR3", "1xR1", "2xR2, 2xR1"),
        ("4xR1", "1xR2", "1xR1"),
        ("3xR2, 1xR3", "3xR2", "1xR3"),
        ("1xR4, 2xR2", "1xR3", "2xR3, 2xR2"),
    ],
)
def test_paying_makes_change(held, cost, left):
    assert write_points(left_after_paying(read_points(held), read_points(cost))) == left


@given(some_points, some_points)
def test_paying_takes_exactly_the_price(held, cost):
    left = left_after_paying(held, cost)
    if worth(held) < worth(cost):
        assert left is None
    else:
        assert worth(left) == total_worth(left) == worth(held) - worth(cost)
        assert all(count > 0 for count in left.values())


@pytest.mark.parametrize(("action", "base"), TABLE.items())
def test_the_equipment_table(desk, action, base):
    rows = [row for row in EQUIPMENT.rows(desk.books) if row.action == action.rstrip("*")]
    assert find_equipment(desk.books, action.rstrip("*")) == rows[0]
    for row in rows:
        assert [write_points(row.cost(n)) for n in (1, 2, 3)] == [
            f"1xR{base + n}" for n in (0, 2, 4)
        ]
        if action.endswith("*"):
            assert write_points(row.cost(0)) == f"1xR{base - 1}"
        else:
            with pytest.raises(Refusal, match=r"no \+0"):
                row.cost(0)


@pytest.mark.parametrize(
    ("bonuses", "needs_tools", "boost", "modifier"),
    [
        ([1, 1], False, False, 2),
        ([2, 2], False, False, 3),
        ([], False, False, 0),
        ([], True, False, -2),
        ([], True, True, 0),
        ([0], True, False, 0),
    ],
)
def test_what_equipment_adds(bonuses, needs_tools, boost, modifier):
    assert equipment_modifier(bonuses, needs_tools=needs_tools, boost=boost) == modifier
