"""The rulebook and the rulings, in play."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.campaign.awards import GiveAward
from rules.characters.experience import Experience, xp_of
from rules.engine import Character, Refusal
from rules.training.actions.planning import SpendImp
from rules.training.book import ABILITIES
from rules.training.sheet import Task, generic_imp_in
from rules.training.trainee import Trainee
from tests.support.school import School


def generic_imp(school, character):
    return generic_imp_in(school.books.get(Experience, character))


def trainee(school, character):
    return Trainee.of(school.books, school.books.find(Character, character))


def test_a_score_above_the_racial_maximum_is_refused(school):
    with pytest.raises(Refusal, match="Constitution must be from 1 to 16"):
        school.student(race="Elf", scores={"con": 17})


@pytest.mark.parametrize(("level", "age"), [(1, 20), (5, 24)])
def test_each_starting_level_above_the_first_adds_a_year(school, level, age):
    lia = school.student(level=level)
    assert school.sheet(lia).age == age
    assert "Turns" not in school.advance(359)
    assert f"Turns {age + 1}" in school.advance(1)


@pytest.mark.parametrize(
    ("scores", "options", "free", "blocks"),
    [
        ({}, {}, 15, 1),
        ({"str": 13}, {}, 14.5, 1),
        ({"str": 8, "dex": 9}, {}, 16, 2),
        ({}, {"eats": False}, 16, 2),
        ({}, {"rest": 4}, 19, 2),
        ({"str": 18, "dex": 18, "con": 18, "int": 14}, {}, 8, 1),
        ({"str": 18, "dex": 18, "con": 18, "int": 16}, {}, 7.5, 0),
        (dict.fromkeys(ABILITIES, 3), {"rest": 0}, 35, 3),
    ],
)
def test_the_time_budget(school, scores, options, free, blocks):
    lia = school.student(scores=scores, **options)
    budget = trainee(school, lia).budget
    assert (budget.free, budget.blocks) == (free, blocks)
    school.set("upkeep", "off")
    sheet = school.sheet(lia)
    assert trainee(school, lia).budget.free == 24 - sheet.rest - sheet.eats


@pytest.mark.parametrize(
    ("classes", "skill", "times"),
    [
        ("Fighter", "Climb", 1),
        ("Fighter", "Hide", 2),
        ("Fighter", "Handle Animal", 2),
        ("Fighter", "Tumble", 4),
        ("Fighter", "Craft (armour)", 1),
        ("Fighter 2 / Rogue 1", "Tumble", 2),
    ],
)
def test_the_four_multipliers(school, classes, skill, times):
    lia = trainee(school, school.student(classes=classes))
    assert lia.course(Task("skill", skill)).cost == 10 * times


def test_ten_imp_then_twenty_and_the_surplus_carries_on(school):
    lia = school.student()
    school.plan(lia, "Climb")
    school.advance(10, 8, 1)
    assert (school.sheet(lia).ranks, school.imp(lia)) == ({}, [9])
    school.advance(5, 4)
    assert (school.sheet(lia).ranks, school.imp(lia)) == ({"Climb": 1}, [3])
    assert "+17 training points · rose to rank 2" in school.advance(15, 8, 8, 1)


def test_ten_ranks_cost_550_and_training_stops_at_ten_times_the_ecl(school):
    lia = school.student(level=1)
    school.plan(lia, "Climb")
    assert "at its cap of 10 ranks" in school.advance(3600, *[5] * 110)
    assert (school.sheet(lia).ranks, school.imp(lia)) == ({"Climb": 10}, [0])
    with pytest.raises(Refusal, match="at its cap"):
        school.plan(lia, "Climb")


def test_six_checks_in_thirty_days_for_each_block(school):
    lia = school.student(eats=False)
    school.plan(lia, "Climb")
    (part,) = (each for each in school.advance(30, *[1] * 6).parts if each.rolls)
    assert part.rolls == [(8, 1)] * 6
    school.plan(lia, "Climb", block=2)
    school.advance(30, *[1] * 12)


def test_spare_days_and_imp_stay_with_their_task(school):
    lia = school.student()
    school.plan(lia, "Climb")
    school.advance(8, 3)
    school.plan(lia, "Jump")
    school.advance(4)
    school.plan(lia, "Climb")
    school.advance(2, 4)
    assert school.imp(lia) == [7, 0]


@pytest.mark.parametrize(
    ("task", "options", "die", "modifier", "cost"),
    [
        (("skill", "Climb"), {}, 8, 3, 10),
        (("skill", "Climb"), {"by_class": "Fighter"}, 2, 3, 10),
        (("work", "Craft (armour)"), {}, 8, -1, 10),
        (("soft feat", "Alertness"), {}, 8, 0, 100),
        (("hard feat", "Dodge"), {}, 10, 0, 100),
        (("hard feat", "Dodge"), {"by_class": "Rogue"}, 6, 0, 100),
        (("ability", "str"), {}, 10, 3, 170),
    ],
)
def test_each_kind_of_tasks_die_and_cost(school, task, options, die, modifier, cost):
    lia = school.student(classes="Fighter, Rogue", scores={"str": 16, "int": 8})
    course = trainee(school, lia).course(Task(*task, **options))
    assert (course.check.die, course.check.modifier, course.cost) == (die, modifier, cost)


def test_a_check_never_yields_less_than_nothing(school):
    lia = school.student(scores={"str": 4})
    school.plan(lia, "Climb")
    school.advance(10, 5, 1)
    assert school.imp(lia) == [2]


def test_simexp_is_multiplied_by_ecl_and_is_xp(school):
    lia = school.student(level=3, ecl=5)
    school.plan(lia, "simEXP")
    assert "+100 XP" in school.advance(10, 10, 10)
    assert (xp_of(school.books, lia), generic_imp(school, lia)) == (100, 1)


def test_a_feat_frees_its_block_and_the_cap_only_blocks_new_ones(school):
    lia = school.student(level=2, classes="Fighter", feats="Dodge")
    school.plan(lia, "hard feat: Mobility")
    assert "learnt" in school.advance(60, *[10] * 10)
    assert (school.sheet(lia).feats, school.sheet(lia).plan[0]) == (("Dodge", "Mobility"), None)
    with pytest.raises(Refusal, match="cap of 2 feats"):
        school.plan(lia, "soft feat: Alertness")
    assert len(school.sheet(school.student("Max", 1, feats="A, B, C")).feats) == 3


def test_an_ability_stops_at_the_racial_maximum(school):
    lia = school.student(race="Elf", scores={"con": 15})
    school.plan(lia, "CON")
    assert "Elf maximum of 16" in school.advance(200, *[8] * 16)
    assert school.sheet(lia).scores["con"] == 16


def test_a_player_is_warned_before_an_increase_takes_a_block(school):
    lia = school.student(scores={"str": 8, "dex": 8})
    warning = school.plan(lia, "Strength")
    assert warning.waits
    assert "Strength 10 takes a block away" in warning
    assert not school.plan(lia, "Strength", until=9).waits
    school.press(warning, "Go ahead")
    assert "Strength 10 would take a block away" in school.advance(50, *[10] * 10)
    assert "now takes a block" in school.advance(60, *[10] * 12)


def test_one_percent_of_xp_is_generic_imp_for_feats_and_abilities(school):
    lia = school.student()
    for xp in ("150", "14,949"):
        school.gm(GiveAward((lia,), {"xp": xp}))
    assert generic_imp(school, lia) == 150
    with pytest.raises(Refusal, match="only to feats and abilities"):
        school.gm(SpendImp(lia, "Climb"))
    assert "rose to score 11" in school.gm(SpendImp(lia, "wis"))
    assert "40/100" in school.gm(SpendImp(lia, "Dodge", "hard feat"))
    assert "+1 XP, +1 training point" in school.gm(GiveAward((lia,), {"xp": "1"}))


def test_a_duty_takes_the_first_block_of_those_named(school):
    lia, max_, idle = school.student(eats=False), school.student("Max"), school.student("Idle")
    for character, task in ((lia, "Climb"), (lia, "Jump"), (max_, "Climb")):
        school.plan(character, task)
    digest = school.advance(5, 2, 3, duty="travel", on_duty=frozenset({lia}))
    assert "Jump: +2 training points" in digest
    assert "Block 1: travel" in digest
    assert "Idle\nNo training planned for 8 free hours a day" in digest
    assert (school.imp(lia), school.imp(max_), school.imp(idle)) == ([2], [3], [])


TASKS = [
    "Climb",
    "Tumble",
    "DEX",
    "simEXP",
    "hard feat: Dodge",
    "work: Craft (bows)",
    "duty: guard",
]


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(TASKS), min_size=2, max_size=2),
    st.integers(0, 10**6),
    st.sampled_from([30, 200]),
)
def test_many_days_at_once_equal_one_day_at_a_time(tasks, seed, days):
    def sheet_after(steps):
        school, dice = School(), random.Random(seed)
        school.dice.otherwise = lambda sides: dice.randint(1, sides)
        lia = school.student(rest=4, scores={"dex": 13})
        for block, task in enumerate(tasks, start=1):
            school.plan(lia, task, block=block)
        for step in steps:
            school.advance(step)
        return school.sheet(lia), dice.random()

    assert sheet_after([days]) == sheet_after([1] * days)
