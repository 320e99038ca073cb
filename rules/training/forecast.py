"""When a task will be done, from the exact distribution of its checks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, partial
from itertools import count, takewhile
from math import ceil
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from rules.characters.character import known_name, refuse_same
from rules.engine import (
    ENQUIRY,
    Action,
    Books,
    Character,
    Id,
    Refusal,
    Report,
    Section,
    Turn,
    Typed,
)
from rules.text.words import plural
from rules.training.bounds import DAYS_PER_CHECK, MOST_BLOCKS
from rules.training.courses import Course, course_for
from rules.training.mentors import (
    Person,
    classmates,
    is_open_about,
    lesson_in,
    mentor_share,
    why_unqualified,
)
from rules.training.sheet import Kind, Progress, Task, TrainingSheet
from rules.training.tasks import read_task
from rules.training.trainee import Trainee
from rules.values.settings import MOST_DAYS_AT_ONCE

SURE = 0.9
MOST_NEEDED = 5000
_NEGLIGIBLE = 1e-13
_UNAIDED = (0,)
_NEVER = 100 * MOST_DAYS_AT_ONCE

Chances = Mapping[int, Fraction]
Shares = tuple[int, ...]


class Lessons(NamedTuple):
    """What a mentor would bring to a forecast."""

    shares: Shares
    """What each equally likely mentor check would add."""
    spare_days: int = 0


class Estimate(NamedTuple):
    """In days: the mean, and the first by which the task is 90% sure to be done."""

    expected: float
    sure_by: int


class Forecast(Action, frozen=True, tag="training.forecast"):
    """Estimates one task or, with none named, each of the plan's."""

    policy = ENQUIRY
    bulk = True

    character: Id
    task: Typed | None = None
    kind: Kind | None = None
    mentor: Id | None = None
    xp: Annotated[int, Meta(ge=1, le=10**9)] = 1000
    """For simEXP, which has no end of its own: the XP to gain."""

    def run(self, turn: Turn) -> Report:
        who = turn.acting(self.character)
        sheet = TrainingSheet.of(turn.books, who)
        under_way = _under_way(Trainee(turn.books, who, sheet))
        tasks = {task.topic: task for task in under_way if task.kind != "duty"}
        if self.task:
            asked = read_task(turn.books, sheet, self.task, self.kind)
            planned = tasks.get(asked.topic, asked)
            tasks = {asked.topic: replace(planned, kind=asked.kind)}
        if not tasks or any(task.kind == "duty" for task in tasks.values()):
            raise Refusal(f"{who.name} is training nothing. Name a task, or use /training plan.")
        blocks = Counter(task.topic for task in under_way)
        student = Person(who, sheet)
        sections = [
            self._section(turn, student, task, blocks[topic] or 1) for topic, task in tasks.items()
        ]
        turn.wait(Report(f"{who.name}: training forecast", [], sections), private=True)

    def _section(self, turn: Turn, student: Person, task: Task, blocks: int) -> Section:
        course = course_for(turn.books, *student, task)
        standing = student.sheet.progress.get(task.topic) or Progress(task)
        if course.cost:
            needed = course.cost - standing.imp
            goal = f"{max(0, needed):,} IMP to go"
        else:
            needed = ceil(Fraction(self.xp, course.times))
            goal = f"{self.xp:,} XP"
        if needed > MOST_NEEDED:
            raise Refusal(f"A forecast reaches {MOST_NEEDED:,} IMP ahead at most.")
        ways: dict[str, Lessons | str | None] = {"Alone": None}
        if mentor := self.mentor or task.mentor:
            ways |= _with_mentor(turn.books, turn.character(mentor, retired=True), student, task)
        lines = []
        for way, lessons in ways.items():
            if isinstance(lessons, str):
                lines.append(f"{way}: {lessons}")
            else:
                estimate = estimate_days(course, needed, standing, blocks, lessons)
                lines.append(f"{way}: {_show_estimate(estimate)}")
        if course.goal:
            return Section(f"{task} {course.goal}: {goal}", lines)
        return Section(f"{task}: {goal}", lines)


def _under_way(trainee: Trainee) -> list[Task]:
    """List each block's task, unless it is teaching or has stopped."""
    planned = filter(None, trainee.sheet.plan[: trainee.blocks])
    return [task for task in planned if not task.teaching and not trainee.stoppage(task)]


