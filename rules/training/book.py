"""The Training rulebook's figures and sums, in its order and under its headings.

IMP are improvement points, and an ECL is an effective character level. A ruling is the bot's
answer to something that the book leaves open.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

# Age


def starting_age(age_at_first_level: int, level: int) -> int:
    """Each level above the first adds a year."""
    return age_at_first_level + level - 1


# Skills & Feats System: making a character, which the book leaves to the 3.5 SRD

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
AVERAGE_SCORE = 10
LOWEST_ROLLED_SCORE = 3
STARTING_ABOVE_LEVEL = 3
"""The first level counts four times, for ranks and for skill points."""
USUAL_REST = 8
SHORTER_REST = {"Elf": 4}
BONUS_FEAT_LEVELS: dict[str, tuple[int, ...]] = {
    "Barbarian": (),
    "Bard": (),
    "Cleric": (1,),
    "Druid": (),
    "Fighter": (1, *range(2, 21, 2)),
    "Monk": (1, 1, 2, 6),
    "Paladin": (),
    "Ranger": (1, 2, 3, 6, 11),
    "Rogue": (10, 13, 16, 19),
    "Sorcerer": (),
    "Wizard": (1, 5, 10, 15, 20),
}


def ability_modifier(score: int) -> int:
    return (score - AVERAGE_SCORE) // 2


def rest_needed(race: str) -> int:
    return SHORTER_REST.get(race, USUAL_REST)


def skill_points_in(ranks: int, *, class_skill: bool) -> int:
    """A cross-class rank takes two points."""
    return ranks if class_skill else 2 * ranks


def most_points_in_a_skill(level: int) -> int:
    return level + STARTING_ABOVE_LEVEL


def skill_points_a_level(race: str, class_points: int, intelligence: int) -> int:
    """A level gives one point at least, and a human one more."""
    return max(1, class_points + ability_modifier(intelligence)) + (race == "Human")


def starting_skill_points(level: int, race: str, class_points: int, intelligence: int) -> int:
    return skill_points_a_level(race, class_points, intelligence) * (level + STARTING_ABOVE_LEVEL)


def starting_feats(level: int, race: str, classes: Sequence[str]) -> int:
    """One, another for every three levels, one for a human, and those that the classes give."""
    return 1 + level // 3 + (race == "Human") + class_feats(level, classes)


def class_feats(level: int, classes: Sequence[str]) -> int:
    """Count the bonus feats up to a level. In play, a level brings no other feat.

    Ruling: each class counts at the highest level that it could have, and a GM's own as a fighter.
    """
    class_level = max(1, level - len(classes) + 1)
    feats = 0
    for name in classes:
        bonus_levels = BONUS_FEAT_LEVELS.get(name, BONUS_FEAT_LEVELS["Fighter"])
        feats += sum(each <= class_level for each in bonus_levels)
    return feats


# Skills & Feats System: the time budget

HOURS_IN_A_DAY = 24
HOURS_IN_A_BLOCK = 8
MOST_BLOCKS = HOURS_IN_A_DAY // HOURS_IN_A_BLOCK
DAYS_PER_CHECK = 5
"""Ruling: any five days of a block give a check, so that thirty give the printed six."""


class TimeBudget(NamedTuple):
    """The hours of a day that go to other things, and the blocks that are left."""

    rest: int
    upkeep: float
    """In halves, which a float holds exactly."""
    meals: int

    @property
    def free(self) -> float:
        return HOURS_IN_A_DAY - self.rest - self.upkeep - self.meals

    @property
    def blocks(self) -> int:
        """Ruling: low scores can free more hours than a day has, but never a fourth block."""
        return min(MOST_BLOCKS, max(0, int(self.free // HOURS_IN_A_BLOCK)))


def time_budget(rest: int, scores: Iterable[int], *, eats: bool) -> TimeBudget:
    """Upkeep is half the total of the ability modifiers, and meals take an hour."""
    upkeep = sum(map(ability_modifier, scores)) / 2
    return TimeBudget(rest, upkeep, meals=1 if eats else 0)


# Skills & Feats System: the IMP earned. Ruling: with several classes, the best die is rolled.

ABILITY_DIE = 10


class LearningCheck(NamedTuple):
    """What is rolled for a week's worth of a task."""

    die: int
    modifier: int = 0
    times: int = 1

    def gain(self, face: int, mentor_share: int) -> int:
        """Ruling: never less than nothing."""
        return max(0, face + self.modifier + mentor_share) * self.times


