"""The Training sheet as roster columns."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from rules.characters.character import name_of
from rules.characters.naming import character_named
from rules.engine import Books, Character, Turn
from rules.features.columns import Column, columns_of
from rules.features.feature import TitleSet
from rules.text.amounts import read_whole
from rules.text.lists import is_none, read_marked, read_parts, show_list, show_marked
from rules.text.names import LONGEST_NAME
from rules.text.refusal import require_range
from rules.text.words import true_phrases
from rules.training.bounds import (
    DAYS_PER_CHECK,
    HOURS_IN_A_DAY,
    MOST_BLOCKS,
    MOST_CLASSES,
    MOST_FEATS,
    MOST_RANKS,
    MOST_XP,
    OLDEST_AT_SET_UP,
    TOP_ECL,
    TOP_SCORE,
)
from rules.training.catalogues import ABILITIES, CLASSES, RACES
from rules.training.planning import MOST_TOPICS
from rules.training.setup import read_classes, read_ranks
from rules.training.sheet import XP_PER_IMP, Progress, Task, TrainingSheet
from rules.training.tasks import read_task, write_task
from rules.values.fields import Field, number, switch
from rules.values.readers import Names
from rules.values.settings import DAYS_IN_A_YEAR

Show = Callable[[Books, TrainingSheet], str]
Read = Callable[[Books, TrainingSheet, str], dict[str, Any]]

_LARGEST_MARK = 10**9
_HIGHEST_USUAL_MODIFIER = 5


def _column(name: str, about: str, show: Show, read: Read) -> Column:
    def text(books: Books, who: Character) -> str:
        sheet = books.find(TrainingSheet, who.id)
        return show(books, sheet) if sheet else ""

    def write(turn: Turn, who: Character, text: str) -> None:
        sheet = turn.books.get(TrainingSheet, who.id)
        new = turn.books.put(sheet, **read(turn.books, sheet, text))
        if new.plan != sheet.plan:
            turn.involved.update(task.mentor for task in new.plan if task and task.mentor)

    return Column(name, about, text, write)


def _figure(
    name: str,
    about: str,
    bounds: tuple[int, int],
    show: Callable[[TrainingSheet], int],
    store: Callable[[TrainingSheet, int], dict[str, Any]],
) -> Column:
    return _column(
        name,
        about,
        lambda _, sheet: str(show(sheet)),
        lambda _, sheet, text: store(sheet, read_whole(text, *bounds, about)),
    )


def _score(ability: str) -> Column:
    return _figure(
        ability,
        f"{ABILITIES[ability]} score",
        (1, TOP_SCORE),
        lambda sheet: sheet.scores[ability],
        lambda sheet, score: {"scores": sheet.scores | {ability: score}},
    )


def _plan_text(books: Books, sheet: TrainingSheet) -> str:
    blocks = [_task_text(books, task) if task else "none" for task in sheet.plan]
    while blocks[-1:] == ["none"]:
        blocks.pop()
    return show_list(blocks)


def _task_text(books: Books, task: Task) -> str:
    marks = {
        "teaching": task.teaching,
        "take 10": task.takes_ten,
        f"as {task.by_class}": task.by_class,
        f"until {task.until}": task.until,
        f"with {name_of(books, task.mentor or 0)}": task.mentor,
    }
    return show_marked(write_task(task), true_phrases(marks))


def _read_plan(books: Books, sheet: TrainingSheet, text: str) -> dict[str, Any]:
    plan = [None if is_none(part) else _read_block(books, sheet, part) for part in read_parts(text)]
    require_range(len(plan), 0, MOST_BLOCKS, "The number of blocks")
    return {"plan": (*plan, *[None] * (MOST_BLOCKS - len(plan)))}


def _read_block(books: Books, sheet: TrainingSheet, text: str) -> Task:
    name, marks = read_marked(text, "teaching", "take", "as", "until", "with")
    task = read_task(books, sheet, name)
    if "as" in marks:
        task = replace(task, by_class=read_classes(books, marks["as"])[0])
    if "until" in marks:
        task = replace(task, until=read_whole(marks["until"], 1, _LARGEST_MARK, "A goal"))
    if "with" in marks:
        task = replace(task, mentor=character_named(books, marks["with"]).id)
    return replace(task, teaching="teaching" in marks, takes_ten="take" in marks)


def _progress_text(_: Books, sheet: TrainingSheet) -> str:
    begun = (each for each in sheet.progress.values() if each.imp or each.days or each.share)
    return show_list(sorted(map(_begun_text, begun)))


def _begun_text(progress: Progress) -> str:
    marks = [f"IMP {progress.imp}", f"days {progress.days}"]
    if progress.share:
        marks.append(f"mentor {progress.share}")
    return show_marked(write_task(progress.task), marks)


def _read_progress(books: Books, sheet: TrainingSheet, text: str) -> dict[str, Any]:
    progress = {}
    for name, marks in (read_marked(part, "imp", "days", "mentor") for part in read_parts(text)):
        imp = read_whole(marks.get("imp", "0"), 0, _LARGEST_MARK, "IMP")
        days = read_whole(marks.get("days", "0"), 0, DAYS_PER_CHECK - 1, "Spare days")
        task = read_task(books, sheet, name)
        share = read_whole(
            marks.get("mentor", "0"), -_LARGEST_MARK, _LARGEST_MARK, "A mentor's share"
        )
        progress[task.topic] = Progress(task, imp, days, share)
    require_range(len(progress), 0, MOST_TOPICS, "The number of tasks begun")
    return {"progress": progress}


def _unlisted_race(books: Books, text: str) -> list[str]:
    if len(text) > LONGEST_NAME or RACES.find(books, text):
        return []
    return [text]


def _classes_and_levels(books: Books, text: str) -> list[tuple[str, str]]:
    """Split `Fighter 3 / Rogue 2`. A class whose own name ends in a number has no level."""
    if len(text) > MOST_CLASSES * LONGEST_NAME or CLASSES.find(books, text):
        return []
    pairs = []
    for part in read_parts(text.replace("/", ",")):
        name = part if CLASSES.find(books, part) else part.rstrip("0123456789 ")
        pairs.append((name, part.removeprefix(name).replace(" ", "")))
    return pairs


def _unlisted_classes(books: Books, text: str) -> list[str]:
    named = [name for name, _ in _classes_and_levels(books, text) if 0 < len(name) <= LONGEST_NAME]
    return [name for name in named if not CLASSES.find(books, name)]


def _level(books: Books, text: str) -> dict[str, str]:
    levels = [level for _, level in _classes_and_levels(books, text)]
    if levels and all(levels):
        return {"level": str(sum(map(int, levels)))}
    return {}


def _look_like_scores(values: Sequence[str]) -> bool:
    """Tell ability scores from modifiers, which are small or have a sign."""
    if any(each.startswith(("+", "-", "−")) for each in values):
        return False
    figures = [
        int(each) for each in values if each.isdecimal() and len(each) <= len(str(TOP_SCORE))
    ]
    return max(figures, default=0) > _HIGHEST_USUAL_MODIFIER


SCORES_IN_FULL = TitleSet(
    {name.lower(): short for short, name in ABILITIES.items()}, _look_like_scores
)

_GENERIC_IMP = _figure(
    "generic_imp",
    "Generic IMP",
    (0, MOST_XP),
    lambda sheet: sheet.generic_imp,
    lambda sheet, imp: {"imp_spent": sheet.xp // XP_PER_IMP - imp},
)
_RACE = _column(
    "race",
    "Race",
    lambda _, sheet: sheet.race,
    lambda books, _, text: {"race": RACES.get(books, text).name},
)
_CLASS = _column(
    "class",
    "Classes",
    lambda _, sheet: show_list(sheet.classes),
    lambda books, _, text: {"classes": read_classes(books, text)},
)

COLUMNS = (
    *columns_of(TrainingSheet, number("xp", "XP", 0, MOST_XP)),
    dataclasses.replace(_GENERIC_IMP, follows=("xp",)),
    dataclasses.replace(_RACE, listed_in=RACES.name, unlisted=_unlisted_race),
    dataclasses.replace(_CLASS, listed_in=CLASSES.name, unlisted=_unlisted_classes, implies=_level),
    _figure(
        "age",
        "Age in years",
        (0, 100 * OLDEST_AT_SET_UP),
        lambda sheet: sheet.age,
        lambda sheet, age: {
            "age_in_days": age * DAYS_IN_A_YEAR + sheet.age_in_days % DAYS_IN_A_YEAR
        },
    ),
    *map(_score, ABILITIES),
    *columns_of(
        TrainingSheet,
        number("level_adjustment", "ECL less level", -TOP_ECL, TOP_ECL),
        number("rest", "Hours of rest", 0, HOURS_IN_A_DAY),
        switch("eats", "Whether they eat"),
    ),
    _column(
        "skills",
        "Such as Climb 4; Craft (armour) 2",
        lambda _, sheet: show_list(
            f"{name} {ranks}" for name, ranks in sorted(sheet.ranks.items())
        ),
        lambda books, _, text: {"ranks": read_ranks(books, text, MOST_RANKS)},
    ),
    *columns_of(TrainingSheet, Field("feats", "Feats", Names(MOST_FEATS))),
    _column(
        "plan",
        "A task for each block, such as Climb [with Mara]; hard feat: Dodge",
        _plan_text,
        _read_plan,
    ),
    _column("progress", "Such as Climb [IMP 12 / days 3]", _progress_text, _read_progress),
)
