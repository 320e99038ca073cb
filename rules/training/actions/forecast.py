"""When a task will be done, alone and with a mentor."""

from collections import Counter
from fractions import Fraction
from math import ceil
from typing import Annotated

from msgspec.structs import replace

from rules.characters.character import known_name, refuse_same
from rules.engine import ENQUIRY, Action, Character, Id, Refusal, Report, Section, Turn, Typed
from rules.training import forecast_cards as cards
from rules.training.bounds import XP_FORECAST
from rules.training.mentors import classmates, is_open_about, lesson_in, why_unqualified
from rules.training.odds import Regimen, tuition_from
from rules.training.reading import read_task
from rules.training.sheet import Task, TaskKind
from rules.training.trainee import Trainee

USUAL_XP = 1000
MOST_NEEDED = 5000


class Forecast(Action, frozen=True, tag="training.forecast"):
    """Estimates one task or, with none named, each of the plan's."""

    policy = ENQUIRY
    bulk = True

    character: Id
    task: Typed | None = None
    kind: TaskKind | None = None
    mentor: Id | None = None
    xp: Annotated[int, XP_FORECAST.bounds] = USUAL_XP
    """For simEXP, which has no end of its own: the XP to gain."""

    def run(self, turn: Turn) -> Report:
        who = turn.acting(self.character)
        student = Trainee.of(turn.books, who)
        under_way = [task for task in student.day if task and student.course(task)]
        tasks = self._tasks(student, under_way)
        if not tasks:
            raise Refusal(f"{who.name} is training nothing. Name a task, or plan one first.")
        blocks = Counter(task.topic for task in under_way)
        sections = [self._section(turn, student, task, blocks[task.topic] or 1) for task in tasks]
        turn.wait(cards.forecast(who, sections), private=True)

    def _tasks(self, student: Trainee, under_way: list[Task]) -> list[Task]:
        """List each topic once. One that is asked for keeps the plan's goal, class and mentor."""
        planned = {task.topic: task for task in under_way}
        if not self.task:
            return list(planned.values())
        asked = read_task(student.books, student.sheet, self.task, self.kind)
        if not asked.has_course:
            return []
        return [replace(planned.get(asked.topic, asked), kind=asked.kind)]

    def _section(self, turn: Turn, student: Trainee, task: Task, blocks: int) -> Section:
        course = student.require_course(task)
        alone = Regimen(course.check, student.standing(task), blocks)
        if course.cost:
            needed = student.imp_needed(task)
        else:
            needed = ceil(Fraction(self.xp, course.check.times))
        if needed > MOST_NEEDED:
            raise Refusal(f"A forecast reaches {MOST_NEEDED:,} training points ahead at most.")
        lines = [cards.alone(alone.days_to_earn(needed))]
        if mentor_id := self.mentor or task.mentor:
            mentor = turn.character(mentor_id, retired=True)
            lines.append(_with_mentor(mentor, student, task, alone, needed))
        return Section(cards.heading(task, course, needed, self.xp), lines)


def _with_mentor(who: Character, student: Trainee, task: Task, alone: Regimen, needed: int) -> str:
    refuse_same(who, student.character)
    name = known_name(student.books, who.id)
    if task.mentor != who.id and not is_open_about(student.books, who, task):
        return cards.unknown(name)
    mentor = Trainee.of(student.books, who)
    if why := why_unqualified(mentor, student, task):
        return cards.unqualified(name, why)
    others = list(classmates(mentor, student, task))
    taught = alone._replace(tuition=tuition_from(mentor, task, [student, *others]))
    teaches = lesson_in(mentor.sheet.plan, task) is not None
    return cards.with_mentor(name, len(others), taught.days_to_earn(needed), teaches=teaches)