def skill_check(class_skill_points: int, key_score: int) -> LearningCheck:
    return LearningCheck(class_skill_points, ability_modifier(key_score))


def feat_check(class_skill_points: int, hit_die: int, *, hard: bool) -> LearningCheck:
    return LearningCheck(hit_die if hard else class_skill_points)


def ability_check(score: int) -> LearningCheck:
    return LearningCheck(ABILITY_DIE, ability_modifier(score))


def sim_exp_check(ecl: int) -> LearningCheck:
    """Ruling: what it gains is XP."""
    return LearningCheck(ABILITY_DIE, times=ecl)


# Mentors. A feat's teacher must have it. Ruling: every teacher needs a rank of mentoring.

MENTORING = "Profession (Mentor)"


def can_teach_rank(rank: int, mentoring_ranks: int, skill_ranks: int) -> bool:
    return mentoring_ranks >= rank and skill_ranks >= rank


def can_teach_score(desired_score: int, mentors_score: int) -> bool:
    return mentors_score >= desired_score


def can_teach_sim_exp(students_ecl: int, mentors_ecl: int) -> bool:
    """Ruling: the book names no condition, so it takes a higher ECL."""
    return mentors_ecl > students_ecl


# Mentor Check

MENTOR_DIE = 20
NATURALS = {20: 30, 1: -10}
TAKING_TEN = 10
PLAIN_DC = 10
"""Ruling: for feats and simEXP, which have neither ranks nor a score."""


def skill_dc(students_ranks: Iterable[int]) -> int:
    return max(students_ranks)


def ability_dc(students_scores: Iterable[int]) -> int:
    """The highest score that a student is working toward."""
    return max(students_scores) + 1


def mentor_share(face: int, mentoring_ranks: int, wisdom: int, dc: int, students: int) -> int:
    """Divide the margin among the class, rounding down: −1 among four is −1 each."""
    result = NATURALS.get(face, face) + mentoring_ranks + ability_modifier(wisdom)
    return (result - dc) // students


# Skill IMP Costs

COST_MULTIPLIERS = {
    # By whether it is a class skill, and whether it is for trained use only.
    (True, False): 1,
    (False, False): 2,
    (True, True): 2,
    (False, True): 4,
}


def rank_cost(new_rank: int, *, class_skill: bool, trained_only: bool) -> int:
    """Ruling: a skill of any of the character's classes is a class skill."""
    return 10 * new_rank * COST_MULTIPLIERS[class_skill, trained_only]


def most_ranks(ecl: int) -> int:
    return 10 * ecl


# Soft Feats, and Hard Feats

FEAT_COST = 100


def most_feats(ecl: int) -> int:
    """Ruling: starting feats count too, but the cap only blocks new ones."""
    return ecl


# Abilities

XP_PER_IMP = 100
TAKES_GENERIC_IMP = ("soft feat", "hard feat", "ability")
WORK = ("Craft", "Profession")
"""The skills that earn IMP by being used."""


def score_cost(desired_score: int) -> int:
    return 10 * desired_score


def generic_imp_from(xp: int) -> int:
    """One percent. Ruling: of all XP so far, so that no fraction is lost between awards."""
    return xp // XP_PER_IMP


# Racial Maximum Ability Scores

NATURAL_MAXIMUM = 18


def racial_maximum(racial_bonus: int) -> int:
    return NATURAL_MAXIMUM + racial_bonus
