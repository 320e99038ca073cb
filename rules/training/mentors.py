"""Who teaches what, who may teach whom, and what a mentor's check gives the class."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.characters.character import visible
from rules.engine import Books, Character
from rules.text.words import plural
from rules.training import book
from rules.training.book import MENTORING
from rules.training.sheet import TEACHING, Task, TrainingSheet, class_lookup
from rules.training.trainee import Trainee

MENTORING_WORK = Task("work", MENTORING)
"""What teaching a class counts as, for the mentor's own progress."""


class Lesson(NamedTuple):
    """Something that a mentor gives a block to, as a student would plan it."""

    mentor: Trainee
    task: Task


def lessons_on_offer(books: Books, mentor: int | None = None) -> Iterator[Lesson]:
    """List what is taught by those whom the viewer may know of, or by one of them."""
    sheets = [books.get(TrainingSheet, mentor)] if mentor else books.having(TrainingSheet, TEACHING)
    for each in _in_play(books, sheets):
        if visible(books, each.character):
            yield from (Lesson(each, Task(task.kind, task.subject)) for task in taught_in(each.day))


def is_open_about(books: Books, mentor: Character, task: Task) -> bool:
    """Tell whether the viewer may learn how well someone teaches this, as they offer it to all."""
    if books.viewer.may_act_for(mentor):
        return True
    return any(each.task.topic == task.topic for each in lessons_on_offer(books, mentor.id))


def taught_in(blocks: Iterable[Task | None]) -> list[Task]:
    return [task for task in blocks if task and task.teaching]


def lesson_in(blocks: Iterable[Task | None], task: Task) -> Task | None:
    """Find the block in which a mentor teaches this task's topic."""
    return next((each for each in taught_in(blocks) if each.topic == task.topic), None)


def mentor_at_work(books: Books, task: Task) -> Trainee | None:
    """Give a task's mentor, if they are in play and have a block for it."""
    if task.mentor:
        for mentor in _in_play(books, [books.get(TrainingSheet, task.mentor)]):
            if lesson_in(mentor.day, task):
                return mentor
    return None


def students_of(mentor: Trainee, task: Task) -> Iterator[Trainee]:
    """Yield those in play who have a block with this mentor, and whom the mentor may teach."""
    mentor_id = mentor.character.id
    sheets = mentor.books.starting(TrainingSheet, class_lookup(mentor_id, task.topic))
    for student in _in_play(mentor.books, sheets):
        topics = [each.topic for each in student.day if each and each.mentor == mentor_id]
        if task.topic in topics and not why_unqualified(mentor, student, task):
            yield student


def has_students(mentor: Trainee, lesson: Task) -> bool:
    """Count only those who have yet to reach their goal or their cap."""
    return any(
        student.course(task)
        for student in students_of(mentor, lesson)
        for task in student.sheet.blocks_studying(lesson.topic)
    )


def classmates(mentor: Trainee, student: Trainee, task: Task) -> Iterator[Trainee]:
    return (each for each in students_of(mentor, task) if each.character != student.character)


def why_unqualified(mentor: Trainee, student: Trainee | None, task: Task) -> str | None:
    """Say why a mentor cannot teach a student their next step or, with no student, anyone."""
    name = "The mentor" if mentor.character.hidden else mentor.character.name
    mentoring = mentor.sheet.attained(MENTORING_WORK)
    if not mentoring:
        return f"{name} has no rank in {MENTORING}."
    if task.is_feat and not mentor.sheet.has_feat(task.subject):
        return f"{name} does not have {task.subject}."
    known = mentor.sheet.attained(task)
    step = student.sheet.attained(task) + 1 if student else 1
    if task.kind == "skill" and not book.can_teach_rank(step, mentoring, known):
        return f"{name} needs {plural(step, 'rank')} in both {task.subject} and {MENTORING}."
    if task.kind == "ability" and not book.can_teach_score(step, known):
        return f"{name} needs {task.subject_name} {step} or more."
    if task.kind == "simEXP" and student and not book.can_teach_sim_exp(student.ecl, mentor.ecl):
        return f"{name} needs an ECL above {student.ecl}."
    return None


def share_of_roll(mentor: Trainee, task: Task, students: Sequence[Trainee], face: int) -> int:
    """Give what this face of the mentor's die adds to each student's next check."""
    mentoring = mentor.sheet.attained(MENTORING_WORK)
    wisdom = mentor.sheet.scores["wis"]
    return book.mentor_share(face, mentoring, wisdom, _dc(task, students), len(students))


def _dc(task: Task, students: Sequence[Trainee]) -> int:
    attained = (each.sheet.attained(task) for each in students)
    if task.kind == "skill":
        return book.skill_dc(attained)
    if task.kind == "ability":
        return book.ability_dc(attained)
    return book.PLAIN_DC


def _in_play(books: Books, sheets: Iterable[TrainingSheet]) -> Iterator[Trainee]:
    for sheet in sheets:
        who = books.find(Character, sheet.owner)
        if who and who.status == "active":
            yield Trainee(books, who, sheet)
