"""Spending generic IMP."""

from cogs.training.pages.common import plan_page, show_next_step, trainee_in
from cogs.training.pages.subjects import (
    ABILITY_TASKS,
    NAMED_TASKS,
    begun_tasks,
    named_task,
    task_id,
)
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.menus import with_short_id
from cogs.ui.pages import Do, FormPage, Link, Option, Page, Screen, View
from cogs.ui.paging import Start, paged_menu
from rules.training.bounds import MOST_IMP
from rules.training.planning import Spend
from rules.training.sheet import Task
from rules.training.tasks import write_task
from rules.training.trainee import Trainee


class Spending(Page, frozen=True, tag="training.spending"):
    """Picks a feat or an ability to put generic IMP toward."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        trainee = trainee_in(view)
        options = [
            Option(str(task), SpendForm(task_id(task)), show_next_step(trainee, task))
            for task in _spendable(trainee)
        ]
        return Screen(
            f"{trainee.sheet.generic_imp:,} generic IMP",
            "Each 100 XP brings one. They go toward a feat or an ability, and take no time.",
            menus=[paged_menu("Put them toward…", options, self.start, Spending)],
            links=[Link("A new feat", SpendForm())],
            back=plan_page(view),
        )


class SpendForm(FormPage, frozen=True, tag="training.spend"):
    """Spends generic IMP."""

    task: str = ""
    """With none, a feat that is still to be named."""

    def form(self, view: View) -> Form:
        hint = "Leave it empty for as many as it needs."
        imp = Question("imp", "How many IMP?", Typing(required=False), hint)
        naming = () if self.task else NAMED_TASKS["feat"].questions
        return Form("Spend generic IMP", [*naming, imp])

    def submit(self, view: View, answers: Answers) -> Do:
        if self.task:
            text = write_task(with_short_id(self.task, _spendable(trainee_in(view)), write_task))
        else:
            text = named_task("feat", answers)
        imp = answers.whole("imp", 1, MOST_IMP, "IMP") if answers.text("imp") else None
        return Do(Spend(view.character.id, text, imp=imp), plan_page(view))


def _spendable(trainee: Trainee) -> list[Task]:
    tasks = dict.fromkeys([*begun_tasks(trainee), *ABILITY_TASKS])
    wanted = [task for task in tasks if task.is_feat or task.kind == "ability"]
    return [task for task in wanted if not trainee.stoppage(task)]
