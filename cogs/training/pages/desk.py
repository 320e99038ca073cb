"""The GM's pages for NPC mentors."""

from cogs.training.pages.tasks import (
    ABILITY_TASKS,
    NAMED_TASKS,
    listed_skills,
    questions_for,
    task_id,
    task_meant,
    task_with_id,
)
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form
from cogs.ui.menus import name_box
from cogs.ui.pages import Choose, DeskForm, DeskPage, Do, Option, Screen, View
from cogs.ui.paging import Start, paged_menu
from rules.training import book, cards
from rules.training.actions.teaching import MakeMentor
from rules.training.bounds import NPC_EXPERTISE, NPC_RANKS
from rules.training.mentors import lessons_on_offer
from rules.training.sheet import Task

_MOST_LISTED = 6
_RANKS = Box("ranks", "Teaching skill (higher is faster)", NPC_RANKS)
_USUAL_RANKS = 8
_EXPERTISE = Box(
    "expertise",
    "How far can they take a student?",
    NPC_EXPERTISE,
    f"A rank or score. If empty: their teaching skill, or {book.NATURAL_MAXIMUM} for an ability.",
)


class MentorsPage(DeskPage, frozen=True, tag="training.staff"):
    """Says who teaches what, and starts a new mentor from their subject."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        lines = [cards.lesson_offered(each) for each in lessons_on_offer(view.books)]
        if len(lines) > _MOST_LISTED:
            lines[_MOST_LISTED:] = [f"And {len(lines) - _MOST_LISTED:,} more"]
        skills = _options(listed_skills(view.books))
        others = _options(ABILITY_TASKS)
        for sort in ("feat", "speciality"):
            others.append(Option(NAMED_TASKS[sort].label, MentorForm(sort)))
        menus = [
            paged_menu("Add a skill mentor", skills, self.start, MentorsPage),
            Choose("Add another kind of mentor", others),
        ]
        about = "Each mentor teaches one subject. Players find them under Train."
        return Screen("Mentors", about, lines or ["No one is teaching yet."], menus=menus)


class MentorForm(DeskForm, frozen=True, tag="training.mentor"):
    """Makes an NPC who teaches one subject."""

    subject: str
    """A listed task's short id, or the sort of one that has to be named."""

    def form(self, view: View) -> Form:
        name = name_box("npc", "The mentor's name", "Master Ilsa")
        questions = [name, *questions_for(self.subject), _RANKS.ask(view, _USUAL_RANKS)]
        if self.subject != "feat":
            questions.append(_EXPERTISE.ask(view, required=False))
        if self.subject in NAMED_TASKS:
            return Form("A new mentor", questions)
        return Form(f"Mentor: {task_with_id(self.subject, _listed(view))}", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        ranks = _RANKS.read(view, answers)
        expertise = _EXPERTISE.read_if_filled(view, answers)
        task = task_meant(self.subject, answers, _listed(view))
        return Do(MakeMentor(answers.text("npc"), task, ranks, expertise=expertise), MentorsPage())


def _listed(view: View) -> list[Task]:
    return [*listed_skills(view.books), *ABILITY_TASKS]


def _options(tasks: list[Task]) -> list[Option]:
    return [Option(str(task), MentorForm(task_id(task))) for task in tasks]
