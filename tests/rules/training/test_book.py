"""The rulebook's printed examples, and its sums worked by hand."""

import pytest

from rules.training import book
from rules.training.catalogues import RACES


def test_each_level_above_the_first_adds_a_year():
    assert [book.starting_age(20, level) for level in (1, 5)] == [20, 24]


@pytest.mark.parametrize(
    ("level", "race", "class_points", "intelligence", "points"),
    [
        (1, "Human", 8, 18, 52),
        (3, "Elf", 2, 10, 12),
        (1, "Half-Orc", 2, 6, 4),
        (1, "Human", 2, 6, 8),
    ],
)
def test_starting_skill_points(level, race, class_points, intelligence, points):
    assert book.starting_skill_points(level, race, class_points, intelligence) == points


@pytest.mark.parametrize(
    ("level", "race", "classes", "feats"),
    [
        (1, "Elf", ["Rogue"], 1),
        (1, "Human", ["Fighter"], 3),
        (6, "Dwarf", ["Fighter"], 7),
        (6, "Dwarf", ["Pirate"], 7),
        (2, "Elf", ["Fighter", "Rogue"], 2),
    ],
)
def test_starting_feats(level, race, classes, feats):
    assert book.starting_feats(level, race, classes) == feats


@pytest.mark.parametrize(
    ("rest", "scores", "eats", "free", "blocks"),
    [
        (8, [10, 11], True, 15, 1),
        (8, [12, 15], True, 13.5, 1),
        (8, [8, 9], True, 16, 2),
        (8, [10], False, 16, 2),
        (8, [18, 18, 18, 16], True, 7.5, 0),
        (24, [18], True, -3, 0),
        (0, [3] * 6, True, 35, 3),
    ],
)
def test_free_time(rest, scores, eats, free, blocks):
    budget = book.time_budget(rest, scores, eats=eats)
    assert (budget.free, budget.blocks) == (free, blocks)


def test_a_month_gives_a_block_six_checks():
    assert divmod(30, book.DAYS_PER_CHECK) == (6, 0)


@pytest.mark.parametrize(
    ("check", "die", "gain"),
    [
        (book.skill_check(8, key_score=15), 8, 3 + 2 + 4),
        (book.feat_check(4, hit_die=12, hard=False), 4, 3 + 4),
        (book.feat_check(4, hit_die=12, hard=True), 12, 3 + 4),
        (book.ability_check(7), 10, 3 - 2 + 4),
        (book.sim_exp_check(ecl=5), 10, (3 + 4) * 5),
    ],
)
def test_a_weeks_imp_on_a_three_with_four_from_a_mentor(check, die, gain):
    assert (check.die, check.gain(3, mentor_share=4)) == (die, gain)


def test_a_mentor_may_be_just_equal_to_what_is_taught():
    assert book.can_teach_rank(4, mentoring_ranks=4, skill_ranks=4)
    assert not book.can_teach_rank(4, mentoring_ranks=3, skill_ranks=9)
    assert not book.can_teach_rank(4, mentoring_ranks=9, skill_ranks=3)
    assert book.can_teach_score(13, mentors_score=13)
    assert not book.can_teach_score(13, mentors_score=12)


def test_the_dc_is_the_highest_current_ranks_or_desired_score():
    assert book.skill_dc([2, 5, 0]) == 5
    assert book.ability_dc([12, 14]) == 15


@pytest.mark.parametrize(
    ("face", "students", "share"), [(19, 1, 13), (20, 1, 24), (1, 1, -16), (13, 2, 3), (5, 4, -1)]
)
def test_a_class_shares_the_margin_rounded_down(face, students, share):
    assert book.mentor_share(face, mentoring_ranks=3, wisdom=12, dc=10, students=students) == share


@pytest.mark.parametrize(
    ("class_skill", "trained_only", "costs"),
    [
        (True, False, [10, 20]),
        (False, False, [20, 40]),
        (True, True, [20, 40]),
        (False, True, [40, 80]),
    ],
)
def test_the_first_two_ranks(class_skill, trained_only, costs):
    skill = {"class_skill": class_skill, "trained_only": trained_only}
    assert [book.rank_cost(rank, **skill) for rank in (1, 2)] == costs


def test_the_caps_at_ecl_three():
    assert (book.most_ranks(3), book.most_feats(3)) == (30, 3)


def test_a_score_of_seventeen_costs_170():
    assert book.score_cost(17) == 170


def test_one_percent_of_xp_is_generic_imp():
    assert [book.generic_imp_from(xp) for xp in (99, 100, 15_099)] == [0, 1, 150]


def test_an_elfs_maximums(school):
    elf = RACES.get(school.books, "elf")
    assert [elf.maximum(ability) for ability in book.ABILITIES] == [18, 20, 16, 18, 18, 18]
