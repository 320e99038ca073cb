"""The GM's pages for NPC mentors."""

from cogs.training.pages.subjects import (
    ABILITY_TASKS,
    NAMED_TASKS,
    Sort,
    listed_skills,
    named_task,
    task_id,
)
from cogs.ui.forms import Answers, Form, Question, Typing
from cogs.ui.menus import name_box, number_box, with_short_id
from cogs.ui.pages import Choose, Do, FormPage, Option, Page, Screen, View
from cogs.ui.paging import Start, paged_menu
from rules.training.bounds import MOST_NPC_RANKS
from rules.training.catalogues import MENTORING
from rules.training.mentors import lessons_on_offer
from rules.training.tasks import write_task
from rules.training.teaching import MakeMentor

_MOST_LISTED = 30
_NAMED: tuple[Sort, ...] = ("feat", "speciality")
_RANKS = number_box(
    "ranks", f"Their ranks in {MENTORING}", 8, "The more, the faster their students learn."
)
_EXPERTISE = Question(
    "expertise",
    "Their ranks, score or ECL in the subject",
    Typing(required=False),
    "They teach up to this. Left empty, it is their ranks above, or 18 for an ability.",
)


class MentorList(Page, frozen=True, tag="training.staff"):
    """Says who teaches what, and starts a new mentor from their subject."""

    gm_only = True

    start: Start = 0

    def open(self, view: View) -> Screen:
        lines = [str(each) for each in lessons_on_offer(view.books)]
        if len(lines) > _MOST_LISTED:
            lines[_MOST_LISTED:] = [f"And {len(lines) - _MOST_LISTED:,} more"]
        skills = [
            Option(str(each), MentorForm(task_id(each))) for each in listed_skills(view.books)
        ]
        others = [Option(str(each), MentorForm(task_id(each))) for each in ABILITY_TASKS]
        others += [Option(NAMED_TASKS[sort].label, MentorForm(sort)) for sort in _NAMED]
        menus = [
            paged_menu("Add: a skill", skills, self.start, MentorList),
            Choose("Add: another subject", others),
        ]
        about = "Each NPC teaches one subject. Players find them under Train."
        return Screen("Mentors", about, lines or ["No one is teaching yet."], menus=menus)


class MentorForm(FormPage, frozen=True, tag="training.mentor"):
    """Makes an NPC who teaches one subject."""

    gm_only = True

    subject: str
    """A listed task's short id, or the sort of one that has to be named."""

    def form(self, view: View) -> Form:
        questions = [name_box("npc", "The mentor's name", "Old Teague")]
        if self.subject in _NAMED:
            questions += NAMED_TASKS[self.subject].questions
        questions.append(_RANKS)
        if self.subject != "feat":
            questions.append(_EXPERTISE)
        return Form("A new mentor", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        ranks = answers.whole("ranks", 1, MOST_NPC_RANKS, "Ranks")
        expertise = None
        if answers.text("expertise"):
            expertise = answers.whole("expertise", 1, MOST_NPC_RANKS, "Their skill in the subject")
        task = self._task(view, answers)
        return Do(MakeMentor(answers.text("npc"), task, ranks, expertise=expertise), MentorList())

    def _task(self, view: View, answers: Answers) -> str:
        if self.subject in _NAMED:
            return named_task(self.subject, answers)
        listed = [*listed_skills(view.books), *ABILITY_TASKS]
        return write_task(with_short_id(self.subject, listed, write_task))
