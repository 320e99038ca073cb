"""The forecast, against exact arithmetic done another way, and against playing the days out."""

import random
import re
from copy import deepcopy
from fractions import Fraction
from functools import cache
from math import ceil, comb

import icepool
import pytest

from rules.training.actions.forecast import Forecast
from rules.training.book import LearningCheck
from rules.training.odds import Regimen
from rules.training.sheet import Progress, Task


def figures(card):
    found = re.findall(r"([\d.]+) days on average, 90% likely within (\d+)", card.text)
    return [(float(expected), int(sure)) for expected, sure in found]


def independently(check, needed, spare=0):
    gain = icepool.highest(check, 0)

    @cache
    def checks(left):
        if left <= 0:
            return Fraction(0)
        onward = sum(gain.probability(each) * checks(left - each) for each in gain if each)
        return (1 + onward) / (1 - gain.probability(0))

    sure = next(n for n in range(1, 999) if (n @ gain).probability(">=", needed) >= Fraction(9, 10))
    return round(float(5 * checks(needed) - spare), 1), 5 * sure - spare


@pytest.mark.parametrize(
    ("student", "task", "check", "needed"),
    [
        ({}, "Climb", icepool.d8, 10),
        (
            {"classes": "Fighter", "skills": "Tumble 1", "scores": {"dex": 14}},
            "Tumble",
            icepool.d2 + 2,
            80,
        ),
        ({"scores": {"str": 6}, "classes": "Druid"}, "Climb", icepool.d4 - 2, 20),
        ({}, "hard feat: Dodge", icepool.d6, 100),
        ({"scores": {"wis": 15}}, "WIS", icepool.d10 + 2, 160),
        ({"level": 7}, "simEXP", icepool.d10, 143),
    ],
)
def test_alone(school, student, task, check, needed):
    card = school.gm(Forecast(school.student(**student), task))
    assert figures(card) == [independently(check, needed)]


def test_progress_and_spare_days_count(school):
    lia = school.student(skills="Climb 3")
    school.plan(lia, "Climb")
    school.advance(7, 6)
    assert figures(school.gm(Forecast(lia))) == [independently(icepool.d8, 34, spare=2)]


@pytest.mark.parametrize(("wisdom", "helps"), [(14, True), (3, False)])
def test_a_mentor_may_help_or_hurt(school, wisdom, helps):
    teague = school.student(
        "Teague", skills="Profession (Mentor) 1", feats="Dodge", scores={"wis": wisdom}
    )
    lia, classmate = school.student(classes="Barbarian"), school.student("Max")
    school.plan(classmate, "hard feat: Dodge", mentor=teague)
    share = (icepool.d20.map({20: 30, 1: -10}) + 1 + (wisdom - 10) // 2 - 10) // 2
    alone, taught = figures(school.gm(Forecast(lia, "hard feat: Dodge", mentor=teague)))
    assert taught == independently(icepool.d12 + share, 100)
    assert (taught < alone) == helps


def test_two_blocks_out_of_step_with_a_mentor_agree_with_playing_it_out(school):
    teague = school.student("Teague", skills="Profession (Mentor) 6, Climb 6")
    lia = school.student(rest=4, skills="Climb 3", classes="Fighter")
    school.plan(lia, "Climb")
    school.advance(3)
    school.plan(lia, "Climb", mentor=teague)
    school.plan(lia, "Climb", block=2)
    _, (expected, sure) = figures(school.gm(Forecast(lia, "Climb", mentor=teague)))
    start, dice, days = school.records, random.Random(1), []
    school.dice.otherwise = lambda sides: dice.randint(1, sides)
    for _ in range(300):
        school.records = deepcopy(start)
        days.append(
            next(
                day
                for day in range(1, 999)
                if school.advance(1) and school.sheet(lia).ranks["Climb"] > 3
            )
        )
    assert sum(days) / len(days) == pytest.approx(expected, rel=0.05)
    assert sum(day <= sure for day in days) / len(days) >= 0.87


def test_a_hopeless_task_says_so(school):
    lia = school.student(classes="Fighter", scores={"str": 6})
    assert "more than ten years, if ever" in school.gm(Forecast(lia, "Climb"))


@pytest.mark.parametrize("blocks", [1, 2, 3])
def test_a_long_forecast_agrees_with_the_negative_binomial(blocks):
    """A d2 − 1 is a coin, so 300 IMP take 600 checks on average."""
    regimen = Regimen(LearningCheck(2, -1), Progress(Task("skill", "Climb")), blocks)
    checks = next(
        n for n in range(600, 700) if 10 * sum(comb(n, heads) for heads in range(300)) <= 2**n
    )
    estimate = regimen.days_to_earn(300)
    assert estimate.sure_by == ceil(5 * checks / blocks)
    waits_for_the_day_to_end = (blocks - 1) / (2 * blocks)
    assert estimate.expected == pytest.approx(3000 / blocks + waits_for_the_day_to_end)
