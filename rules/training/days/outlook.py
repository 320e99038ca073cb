"""What some days are likely to bring a trainee, on average rolls. No die is rolled."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from rules.engine import Books, Character
from rules.features.time import Days
from rules.training import cards, mentors
from rules.training.days.passing import daily_tasks, duty_in, unused_blocks
from rules.training.odds import ALONE, Regimen, Tuition, tuition_from
from rules.training.sheet import Task
from rules.training.trainee import Trainee

_LARGEST_CLASS = 40
"""Beyond this a share is next to nothing, and a preview must not grow with a class's square."""


def preview_days(books: Books, who: Character, days: Days) -> Iterator[str]:
    yield from _likely_gains(Trainee.opened(books, who), days)
    yield from hold_ups(Trainee.opened(books, who), days)


def preview_duty(days: Days) -> Iterator[str]:
    if duty := duty_in(days):
        yield cards.duty_set(duty, len(days.chosen))


def hold_ups(trainee: Trainee, days: Days) -> Iterator[str]:
    """Point out each block that will not do what it was planned for."""
    yield from unused_blocks(trainee, days)
    for task in daily_tasks(trainee, days):
        if why := trainee.stoppage(task):
            yield why
        elif task.mentor and not mentors.mentor_at_work(trainee.books, task):
            yield cards.no_mentor(task)
        elif task.teaching and not _has_students(trainee, task):
            yield cards.no_student(task)


def _likely_gains(trainee: Trainee, days: Days) -> Iterator[str]:
    """The trainee earns each, to show where it would take them, and so is of no further use."""
    by_topic = defaultdict(list)
    for task in _studies(trainee, days):
        by_topic[task.topic].append(task)
    for blocks in by_topic.values():
        task = blocks[0]
        if not (course := trainee.course(task)):
            continue
        tuition = _tuition(trainee, task)
        gain = Regimen(course.check, trainee.standing(task), len(blocks), tuition).mean_gain(
            days.count
        )
        if gain is None:
            yield cards.no_check_yet(task)
        else:
            trainee.earn(task, gain)
            yield cards.likely_gain(trainee, task, gain)


def _studies(trainee: Trainee, days: Days) -> Iterator[Task]:
    """Yield what each block trains. Teaching a class is work as a mentor, except for an NPC."""
    for task in daily_tasks(trainee, days):
        if task.has_course:
            yield task
        elif task.teaching and not trainee.character.npc and _has_students(trainee, task):
            yield mentors.MENTORING_WORK


def _has_students(mentor: Trainee, lesson: Task) -> bool:
    """Count only those who have yet to reach their goal or their cap."""
    return any(
        student.course(task)
        for student in mentors.students_of(mentor, lesson)
        for task in student.sheet.blocks_studying(lesson.topic)
    )


def _tuition(student: Trainee, task: Task) -> Tuition:
    mentor = mentors.mentor_at_work(student.books, task)
    if mentor is None or mentors.why_unqualified(mentor, student, task):
        return ALONE
    others = islice(mentors.classmates(mentor, student, task), _LARGEST_CLASS)
    return tuition_from(mentor, task, [student, *others])
