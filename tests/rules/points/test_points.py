"""Reading points, paying with them as they were written, and conservation."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.formats.version_2 import upgrade
from rules.economy.handover import read_spending
from rules.engine import Character, Refusal
from rules.points.actions import BuyEquipment, ConvertPoints
from rules.points.book import Points
from rules.points.economy import POINTS
from rules.points.equipment import Equipment, Gear
from rules.points.notation import read_points, write_points
from rules.points.sheet import PointsSheet
from tests.rules.points.test_book import some_points, worth
from tests.support.desk import Desk
from tests.support.gifts import gift, payment


def spend(desk, payer, cost):
    action = read_spending(desk.books, POINTS, desk.books.get(Character, payer), cost, None)
    return desk.play(1, action)


@pytest.mark.parametrize(("cost", "left"), [("3xR2", "1xR3"), ("1xR3", "3xR2")])
def test_a_payer_parts_with_the_very_points_that_they_name(desk, cost, left):
    tuck = desk.character("Tuck", player=1, points="1xR3, 3xR2")
    report = spend(desk, tuck, cost).report
    assert report.figure == {"3xR2": "3 points of size 2", "1xR3": "1 point of size 3"}[cost]
    assert write_points(desk.books.get(PointsSheet, tuck).points) == left


def test_the_gm_and_the_table_are_both_told_what_dollars_count_as(desk):
    tuck = desk.character("Tuck", player=1, points="1xR3")
    desk.set("approvals", "everything")
    request = spend(desk, tuck, "$80")
    assert request.needs_gm
    assert "$80 counts as 2 points of size 2" in request
    assert "$80 counts as 2 points of size 2" in desk.press(request, "Approve")


def test_a_stored_payment_keeps_its_points_as_they_were_written():
    action = {"is": "points.spend", "character": 1, "cost": "3xR2"}
    upgrade(action)
    assert (action["typed"], action["money"]["units"]) == ("3xR2", 9)


def test_equipment_whose_name_ends_in_a_bonus_is_told_from_a_version_of_another(desk):
    tuck = desk.character("Tuck", player=1, points="1xR7")
    desk.put(Equipment("Ropes +1", "Sailing", 3, key="ropes +1"))
    desk.play(1, BuyEquipment(tuck, "Ropes"))
    desk.play(1, BuyEquipment(tuck, "Ropes +1", 2))
    owned = {(each.name, each.bonus) for each in desk.books.owned(Gear, tuck)}
    assert owned == {("Ropes", 1), ("Ropes +1", 2)}


@pytest.mark.parametrize(
    "text",
    [
        "2 points of size 3 and 1 of size 1",
        "2xR3, 1xR1",
        "2 x r3; R1",
        "2×R3 + 1R1",
        "R3 R3 R1",
        "2 Resources 3 and r1",
    ],
)
def test_points_are_read_as_people_write_them(text):
    assert read_points(text) == Points({3: 2, 1: 1})


@given(
    some_points,
    st.lists(st.tuples(st.sampled_from("csg"), some_points, st.integers(1, 16)), max_size=15),
)
def test_converting_paying_and_giving_change_the_total_only_by_the_price(start, moves):
    desk = Desk()
    tuck, other = (
        desk.character("Tuck", player=1, points=write_points(start)),
        desk.character("Other"),
    )
    total = worth(start)
    for move, points, level in moves:
        held = desk.books.get(PointsSheet, tuck).points
        with suppress(Refusal):
            if move == "c":
                desk.play(1, ConvertPoints(tuck, write_points(held & points or held), str(level)))
            elif move == "g":
                desk.play(1, gift(tuck, other, "points", write_points(points)))
            else:
                desk.play(1, payment(tuck, "points", write_points(points)))
                total -= worth(points)
        assert sum(worth(sheet.points) for sheet in desk.books.every(PointsSheet)) == total
