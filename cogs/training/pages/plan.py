"""A character's plan: each block of the day, and its task."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from cogs.training.pages.common import show_goal, show_next_step, trainee_in
from cogs.training.pages.mentoring import Mentors, Teaching
from cogs.training.pages.setup import LearnForm
from cogs.training.pages.spending import Spending
from cogs.training.pages.subjects import (
    ABILITY_TASKS,
    NAMED_TASKS,
    Sort,
    begun_tasks,
    known_tasks,
    named_task,
    skill_tasks,
    task_id,
    teachable_tasks,
)
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.menus import with_short_id
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Row, Screen, View
from cogs.ui.paging import Start, paged_menu
from rules.characters.character import public_name
from rules.engine import Refusal
from rules.text.lists import NONE
from rules.text.words import plural
from rules.training.blocks import describe_task
from rules.training.bounds import DAYS_PER_CHECK, HOURS_IN_A_BLOCK, MOST_IMP, Block
from rules.training.courses import Course
from rules.training.forecast import Forecast
from rules.training.planning import Plan
from rules.training.sheet import Task, TrainingSheet, time_budget
from rules.training.tasks import write_task
from rules.training.trainee import Trainee

_ABOUT = (
    f"Each free {HOURS_IN_A_BLOCK} hours of your day is a block, for one task. "
    f"Every {DAYS_PER_CHECK} days it earns improvement points (IMP)."
)


def home_rows(view: View) -> list[Row]:
    sheet = TrainingSheet.opened(view.books, view.character)
    if not sheet.classes:
        return [Row(f"{sheet.xp:,} XP")] if sheet.xp else []
    trainee = trainee_in(view)
    plan = sheet.plan[: trainee.blocks]
    link = Link("Train", PlanPage())
    tasks = list(filter(None, plan))
    if not tasks:
        return [Row("Training", "nothing yet", "Your free time could be earning ranks.", link)]
    notes = [str(task) for task in tasks[1:]]
    if idle := plan.count(None):
        notes.append(f"{plural(idle, 'block')} of your day unused")
    return [Row(str(tasks[0]), _progress(trainee, tasks[0]), " · ".join(notes), link)]


class PlanPage(Page, frozen=True, tag="training.plan"):
    """The first page of Training."""

    def open(self, view: View) -> Screen:
        trainee = trainee_in(view)
        sheet = trainee.sheet
        rows = [_block_row(view, trainee, block) for block in range(1, trainee.blocks + 1)]
        links = []
        if rows:
            links.append(Link("Find a mentor", Mentors()))
        if any(task and task.has_course for task in sheet.plan[: trainee.blocks]):
            links.append(Link("When will I improve?", Forecasting()))
        if rows and teachable_tasks(trainee):
            links.append(Link("Teach", Teaching()))
        if sheet.generic_imp:
            links.append(Link(f"Spend {sheet.generic_imp:,} IMP", Spending()))
        links.append(Link("Add skills and feats", LearnForm()))
        lines = [] if rows else [f"You have no free block: {time_budget(view.books, sheet)}."]
        return Screen("Training", _ABOUT, lines, rows=rows, links=links)


class BlockPage(Page, frozen=True, tag="training.block"):
    """Picks what one block is spent on."""

    block: Block
    start: Start = 0

    def open(self, view: View) -> Screen:
        trainee = trainee_in(view)
        task = trainee.sheet.plan[self.block - 1]
        skills = self._options(trainee, [*begun_tasks(trainee), *skill_tasks(view.books, trainee)])
        named = [
            Option(each.label, NamedTaskForm(self.block, name), each.note)
            for name, each in NAMED_TASKS.items()
        ]
        others = [*self._options(trainee, ABILITY_TASKS), *named]
        now = describe_task(view.books, trainee, task)
        return Screen(
            f"Block {self.block} of your day",
            "What you have earned toward a task is kept when you turn to another.",
            [f"Now: {now}"] if task else ["Pick what to spend it on."],
            menus=[
                paged_menu("Train a skill", skills, self.start, partial(BlockPage, self.block)),
                Choose("An ability, a feat, XP or work", others),
            ],
            links=list(self._links(view, task)) if task else [],
            back=PlanPage(),
        )

    def _options(self, trainee: Trainee, tasks: list[Task]) -> list[Option]:
        return [
            Option(str(task), Assigning(self.block, task_id(task)), show_next_step(trainee, task))
            for task in dict.fromkeys(tasks)
            if not trainee.stoppage(task)
        ]

    def _links(self, view: View, task: Task) -> Iterator[Link]:
        if task.has_course and task.kind in ("skill", "work", "ability"):
            yield Link("Set a goal", GoalForm(self.block))
        if task.mentor:
            yield Link(f"Leave {public_name(view.books, task.mentor)}", Leaving(self.block))
        yield Link("Free this block", Assigning(self.block))


class Assigning(Page, frozen=True, tag="training.assign"):
    """Gives a block to a task or, with none, frees it."""

    block: Block
    task: str = ""

    def open(self, view: View) -> Do:
        text = NONE
        if self.task:
            known = known_tasks(view.books, trainee_in(view))
            text = write_task(with_short_id(self.task, known, write_task))
        return Do(Plan(view.character.id, text, block=self.block), PlanPage())


class NamedTaskForm(FormPage, frozen=True, tag="training.named"):
    """Plans a task that no catalogue lists."""

    block: Block
    sort: Sort

    def form(self, view: View) -> Form:
        named = NAMED_TASKS[self.sort]
        return Form(named.label, named.questions)

    def submit(self, view: View, answers: Answers) -> Do:
        text = named_task(self.sort, answers)
        return Do(Plan(view.character.id, text, block=self.block), PlanPage())


class GoalForm(FormPage, frozen=True, tag="training.goal"):
    """Says where a block's training stops."""

    block: Block

    def form(self, view: View) -> Form:
        task = _planned(view, self.block)
        box = Typing(str(task.until or ""), required=False)
        until = Question(
            "until", "Stop at this rank or score", box, "Leave it empty to keep going."
        )
        return Form(str(task), [until])

    def submit(self, view: View, answers: Answers) -> Do:
        until = answers.whole("until", 1, MOST_IMP, "The goal") if answers.text("until") else None
        plan = _replanned(view, self.block)
        return Do(replace(plan, until=until), PlanPage())


