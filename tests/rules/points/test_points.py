"""The rulebook's two tables and its example, and conservation."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import Refusal
from rules.points.equipment import EQUIPMENT, equipment_price, find_equipment
from rules.points.points import (
    LEVELS,
    Points,
    best_for,
    for_dollars,
    left_after_paying,
    read_points,
    show_points,
    total_worth,
    xp_cost,
)
from rules.points.sheet import PointsSheet
from rules.points.spending import Convert
from tests.support.desk import Desk
from tests.support.gifts import gift, payment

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
        show_points(for_dollars(100 * dollars))
        == points
        == show_points(read_points(f"${dollars:,}"))
    )


@pytest.mark.parametrize(
    "text", ["2xR3, 1xR1", "2 x r3; R1", "2×R3 + 1R1", "R3 R3 R1", "2 Resources 3 and r1"]
)
def test_points_are_read_as_people_write_them(text):
    assert read_points(text) == Points({3: 2, 1: 1})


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
    assert show_points(left_after_paying(read_points(held), read_points(cost))) == left


@given(some_points, some_points)
def test_paying_takes_exactly_the_price(held, cost):
    left = left_after_paying(held, cost)
    if worth(held) < worth(cost):
        assert left is None
    else:
        assert worth(left) == total_worth(left) == worth(held) - worth(cost)
        assert all(count > 0 for count in left.values())


@given(
    some_points,
    st.lists(st.tuples(st.sampled_from("csg"), some_points, st.integers(1, 16)), max_size=15),
)
def test_converting_paying_and_giving_change_the_total_only_by_the_price(start, moves):
    desk = Desk()
    tuck, other = (
        desk.character("Tuck", player=1, points=show_points(start)),
        desk.character("Other"),
    )
    total = worth(start)
    for move, points, level in moves:
        held = desk.books.get(PointsSheet, tuck).points
        with suppress(Refusal):
            if move == "c":
                desk.play(1, Convert(tuck, show_points(held & points or held), str(level)))
            elif move == "g":
                desk.play(1, gift(tuck, other, "points", show_points(points)))
            else:
                desk.play(1, payment(tuck, "points", show_points(points)))
                total -= worth(points)
        assert sum(worth(sheet.points) for sheet in desk.books.every(PointsSheet)) == total


@pytest.mark.parametrize(("action", "base"), TABLE.items())
def test_the_equipment_table(desk, action, base):
    rows = [row for row in EQUIPMENT.rows(desk.books) if row.action == action.rstrip("*")]
    assert find_equipment(desk.books, action.rstrip("*")) == rows[0]
    for row in rows:
        assert [show_points(equipment_price(row, n)) for n in (1, 2, 3)] == [
            f"1xR{base + n}" for n in (0, 2, 4)
        ]
        if action.endswith("*"):
            assert show_points(equipment_price(row, 0)) == f"1xR{base - 1}"
        else:
            with pytest.raises(Refusal, match=r"no \+0"):
                equipment_price(row, 0)
