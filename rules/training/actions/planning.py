"""Planning a block, and spending generic IMP."""

from typing import Annotated

from msgspec.structs import replace

from rules.engine import UNCHECKED, Action, Id, Refusal, Report, Terms, Turn, Typed
from rules.text.icons import Icon
from rules.text.lists import is_none
from rules.text.names import get_named
from rules.text.refusal import require_range
from rules.training import book, cards
from rules.training.actions.blocks import ask_before_lessons, assign_block, choose_block
from rules.training.actions.teaching import ask_for_lessons
from rules.training.bounds import IMP_TO_SPEND, MOST_TOPICS, Block, Goal
from rules.training.reading import read_task
from rules.training.sheet import Task, TaskKind
from rules.training.trainee import Trainee


class PlanBlock(Action, frozen=True, tag="training.plan"):
    """Gives a block of each day to a task or, with the task `none`, frees it."""

    policy = UNCHECKED
    icon = Icon.TRAINING

    character: Id
    task: Typed
    kind: TaskKind | None = None
    block: Block | None = None
    mentor: Id | None = None
    by_class: Typed | None = None
    until: Goal | None = None
    alone: bool = False
    """Leave the block's mentor, who would otherwise be kept for the same topic."""

    def run(self, turn: Turn) -> Report:
        trainee = Trainee.of(turn.books, turn.acting(self.character))
        if is_none(self.task):
            block = choose_block(trainee, None, self.block or 1)
            return cards.plan_changed(trainee.character, None, assign_block(trainee, None, block))
        task = self._task(trainee)
        block = choose_block(trainee, task, self.block)
        task = self._carried_over(trainee, trainee.sheet.plan[block - 1], task)
        if self.mentor and not self.block:
            ask_before_lessons(turn, trainee, task, block)
        if task.has_course:
            _require_trainable(turn, trainee, task)
        if self.mentor:
            return ask_for_lessons(turn, turn.character(self.mentor), trainee, task, block)
        return cards.plan_changed(trainee.character, task, assign_block(trainee, task, block))

    def _task(self, trainee: Trainee) -> Task:
        task = read_task(trainee.books, trainee.sheet, self.task, self.kind)
        if self.until is not None and not task.has_steps:
            raise Refusal("until is a rank or a score, so it goes only with a skill or an ability.")
        classes = trainee.sheet.classes
        by_class = (
            get_named("class of theirs called", self.by_class, classes) if self.by_class else ""
        )
        return replace(task, until=self.until, by_class=by_class)

    def _carried_over(self, trainee: Trainee, old: Task | None, task: Task) -> Task:
        """Keep the block's mentor or, if that is what changes, its class and any goal ahead."""
        if old is None or old.topic != task.topic:
            return task
        if not (self.mentor or self.alone):
            return task if task.kind == "work" else replace(task, mentor=old.mentor)
        if old.teaching or trainee.stoppage(old):
            return task
        return replace(task, until=task.until or old.until, by_class=task.by_class or old.by_class)


class SpendImp(Action, frozen=True, tag="training.spend"):
    """Puts generic IMP toward a feat or an ability."""

    policy = UNCHECKED
    icon = Icon.TRAINING

    character: Id
    task: Typed
    kind: TaskKind | None = None
    imp: Annotated[int, IMP_TO_SPEND.bounds] | None = None
    """With none, as many as it needs."""

    def run(self, turn: Turn) -> Report:
        trainee = Trainee.of(turn.books, turn.acting(self.character))
        task = read_task(turn.books, trainee.sheet, self.task, self.kind)
        if task.kind not in book.TAKES_GENERIC_IMP:
            raise Refusal("Spare training points go only to feats and abilities.")
        course = trainee.require_course(task)
        needed = max(0, trainee.imp_needed(task))
        imp = min(needed, self._offered(trainee))
        if imp == needed:
            _warn_of_upkeep(turn, trainee, task, course.goal)
        trainee.earn(task, imp)
        require_range(len(trainee.progress), 0, MOST_TOPICS, "The number of tasks begun")
        trainee.put()
        experience = trainee.experience
        turn.books.put(experience, used=experience.used + imp * book.XP_PER_IMP)
        return cards.imp_spent(trainee, task, imp)

    def _offered(self, trainee: Trainee) -> int:
        held = trainee.generic_imp
        if not held:
            advice = f"Each {book.XP_PER_IMP} XP brings one."
            raise Refusal(f"{trainee.character.name} has no spare training points. {advice}")
        return require_range(self.imp or held, 1, held, "The number of points")


def _require_trainable(turn: Turn, trainee: Trainee, task: Task) -> None:
    trainee.require_course(task)
    if task.topic not in trainee.progress:
        require_range(len(trainee.progress) + 1, 1, MOST_TOPICS, "The number of tasks begun")
    if task.kind == "ability":
        top = trainee.race.maximum(task.subject)
        _warn_of_upkeep(turn, trainee, task, min(top, task.until or top))


def _warn_of_upkeep(turn: Turn, trainee: Trainee, task: Task, top: int) -> None:
    if score := trainee.score_that_takes_a_block(task, top):
        turn.confirm("Go ahead", Terms(cards.upkeep_warning(task, score, trainee.budget), (score,)))
