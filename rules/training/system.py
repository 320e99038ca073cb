"""Training, as the shared commands see it."""

from collections.abc import Iterable, Iterator

from rules.campaign.sheets import Services
from rules.engine import Books, Character, Section, Turn
from rules.features.awards import Award
from rules.features.feature import Concern
from rules.features.fortune import Fortune
from rules.features.system import CommandOption, System
from rules.features.time import Days, DayStep
from rules.text.amounts import read_whole
from rules.text.refusal import require_range
from rules.text.words import join_words, plural
from rules.training.blocks import describe_task
from rules.training.bounds import MOST_XP
from rules.training.catalogues import CLASSES, RACES, SKILLS, CharacterClass, Race, Skill
from rules.training.columns import COLUMNS, SCORES_IN_FULL
from rules.training.days import duty_in, pass_days
from rules.training.downtime import DOWNTIME
from rules.training.forecast import Forecast
from rules.training.mentors import subjects_taught
from rules.training.outlook import hold_ups, likely_gains
from rules.training.planning import Plan, Spend
from rules.training.setup import Learn, SetUp, profile_lines, skill_and_feat_lines
from rules.training.sheet import TrainingSettings, TrainingSheet, time_budget
from rules.training.teaching import MakeMentor, Teach
from rules.training.trainee import Trainee
from rules.values.fields import OFF_ON, switch
from rules.values.setting import settings_of


def _award(turn: Turn, character: Character, text: str) -> str:
    old = TrainingSheet.opened(turn.books, character)
    xp = old.xp + read_whole(text, -MOST_XP, MOST_XP, "XP")
    require_range(xp, 0, MOST_XP, f"{character.name}'s XP")
    new = turn.books.put(old, xp=xp)
    return f"XP {old.xp:,} → {xp:,}, generic IMP {old.generic_imp:,} → {new.generic_imp:,}"


def _plan(books: Books, who: Character, sheet: TrainingSheet) -> Iterator[str]:
    trainee = Trainee(books, who, sheet)
    for block, task in enumerate(sheet.plan[: trainee.blocks], start=1):
        yield f"Block {block}: {describe_task(books, trainee, task)}"
        if task and task.has_course and (gauge := trainee.gauge(task)):
            spare = trainee.standing(task).days
            yield f"{gauge} IMP" + (f" · {plural(spare, 'spare day')}" if spare else "")


def _set_aside(books: Books, who: Character, sheet: TrainingSheet) -> Iterator[str]:
    trainee = Trainee(books, who, sheet)
    planned = {task.topic for task in sheet.plan[: trainee.blocks] if task and not task.teaching}
    for topic, progress in sheet.progress.items():
        if topic not in planned and progress.imp:
            yield f"{progress.task}: {trainee.gauge(progress.task) or progress.imp} IMP"


def _lessons(books: Books, npc: Character) -> Iterator[str]:
    if subjects := subjects_taught(TrainingSheet.opened(books, npc)):
        yield f"teaches {join_words(subjects)}"


def _preview_days(books: Books, character: Character, days: Days) -> Iterator[str]:
    yield from likely_gains(books, character, days)
    yield from hold_ups(books, character, days)


def _describe_duty(days: Days) -> Iterator[str]:
    if duty := duty_in(days):
        yield f"Duty for {plural(len(days.chosen), 'character')}: {duty}."


_DUTY = CommandOption("duty", "Such as travel: it takes the first block of each day")


class Training(System):
    """What Training declares, shows on a sheet, and does as days pass."""

    name = "training"
    title = "Training"
    about = "Time budgets, learning checks and mentors, for the 3.5 SRD"
    sheet = TrainingSheet
    records = (
        Skill,
        CharacterClass,
        Race,
        TrainingSettings,
        TrainingSheet,
    )
    actions = (
        Forecast,
        Plan,
        Spend,
        SetUp,
        Learn,
        Teach,
        MakeMentor,
    )
    fortune = Fortune("XP", lambda sheet: sheet.xp)
    rulings = (
        "A first set-up is free up to what race, class and level give. More waits for a GM.",
        "Each 8 free hours are a block for one task. High ability scores cost upkeep.",
        "Five days of a block give one check, which never yields less than 0 IMP.",
        "IMP and spare days stay with their task. An improvement comes as soon as it is paid for.",
        "A mentor rolls once in five days. The class shares the margin, and the failure too.",
        "Each 100 XP is a generic IMP, for feats and abilities.",
    )
    settings = settings_of(
        TrainingSettings, switch("upkeep", "Ability modifiers count in the time budget", OFF_ON)
    )
    awards = (Award("xp", "XP, of which 1% becomes generic IMP", _award), DOWNTIME)
    columns = COLUMNS
    leading_columns = ("xp",)
    title_sets = (SCORES_IN_FULL,)
    parts = (
        SKILLS,
        CLASSES,
        RACES,
        DayStep("training", pass_days, _preview_days, [_DUTY], _describe_duty),
        Services("training", _lessons),
    )

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        sheet = TrainingSheet.opened(books, character)
        xp = f"{sheet.xp:,} XP · {sheet.generic_imp:,} generic IMP"
        if not sheet.classes:
            yield Section("Training", [xp, "Not set up yet: use /training setup."])
            return
        yield Section(
            "Training", [*profile_lines(character, sheet), *skill_and_feat_lines(sheet), xp]
        )
        yield Section("Plan", [str(time_budget(books, sheet)), *_plan(books, character, sheet)])
        yield Section("Also begun", list(_set_aside(books, character, sheet)))

    def glance(self, books: Books, character: Character) -> str:
        return f"{TrainingSheet.opened(books, character).xp:,} XP"

    def concerns(self, books: Books, character: Character) -> Iterable[Concern]:
        if character.status == "active" and not character.npc:  # A mentor may wait for students.
            for line in hold_ups(books, character, Days(1)):
                yield Concern("Idle in training", line)
