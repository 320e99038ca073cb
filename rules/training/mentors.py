"""Who may teach whom, and what a mentor's check gives the class."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.characters.character import visible
from rules.engine import Books, Character
from rules.text.words import plural
from rules.training.catalogues import ABILITIES, MENTORING
from rules.training.sheet import (
    TEACHING,
    Task,
    TrainingSheet,
    class_lookup,
    effective_level,
    time_budget,
)

NATURALS = {20: 30, 1: -10}
PLAIN_DC = 10


class Person(NamedTuple):
    """A mentor or a student, with their sheet."""

    character: Character
    sheet: TrainingSheet


class Lesson(NamedTuple):
    """Something that a mentor gives a block to, as a student would plan it."""

    mentor: Person
    task: Task

    def __str__(self) -> str:
        return f"{self.mentor.character.name} teaches {self.task}"


def lessons_on_offer(books: Books, mentor: int | None = None) -> Iterator[Lesson]:
    """List what is taught by those whom the viewer may know of, or by one of them."""
    sheets = [books.get(TrainingSheet, mentor)] if mentor else books.having(TrainingSheet, TEACHING)
    for sheet in sheets:
        who = books.find(Character, sheet.owner)
        if who is None or who.status != "active" or not visible(books, who):
            continue
        for task in sheet.plan[: time_budget(books, sheet).blocks]:
            if task and task.teaching:
                yield Lesson(Person(who, sheet), Task(task.kind, task.subject))


def is_open_about(books: Books, mentor: Character, task: Task) -> bool:
    """Tell whether the viewer may learn how well someone teaches this, as they offer it to all."""
    if books.viewer.may_act_for(mentor):
        return True
    return any(each.task.topic == task.topic for each in lessons_on_offer(books, mentor.id))


def why_unqualified(mentor: Person, student: Person | None, task: Task) -> str | None:
    """Say why a mentor cannot teach a student their next step or, with no student, anyone."""
    name = "The mentor" if mentor.character.hidden else mentor.character.name
    sheet = mentor.sheet
    teaching = sheet.ranks.get(MENTORING, 0)
    if not teaching:
        return f"{name} has no rank in {MENTORING}."
    if task.is_feat:
        return None if sheet.has_feat(task.subject) else f"{name} does not have {task.subject}."
    if task.kind == "skill":
        rank = 1 + (student.sheet.ranks.get(task.subject, 0) if student else 0)
        if min(teaching, sheet.ranks.get(task.subject, 0)) < rank:
            return f"{name} needs {plural(rank, 'rank')} in both {task.subject} and {MENTORING}."
    if student and task.kind == "ability":
        desired = student.sheet.scores[task.subject] + 1
        if sheet.scores[task.subject] < desired:
            return f"{name} needs {ABILITIES[task.subject]} {desired} or more."
    if student and task.kind == "simEXP" and effective_level(*mentor) <= effective_level(*student):
        return f"{name} needs an ECL above {effective_level(*student)}."
    return None


def lesson_dc(task: Task, students: Sequence[TrainingSheet]) -> int:
    if task.kind == "skill":
        return max(each.ranks.get(task.subject, 0) for each in students)
    if task.kind == "ability":
        return max(each.scores[task.subject] + 1 for each in students)
    return PLAIN_DC


def mentor_share(
    mentor: TrainingSheet, task: Task, students: Sequence[TrainingSheet], face: int
) -> int:
    """Divide the margin among the class, rounding down: −1 among four is −1 each."""
    result = NATURALS.get(face, face) + mentor.ranks.get(MENTORING, 0) + mentor.modifier("wis")
    return (result - lesson_dc(task, students)) // len(students)


def lesson_in(sheet: TrainingSheet, blocks: int, task: Task) -> Task | None:
    """Find the block in which a mentor teaches this task's topic."""
    taught = (each for each in sheet.plan[:blocks] if each and each.teaching)
    return next((each for each in taught if each.topic == task.topic), None)


def students_of(books: Books, mentor: Person, task: Task) -> Iterator[Person]:
    """Yield those in play who have a block with this mentor, and whom the mentor may teach."""
    for sheet in books.starting(TrainingSheet, class_lookup(mentor.character.id, task.topic)):
        who = books.find(Character, sheet.owner)
        if who is None or who.status != "active":
            continue
        planned = filter(None, sheet.plan[: time_budget(books, sheet).blocks])
        topics = [each.topic for each in planned if each.mentor == mentor.character.id]
        if task.topic in topics and not why_unqualified(mentor, Person(who, sheet), task):
            yield Person(who, sheet)


def classmates(
    books: Books, mentor: Person, student: Person, task: Task
) -> Iterator[TrainingSheet]:
    for other in students_of(books, mentor, task):
        if other.character != student.character:
            yield other.sheet


def subjects_taught(sheet: TrainingSheet) -> list[str]:
    return [task.subject_name for task in sheet.plan if task and task.teaching]
