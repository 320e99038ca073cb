"""One character's sheet while days pass over it, and the news of what came of them."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules.engine import Books, Character, Refusal
from rules.text.words import bar, signed
from rules.training.bounds import MOST_IMP, MOST_XP
from rules.training.courses import Course, block_lost_at, course_for, with_improvement
from rules.training.mentors import Person
from rules.training.sheet import Progress, Task, TrainingSheet, time_budget


class Trainee:
    """A scratch copy, so that ten years do not rewrite a frozen sheet every day."""

    def __init__(self, books: Books, character: Character, sheet: TrainingSheet) -> None:
        self.character = character
        self.sheet = sheet
        self._start = sheet
        self.progress = dict(sheet.progress)
        self.lesson_days = dict(sheet.lesson_days)
        self.blocks = time_budget(books, sheet).blocks
        self.notes: dict[str, str] = {}
        self.shares: Counter[str] = Counter()
        self._books = books
        self._courses: dict[Task, Course | str] = {}
        self._earned: Counter[str] = Counter()
        self._trained: dict[str, Task] = {}

    @property
    def person(self) -> Person:
        return Person(self.character, self.sheet)

    def course(self, task: Task) -> Course | str:
        """Give the course, or the reason why there is none."""
        if task not in self._courses:
            try:
                self._courses[task] = course_for(self._books, self.character, self.sheet, task)
            except Refusal as refusal:
                self._courses[task] = str(refusal)
        return self._courses[task]

    def stoppage(self, task: Task) -> str:
        """Say why a block's training has stopped, if it has."""
        course = self.course(task) if task.has_course else None
        return course if isinstance(course, str) else ""

    def standing(self, task: Task) -> Progress:
        return self.progress.get(task.topic) or Progress(Task(task.kind, task.subject))

    def earn(self, task: Task, imp: int) -> None:
        """Add IMP, and take each improvement as soon as it is paid for."""
        self._earned[task.topic] += imp
        self._trained[task.topic] = task
        if task.kind == "simEXP":
            self.sheet = replace(self.sheet, xp=min(MOST_XP, self.sheet.xp + imp))
            return
        imp += self.standing(task).imp
        while isinstance(course := self.course(task), Course) and imp >= course.cost:
            imp -= course.cost
            self._improve(task, course.goal)
        self.progress[task.topic] = replace(self.standing(task), imp=min(MOST_IMP, imp))
        if task.is_feat and self.sheet.has_feat(task.subject):
            del self.progress[task.topic]
            self._free_blocks(task.topic)

    def finished(self) -> TrainingSheet:
        return replace(self.sheet, progress=self.progress, lesson_days=self.lesson_days)

    def news(self) -> Iterator[str]:
        for topic, task in self._trained.items():
            earned = f"+{self._earned[topic]:,} {task.earns}"
            if topic in self.shares:
                earned += f" (mentor {signed(self.shares[topic])})"
            yield " · ".join(
                filter(None, [f"{task}: {earned}", self.gained(task), self.gauge(task)])
            )
            yield from self._warning(task)
        yield from self.notes.values()

    def gauge(self, task: Task) -> str:
        course = self.course(task)
        if not isinstance(course, Course) or not course.cost:
            return ""
        imp = self.standing(task).imp
        return f"{bar(imp, course.cost)} {imp}/{course.cost}"

    def _free_blocks(self, topic: str) -> None:
        plan = list(self.sheet.plan)
        for block, task in enumerate(plan):
            if task and task.studies(topic):
                plan[block] = None
        self.sheet = replace(self.sheet, plan=tuple(plan))

    def _improve(self, task: Task, goal: int) -> None:
        self.sheet = with_improvement(self.sheet, task, goal)
        self._courses.clear()
        blocks = time_budget(self._books, self.sheet).blocks
        if blocks < self.blocks:
            self.notes["upkeep"] = f"Upkeep has taken a block; {blocks} left."
        self.blocks = blocks

    def gained(self, task: Task) -> str:
        """Word the improvements that a task has brought so far, if any."""
        if task.is_feat:
            return "learnt" if self.sheet.has_feat(task.subject) else ""
        if task.kind == "ability":
            return _rise("score", self._start.scores[task.subject], self.sheet.scores[task.subject])
        before = self._start.ranks.get(task.subject, 0)
        return _rise("rank", before, self.sheet.ranks.get(task.subject, 0))

    def _warning(self, task: Task) -> Iterator[str]:
        course = self.course(task)
        if (
            task.kind == "ability"
            and isinstance(course, Course)
            and block_lost_at(self._books, self.sheet, task, course.goal)
        ):
            yield f"{task} {course.goal} would take a block away."


def _rise(what: str, before: int, after: int) -> str:
    return f"{what} {before} → {after}" if after > before else ""
