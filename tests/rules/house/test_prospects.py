"""The odds of an activity, against figures worked out by hand and by icepool."""

from fractions import Fraction

import pytest
from icepool import d

from rules.house.amounts.prospects import prospect_of
from rules.house.amounts.reading import Thing
from rules.house.amounts.situation import Situation
from rules.house.records import RollTable, TableRow
from tests.support.mara import Mara

GOLD = Thing("money", "coins")


@pytest.fixture
def mara(desk):
    return Mara(desk)


def prospect(mara, gives, roll=""):
    return prospect_of(gives, Situation(mara.desk.books, mara.character), roll)


def test_the_chances_of_bands_are_exact(mara):
    job = prospect(mara, "table Job", "d100")
    assert [each.chance for each in job.outcomes[0]] == [
        Fraction(tenths, 10) for tenths in (3, 6, 1)
    ]
    assert job.gives[GOLD] == (-2000, -600 + 420 + 500, 5000)
    assert job.gives[Thing("item", "Dagger")] == (0, Fraction(1, 10), 1)
    assert prospect(mara, "table Job").gives == job.gives


def test_an_average_agrees_with_icepool(mara):
    copper = ((d(20) + 3) @ d(4)) * 50
    busking = prospect(mara, "(roll)d4 / 2 gp", "d20 + 3")
    assert busking.is_exact
    assert busking.gives[GOLD] == (copper.min_outcome(), copper.mean(), copper.max_outcome())


def test_a_formulas_chances_agree_with_icepool(mara):
    copper = ((d(20) + 3) @ d(4)) * 50
    (stretches,) = prospect(mara, "(roll)d4 / 2 gp", "d20 + 3").outcomes
    assert sum(each.chance for each in stretches) == 1
    for chance, gives, _ in stretches:
        least, _, greatest = gives[GOLD]
        assert chance == copper.probability("<=", greatest) - copper.probability("<", least)


def test_each_amount_in_doubt_has_its_own_chances(mara):
    job, bonus, again = prospect(mara, "table Job; 2 gp; (d4 > 3) x Rope; table Job").outcomes
    assert job == again
    assert [each.chance for each in job] == [Fraction(tenths, 10) for tenths in (3, 6, 1)]
    assert [each.chance for each in bonus] == [Fraction(3, 4), Fraction(1, 4)]


def test_odds_that_would_be_slow_are_estimated(mara):
    slow = prospect(mara, "20d100 * 20d100 cp")
    assert not slow.is_exact
    assert slow.gives[GOLD].mean == pytest.approx(1010**2, rel=0.05)


def test_bands_that_name_the_roll_are_not_taken_together(mara, desk):
    rows = (
        TableRow(reached=1, gives="1 gp"),
        TableRow(reached=3, gives="roll gp"),
        TableRow(reached=5, gives="10 gp", when="roll > 5"),
    )
    desk.put(RollTable("Odd", rows, key="odd"))
    odd = prospect(mara, "table Odd", "d6")
    assert [each.chance * 6 for each in odd.outcomes[0]] == [2, 3, 1]
    assert odd.gives[GOLD] == (100, Fraction(100 + 100 + 300 + 400 + 500 + 1000, 6), 1000)
