"""What training a task takes: its die, its cost, and the cap that stops it."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine import Books, Character, Refusal
from rules.text.names import loose_key
from rules.text.words import plural, show_modifiers
from rules.training.bounds import RANKS_PER_ECL
from rules.training.catalogues import ABILITIES, CLASSES, RACES, CharacterClass, Skill, skill_called
from rules.training.sheet import Task, TrainingSheet, effective_level, time_budget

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
        roll = f"d{self.die}{show_modifiers((self.modifier, ''))}"
        if self.times > 1:
            return f"({roll}) × {self.times}"
        return roll


def course_for(books: Books, who: Character, sheet: TrainingSheet, task: Task) -> Course:
    """Work out the next improvement, or refuse where there can be none."""
    if task.kind == "simEXP":
        return Course(ABILITY_DIE, times=effective_level(who, sheet))
    if task.is_feat:
        return _feat(books, who, sheet, task)
    if task.kind == "ability":
        found = _ability(books, sheet, task)
    else:
        found = _skill(books, who, sheet, task)
    if task.until is not None and found.goal > task.until:
        raise Refusal(f"{task} has reached {found.goal - 1}, and the goal was {task.until}.")
    return found


def with_improvement(sheet: TrainingSheet, task: Task, goal: int) -> TrainingSheet:
    if task.is_feat:
        return replace(sheet, feats=(*sheet.feats, task.subject))
    if task.kind == "ability":
        return replace(sheet, scores=sheet.scores | {task.subject: goal})
    return replace(sheet, ranks=sheet.ranks | {task.subject: goal})


def is_class_skill(classes: list[CharacterClass], name: str, skill: Skill) -> bool:
    names = {loose_key(name), loose_key(skill.name)}
    return any(names & _loose_keys(row.class_skills) for row in classes)


@lru_cache(maxsize=256)
def _loose_keys(class_skills: tuple[str, ...]) -> frozenset[str]:
    """A menu of every skill asks for the same class's list once for each."""
    return frozenset(map(loose_key, class_skills))


def cost_multiplier(classes: list[CharacterClass], name: str, skill: Skill) -> int:
    """A cross-class skill costs double, and so does one that cannot be used untrained."""
    times = 1
    if not is_class_skill(classes, name, skill):
        times *= 2
    if skill.trained_only:
        times *= 2
    return times


def block_lost_at(books: Books, sheet: TrainingSheet, task: Task, top: int) -> int | None:
    """Find the first score, up to this one, whose upkeep would take a block away."""
    blocks = time_budget(books, sheet).blocks
    for score in range(sheet.scores[task.subject] + 1, top + 1):
        if time_budget(books, with_improvement(sheet, task, score)).blocks < blocks:
            return score
    return None


def _skill(books: Books, who: Character, sheet: TrainingSheet, task: Task) -> Course:
    name, skill = skill_called(books, task.subject)
    rank = sheet.ranks.get(task.subject, 0) + 1
    if rank > (cap := RANKS_PER_ECL * effective_level(who, sheet)):
        raise Refusal(f"{name} is at its cap of {cap} ranks, ten times the ECL.")
    cost = IMP_PER_STEP * rank * cost_multiplier(_classes(books, sheet), name, skill)
    die = max(row.skill_points for row in _classes(books, sheet, task.by_class))
    return Course(die, sheet.modifier(skill.ability), cost, rank)


def _feat(books: Books, who: Character, sheet: TrainingSheet, task: Task) -> Course:
    if sheet.has_feat(task.subject):
        raise Refusal(f"{who.name} has {task.subject} already.")
    if len(sheet.feats) >= (cap := effective_level(who, sheet)):
        raise Refusal(f"{who.name} is at the cap of {plural(cap, 'feat')}, one for each ECL.")
    rows = _classes(books, sheet, task.by_class)
    if task.kind == "hard feat":
        return Course(max(row.hit_die for row in rows), cost=FEAT_COST)
    return Course(max(row.skill_points for row in rows), cost=FEAT_COST)


def _ability(books: Books, sheet: TrainingSheet, task: Task) -> Course:
    goal = sheet.scores[task.subject] + 1
    race = RACES.get(books, sheet.race)
    if goal > (top := race.maximum(task.subject)):
        raise Refusal(f"{ABILITIES[task.subject]} is at its cap, the {race.name} maximum of {top}.")
    return Course(ABILITY_DIE, sheet.modifier(task.subject), IMP_PER_STEP * goal, goal)


def _classes(books: Books, sheet: TrainingSheet, only: str = "") -> list[CharacterClass]:
    if not sheet.classes:
        raise Refusal("There is no class to train by. Use /training setup.")
    if only in sheet.classes:
        return [CLASSES.get(books, only)]
    return [CLASSES.get(books, name) for name in sheet.classes]
