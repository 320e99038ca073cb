"""A character's plan: each block of the day with its task, and generic IMP to spend."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from cogs.training.pages.mentoring import FindMentorPage, TeachingPage
from cogs.training.pages.setup import AgeAndRestForm, CorrectionForm, LearnForm
from cogs.training.pages.tasks import (
    ABILITY_TASKS,
    NAMED_TASKS,
    Sort,
    begun_tasks,
    questions_for,
    skill_tasks,
    task_id,
    task_meant,
    task_with_id,
    teachable_tasks,
    trainable_skill_tasks,
    trainee_in,
)
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Row, Screen, View
from cogs.ui.paging import Start, paged_menu, paged_menu_of
from rules.characters.character import public_name
from rules.engine import Refusal
from rules.text.icons import Icon
from rules.text.lists import NONE
from rules.text.words import bar, capitalised, dotted
from rules.training import book, cards
from rules.training.actions.forecast import Forecast
from rules.training.actions.planning import PlanBlock, SpendImp
from rules.training.bounds import GOAL, IMP_TO_SPEND, Block
from rules.training.reading import write_task
from rules.training.sheet import Task
from rules.training.trainee import Trainee

_ABOUT = (
    f"Train {book.HOURS_IN_A_BLOCK} hours a day to raise a skill or an ability, or to learn a feat."
)
_MOST_ROWS_WITH_BUTTONS = 2
_GOAL = Box("until", "Stop training at this rank or score", GOAL, "Leave it empty to keep going.")
_IMP = Box("imp", "How many training points?", IMP_TO_SPEND)


class PlanPage(Page, frozen=True, tag="training.plan"):
    """The first page of Training."""

    def open(self, view: View) -> Screen:
        trainee = trainee_in(view)
        rows = [_block_row(trainee, block) for block in range(1, trainee.blocks + 1)]
        lines = [] if rows else [f"{cards.show_budget(trainee.budget)}."]
        lines += [f"You have {left}." for left in cards.to_learn_with(trainee.sheet)]
        return Screen(
            "Training",
            _ABOUT,
            lines,
            rows=rows,
            menus=[Choose("More…", list(self._options(trainee)))],
            links=list(self._links(trainee)),
            icon=Icon.TRAINING,
            row_menu="Plan a block…" if len(rows) > _MOST_ROWS_WITH_BUTTONS else "",
        )

    def _links(self, trainee: Trainee) -> Iterator[Link]:
        if trainee.blocks:
            yield Link("Find a mentor", FindMentorPage())
        if imp := trainee.generic_imp:
            yield Link(f"Spend {imp:,} spare points", SpendImpPage())
        if trainee.sheet.has_more_to_learn:
            yield Link("Add skills and feats", LearnForm())

    def _options(self, trainee: Trainee) -> Iterator[Option]:
        if any(task and trainee.course(task) for task in trainee.day):
            yield Option("When will I improve?", ForecastPage(), "The odds, alone and taught")
        if trainee.blocks and teachable_tasks(trainee):
            yield Option("Teach", TeachingPage(), "Be a mentor to others")
        if not trainee.sheet.has_more_to_learn:
            yield Option("Add skills and feats", LearnForm(), "Those not earned by training")
        yield Option("Correct my set-up", CorrectionForm(), "Race, class or ability scores")
        yield Option("Age and rest", AgeAndRestForm(), "Less rest leaves more time to train")


class BlockPage(Page, frozen=True, tag="training.block"):
    """Picks what one block is spent on."""

    block: Block
    start: Start = 0

    def open(self, view: View) -> Screen:
        trainee = trainee_in(view)
        task = trainee.sheet.plan[self.block - 1]
        option = partial(self._option, trainee)
        skills = trainable_skill_tasks(trainee)
        turned_to = partial(BlockPage, self.block)
        named = [
            Option(each.label, NamedTaskForm(self.block, name), each.note)
            for name, each in NAMED_TASKS.items()
        ]
        others = [*(option(each) for each in ABILITY_TASKS if trainee.course(each)), *named]
        now = (
            f"Now: {cards.describe_task(trainee, task)}"
            if task
            else f"It takes {book.HOURS_IN_A_BLOCK} hours a day."
        )
        return Screen(
            f"Block {self.block} of your day" if trainee.blocks > 1 else "What will you train?",
            "Your progress is kept when you turn to something else.",
            [now],
            menus=[
                paged_menu_of("Train a skill", skills, option, self.start, turned_to),
                Choose("An ability, a feat, XP or work", others),
            ],
            links=list(self._links(view, task)) if task else [],
            back=PlanPage(),
        )

    def _option(self, trainee: Trainee, task: Task) -> Option:
        assign = AssignPage(self.block, task_id(task))
        return Option(str(task), assign, cards.next_step(trainee, task))

    def _links(self, view: View, task: Task) -> Iterator[Link]:
        if task.has_steps:
            yield Link("Set a goal", GoalForm(self.block))
        if task.mentor:
            yield Link(f"Leave {public_name(view.books, task.mentor)}", LeaveMentorPage(self.block))
        yield Link("Stop this task", AssignPage(self.block))


class AssignPage(Page, frozen=True, tag="training.assign"):
    """Gives a block to a task or, with none, frees it."""

    block: Block
    task: str = ""

    def open(self, view: View) -> Do:
        text = NONE
        if self.task:
            known = [*skill_tasks(trainee_in(view)), *ABILITY_TASKS]
            text = write_task(task_with_id(self.task, known))
        return Do(PlanBlock(view.character.id, text, block=self.block), PlanPage())


class NamedTaskForm(FormPage, frozen=True, tag="training.named"):
    """Plans a task that no catalogue lists."""

    block: Block
    sort: Sort

    def form(self, view: View) -> Form:
        named = NAMED_TASKS[self.sort]
        return Form(
            f"{book.HOURS_IN_A_BLOCK} hours a day on {named.label.lower()}", named.questions
        )

    def submit(self, view: View, answers: Answers) -> Do:
        text = task_meant(self.sort, answers)
        return Do(PlanBlock(view.character.id, text, block=self.block), PlanPage())


class GoalForm(FormPage, frozen=True, tag="training.goal"):
    """Says where a block's training stops."""

    edits = True

    block: Block

    def form(self, view: View) -> Form:
        task = _planned(view, self.block)
        return Form(f"Goal: {task}", [_GOAL.ask(view, task.until, required=False)])

    def submit(self, view: View, answers: Answers) -> Do:
        until = _GOAL.read_if_filled(view, answers)
        plan = _replanned(view, self.block)
        return Do(replace(plan, until=until), PlanPage())


