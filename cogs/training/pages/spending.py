"""Spending generic IMP."""

from cogs.training.pages.tasks import (
    ABILITY_TASKS,
    NAMED_TASKS,
    begun_tasks,
    named_task,
    plan_page,
    task_id,
    task_with_id,
    trainee_in,
)
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form
from cogs.ui.pages import Do, FormPage, Link, Option, Page, Screen, View
from cogs.ui.paging import Start, paged_menu
from rules.training import book, cards
from rules.training.actions.planning import SpendImp
from rules.training.bounds import IMP_TO_SPEND
from rules.training.reading import write_task
from rules.training.sheet import Task
from rules.training.trainee import Trainee

_IMP = Box("imp", "How many IMP?", IMP_TO_SPEND, "Leave it empty for as many as it needs.")


class SpendImpPage(Page, frozen=True, tag="training.spending"):
    """Picks a feat or an ability to put generic IMP toward."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        trainee = trainee_in(view)
        options = [
            Option(str(task), SpendImpForm(task_id(task)), cards.next_step(trainee, task))
            for task in _spendable(trainee)
        ]
        return Screen(
            f"{trainee.sheet.generic_imp:,} generic IMP",
            f"Each {book.XP_PER_IMP} XP brings one. "
            "They go toward a feat or an ability, and take no time.",
            menus=[paged_menu("Put them toward…", options, self.start, SpendImpPage)],
            links=[Link("A new feat", SpendImpForm())],
            back=plan_page(),
        )


class SpendImpForm(FormPage, frozen=True, tag="training.spend"):
    """Spends generic IMP."""

    task: str = ""
    """With none, a feat that is still to be named."""

    def form(self, view: View) -> Form:
        naming = () if self.task else NAMED_TASKS["feat"].questions
        return Form("Spend generic IMP", [*naming, _IMP.ask(view, required=False)])

    def submit(self, view: View, answers: Answers) -> Do:
        if self.task:
            text = write_task(task_with_id(self.task, _spendable(trainee_in(view))))
        else:
            text = named_task("feat", answers)
        imp = _IMP.read_if_filled(view, answers)
        return Do(SpendImp(view.character.id, text, imp=imp), plan_page())


def _spendable(trainee: Trainee) -> list[Task]:
    tasks = dict.fromkeys([*begun_tasks(trainee), *ABILITY_TASKS])
    return [task for task in tasks if task.kind in book.TAKES_GENERIC_IMP and trainee.course(task)]