def estimate_days(
    course: Course, needed: int, standing: Progress, blocks: int, lessons: Lessons | None
) -> Estimate | None:
    """Carry the chance of each total forward, check by check. None means over ten years.

    Each check's chances are exact. They are summed as floats, since the number of checks has no
    upper bound, until what is left could not move the result.
    """
    gains_from = cache(partial(_gains, course))
    mentored = _mean(gains_from(0, lessons.shares if lessons else _UNAIDED))
    best = max(mentored, _mean(gains_from(0, _UNAIDED)) if blocks > 1 else 0)
    to_earn = needed - max(0, standing.share)
    if needed > 0 and to_earn * DAYS_PER_CHECK >= best * blocks * MOST_DAYS_AT_ONCE:
        return None
    unfinished = {0: 1.0}
    left = 1.0
    expected = 0.0
    sure_by = 0
    for day, banked, shares in _checks(standing, blocks, lessons):
        unfinished = _add(unfinished, gains_from(banked, shares), needed)
        before = left
        left = sum(unfinished.values())
        expected += day * (before - left)
        if not sure_by and left <= 1 - SURE + _NEGLIGIBLE:
            sure_by = day
        if not unfinished:
            break
        if day > _NEVER:
            return None
    return Estimate(expected, sure_by)


def expected_gain(
    course: Course, standing: Progress, blocks: int, lessons: Lessons | None, days: int
) -> int | None:
    """Give what these days' checks bring on average, or None if no check falls in them."""
    within = takewhile(lambda check: check[0] <= days, _checks(standing, blocks, lessons))
    checks = Counter((banked, shares) for _, banked, shares in within)
    if not checks:
        return None
    total = sum(times * _mean(_gains(course, *check)) for check, times in checks.items())
    return round(total * course.times)


def _checks(
    standing: Progress, blocks: int, lessons: Lessons | None
) -> Iterator[tuple[int, int, Shares]]:
    """Yield each check's day, the share banked for it, and what a lesson before it may add."""
    days = standing.days
    banked = standing.share
    taught = False
    for day in count(1):
        taught |= bool(lessons and (lessons.spare_days + day) % DAYS_PER_CHECK == 0)
        days += blocks
        if days >= DAYS_PER_CHECK:
            yield day, banked, lessons.shares if lessons and taught else _UNAIDED
            days -= DAYS_PER_CHECK
            banked = 0
            taught = False


def _gains(course: Course, banked: int, shares: Shares) -> Chances:
    faces = range(1, course.die + 1)
    single = course._replace(times=1)
    ways = Counter(single.gain(face, banked + share) for face in faces for share in shares)
    return {gain: Fraction(number, ways.total()) for gain, number in ways.items()}


def _mean(gains: Chances) -> Fraction:
    return sum((gain * chance for gain, chance in gains.items()), Fraction())


def _add(totals: dict[int, float], gains: Chances, needed: int) -> dict[int, float]:
    after: defaultdict[int, float] = defaultdict(float)
    for gain, exact in gains.items():
        chance = float(exact)
        for total, likelihood in totals.items():
            after[total + gain] += likelihood * chance
    return {
        total: chance for total, chance in after.items() if total < needed and chance > _NEGLIGIBLE
    }


def _with_mentor(
    books: Books, mentor: Character, student: Person, task: Task
) -> dict[str, Lessons | str]:
    refuse_same(mentor, student.character)
    name = known_name(books, mentor.id)
    if task.mentor != mentor.id and not is_open_about(books, mentor, task):
        return {f"With {name}": "unknown, until they teach it. Ask them with /training plan."}
    sheet = TrainingSheet.of(books, mentor)
    if why := why_unqualified(Person(mentor, sheet), student, task):
        return {f"With {name}": f"not qualified. {why}"}
    others = list(classmates(books, Person(mentor, sheet), student, task))
    company = f" and {plural(len(others), 'classmate')}" if others else ""
    if not lesson_in(sheet, MOST_BLOCKS, task):
        company += ", once they teach it"
    return {f"With {name}{company}": lessons_from(sheet, task, [student.sheet, *others])}


def lessons_from(mentor: TrainingSheet, task: Task, students: list[TrainingSheet]) -> Lessons:
    lesson = lesson_in(mentor, MOST_BLOCKS, task)
    faces = [10] if lesson and lesson.takes_ten else range(1, 21)
    shares = tuple(mentor_share(mentor, task, students, face) for face in faces)
    return Lessons(shares, mentor.lesson_days.get(task.topic, 0))


def _show_estimate(found: Estimate | None) -> str:
    if found is None:
        return "more than ten years, if ever"
    return f"{found.expected:,.1f} days expected, 90% sure by day {found.sure_by:,}"
