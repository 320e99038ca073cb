"""What some days are likely to bring a trainee, on average rolls. No die is rolled."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from rules.characters.character import character_by_id
from rules.engine import Books, Character
from rules.features.time import Days
from rules.text.words import plural
from rules.training.blocks import mentor_is_absent
from rules.training.bounds import DAYS_PER_CHECK
from rules.training.courses import Course
from rules.training.days import MENTORING_WORK, daily_tasks, unused_blocks
from rules.training.forecast import Lessons, expected_gain, lessons_from
from rules.training.mentors import Person, classmates, students_of, why_unqualified
from rules.training.sheet import Task, TrainingSheet
from rules.training.trainee import Trainee

_LARGEST_CLASS = 40
"""Beyond this a share is next to nothing, and a preview must not grow with a class's square."""


def hold_ups(books: Books, who: Character, days: Days) -> Iterator[str]:
    """Point out each block that will not do what it was planned for."""
    trainee = _trainee(books, who)
    yield from unused_blocks(books, who, trainee.sheet, days)
    for task in daily_tasks(trainee, days):
        if why := trainee.stoppage(task):
            yield why
        elif mentor_is_absent(books, task):
            yield f"{task}: their mentor is not teaching it"
        elif task.teaching and not _has_students(books, trainee, task):
            yield f"{task}: no student yet"


def likely_gains(books: Books, who: Character, days: Days) -> Iterator[str]:
    trainee = _trainee(books, who)
    blocks: Counter[str] = Counter()
    studies: dict[str, Task] = {}
    for task in _studies(books, trainee, days):
        blocks[task.topic] += 1
        studies.setdefault(task.topic, task)
    for topic, task in studies.items():
        course = trainee.course(task)
        if isinstance(course, Course):
            lessons = _lessons(books, trainee, task)
            gain = expected_gain(course, trainee.standing(task), blocks[topic], lessons, days.count)
            yield _likely_line(trainee, task, gain)


def _likely_line(trainee: Trainee, task: Task, gain: int | None) -> str:
    if gain is None:
        return f"{task}: no check yet, since one takes {plural(DAYS_PER_CHECK, 'day')}"
    trainee.earn(task, gain)
    line = f"{task}: about +{gain:,} {task.earns}"
    if gained := trainee.gained(task):
        line += f", likely {gained}"
    return line


def _trainee(books: Books, who: Character) -> Trainee:
    return Trainee(books, who, TrainingSheet.opened(books, who))


def _studies(books: Books, trainee: Trainee, days: Days) -> Iterator[Task]:
    """Yield what each block trains. Teaching a class is work as a mentor, except for an NPC."""
    for task in daily_tasks(trainee, days):
        if task.has_course:
            yield task
        elif task.teaching and not trainee.character.npc and _has_students(books, trainee, task):
            yield MENTORING_WORK


def _has_students(books: Books, mentor: Trainee, task: Task) -> bool:
    students = students_of(books, mentor.person, task)
    return any(_is_training(books, each, task) for each in students)


def _is_training(books: Books, student: Person, lesson: Task) -> bool:
    """Tell whether a student has yet to reach their goal or their cap."""
    trainee = Trainee(books, *student)
    planned = (each for each in student.sheet.plan if each and each.studies(lesson.topic))
    return not all(map(trainee.stoppage, planned))


def _lessons(books: Books, student: Trainee, task: Task) -> Lessons | None:
    if task.mentor is None or mentor_is_absent(books, task):
        return None
    mentor = Person(character_by_id(books, task.mentor), books.get(TrainingSheet, task.mentor))
    if why_unqualified(mentor, student.person, task):
        return None
    others = islice(classmates(books, mentor, student.person, task), _LARGEST_CLASS)
    return lessons_from(mentor.sheet, task, [student.sheet, *others])
