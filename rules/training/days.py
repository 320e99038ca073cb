"""Days passing, one at a time, so that thirty at once are thirty single days."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.characters.character import public_name
from rules.engine import Books, Character, Refusal, Turn
from rules.features.time import Days
from rules.text.names import read_name
from rules.text.words import join_words
from rules.training.bounds import DAYS_PER_CHECK, MOST_IMP, OLDEST_IN_DAYS
from rules.training.catalogues import MENTORING
from rules.training.courses import Course
from rules.training.mentors import mentor_share, why_unqualified
from rules.training.sheet import Task, TrainingSheet, time_budget
from rules.training.trainee import Trainee

MENTORING_WORK = Task("work", MENTORING)

LessonKey = tuple[int, str]
"""A mentor and a topic."""


class School:
    """Everyone who trains over some days, so that mentors and students meet on each."""

    def __init__(self, turn: Turn, characters: Sequence[Character], days: Days) -> None:
        self._turn = turn
        self._days = days
        sheets = ((each, turn.books.get(TrainingSheet, each.id)) for each in characters)
        self.trainees = {
            who.id: Trainee(turn.books, who, sheet) for who, sheet in sheets if sheet.classes
        }

    def pass_day(self) -> None:
        today = [
            (trainee, task)
            for trainee in self.trainees.values()
            for task in daily_tasks(trainee, self._days)
        ]
        lessons = {(who.character.id, task.topic): task for who, task in today if task.teaching}
        for (mentor, topic), students in self._classes(today, lessons).items():
            self._teach(self.trainees[mentor], lessons[mentor, topic], students)
        for trainee, task in today:
            if task.has_course:
                self._study(trainee, task)

    def _classes(
        self, today: list[tuple[Trainee, Task]], lessons: dict[LessonKey, Task]
    ) -> dict[LessonKey, list[Trainee]]:
        """Seat each student whose mentor is there today, and is still qualified."""
        classes: defaultdict[LessonKey, list[Trainee]] = defaultdict(list)
        for student, task in today:
            if not task.mentor or not isinstance(student.course(task), Course):
                continue
            lesson = (task.mentor, task.topic)
            why: str | None
            if lesson in lessons:
                why = why_unqualified(self.trainees[task.mentor].person, student.person, task)
            else:
                why = f"{public_name(self._turn.books, task.mentor)} was not teaching it."
            if why:
                student.notes.setdefault(task.topic, f"{task} went on alone: {why}")
            elif student not in classes[lesson]:
                classes[lesson].append(student)
        return classes

    def _teach(self, mentor: Trainee, task: Task, students: list[Trainee]) -> None:
        spare_days = (mentor.lesson_days.get(task.topic, 0) + 1) % DAYS_PER_CHECK
        mentor.lesson_days[task.topic] = spare_days
        if not spare_days:
            face = 10 if task.takes_ten else self._turn.roll(20, mentor.character)
            share = mentor_share(mentor.sheet, task, [each.sheet for each in students], face)
            for student in students:
                standing = student.standing(task)
                banked = max(-MOST_IMP, min(MOST_IMP, standing.share + share))
                student.progress[task.topic] = replace(standing, share=banked)
        # An NPC stays as the GM made them.
        if not mentor.character.npc:
            self._study(mentor, MENTORING_WORK)

    def _study(self, trainee: Trainee, task: Task) -> None:
        if trainee.character.id in self._days.lived:
            return
        course = trainee.course(task)
        if isinstance(course, str):
            trainee.notes[task.topic] = course
            return
        standing = trainee.standing(task)
        if standing.days + 1 < DAYS_PER_CHECK:
            trainee.progress[task.topic] = replace(standing, days=standing.days + 1)
            return
        trainee.progress[task.topic] = replace(standing, days=0, share=0)
        if standing.share:
            trainee.shares[task.topic] += standing.share
        face = self._turn.roll(course.die, trainee.character)
        trainee.earn(task, course.gain(face, standing.share))


def pass_days(
    turn: Turn, characters: Sequence[Character], days: Days
) -> Iterator[tuple[Character, str]]:
    school = School(turn, characters, days)
    for _ in range(days.count):
        school.pass_day()
    for trainee in school.trainees.values():
        if trainee.character.id in days.lived:
            continue
        who = trainee.character
        before = turn.books.get(TrainingSheet, trainee.character.id)
        age_in_days = min(OLDEST_IN_DAYS, before.age_in_days + days.count)
        after = turn.books.put(trainee.finished(), age_in_days=age_in_days)
        lines = [*trainee.news(), *unused_blocks(turn.books, who, before, days)]
        if after.age > before.age and not who.npc:
            lines.append(f"Turns {after.age}")
        yield from ((who, line) for line in lines)


def duty_in(days: Days) -> str:
    """Name the duty that takes the first block of each of these days, for those chosen."""
    if typed := days.options.get("duty"):
        return read_name(typed, "A duty")
    if days.chosen and not days.options:
        raise Refusal("Say which duty those characters have, such as travel.")
    return ""


def is_on_duty(character: Character, days: Days) -> bool:
    return "duty" in days.options and character.id in days.chosen


def daily_tasks(trainee: Trainee, days: Days) -> list[Task]:
    """List the task of each block that a duty leaves free."""
    first = int(is_on_duty(trainee.character, days))
    return list(filter(None, trainee.sheet.plan[first : trainee.blocks]))


def unused_blocks(books: Books, who: Character, sheet: TrainingSheet, days: Days) -> Iterator[str]:
    """Point out the blocks that go to a duty, or to nothing."""
    if who.npc or not sheet.classes:
        return
    on_duty = is_on_duty(who, days)
    blocks = time_budget(books, sheet).blocks
    if on_duty and blocks:
        yield f"Block 1: {duty_in(days)}"
    if idle := [str(n + 1) for n in range(on_duty, blocks) if sheet.plan[n] is None]:
        yield f"No plan for block {join_words(idle)}"
