"""Planning a block, and spending generic IMP."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.engine import (
    UNCHECKED,
    Action,
    Books,
    Character,
    Id,
    Refusal,
    Report,
    Terms,
    Turn,
    Typed,
)
from rules.text.lists import is_none
from rules.text.names import spelled_as, unknown_name
from rules.text.refusal import require_range
from rules.training.blocks import assign_block, choose_block
from rules.training.bounds import MOST_IMP, Block, Goal
from rules.training.catalogues import RACES
from rules.training.courses import block_lost_at, course_for
from rules.training.sheet import Kind, Task, TrainingSheet, time_budget
from rules.training.tasks import read_task
from rules.training.teaching import enrol_student
from rules.training.trainee import Trainee

MOST_TOPICS = 300


class Plan(Action, frozen=True, tag="training.plan"):
    """Gives a block of each day to a task or, with the task `none`, frees it."""

    policy = UNCHECKED

    character: Id
    task: Typed
    kind: Kind | None = None
    block: Block | None = None
    mentor: Id | None = None
    by_class: Typed | None = None
    until: Goal | None = None
    alone: bool = False
    """Leave the block's mentor, who would otherwise be kept for the same topic."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        who = turn.acting(self.character)
        sheet = TrainingSheet.of(books, who)
        if is_none(self.task):
            block = choose_block(books, who, sheet, self.block or 1, None)
            return Report(f"{who.name}'s plan", [assign_block(books, who, block, None)])
        task = self._task(books, sheet)
        block = choose_block(books, who, sheet, self.block, task)
        if self.mentor or self.alone:
            task = _with_standing_choices(Trainee(books, who, sheet), block, task)
        if task.kind != "duty":
            _require_trainable(turn, who, sheet, task)
        if self.mentor:
            return enrol_student(turn, turn.character(self.mentor), who, task, block)
        old = sheet.plan[block - 1]
        if old and old.topic == task.topic and task.kind != "work" and not self.alone:
            task = replace(task, mentor=old.mentor)
        return Report(f"{who.name}'s plan", [assign_block(books, who, block, task)])

    def _task(self, books: Books, sheet: TrainingSheet) -> Task:
        task = read_task(books, sheet, self.task, self.kind)
        if self.until is not None and task.kind not in ("skill", "work", "ability"):
            raise Refusal("until is a rank or a score, so it goes only with a skill or an ability.")
        return replace(task, until=self.until, by_class=self._class(sheet))

    def _class(self, sheet: TrainingSheet) -> str:
        if not self.by_class:
            return ""
        name = spelled_as(self.by_class, sheet.classes)
        if name in sheet.classes:
            return name
        raise unknown_name("class of theirs called", self.by_class, sheet.classes)


class Spend(Action, frozen=True, tag="training.spend"):
    """Puts generic IMP toward a feat or an ability."""

    policy = UNCHECKED

    character: Id
    task: Typed
    kind: Kind | None = None
    imp: Annotated[int, Meta(ge=1, le=MOST_IMP)] | None = None
    """With none, as many as it needs."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        who = turn.acting(self.character)
        sheet = TrainingSheet.of(books, who)
        task = read_task(books, sheet, self.task, self.kind)
        trainee = Trainee(books, who, sheet)
        if not (task.is_feat or task.kind == "ability"):
            raise Refusal("Generic IMP go only to feats and abilities.")
        course = course_for(books, who, sheet, task)
        if not sheet.generic_imp:
            raise Refusal(f"{who.name} has no generic IMP. Each 100 XP brings one.")
        needed = max(0, course.cost - trainee.standing(task).imp)
        offered = self.imp or sheet.generic_imp
        require_range(offered, 1, sheet.generic_imp, "The IMP spent")
        imp = min(needed, offered)
        if imp == needed:
            _warn_of_upkeep(turn, sheet, task, course.goal)
        trainee.earn(task, imp)
        after = books.put(trainee.finished(), imp_spent=sheet.imp_spent + imp)
        require_range(len(after.progress), 0, MOST_TOPICS, "The number of tasks begun")
        left = f"Generic IMP {sheet.generic_imp:,} → {after.generic_imp:,}"
        return Report(f"{who.name} spends generic IMP", [*trainee.news(), left], tone="good")


def _with_standing_choices(trainee: Trainee, block: int, task: Task) -> Task:
    """A change of mentor keeps the block's class, and its goal unless that has been reached."""
    old = trainee.sheet.plan[block - 1]
    if old is None or not old.studies(task.topic) or trainee.stoppage(old):
        return task
    return replace(task, until=task.until or old.until, by_class=task.by_class or old.by_class)


def _require_trainable(turn: Turn, who: Character, sheet: TrainingSheet, task: Task) -> None:
    course_for(turn.books, who, sheet, task)
    if task.topic not in sheet.progress:
        require_range(len(sheet.progress) + 1, 1, MOST_TOPICS, "The number of tasks begun")
    if task.kind == "ability":
        top = RACES.get(turn.books, sheet.race).maximum(task.subject)
        _warn_of_upkeep(turn, sheet, task, min(top, task.until or top))


def _warn_of_upkeep(turn: Turn, sheet: TrainingSheet, task: Task, top: int) -> None:
    if task.kind == "ability" and (score := block_lost_at(turn.books, sheet, task, top)):
        lines = [
            f"At {task} {score}, upkeep leaves one block fewer each day.",
            str(time_budget(turn.books, sheet)),
            "To stop short of that in a plan, set until.",
        ]
        card = Report(f"{task} {score} takes a block away", lines)
        turn.confirm("Go ahead", Terms(card, (score,)))
