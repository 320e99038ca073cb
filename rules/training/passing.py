"""Days passing, one at a time, so that thirty at once are thirty single days."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.campaign.levels import follow_xp
from rules.engine import Books, Character, Turn
from rules.features.time import Days, Happenings
from rules.training import cards
from rules.training.book import DAYS_PER_CHECK, MENTOR_DIE, TAKING_TEN
from rules.training.bounds import MOST_IMP, OLDEST_IN_DAYS
from rules.training.mentors import MENTORING_WORK, share_of_roll, why_unqualified
from rules.training.sheet import Task, TrainingSheet
from rules.training.trainee import Trainee

LessonKey = tuple[int, str]
"""A mentor and a topic."""


class Attendee(Trainee):
    """A trainee while days pass, with a tally, by topic, of what came of them."""

    def __init__(
        self, books: Books, character: Character, sheet: TrainingSheet, days: Days
    ) -> None:
        super().__init__(books, character, sheet)
        self.lesson_days = dict(sheet.lesson_days)
        self.trained: dict[str, Task] = {}
        self.earned: Counter[str] = Counter()
        self.shares: Counter[str] = Counter()
        self.notes: dict[str, str] = {}
        self._unused = list(cards.unused_blocks(self, days))  # Before a learnt feat frees one.

    def news(self) -> Iterator[str]:
        for topic, task in self.trained.items():
            yield from cards.gains(self, task, self.earned[topic], self.shares.get(topic))
        yield from cards.blocks_lost(self)
        yield from self.notes.values()
        yield from self._unused
        yield from cards.birthday(self)


class School:
    """Everyone who trains over some days, so that mentors and students meet on each."""

    def __init__(self, turn: Turn, characters: Sequence[Character], days: Days) -> None:
        self._turn = turn
        self._days = days
        sheets = ((each, turn.books.get(TrainingSheet, each.id)) for each in characters)
        self.attendees = {
            who.id: Attendee(turn.books, who, sheet, days) for who, sheet in sheets if sheet.classes
        }

    def pass_day(self) -> None:
        everyone = self.attendees.values()
        today = [(each, task) for each in everyone for task in each.daily_tasks(self._days)]
        lessons = {(who.character.id, task.topic): task for who, task in today if task.teaching}
        for (mentor, topic), students in self._classes(today, lessons).items():
            self._teach(self.attendees[mentor], lessons[mentor, topic], students)
        for attendee, task in today:
            if task.has_course:
                self._study(attendee, task)

    def _classes(
        self, today: list[tuple[Attendee, Task]], lessons: dict[LessonKey, Task]
    ) -> dict[LessonKey, list[Attendee]]:
        """Seat each student whose mentor is there today, and is still qualified."""
        classes: defaultdict[LessonKey, dict[int, Attendee]] = defaultdict(dict)
        for student, task in today:
            if not task.mentor or not student.course(task):
                continue
            lesson = (task.mentor, task.topic)
            if lesson in lessons:
                why = why_unqualified(self.attendees[task.mentor], student, task)
            else:
                why = cards.mentor_was_away(self._turn.books, task.mentor)
            if why:
                student.notes.setdefault(task.topic, cards.went_on_alone(task, why))
            else:
                classes[lesson][student.character.id] = student
        return {lesson: list(seated.values()) for lesson, seated in classes.items()}

    def _teach(self, mentor: Attendee, task: Task, students: list[Attendee]) -> None:
        spare_days = (mentor.lesson_days.get(task.topic, 0) + 1) % DAYS_PER_CHECK
        mentor.lesson_days[task.topic] = spare_days
        if not spare_days:
            face = TAKING_TEN if task.takes_ten else self._turn.roll(MENTOR_DIE, mentor.character)
            share = share_of_roll(mentor, task, students, face)
            for student in students:
                standing = student.standing(task)
                banked = max(-MOST_IMP, min(MOST_IMP, standing.share + share))
                student.progress[task.topic] = replace(standing, share=banked)
        if not mentor.character.npc:  # An NPC stays as the GM made them.
            self._study(mentor, MENTORING_WORK)

    def _study(self, student: Attendee, task: Task) -> None:
        if student.character.id in self._days.lived:
            return
        topic = task.topic
        course = student.course(task)
        if not course:
            student.notes[topic] = student.stoppage(task)
            return
        standing = student.standing(task)
        if standing.days + 1 < DAYS_PER_CHECK:
            student.progress[topic] = replace(standing, days=standing.days + 1)
            return
        face = self._turn.roll(course.check.die, student.character)
        gain = course.check.gain(face, standing.share)
        student.progress[topic] = replace(standing, days=0, share=0)
        student.earn(task, gain)
        student.trained[topic] = task
        student.earned[topic] += gain
        if standing.share:
            student.shares[topic] += standing.share


def pass_days(turn: Turn, characters: Sequence[Character], days: Days) -> Happenings:
    school = School(turn, characters, days)
    for _ in range(days.count):
        school.pass_day()
    for each in school.attendees.values():
        if each.character.id not in days.lived:
            age_in_days = min(OLDEST_IN_DAYS, each.sheet.age_in_days + days.count)
            has_new_xp = each.xp_earned > 0
            each.put(age_in_days=age_in_days, lesson_days=each.lesson_days)
            yield from ((each.character, line) for line in each.news())
            if has_new_xp:
                yield from ((each.character, line) for line in follow_xp(turn, each.character))
