"""What training a task takes: its die, its cost, and the cap that stops it."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.core import Books, Character, Refusal
from rules.core.words import match_key, plural, signed
from rules.training.bounds import RANKS_PER_ECL
from rules.training.catalogues import ABILITIES, CLASSES, RACES, CharacterClass, Skill, skill_called
from rules.training.sheet import Task, TrainingSheet, budget, ecl

IMP_PER_STEP = 10
FEAT_COST = 100
ABILITY_DIE = 10


class Course(NamedTuple):
    """What each learning check rolls, and what the next improvement takes."""

    die: int
    modifier: int = 0
    cost: int = 0
    """The IMP for the next improvement. simEXP has none, since it pays XP."""
    goal: int = 0
    """The rank or score that it reaches."""
    times: int = 1
    """simEXP multiplies each check by the ECL."""

    def gain(self, face: int, share: int) -> int:
        return max(0, face + self.modifier + share) * self.times

    def __str__(self) -> str:
        roll = f"d{self.die}" + (
            f" {signed(self.modifier)[0]} {abs(self.modifier)}" if self.modifier else ""
        )
        return f"({roll}) × {self.times}" if self.times > 1 else roll


def course(books: Books, who: Character, sheet: TrainingSheet, task: Task) -> Course:
    """Work out the next improvement, or refuse where there can be none."""
    if task.kind == "simEXP":
        return Course(ABILITY_DIE, times=ecl(who, sheet))
    if task.is_feat:
        return _feat(books, who, sheet, task)
    found = (
        _ability(books, sheet, task) if task.kind == "ability" else _skill(books, who, sheet, task)
    )
    if task.until is not None and found.goal > task.until:
        raise Refusal(f"{task} has reached {found.goal - 1}, and the goal was {task.until}.")
    return found


def improved(sheet: TrainingSheet, task: Task, goal: int) -> TrainingSheet:
    if task.is_feat:
        return replace(sheet, feats=(*sheet.feats, task.subject))
    if task.kind == "ability":
        return replace(sheet, scores=sheet.scores | {task.subject: goal})
    return replace(sheet, ranks=sheet.ranks | {task.subject: goal})


def multiplier(classes: list[CharacterClass], name: str, skill: Skill) -> int:
    listed = {match_key(each) for row in classes for each in row.class_skills}
    cross_class = listed.isdisjoint({match_key(name), skill.key})
    return (1 + cross_class) * (1 + skill.trained_only)


def block_lost_at(books: Books, sheet: TrainingSheet, task: Task, top: int) -> int | None:
    """Find the first score, up to this one, whose upkeep would take a block away."""
    blocks, scores = budget(books, sheet).blocks, range(sheet.scores[task.subject] + 1, top + 1)
    return next(
        (n for n in scores if budget(books, improved(sheet, task, n)).blocks < blocks), None
    )


def _skill(books: Books, who: Character, sheet: TrainingSheet, task: Task) -> Course:
    (name, skill), rank = skill_called(books, task.subject), sheet.ranks.get(task.subject, 0) + 1
    if rank > (cap := RANKS_PER_ECL * ecl(who, sheet)):
        raise Refusal(f"{name} is at its cap of {cap} ranks, ten times the ECL.")
    cost = IMP_PER_STEP * rank * multiplier(_classes(books, sheet), name, skill)
    die = max(row.skill_points for row in _classes(books, sheet, task.by_class))
    return Course(die, sheet.modifier(skill.ability), cost, rank)


def _feat(books: Books, who: Character, sheet: TrainingSheet, task: Task) -> Course:
    if sheet.has_feat(task.subject):
        raise Refusal(f"{who.name} has {task.subject} already.")
    if len(sheet.feats) >= (cap := ecl(who, sheet)):
        raise Refusal(f"{who.name} is at the cap of {plural(cap, 'feat')}, one for each ECL.")
    rows = _classes(books, sheet, task.by_class)
    die = max(row.hit_die if task.kind == "hard feat" else row.skill_points for row in rows)
    return Course(die, cost=FEAT_COST)


def _ability(books: Books, sheet: TrainingSheet, task: Task) -> Course:
    goal, race = sheet.scores[task.subject] + 1, RACES.get(books, sheet.race)
    if goal > (top := race.maximum(task.subject)):
        raise Refusal(f"{ABILITIES[task.subject]} is at its cap, the {race.name} maximum of {top}.")
    return Course(ABILITY_DIE, sheet.modifier(task.subject), IMP_PER_STEP * goal, goal)


def _classes(books: Books, sheet: TrainingSheet, only: str = "") -> list[CharacterClass]:
    if not sheet.classes:
        raise Refusal("There is no class to train by. Use /training setup.")
    return [
        CLASSES.get(books, name) for name in ([only] if only in sheet.classes else sheet.classes)
    ]
