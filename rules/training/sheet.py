"""The Training sheet, with the tasks that it plans and has begun."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from rules.characters.character import public_name
from rules.characters.experience import Experience
from rules.engine import Books, Character, Id, Name, Record, Refusal, Sheet, Value
from rules.records.records import Key
from rules.records.reversal import Amount, EachKey, EachSlot, Members, Note, Tally
from rules.records.stored import Count, NameOrBlank
from rules.text.facts import Facts, Labels
from rules.text.icons import Icon
from rules.text.names import loose_key, match_key, quoted, spelled_as
from rules.text.words import true_phrases
from rules.training import book
from rules.training.book import ABILITIES, MOST_BLOCKS
from rules.training.bounds import (
    IMP_EARNED,
    LEVEL_ADJUSTMENT,
    MENTORS_SHARE,
    MOST_CLASSES,
    MOST_FEATS,
    MOST_RANKS,
    OLDEST_IN_DAYS,
    Goal,
    RestHours,
    Score,
    SpareDays,
)
from rules.values.describing import plain_facts
from rules.values.settings import DAYS_IN_A_YEAR, Day

TEACHING = "teaching"
"""Finds the sheets that have a lesson in their plan."""

FeatKind = Literal["soft feat", "hard feat"]
TaskKind = Literal["skill", "soft feat", "hard feat", "ability", "simEXP", "work", "duty"]

Ranks = Annotated[int, Meta(ge=0, le=MOST_RANKS)]

_FAMILIES = {"work": "skill", "soft feat": "feat", "hard feat": "feat"}


class TrainingSettings(Record, frozen=True, tag="training.settings"):
    """The GM's choices for Training."""

    called = "Training settings"

    upkeep: bool = True
    """Whether ability modifiers count in the time budget."""


class Task(Value, frozen=True, omit_defaults=True):
    """What a block is spent on: doing this or, with `teaching`, teaching it."""

    kind: TaskKind
    subject: NameOrBlank = ""
    """A skill, a feat, a duty, or an ability's short name. simEXP has none."""
    by_class: NameOrBlank = ""
    """The class whose die is rolled. With none, the best one is."""
    until: Goal | None = None
    mentor: Id | None = None
    teaching: bool = False
    takes_ten: bool = False
    """A teacher takes 10 on mentor checks."""

    @property
    def topic(self) -> str:
        """Name what IMP are kept under: work shares its skill's, and a feat's kind may change."""
        family = _FAMILIES.get(self.kind, self.kind)
        return f"{family}: {match_key(self.subject)}"

    @property
    def is_feat(self) -> bool:
        return self.kind in ("soft feat", "hard feat")

    @property
    def has_course(self) -> bool:
        """Tell training and work, which make progress, from teaching and duty."""
        return not self.teaching and self.kind != "duty"

    @property
    def has_steps(self) -> bool:
        """Tell whether it raises a rank or a score, and so can stop at a goal."""
        return self.has_course and self.kind in ("skill", "work", "ability")

    def studies(self, topic: str) -> bool:
        return self.topic == topic and not self.teaching

    def require_subject(self) -> None:
        """Refuse a subject that this kind of task cannot have."""
        if self.kind == "ability":
            fits = self.subject in ABILITIES
        elif self.kind == "simEXP":
            fits = not self.subject
        else:
            fits = bool(self.subject)
        if not fits:
            raise Refusal(f"A task of the kind {self.kind} cannot be about {quoted(self.subject)}.")

    def in_full(self, books: Books) -> str:
        """Name it with its goal, its mentor and how it is rolled."""
        details = {
            f" as a {self.by_class}": self.by_class,
            f" to {self.until}": self.until,
            f" with {public_name(books, self.mentor or 0)}": self.mentor,
            ", taking 10": self.takes_ten,
        }
        return str(self) + "".join(true_phrases(details))

    @property
    def subject_name(self) -> str:
        if self.kind == "ability":
            return ABILITIES[self.subject]
        return self.subject or "Practice for XP"

    @property
    def taught(self) -> str:
        """Give what follows "teaches"."""
        return self.subject_name if self.subject else "a class in which students earn XP"

    @property
    def as_typed(self) -> str:
        """Give the name that `read_task` knows its subject by."""
        return self.subject_name if self.subject else self.kind

    @property
    def measure(self) -> str:
        return "score" if self.kind == "ability" else "rank"

    def __str__(self) -> str:
        name = self.subject_name
        if self.teaching:
            return f"Teaching {self.taught}"
        if self.is_feat:
            return f"{name} ({'combat' if self.kind == 'hard feat' else 'non-combat'} feat)"
        if self.kind == "work":
            return f"{name} work"
        return name


