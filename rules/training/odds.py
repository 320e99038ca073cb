"""What learning checks are likely to bring, from their exact distribution."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import chain, count, cycle, islice, takewhile
from math import inf, sqrt
from typing import NamedTuple

from rules.features.time import Days
from rules.training import mentors
from rules.training.book import DAYS_PER_CHECK, MENTOR_DIE, TAKING_TEN, LearningCheck
from rules.training.sheet import Progress, Task
from rules.training.trainee import Trainee
from rules.values.settings import DAYS_IN_A_YEAR, MOST_DAYS_AT_ONCE

SURE = 0.9
_NEGLIGIBLE = 1e-9
_LARGEST_CLASS = 40
"""Beyond this a share is next to nothing, and a preview must not grow with a class's square."""

Chances = Mapping[int, Fraction]
Spread = dict[int, float]
"""The chance of each total, less those that are negligible."""
Shares = tuple[int, ...]


class Tuition(NamedTuple):
    """What a mentor would bring."""

    shares: Shares
    """What each equally likely mentor check would add."""
    spare_days: int = 0


ALONE = Tuition((0,))


class Estimate(NamedTuple):
    """In days: the mean, and the first by which the task is `SURE` to be done."""

    expected: float
    sure_by: int


class Step(NamedTuple):
    """Some days, and what is gained at their end."""

    days: int
    gains: Spread


class Regimen(NamedTuple):
    """One task, as it would be trained from today."""

    check: LearningCheck
    standing: Progress
    blocks: int
    tuition: Tuition = ALONE

    def days_to_earn(self, needed: int) -> Estimate | None:
        """Give None for over ten years.

        Each check's chances are exact. They are summed as floats, since the number of checks has
        no upper bound, leaving out what could not move the result.
        """
        if self._is_hopeless(needed):
            return None
        first, later = self._weeks()
        opening_days, unfinished = _days_spent({0: 1.0}, first, needed)
        weekly = _total_of(later)
        if unfinished and not max(weekly):
            return None
        later_days, _ = _days_spent(_weeks_begun(unfinished, weekly, needed), later, needed)
        return Estimate(opening_days + later_days, _sure_by(first, later, needed))

    def mean_gain(self, days: int) -> int | None:
        """Give what these days' checks bring on average, or None if no check falls in them."""
        within = takewhile(lambda check: check[0] <= days, self._checks())
        checks = Counter((banked, shares) for _, banked, shares in within)
        if not checks:
            return None
        total = sum(times * _mean(_gains(self.check, *each)) for each, times in checks.items())
        return round(total * self.check.times)

    def days_at_the_mean(self, needed: int) -> int | None:
        """Give the day by which average rolls earn this, or None for over a year. It is cheap."""
        means: dict[tuple[int, Shares], float] = {}
        earned = 0.0
        for day, banked, shares in self._checks():
            if day > DAYS_IN_A_YEAR:
                break
            if (banked, shares) not in means:
                means[banked, shares] = float(_mean(_gains(self.check, banked, shares)))
            earned += means[banked, shares]
            if earned >= needed - _NEGLIGIBLE:
                return day
        return None

    def _is_hopeless(self, needed: int) -> bool:
        best = _mean(_gains(self.check, 0, self.tuition.shares))
        if self.blocks > 1:  # Some checks then fall between lessons.
            best = max(best, _mean(_gains(self.check, 0, ALONE.shares)))
        to_earn = needed - max(0, self.standing.share)
        return needed > 0 and to_earn * DAYS_PER_CHECK >= best * self.blocks * MOST_DAYS_AT_ONCE

    def _weeks(self) -> tuple[list[Step], list[Step]]:
        """Give the first week's checks, and those that every later week repeats."""
        steps = []
        last_day = 0
        for day, banked, shares in islice(self._checks(), 2 * self.blocks):
            gains = _gains(self.check, banked, shares)
            steps.append(Step(day - last_day, {gain: float(gains[gain]) for gain in gains}))
            last_day = day
        return steps[: self.blocks], steps[self.blocks :]

    def _checks(self) -> Iterator[tuple[int, int, Shares]]:
        """Yield each check's day, the share banked for it, and what a lesson before it may add."""
        days = self.standing.days
        banked = self.standing.share
        shares = ALONE.shares
        for day in count(1):
            if (self.tuition.spare_days + day) % DAYS_PER_CHECK == 0:
                shares = self.tuition.shares
            days += self.blocks
            if days >= DAYS_PER_CHECK:
                yield day, banked, shares
                days -= DAYS_PER_CHECK
                banked = 0
                shares = ALONE.shares


def tuition_from(mentor: Trainee, task: Task, students: Sequence[Trainee]) -> Tuition:
    lesson = mentors.lesson_in(mentor.sheet.plan, task)
    faces = [TAKING_TEN] if lesson and lesson.takes_ten else range(1, MENTOR_DIE + 1)
    shares = tuple(mentors.share_of_roll(mentor, task, students, face) for face in faces)
    return Tuition(shares, mentor.sheet.lesson_days.get(task.topic, 0))


