"""A character with their sheet, and what the book makes of them: their day, and each next step."""

from typing import NamedTuple, Self

from msgspec.structs import replace

from rules.campaign.levels import add_xp
from rules.characters.experience import Experience
from rules.engine import Books, Character, Refusal
from rules.features.time import Days
from rules.text.words import plural
from rules.training import book
from rules.training.bounds import MOST_IMP
from rules.training.catalogues import CLASSES, RACES, CharacterClass, Race, Skill, skill_called
from rules.training.sheet import Progress, Task, TrainingSettings, TrainingSheet, generic_imp_in


class Course(NamedTuple):
    """What a task rolls, and what its next improvement takes."""

    check: book.LearningCheck
    cost: int = 0
    """In IMP. simEXP has none, since it pays XP."""
    goal: int = 0
    """The rank or score that it reaches."""


class Trainee:
    """What they earn stays here until it is `put`, so that ten years are one write."""

    def __init__(self, books: Books, character: Character, sheet: TrainingSheet) -> None:
        self.books = books
        self.character = character
        self.sheet = sheet
        self.progress = dict(sheet.progress)
        self.blocks = self.budget.blocks
        self.xp_earned = 0
        self.first_sheet = sheet
        self.first_blocks = self.blocks
        self._courses: dict[Task, Course | None] = {}
        self._stoppages: dict[Task, str] = {}

    @classmethod
    def of(cls, books: Books, character: Character) -> Self:
        """Refuse someone who has not set up."""
        return cls(books, character, TrainingSheet.of(books, character))

    @classmethod
    def opened(cls, books: Books, character: Character) -> Self:
        """Take someone who has a sheet, even if it has no class yet."""
        return cls(books, character, TrainingSheet.opened(books, character))

    @property
    def ecl(self) -> int:
        return max(1, self.character.level + self.sheet.level_adjustment)

    @property
    def experience(self) -> Experience:
        return self.books.get(Experience, self.character.id)

    @property
    def generic_imp(self) -> int:
        return generic_imp_in(self.experience)

    @property
    def race(self) -> Race:
        return RACES.get(self.books, self.sheet.race)

    @property
    def budget(self) -> book.TimeBudget:
        return self._budget_of(self.sheet)

    @property
    def day(self) -> tuple[Task | None, ...]:
        """Give the task of each block that there is time for."""
        return self.sheet.plan[: self.blocks]

    def blocks_on_duty(self, days: Days) -> int:
        return int("duty" in days.options and self.character.id in days.chosen)

    def daily_tasks(self, days: Days) -> list[Task]:
        """List the task of each block that a duty leaves free."""
        return list(filter(None, self.sheet.plan[self.blocks_on_duty(days) : self.blocks]))

    def classes(self, only: str = "") -> list[CharacterClass]:
        """List their classes or, while they have it, only the one named."""
        if not self.sheet.classes:
            raise Refusal("There is no class to train by. Set up Training first.")
        names = [only] if only in self.sheet.classes else self.sheet.classes
        return [CLASSES.get(self.books, name) for name in names]

    def class_points(self, only: str = "") -> int:
        """The sheet does not say how levels are shared among classes, so take the best for all."""
        return max(row.skill_points for row in self.classes(only))

    def is_class_skill(self, name: str, skill: Skill) -> bool:
        return any(row.has_skill(name, skill) for row in self.classes())

    def standing(self, task: Task) -> Progress:
        return self.progress.get(task.topic) or Progress(Task(task.kind, task.subject))

    def require_course(self, task: Task) -> Course:
        """Work out the next improvement, or refuse where there can be none."""
        if task.kind == "simEXP":
            return Course(book.sim_exp_check(self.ecl))
        if task.is_feat:
            return self._next_feat(task)
        course = self._next_score(task) if task.kind == "ability" else self._next_rank(task)
        if task.until is not None and course.goal > task.until:
            raise Refusal(f"{task} has reached {course.goal - 1}, and the goal was {task.until}.")
        return course

    def course(self, task: Task) -> Course | None:
        """Give none for teaching, a duty, or a task that has stopped."""
        if task not in self._courses:
            try:
                self._courses[task] = self.require_course(task) if task.has_course else None
            except Refusal as refusal:
                self._courses[task] = None
                self._stoppages[task] = str(refusal)
        return self._courses[task]

    def imp_needed(self, task: Task) -> int:
        """Give what its next improvement still takes, or refuse where there can be none."""
        return self.require_course(task).cost - self.standing(task).imp

    def stoppage(self, task: Task) -> str:
        """Say why a task has stopped, if it has."""
        return "" if self.course(task) else self._stoppages.get(task, "")

    def score_that_takes_a_block(self, task: Task, top: int) -> int | None:
        """Find the first, up to this one, whose upkeep would leave a block fewer."""
        if task.kind != "ability":
            return None
        for score in range(self.sheet.attained(task) + 1, top + 1):
            if self._budget_of(self.sheet.improved(task, score)).blocks < self.blocks:
                return score
        return None

    def earn(self, task: Task, gain: int) -> None:
        """Add IMP or XP, and take each improvement as soon as it is paid for."""
        if task.kind == "simEXP":
            self.xp_earned += gain
            return
        standing = self.standing(task)
        imp = standing.imp + gain
        while (course := self.course(task)) and imp >= course.cost:
            imp -= course.cost
            self.sheet = self.sheet.improved(task, course.goal)
            self.blocks = self.budget.blocks
            self._courses.clear()
        self.progress[task.topic] = replace(standing, imp=min(MOST_IMP, imp))
        if task.is_feat and self.sheet.has_feat(task.subject):
            self._drop(task.topic)

    def put(self, **changes: object) -> None:
        """Write what they have earned to the books, with any other changes."""
        if self.xp_earned:
            add_xp(self.books, self.character, self.xp_earned)
            self.xp_earned = 0
        self.sheet = self.books.put(self.sheet, progress=dict(self.progress), **changes)

    def _drop(self, topic: str) -> None:
        del self.progress[topic]
        plan = (None if task and task.studies(topic) else task for task in self.sheet.plan)
        self.sheet = replace(self.sheet, plan=tuple(plan))

    def _budget_of(self, sheet: TrainingSheet) -> book.TimeBudget:
        scores = sheet.scores.values() if self.books.get(TrainingSettings).upkeep else ()
        return book.time_budget(sheet.rest, scores, eats=sheet.eats)

    def _next_rank(self, task: Task) -> Course:
        name, skill = skill_called(self.books, task.subject)
        rank = self.sheet.attained(task) + 1
        if rank > (cap := book.most_ranks(self.ecl)):
            raise Refusal(f"{name} is at its cap of {cap} ranks, ten times the ECL.")
        class_skill = self.is_class_skill(name, skill)
        cost = book.rank_cost(rank, class_skill=class_skill, trained_only=skill.trained_only)
        key_score = self.sheet.scores.get(skill.ability, book.AVERAGE_SCORE)
        return Course(book.skill_check(self.class_points(task.by_class), key_score), cost, rank)

    def _next_feat(self, task: Task) -> Course:
        name = self.character.name
        if self.sheet.has_feat(task.subject):
            raise Refusal(f"{name} has {task.subject} already.")
        if len(self.sheet.feats) >= (cap := book.most_feats(self.ecl)):
            raise Refusal(f"{name} is at the cap of {plural(cap, 'feat')}, one for each ECL.")
        skill_points = self.class_points(task.by_class)
        hit_die = max(row.hit_die for row in self.classes(task.by_class))
        check = book.feat_check(skill_points, hit_die, hard=task.kind == "hard feat")
        return Course(check, book.FEAT_COST)

    def _next_score(self, task: Task) -> Course:
        score = self.sheet.attained(task)
        race = self.race
        if score >= (cap := race.maximum(task.subject)):
            raise Refusal(f"{task.subject_name} is at its cap, the {race.name} maximum of {cap}.")
        return Course(book.ability_check(score), book.score_cost(score + 1), score + 1)