class Progress(Value, frozen=True):
    """How far a topic has come. It is kept while the plan turns to other things."""

    task: Task
    imp: Annotated[int, IMP_EARNED.bounds] = 0
    """Improvement points toward the next rank, score or feat."""
    days: SpareDays = 0
    """Spare days toward the next check."""
    share: Annotated[int, MENTORS_SHARE.bounds] = 0
    """What a mentor's rolls will add to the next check."""


class TrainingSheet(Sheet, frozen=True, tag="training.sheet"):
    """Who a character is, what they have learnt, and how they spend their days."""

    called = "Training"
    labels = Labels(
        race="race",
        classes="class",
        age="age",
        level_adjustment="level adjustment",
        rest="hours of rest",
        eats="in need of meals",
        feats="feats",
        skill_points="skill points to spend",
        bonus_feats="bonus feats to choose",
    )

    race: Name = "Human"
    classes: Annotated[tuple[Name, ...], Meta(max_length=MOST_CLASSES)] = ()
    age_in_days: Annotated[int, Meta(ge=0, le=OLDEST_IN_DAYS), Tally()] = 0
    scores: Annotated[dict[Name, Score], EachKey(Amount(least=1))] = field(
        default_factory=lambda: dict.fromkeys(ABILITIES, book.AVERAGE_SCORE)
    )
    """All six, by the abilities' short names."""
    level_adjustment: Annotated[int, LEVEL_ADJUSTMENT.bounds] = 0
    """The ECL less the level."""
    rest: RestHours = book.USUAL_REST
    eats: bool = True
    ranks: Annotated[dict[Name, Ranks], EachKey(Amount(), absent=0)] = field(default_factory=dict)
    feats: Annotated[tuple[Name, ...], Meta(max_length=MOST_FEATS), Members()] = ()
    plan: Annotated[
        tuple[Task | None, ...], Meta(min_length=MOST_BLOCKS, max_length=MOST_BLOCKS), EachSlot()
    ] = (None,) * MOST_BLOCKS
    """A task for each block, even for one that the time budget has no room for today."""
    progress: Annotated[dict[Key, Progress], EachKey()] = field(default_factory=dict)
    """By each task's topic."""
    lesson_days: Annotated[dict[Key, SpareDays], EachKey(Note())] = field(default_factory=dict)
    """Spare days toward the next mentor check, for each topic taught."""
    set_up_on: Day | None = None
    """The campaign's day. Starting skills and feats are free until it has passed."""
    skill_points: Annotated[Count, Amount()] = 0
    """What levels have given, and is still to be spent."""
    bonus_feats: Annotated[Count, Amount(things=True)] = 0
    """What levels have given, and is still to be chosen."""

    @classmethod
    def of(cls, books: Books, character: Character) -> Self:
        """An import can make a sheet that has no class to train by."""
        sheet = cls.opened(books, character)
        if not sheet.classes:
            raise cls.missing(character)
        return sheet

    def validate(self) -> None:
        require_six_scores(self.scores)
        for task in filter(None, self.plan):
            task.require_subject()
        for topic, progress in self.progress.items():
            progress.task.require_subject()
            if topic != progress.task.topic:
                raise Refusal(f"Progress in {progress.task} cannot be kept under {quoted(topic)}.")

    def lookups(self) -> Iterator[str]:
        if any(task and task.teaching for task in self.plan):
            yield TEACHING
        yield from {
            class_lookup(task.mentor, task.topic) for task in self.plan if task and task.mentor
        }

    def attained(self, task: Task) -> int:
        """Give the score or the ranks that a task builds on."""
        if task.kind == "ability":
            return self.scores[task.subject]
        return self.ranks.get(task.subject, 0)

    def improved(self, task: Task, goal: int) -> Self:
        """Give the sheet with this feat, score or rank."""
        if task.is_feat:
            return replace(self, feats=(*self.feats, task.subject))
        if task.kind == "ability":
            return replace(self, scores=self.scores | {task.subject: goal})
        return replace(self, ranks=self.ranks | {task.subject: goal})

    def has_feat(self, name: str) -> bool:
        if name in self.feats:  # Spares a page that lists them all from reducing each, for each.
            return True
        return loose_key(name) in map(loose_key, self.feats)

    def studies_with(self, mentor: int, topic: str) -> bool:
        return any(each.mentor == mentor for each in self.blocks_studying(topic))

    def blocks_studying(self, topic: str) -> Iterator[Task]:
        return (task for task in self.plan if task and task.studies(topic))

    def tasks_begun(self) -> list[Task]:
        return [*filter(None, self.plan), *(each.task for each in self.progress.values())]

    def spelling_of(self, subject: str) -> str:
        """Spell a skill, a feat or a duty as this sheet does, so that its IMP stay in one place."""
        begun = (task.subject for task in self.tasks_begun() if task.kind != "ability")
        return spelled_as(subject, [*begun, *self.ranks, *self.feats])

    @property
    def has_more_to_learn(self) -> bool:
        return bool(self.skill_points or self.bonus_feats)

    @property
    def age(self) -> int:
        return self.age_in_days // DAYS_IN_A_YEAR

    def advances_since(self, before: "TrainingSheet") -> Iterator[tuple[Icon, str]]:
        for skill, ranks in self.ranks.items():
            if ranks > before.ranks.get(skill, 0):
                yield Icon.TRAINING, f"{skill} rose to rank {ranks}"
        for short, score in self.scores.items():
            if before.set_up and score > before.scores[short]:
                yield Icon.TRAINING, f"{ABILITIES[short]} rose to {score}"
        for feat in self.feats:
            if feat not in before.feats:
                yield Icon.TRAINING, f"Learnt {feat}"

    def facts_in(self, books: Books) -> Facts:
        facts = plain_facts(books, self)
        facts |= {ABILITIES[short]: score for short, score in self.scores.items()}
        facts |= {f"ranks in {skill}": ranks for skill, ranks in self.ranks.items()}
        facts |= {f"training points in {each.task}": each.imp for each in self.progress.values()}
        for block, task in enumerate(self.plan, start=1):
            facts[f"block {block}"] = task and task.in_full(books)
        return facts


def generic_imp_in(experience: Experience) -> int:
    """Spending one draws on the XP that brought it, and leaves the XP itself."""
    return book.generic_imp_from(max(0, experience.xp - experience.used))


def class_lookup(mentor: int, topic: str) -> str:
    """Name one mentor's class. It ends in a tab, so that it is the start of no other's name."""
    return f"{mentor} {topic}\t"


def full_plan(tasks: Sequence[Task | None]) -> tuple[Task | None, ...]:
    """Leave the blocks after these free."""
    return (*tasks, *[None] * (MOST_BLOCKS - len(tasks)))


def require_six_scores(scores: Mapping[str, int]) -> None:
    for ability, name in ABILITIES.items():
        if ability not in scores:
            raise Refusal(f"The scores must include {ability}, for {name}.")
    for ability in scores:
        if ability not in ABILITIES:
            raise Refusal(f"The scores cannot include {quoted(ability)}, which is no ability.")