class LeaveMentorPage(Page, frozen=True, tag="training.leave"):
    """Carries on with a block's task, without its mentor."""

    block: Block

    def open(self, view: View) -> Do:
        return Do(replace(_replanned(view, self.block), alone=True), PlanPage())


class ForecastPage(Page, frozen=True, tag="training.forecast"):
    """Estimates when each of the plan's tasks will bring an improvement."""

    def open(self, view: View) -> Do:
        return Do(Forecast(view.character.id), PlanPage())


class SpendImpPage(Page, frozen=True, tag="training.spending"):
    """Picks a feat or an ability to put generic IMP toward."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        trainee = trainee_in(view)
        options = [
            Option(str(task), SpendImpForm(task_id(task)), cards.still_needed(trainee, task))
            for task in _spendable(trainee)
        ]
        return Screen(
            cards.spare_points(trainee.generic_imp),
            cards.WHAT_SPARE_POINTS_ARE,
            menus=[paged_menu("Put them toward…", options, self.start, SpendImpPage)],
            links=[Link("A new feat", SpendImpForm())],
            back=PlanPage(),
        )


class SpendImpForm(FormPage, frozen=True, tag="training.spend"):
    """Spends generic IMP."""

    task: str = "feat"
    """A listed task's short id, or the sort of one that has to be named."""

    def form(self, view: View) -> Form:
        trainee = trainee_in(view)
        title, needed = "Learn a feat", book.FEAT_COST
        if self.task not in NAMED_TASKS:
            task = task_with_id(self.task, _spendable(trainee))
            title = f"{'Learn' if task.is_feat else 'Raise'} {task.subject_name}"
            needed = trainee.imp_needed(task)
        held = trainee.generic_imp
        hint = f"It needs {needed:,}, and you have {held:,}."
        imp = _IMP.ask(view, max(1, min(needed, held)), hint, required=False)
        return Form(title, [*questions_for(self.task), imp])

    def submit(self, view: View, answers: Answers) -> Do:
        text = task_meant(self.task, answers, _spendable(trainee_in(view)))
        imp = _IMP.read_if_filled(view, answers)
        return Do(SpendImp(view.character.id, text, imp=imp), PlanPage())


def task_row(trainee: Trainee, task: Task, *notes: str) -> Row:
    """Show how far a block's task has come, and what is next for it."""
    hitch = cards.hitch(trainee, task)
    note = dotted(cards.headway(trainee, task), hitch, *notes)
    icon = Icon.WARNING if hitch or trainee.stoppage(task) else ""
    course = trainee.course(task)
    gauge = bar(trainee.standing(task).imp, course.cost) if course and course.cost else ""
    return Row(cards.name_as_done(trainee, task), gauge, capitalised(note), icon=icon)


def _block_row(trainee: Trainee, block: int) -> Row:
    task = trainee.day[block - 1]
    if task is None:
        is_first_free = block == trainee.day.index(None) + 1
        link = Link("Plan", BlockPage(block), "primary" if is_first_free else "secondary")
        return Row(f"Block {block}", "is free", link=link)
    row = task_row(trainee, task, trainee.stoppage(task) or cards.earnings(trainee, task))
    return row._replace(link=Link("Change", BlockPage(block)))


def _planned(view: View, block: int) -> Task:
    task = trainee_in(view).sheet.plan[block - 1]
    if task is None or not task.has_course:
        raise Refusal(f"Block {block} is no longer spent on training.")
    return task


def _replanned(view: View, block: int) -> PlanBlock:
    """Give the action that would plan a block as it is now."""
    task = _planned(view, block)
    text = write_task(task)
    return PlanBlock(view.character.id, text, block=block, by_class=task.by_class, until=task.until)


def _spendable(trainee: Trainee) -> list[Task]:
    tasks = dict.fromkeys([*begun_tasks(trainee), *ABILITY_TASKS])
    return [task for task in tasks if task.kind in book.TAKES_GENERIC_IMP and trainee.course(task)]