class Leaving(Page, frozen=True, tag="training.leave"):
    """Carries on with a block's task, without its mentor."""

    block: Block

    def open(self, view: View) -> Do:
        return Do(replace(_replanned(view, self.block), alone=True), PlanPage())


class Forecasting(Page, frozen=True, tag="training.forecast"):
    """Estimates when each of the plan's tasks will bring an improvement."""

    def open(self, view: View) -> Do:
        return Do(Forecast(view.character.id), PlanPage())


def _block_row(view: View, trainee: Trainee, block: int) -> Row:
    task = trainee.sheet.plan[block - 1]
    if task is None:
        is_first_free = block == trainee.sheet.plan.index(None) + 1
        link = Link("Plan", BlockPage(block), "primary" if is_first_free else "secondary")
        return Row(f"Block {block}", "is free", link=link)
    described = describe_task(view.books, trainee, task)
    note = described.removeprefix(str(task)).lstrip(", ")
    return Row(str(task), _progress(trainee, task), note, Link("Change", BlockPage(block)))


def _progress(trainee: Trainee, task: Task) -> str:
    if not task.has_course:
        return ""
    course = trainee.course(task)
    if not isinstance(course, Course):
        return "has stopped"
    return f"{trainee.gauge(task)} IMP to {show_goal(task, course)}" if course.cost else "earns XP"


def _planned(view: View, block: int) -> Task:
    task = trainee_in(view).sheet.plan[block - 1]
    if task is None or not task.has_course:
        raise Refusal(f"Block {block} is no longer spent on training.")
    return task


def _replanned(view: View, block: int) -> Plan:
    """Give the action that would plan a block as it is now."""
    task = _planned(view, block)
    text = write_task(task)
    return Plan(view.character.id, text, block=block, by_class=task.by_class, until=task.until)