def likely_gains(trainee: Trainee, days: Days) -> Iterator[tuple[Task, int | None]]:
    """Yield each task's mean gain, or None if no check falls in these days. No die is rolled."""
    by_topic = defaultdict(list)
    for task in _studies(trainee, days):
        by_topic[task.topic].append(task)
    for blocks in by_topic.values():
        task = blocks[0]
        if course := trainee.course(task):
            tuition = _present_tuition(trainee, task)
            regimen = Regimen(course.check, trainee.standing(task), len(blocks), tuition)
            yield task, regimen.mean_gain(days.count)


def days_to_improve(trainee: Trainee, task: Task) -> int | None:
    """Give the days to a planned task's next improvement on average rolls, if within a year."""
    course = trainee.require_course(task)
    standing = trainee.standing(task)
    blocks = sum(bool(each and each.studies(task.topic)) for each in trainee.day)
    regimen = Regimen(course.check, standing, blocks, _present_tuition(trainee, task))
    return regimen.days_at_the_mean(course.cost - standing.imp)


def mean_share(student: Trainee, task: Task) -> int:
    """Give what a task's mentor adds to a check, on average."""
    shares = _present_tuition(student, task).shares
    return round(Fraction(sum(shares), len(shares)) * student.require_course(task).check.times)


def _studies(trainee: Trainee, days: Days) -> Iterator[Task]:
    """Yield what each block trains. Teaching a class is work as a mentor, except for an NPC."""
    for task in trainee.daily_tasks(days):
        if task.has_course:
            yield task
        elif task.teaching and not trainee.character.npc and mentors.has_students(trainee, task):
            yield mentors.MENTORING_WORK


def _present_tuition(student: Trainee, task: Task) -> Tuition:
    mentor = mentors.mentor_at_work(student.books, task)
    if mentor is None or mentors.why_unqualified(mentor, student, task):
        return ALONE
    others = islice(mentors.classmates(mentor, student, task), _LARGEST_CLASS)
    return tuition_from(mentor, task, [student, *others])


def _gains(check: LearningCheck, banked: int, shares: Shares) -> Chances:
    """Give the chance of each result, before simEXP multiplies it."""
    faces = range(1, check.die + 1)
    single = check._replace(times=1)
    ways = Counter(single.gain(face, banked + share) for face in faces for share in shares)
    return {gain: Fraction(number, ways.total()) for gain, number in ways.items()}


def _mean(gains: Chances) -> Fraction:
    return sum((gain * chance for gain, chance in gains.items()), Fraction())


def _days_spent(totals: Spread, steps: list[Step], needed: int) -> tuple[float, Spread]:
    """Give the mean of the days that these steps take, and the totals that still fall short."""
    days = 0.0
    for step in steps:
        days += step.days * sum(totals.values())
        totals = _add(totals, step.gains, needed)
    return days, totals


def _weeks_begun(start: Spread, weekly: Spread, needed: int) -> Spread:
    """Give, for each total short of what is needed, how many weeks begin on it on average."""
    moves = {gain: chance for gain, chance in weekly.items() if gain}
    chance_of_moving = sum(moves.values())
    arriving = defaultdict(float, start)
    begun = {}
    for total in range(needed):
        if arriving[total]:
            begun[total] = arriving[total] / chance_of_moving
            for gain, chance in moves.items():
                arriving[total + gain] += begun[total] * chance
    return begun


def _sure_by(first: list[Step], later: list[Step], needed: int) -> int:
    """Carry the chance of each total forward, taking the weeks that are too few as one step."""
    weekly = _total_of(later)
    weeks = _weeks_too_few(needed - max(_total_of(first)), weekly)
    leap = Step(weeks * DAYS_PER_CHECK, _repeated(weekly, weeks))
    steps = chain(first, [leap], cycle(later))
    unfinished = {0: 1.0}
    day = 0
    while sum(unfinished.values()) > 1 - SURE + _NEGLIGIBLE:
        step = next(steps)
        day += step.days
        unfinished = _add(unfinished, step.gains, needed)
    return day


def _weeks_too_few(needed: int, weekly: Spread) -> int:
    """Count weeks that earn this half the time at most.

    No median lies more than one standard deviation above its mean.
    """
    mean = sum(gain * chance for gain, chance in weekly.items())
    variance = sum((gain - mean) ** 2 * chance for gain, chance in weekly.items())

    def highest_median(weeks: int) -> float:
        return weeks * mean + sqrt(weeks * variance)

    # Half a point to spare, so that a rounding error cannot leap over the last week.
    return bisect_left(range(1, MOST_DAYS_AT_ONCE), needed - 0.5, key=highest_median)


def _total_of(steps: list[Step]) -> Spread:
    return reduce(_add, (step.gains for step in steps))


def _repeated(gains: Spread, times: int) -> Spread:
    if not times:
        return {0: 1.0}
    half = _repeated(gains, times // 2)
    doubled = _add(half, half)
    return _add(doubled, gains) if times % 2 else doubled


def _add(totals: Spread, gains: Spread, needed: float = inf) -> Spread:
    """Add two independent amounts, and keep the totals that fall short of what is needed."""
    after: defaultdict[int, float] = defaultdict(float)
    for gain, chance in gains.items():
        for total, likelihood in totals.items():
            after[total + gain] += likelihood * chance
    return {
        total: chance for total, chance in after.items() if total < needed and chance > _NEGLIGIBLE
    }
