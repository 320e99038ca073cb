"""The Training sheet as roster columns."""

import dataclasses
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.characters.character import name_of
from rules.characters.experience import Experience
from rules.characters.naming import character_named
from rules.engine import Books, Character, Turn
from rules.features.columns import Column, columns_of
from rules.features.feature import TitleSet
from rules.text.lists import NONE, is_none, read_marked, read_parts, show_list, show_marked
from rules.text.names import LONGEST_NAME
from rules.text.refusal import require_range
from rules.text.words import true_phrases
from rules.training import book, bounds, reading
from rules.training.catalogues import CLASSES, RACES
from rules.training.reading import CLASS_NAMES, read_task, write_task
from rules.training.sheet import Progress, Task, TrainingSheet, full_plan, generic_imp_in
from rules.values.fields import Field, switch
from rules.values.settings import DAYS_IN_A_YEAR

_HIGHEST_USUAL_MODIFIER = 5


def _column(
    name: str,
    about: str,
    show: Callable[[Books, TrainingSheet], object],
    edit: Callable[[Books, TrainingSheet, str], TrainingSheet],
) -> Column:
    """Make a column that is not simply one of the sheet's fields."""

    def text(books: Books, who: Character) -> str:
        sheet = books.find(TrainingSheet, who.id)
        return str(show(books, sheet)) if sheet else ""

    def write(turn: Turn, who: Character, text: str) -> None:
        sheet = turn.books.get(TrainingSheet, who.id)
        new = turn.books.put(edit(turn.books, sheet, text))
        if new.plan != sheet.plan:
            turn.involved.update(task.mentor for task in new.plan if task and task.mentor)

    return Column(name, about, text, write)


def _score_column(ability: str) -> Column:
    def edit(books: Books, sheet: TrainingSheet, text: str) -> TrainingSheet:
        score = bounds.SCORES[ability].read(books, text)
        return replace(sheet, scores=sheet.scores | {ability: score})

    about = f"{book.ABILITIES[ability]} score"
    return _column(ability, about, lambda _, sheet: sheet.scores[ability], edit)


def _show_generic_imp(books: Books, who: Character) -> str:
    has_sheet = books.find(TrainingSheet, who.id)
    return str(generic_imp_in(books.get(Experience, who.id))) if has_sheet else ""


def _write_generic_imp(turn: Turn, who: Character, text: str) -> None:
    books = turn.books
    experience = books.get(Experience, who.id)
    spent = book.generic_imp_from(experience.xp) - bounds.GENERIC_IMP.read(books, text)
    books.put(books.get(TrainingSheet, who.id))
    books.put(experience, used=spent * book.XP_PER_IMP)


def _edit_age(books: Books, sheet: TrainingSheet, text: str) -> TrainingSheet:
    years = bounds.AGE.read(books, text)
    return replace(sheet, age_in_days=years * DAYS_IN_A_YEAR + sheet.age_in_days % DAYS_IN_A_YEAR)


def _show_plan(books: Books, sheet: TrainingSheet) -> str:
    blocks = [_show_block(books, task) if task else NONE for task in sheet.plan]
    while blocks[-1:] == [NONE]:
        blocks.pop()
    return show_list(blocks)


def _show_block(books: Books, task: Task) -> str:
    marks = {
        "teaching": task.teaching,
        "take 10": task.takes_ten,
        f"as {task.by_class}": task.by_class,
        f"until {task.until}": task.until,
        f"with {name_of(books, task.mentor or 0)}": task.mentor,
    }
    return show_marked(write_task(task), true_phrases(marks))


def _edit_plan(books: Books, sheet: TrainingSheet, text: str) -> TrainingSheet:
    plan = [None if is_none(part) else _read_block(books, sheet, part) for part in read_parts(text)]
    require_range(len(plan), 0, book.MOST_BLOCKS, "The number of blocks")
    return replace(sheet, plan=full_plan(plan))


def _read_block(books: Books, sheet: TrainingSheet, text: str) -> Task:
    name, marks = read_marked(text, "teaching", "take", "as", "until", "with")
    task = read_task(books, sheet, name)
    if "as" in marks:
        task = replace(task, by_class=CLASS_NAMES.read(books, marks["as"])[0])
    if "until" in marks:
        task = replace(task, until=bounds.GOAL.read(books, marks["until"]))
    if "with" in marks:
        task = replace(task, mentor=character_named(books, marks["with"]).id)
    return replace(task, teaching="teaching" in marks, takes_ten="take" in marks)


