import pytest

from rules.campaign.characters import GainLevel
from rules.engine import Refusal
from rules.wealth.book import label
from rules.wealth.profession.actions import WealthSetUp, Windfall
from rules.wealth.profession.occupation import ChooseOccupation, RollOccupation
from rules.wealth.sheet import WealthSheet
from tests.support.desk import Desk


def bonuses(desk, character):
    return sorted(label(purse) for purse in desk.books.find(WealthSheet, character).purses)


@pytest.mark.parametrize(
    ("ranks", "options", "expected"),
    [
        ("7", {}, [4, 5, 6, 7]),
        ("5", {}, [4, 5, 5, 5]),
        ("0, 2, 2, 7", {}, [0, 2, 2, 7]),
        ("4", {"wisdom": -1, "business": True, "other": -1}, [2, 4, 4, 4]),
    ],
)
def test_a_character_above_level_one_has_a_wb_for_each_level(desk, ranks, options, expected):
    desk.set("starting_level", "any")
    mara = desk.character("Mara", 4, player=1)
    desk.gm(WealthSetUp(mara, ranks, **options))
    assert bonuses(desk, mara) == expected


@pytest.mark.parametrize("ranks", ["5, 5", "4, 3", "-1", "many"])
def test_impossible_ranks_are_refused(desk, ranks):
    with pytest.raises(Refusal):
        desk.play(1, WealthSetUp(desk.character("Mara", 2, player=1), ranks))


def test_windfall_adds_its_three_first_and_stacks_and_old_wbs_are_never_recomputed(desk):
    mara = desk.character("Mara", player=1)
    desk.play(1, WealthSetUp(mara, "4"))
    for _ in range(2):
        desk.press(desk.play(1, Windfall(mara)), "Approve")
    desk.gm(GainLevel(mara, 2, {"ranks": "5"}))
    assert bonuses(desk, mara) == [4, 7, 10, 11]


def test_a_level_before_the_setup_is_paid_once(desk):
    desk.set("starting_level", "any")
    mara = desk.character("Mara", player=1, wealth="+17")
    desk.gm(GainLevel(mara, 2, {}))
    desk.play(1, WealthSetUp(mara, "4"))
    assert bonuses(desk, mara) == [4, 4, 17]


def choose(desk, points, **choices):
    mara = desk.character("Mara", player=1)
    desk.play(1, WealthSetUp(mara, "4"))
    desk.dice.load(points)
    desk.play(1, RollOccupation(mara))
    desk.play(1, ChooseOccupation(mara, final=True, **choices))
    return mara


@pytest.mark.parametrize(
    ("points", "choices"),
    [
        (4, {"feat": ("Brawl",), "skills": ("Drive",)}),
        (1, {"feat": ("Brawl",), "skills": ("Drive",), "profession": ("-3",)}),
        (4, {"skills": ("Drive",), "profession": ("2",), "reputation": True}),
        (3, {"skills": ("Drive", "Hide", "Swim")}),
    ],
)
def test_occupations_that_cost_exactly_the_points(desk, points, choices):
    assert choose(desk, points, **choices)
    if points > 1:
        with pytest.raises(Refusal, match="1 too many"):
            choose(Desk(), points - 1, **choices)


@pytest.mark.parametrize("skills", [{}, {"skills": ("Bluff", "Climb", "Drive", "Swim")}])
def test_an_occupation_has_one_to_three_skills(desk, skills):
    with pytest.raises(Refusal, match="at least 1 skill, and at most 3"):
        choose(desk, 4, **skills)


def test_an_occupation_chosen_after_setup_counts_from_the_next_level(desk):
    mara = choose(desk, 3, skills=("Drive",), profession=("2",))
    desk.gm(GainLevel(mara, 2, {}))
    assert bonuses(desk, mara) == [4, 6]
