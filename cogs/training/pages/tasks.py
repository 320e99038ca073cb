"""The tasks that Training's pages offer, and the questions for those that have to be named."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from cogs.ui.forms import Answers, Picking, Question
from cogs.ui.menus import name_box, one_of, with_short_id
from cogs.ui.pages import Page, View, page_tagged, short_id
from rules.engine import Books
from rules.training.book import ABILITIES, MENTORING, WORK
from rules.training.catalogues import SKILLS, WITH_SPECIALITIES
from rules.training.mentors import why_unqualified
from rules.training.reading import write_task
from rules.training.sheet import Task
from rules.training.trainee import Trainee
from rules.values.reader import Choice

Sort = Literal["feat", "speciality", "work", "duty"]


class NamedTask(NamedTuple):
    """A sort of task that no catalogue lists, and how to ask for one."""

    label: str
    note: str
    questions: Sequence[Question]
    pattern: str
    """Puts the answers together, as `read_task` takes them."""


ABILITY_TASKS = [*(Task("ability", each) for each in ABILITIES), Task("simEXP")]
"""With simEXP, which rolls as they do."""

_FEAT_KINDS = (
    Choice("Non-combat (a soft feat)", "soft feat"),
    Choice("Combat (a hard feat)", "hard feat"),
)
FEAT_KIND = Question("kind", "What kind of feat?", Picking(_FEAT_KINDS, ["soft feat"]))

_SPECIALITY = name_box("name", "Its speciality", "armour")
NAMED_TASKS: dict[Sort, NamedTask] = {
    "feat": NamedTask(
        "A feat",
        "You name it",
        [name_box("name", "The feat (a special talent)", "Dodge"), FEAT_KIND],
        "{kind}: {name}",
    ),
    "speciality": NamedTask(
        "A specialist skill",
        "A Craft, a Profession or the like",
        [Question("skill", "Which skill?", one_of(WITH_SPECIALITIES, WORK[:1])), _SPECIALITY],
        "skill: {skill} ({name})",
    ),
    "work": NamedTask(
        "Work",
        "At a Craft or a Profession, which trains it too",
        [
            Question("skill", "Which skill does it train?", one_of(WORK, WORK[:1])),
            _SPECIALITY,
        ],
        "work: {skill} ({name})",
    ),
    "duty": NamedTask(
        "A duty",
        "It takes the time, and trains nothing",
        [name_box("name", "What must you spend the time on?", "Guard duty")],
        "duty: {name}",
    ),
}


def trainee_in(view: View) -> Trainee:
    return Trainee.of(view.books, view.character)


def plan_page() -> Page:
    """Find the plan by its tag, since it imports the pages that lead back to it."""
    return page_tagged("training.plan")()


def task_id(task: Task) -> str:
    return short_id(write_task(task))


def task_with_id(wanted: str, tasks: Iterable[Task]) -> Task:
    return with_short_id(wanted, tasks, write_task)


def questions_for(address: str) -> Sequence[Question]:
    """An address is a sort of task that has to be named, or else a listed task's id."""
    return NAMED_TASKS[address].questions if address in NAMED_TASKS else ()


def task_meant(address: str, answers: Answers, listed: Iterable[Task] = ()) -> str:
    """Write the task that an address, with the answers to its questions, stands for."""
    if address in NAMED_TASKS:
        named = NAMED_TASKS[address]
        typed = {each.name: answers.text(each.name) for each in named.questions}
        return named.pattern.format_map(typed)
    return write_task(task_with_id(address, listed))


def begun_tasks(trainee: Trainee) -> list[Task]:
    """List the skills and feats that a character has started on."""
    begun = [task for task in trainee.sheet.tasks_begun() if task.has_course]
    return [Task(task.kind, task.subject) for task in begun if task.is_feat or task.kind == "skill"]


def listed_skills(books: Books) -> list[Task]:
    names = [row.name for row in SKILLS.rows(books) if row.name not in WORK]
    return [Task("skill", name) for name in sorted({*names, MENTORING})]


def skill_tasks(trainee: Trainee) -> list[Task]:
    """List what is begun, then the skills that they have ranks in, then every other."""
    return [*begun_tasks(trainee), *_ranked_skills(trainee), *listed_skills(trainee.books)]


def trainable_skill_tasks(trainee: Trainee) -> list[Task]:
    """Leave out what has stopped. Whatever bars a first rank bars them all, so one is tried."""
    tasks = dict.fromkeys(skill_tasks(trainee))
    unranked = {task for task in tasks if task.kind == "skill" and not trainee.sheet.attained(task)}
    unranked.difference_update(begun_tasks(trainee))
    may_begin = bool(unranked and trainee.course(next(iter(unranked))))
    return [task for task in tasks if (may_begin if task in unranked else trainee.course(task))]


def teachable_tasks(trainee: Trainee) -> list[Task]:
    feats = [Task("soft feat", name) for name in trainee.sheet.feats]
    tasks = [*_ranked_skills(trainee), *feats, *ABILITY_TASKS]
    return [task for task in tasks if not why_unqualified(trainee, None, task)]


def _ranked_skills(trainee: Trainee) -> list[Task]:
    return [Task("skill", name) for name, ranks in sorted(trainee.sheet.ranks.items()) if ranks]
