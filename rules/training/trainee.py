"""One character's sheet while days pass over it, and the news of what came of them."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules.core import Books, Character, Refusal
from rules.core.words import bar, signed
from rules.training.bounds import MOST_IMP, MOST_XP
from rules.training.courses import Course, block_lost_at, course, improved
from rules.training.mentors import Person
from rules.training.sheet import Progress, Task, TrainingSheet, budget


class Trainee:
    """A scratch copy, so that ten years do not rewrite a frozen sheet every day."""

    def __init__(self, books: Books, character: Character, sheet: TrainingSheet) -> None:
        self.character, self.sheet, self._start = character, sheet, sheet
        self.progress, self.lesson_days = dict(sheet.progress), dict(sheet.lesson_days)
        self.blocks = budget(books, sheet).blocks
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
                self._courses[task] = course(self._books, self.character, self.sheet, task)
            except Refusal as refusal:
                self._courses[task] = str(refusal)
        return self._courses[task]

    def stoppage(self, task: Task) -> str:
        """Say why a block's training has stopped, if it has."""
        due = self.course(task) if task.has_course else None
        return due if isinstance(due, str) else ""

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
        while isinstance(due := self.course(task), Course) and imp >= due.cost:
            imp -= due.cost
            self._improve(task, due.goal)
        self.progress[task.topic] = replace(self.standing(task), imp=min(MOST_IMP, imp))
        if task.is_feat and self.sheet.has_feat(task.subject):
            del self.progress[task.topic]
            plan = (
                None if t and t.topic == task.topic and not t.teaching else t
                for t in self.sheet.plan
            )
            self.sheet = replace(self.sheet, plan=tuple(plan))

    def finished(self) -> TrainingSheet:
        return replace(self.sheet, progress=self.progress, lesson_days=self.lesson_days)

    def news(self) -> Iterator[str]:
        for topic, task in self._trained.items():
            earned = f"+{self._earned[topic]:,} {'XP' if task.kind == 'simEXP' else 'IMP'}"
            if topic in self.shares:
                earned += f" (mentor {signed(self.shares[topic])})"
            yield " · ".join(
                filter(None, [f"{task}: {earned}", self._gained(task), self.gauge(task)])
            )
            yield from self._warning(task)
        yield from self.notes.values()

    def gauge(self, task: Task) -> str:
        due, imp = self.course(task), self.standing(task).imp
        return (
            f"{bar(imp, due.cost)} {imp}/{due.cost}" if isinstance(due, Course) and due.cost else ""
        )

    def _improve(self, task: Task, goal: int) -> None:
        self.sheet = improved(self.sheet, task, goal)
        self._courses.clear()
        blocks = budget(self._books, self.sheet).blocks
        if blocks < self.blocks:
            self.notes["upkeep"] = f"Upkeep has taken a block; {blocks} left."
        self.blocks = blocks

    def _gained(self, task: Task) -> str:
        if task.is_feat:
            return "learnt" if self.sheet.has_feat(task.subject) else ""
        figures = (
            each.scores if task.kind == "ability" else each.ranks
            for each in (self._start, self.sheet)
        )
        before, after = (each.get(task.subject, 0) for each in figures)
        return (
            f"{'score' if task.kind == 'ability' else 'rank'} {before} → {after}"
            if after > before
            else ""
        )

    def _warning(self, task: Task) -> Iterator[str]:
        due = self.course(task)
        if (
            task.kind == "ability"
            and isinstance(due, Course)
            and block_lost_at(self._books, self.sheet, task, due.goal)
        ):
            yield f"{task} {due.goal} would take a block away."