def _show_progress(_: Books, sheet: TrainingSheet) -> str:
    begun = (each for each in sheet.progress.values() if each.imp or each.days or each.share)
    return show_list(sorted(map(_show_begun, begun)))


def _show_begun(progress: Progress) -> str:
    marks = [f"IMP {progress.imp}", f"days {progress.days}"]
    if progress.share:
        marks.append(f"mentor {progress.share}")
    return show_marked(write_task(progress.task), marks)


def _edit_progress(books: Books, sheet: TrainingSheet, text: str) -> TrainingSheet:
    progress = {}
    for part in read_parts(text):
        name, marks = read_marked(part, "imp", "days", "mentor")
        imp = bounds.IMP_EARNED.read(books, marks.get("imp", "0"))
        days = bounds.SPARE_DAYS.read(books, marks.get("days", "0"))
        share = bounds.MENTORS_SHARE.read(books, marks.get("mentor", "0"))
        task = read_task(books, sheet, name)
        progress[task.topic] = Progress(task, imp, days, share)
    require_range(len(progress), 0, bounds.MOST_TOPICS, "The number of tasks begun")
    return replace(sheet, progress=progress)


def _unlisted_race(books: Books, text: str) -> list[str]:
    return [] if len(text) > LONGEST_NAME or RACES.meant_by(books, text) else [text]


def _classes_in_cell(books: Books, text: str) -> list[tuple[str, str]]:
    """A cell too long to hold classes is left for its reader to refuse."""
    if len(text) > bounds.MOST_CLASSES * LONGEST_NAME:
        return []
    return reading.classes_and_levels(books, text)


def _unlisted_classes(books: Books, text: str) -> list[str]:
    named = [name for name, _ in _classes_in_cell(books, text) if 0 < len(name) <= LONGEST_NAME]
    return [name for name in named if not CLASSES.meant_by(books, name)]


def _total_level(books: Books, text: str) -> dict[str, str]:
    levels = [level for _, level in _classes_in_cell(books, text)]
    if levels and all(levels):
        return {"level": str(sum(map(int, levels)))}
    return {}


def _look_like_scores(values: Sequence[str]) -> bool:
    """Tell ability scores from modifiers, which are small or have a sign."""
    if any(each.startswith(("+", "-", "−")) for each in values):
        return False
    longest = len(str(bounds.TOP_SCORE))
    figures = [int(each) for each in values if each.isdecimal() and len(each) <= longest]
    return max(figures, default=0) > _HIGHEST_USUAL_MODIFIER


SCORES_IN_FULL = TitleSet(
    {name.lower(): short for short, name in book.ABILITIES.items()}, _look_like_scores
)

_RACE, _CLASS = columns_of(
    TrainingSheet,
    Field("race", "Their race, such as Elf", reading.RACE_NAME),
    Field("class", "Their class or classes", CLASS_NAMES, "classes"),
)
_PLAN_EXAMPLE = "Climb [with Mara]; hard feat: Dodge"

COLUMNS = (
    Column(
        "generic_imp",
        "Spare training points, not yet spent",
        _show_generic_imp,
        _write_generic_imp,
    ),
    dataclasses.replace(_RACE, listed_in=RACES.name, unlisted=_unlisted_race),
    dataclasses.replace(
        _CLASS, listed_in=CLASSES.name, unlisted=_unlisted_classes, implies=_total_level
    ),
    _column("age", "Age in years", lambda _, sheet: sheet.age, _edit_age),
    *map(_score_column, book.ABILITIES),
    *columns_of(
        TrainingSheet,
        Field(
            "level_adjustment",
            "Extra levels that a powerful race counts as",
            bounds.LEVEL_ADJUSTMENT,
        ),
        Field("rest", "Hours of rest that they need each day", bounds.REST),
        switch("eats", "Whether they need time to eat each day"),
        Field(
            "skills",
            "Their ranks, such as Climb 4; Craft (armour) 2",
            reading.SkillRanks(),
            "ranks",
        ),
        Field("feats", "The feats that they have", reading.FEAT_NAMES),
    ),
    _column("plan", f"What they train each day, such as {_PLAN_EXAMPLE}", _show_plan, _edit_plan),
    _column(
        "progress",
        "Training points earned so far, written as Climb [IMP 12 / days 3]",
        _show_progress,
        _edit_progress,
    ),
)
