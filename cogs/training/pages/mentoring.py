"""Finding a mentor, and being one."""

from typing import Literal

from msgspec.structs import replace

from cogs.training.pages.tasks import (
    FEAT_KIND,
    begun_tasks,
    plan_page,
    task_id,
    task_with_id,
    teachable_tasks,
    trainee_in,
)
from cogs.ui.forms import Answers, Form, Picking, Question, Ticking
from cogs.ui.menus import characters_picked, with_short_id
from cogs.ui.pages import Do, FormPage, Link, Option, Page, Screen, View
from cogs.ui.paging import Start, paged_menu
from rules.engine import Id
from rules.text.words import capitalised
from rules.training import book, cards
from rules.training.actions.forecast import Forecast
from rules.training.actions.planning import PlanBlock
from rules.training.actions.teaching import Teach
from rules.training.mentors import Lesson, lessons_on_offer, why_unqualified
from rules.training.reading import write_task
from rules.training.sheet import Task
from rules.training.trainee import Trainee

_LESSONS_AT_A_GLANCE = 5


class FindMentorPage(Page, frozen=True, tag="training.mentors"):
    """Lists the lessons that this character could take."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        options = [_option(each) for each in _lessons_for(trainee_in(view))]
        empty = "No one is teaching anything that you could learn. A GM can add a mentor."
        return Screen(
            "Find a mentor",
            "A good mentor adds to your training rolls. A poor one can hold you back.",
            [each.label for each in options[:_LESSONS_AT_A_GLANCE]] or [empty],
            menus=[paged_menu("Pick a lesson", options, self.start, FindMentorPage)],
            back=plan_page(),
        )


class LessonPage(Page, frozen=True, tag="training.lesson"):
    """One mentor's lesson, which can be compared with training alone, or asked for."""

    mentor: Id
    task: str
    then: Literal["ask", "compare"] | None = None

    def open(self, view: View) -> Screen | Do:
        trainee = trainee_in(view)
        theirs = _lessons_for(trainee, self.mentor)
        lesson = with_short_id(self.task, theirs, lambda each: write_task(each.task))
        text = write_task(lesson.task)
        if self.then == "ask":
            return Do(PlanBlock(view.character.id, text, mentor=self.mentor), plan_page())
        if self.then == "compare":
            forecast = Forecast(view.character.id, text, mentor=self.mentor)
            return Do(forecast, replace(self, then=None))
        compare = Link("How much faster?", replace(self, then="compare"))
        title = cards.lesson_offered(lesson)
        if trainee.sheet.studies_with(self.mentor, lesson.task.topic):
            lines = ["You already take these lessons."]
            return Screen(title, lines=lines, links=[compare], back=FindMentorPage())
        asked = "A GM" if lesson.mentor.character.player is None else "Their player"
        lines = [
            f"Alone: {cards.next_step(trainee, lesson.task)}.",
            f"It takes {book.HOURS_IN_A_BLOCK} hours of each day. {asked} has to accept.",
        ]
        links = [Link("Ask for lessons", replace(self, then="ask"), "primary"), compare]
        return Screen(title, lines=lines, links=links, back=FindMentorPage())


class TeachingPage(Page, frozen=True, tag="training.teaching"):
    """Picks something to teach."""

    start: Start = 0

    def open(self, view: View) -> Screen:
        tasks = teachable_tasks(trainee_in(view))
        options = [Option(capitalised(task.taught), TeachForm(task_id(task))) for task in tasks]
        return Screen(
            "Teach",
            lines=[f"It takes {book.HOURS_IN_A_BLOCK} hours a day. Students can then find you."],
            menus=[paged_menu("What will you teach?", options, self.start, TeachingPage)],
            back=plan_page(),
        )


class TeachForm(FormPage, frozen=True, tag="training.teach"):
    """Gives a block to teaching, and may invite a student."""

    task: str

    def form(self, view: View) -> Form:
        task = self._task(view)
        questions = [
            Question(
                "student",
                "Invite a student",
                Picking("users", least=0),
                "Or leave it empty, and let them find you",
            ),
            Question(
                "ten",
                "Play safe: count each teaching roll as 10",
                Ticking(),
                "Otherwise a d20 decides how much you help your students",
            ),
        ]
        if task.is_feat:
            questions.append(FEAT_KIND)
        return Form(f"Teach {task.taught}", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        task = self._task(view)
        students = characters_picked(view.books, answers.values("student"))
        teach = Teach(
            view.character.id,
            task.as_typed,
            students[0].id if students else None,
            takes_ten=answers.ticked("ten"),
            kind="hard feat" if answers.text("kind") == "hard feat" else task.kind,
        )
        return Do(teach, plan_page())

    def _task(self, view: View) -> Task:
        return task_with_id(self.task, teachable_tasks(trainee_in(view)))


def _option(lesson: Lesson) -> Option:
    page = LessonPage(lesson.mentor.character.id, task_id(lesson.task))
    return Option(cards.lesson_offered(lesson), page)


def _lessons_for(trainee: Trainee, mentor: int | None = None) -> list[Lesson]:
    lessons = (_as_begun(trainee, each) for each in lessons_on_offer(trainee.books, mentor))
    return [
        each
        for each in lessons
        if each.mentor.character != trainee.character
        and trainee.course(each.task)
        and not why_unqualified(each.mentor, trainee, each.task)
    ]


def _as_begun(trainee: Trainee, lesson: Lesson) -> Lesson:
    """A feat stays soft or hard, as the student has it, since that decides their die."""
    if lesson.task.is_feat:
        for task in begun_tasks(trainee):
            if task.topic == lesson.task.topic:
                return lesson._replace(task=task)
    return lesson
