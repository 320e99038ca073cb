"""The odds of an activity, against figures worked out by hand and by icepool."""

from fractions import Fraction

import pytest
from icepool import d

from rules.house.amounts.prospects import prospect_of, tries_to_reach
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
    assert [each.chance for each in job.breakdowns[0].outcomes] == [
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
    ((stretches, _),) = prospect(mara, "(roll)d4 / 2 gp", "d20 + 3").breakdowns
    assert sum(each.chance for each in stretches) == 1
    for chance, gives, _ in stretches:
        least, _, greatest = gives[GOLD]
        assert chance == copper.probability("<=", greatest) - copper.probability("<", least)


def test_each_amount_in_doubt_has_its_own_chances(mara):
    breakdowns = prospect(mara, "table Job; 2 gp; (d4 > 3) x Rope; table Job").breakdowns
    job, bonus, again = (each.outcomes for each in breakdowns)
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
    assert [each.chance * 6 for each in odd.breakdowns[0].outcomes] == [2, 3, 1]
    assert odd.gives[GOLD] == (100, Fraction(100 + 100 + 300 + 400 + 500 + 1000, 6), 1000)


@pytest.fixture
def gems(mara, desk):
    rows = (TableRow(weight=3, gives="10 gp"), TableRow(gives="1 x Ruby"))
    desk.put(RollTable("Gems", rows, key="gems"))
    return mara


def test_a_table_that_is_not_always_drawn_from_can_give_nothing(gems):
    ((outcomes, draws),) = prospect(gems, "(roll >= 20) x table Gems", "d20").breakdowns
    assert ([each.chance * 80 for each in outcomes], draws) == ([76, 3, 1], None)
    assert not outcomes[0].gives
    assert not prospect(gems, "(level >= 50) x table Gems").breakdowns


def test_several_draws_have_the_chances_of_one_and_their_number(gems):
    ((outcomes, draws),) = prospect(gems, "1d3 x table Gems").breakdowns
    assert ([each.chance * 4 for each in outcomes], draws) == ([3, 1], (1, 2, 3))


@pytest.mark.parametrize(
    ("roll", "goal", "tries"),
    [
        ("(d20 >= 20) * 100", 5, 20),
        ("d20", 21, 1.05**20),  # For a goal of one more than a die's sides: (1 + 1/n) ** n.
        ("d20", 105_000, 10_000),
    ],
)
def test_a_projects_tries_count_no_roll_beyond_the_goal(mara, roll, goal, tries):
    assert tries_to_reach(goal, prospect(mara, "", roll).rolls) == pytest.approx(tries, rel=1e-3)
