"""The Training sheet, and the time budget that follows from it."""

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import field
from msgspec.structs import replace

from rules.core import Books, Character, Record, Sheet, Value
from rules.core.reversal import Amount, EachKey, EachSlot, Members, Note, Snag, Taken, Tally
from rules.core.settings import DAYS_IN_A_YEAR
from rules.core.words import match_key, plural
from rules.training.catalogues import ABILITIES

HOURS_IN_A_BLOCK = 8
MOST_BLOCKS = 24 // HOURS_IN_A_BLOCK
XP_PER_IMP = 100
MOST_XP = 10**12

Kind = Literal["skill", "soft feat", "hard feat", "ability", "simEXP", "work", "duty"]


class TrainingSettings(Record, frozen=True, tag="training.settings"):
    upkeep: bool = True


class Task(Value, frozen=True, omit_defaults=True):
    """What a block is spent on: doing this or, with `teaching`, teaching it."""

    kind: Kind
    subject: str = ""
    by_class: str = ""
    until: int | None = None
    mentor: int | None = None
    teaching: bool = False
    takes_ten: bool = False

    @property
    def topic(self) -> str:
        """Name what IMP are kept under: work shares its skill's, and a feat's kind may change."""
        family = {"work": "skill", "soft feat": "feat", "hard feat": "feat"}.get(
            self.kind, self.kind
        )
        return f"{family}: {match_key(self.subject)}"

    @property
    def is_feat(self) -> bool:
        return self.kind in ("soft feat", "hard feat")

    @property
    def has_course(self) -> bool:
        """Tell training and work, which make progress, from teaching and duty."""
        return not self.teaching and self.kind != "duty"

    def __str__(self) -> str:
        name = ABILITIES[self.subject] if self.kind == "ability" else self.subject or self.kind
        if self.teaching:
            return f"Teaching {name}"
        if self.is_feat:
            return f"{name} ({self.kind})"
        return f"{name} work" if self.kind == "work" else name


class Progress(Value, frozen=True):
    task: Task
    imp: int = 0
    days: int = 0
    """Spare days toward the next check."""
    share: int = 0
    """What a mentor's rolls will add to the next check."""


class TrainingSheet(Sheet, frozen=True, tag="training.sheet"):
    race: str = "Human"
    classes: tuple[str, ...] = ()
    age_in_days: Annotated[int, Tally()] = 0
    scores: Annotated[dict[str, int], EachKey(Amount(least=1))] = field(
        default_factory=lambda: dict.fromkeys(ABILITIES, 10)
    )
    level_adjustment: int = 0
    rest: int = 8
    eats: bool = True
    ranks: Annotated[dict[str, int], EachKey(Amount(), absent=0)] = field(default_factory=dict)
    feats: Annotated[tuple[str, ...], Members()] = ()
    xp: Annotated[int, Amount()] = 0
    imp_spent: Annotated[int, Amount(least=-MOST_XP)] = 0
    plan: Annotated[tuple[Task | None, ...], EachSlot()] = (None,) * MOST_BLOCKS
    progress: Annotated[dict[str, Progress], EachKey()] = field(default_factory=dict)
    lesson_days: Annotated[dict[str, int], EachKey(Note())] = field(default_factory=dict)
    """Spare days toward the next mentor check, for each topic taught."""
    set_up_on: int | None = None
    """The campaign's day. Starting skills and feats are free until it has passed."""

    @classmethod
    def of(cls, books: Books, character: Character) -> Self:
        """An award of XP, or an import, can make a sheet that has no class to train by."""
        sheet = cls.opened(books, character)
        if not sheet.classes:
            raise cls.missing(character)
        return sheet

    def take_back(self, before: Self, after: Self, share: Fraction) -> Taken:
        """XP whose generic IMP have been spent is no longer there to take."""
        sheet, snags = super().take_back(before, after, share)
        in_use = min(self.xp, sheet.imp_spent * XP_PER_IMP)
        if sheet.xp >= in_use:
            return Taken(sheet, snags)
        left = Fraction(self.xp - in_use, after.xp - before.xp)
        spent = Snag(left, lambda old, new: new.imp_spent > old.imp_spent or new.xp < old.xp)
        return Taken(replace(sheet, xp=in_use), (*snags, spent))

    def modifier(self, ability: str) -> int:
        return (self.scores.get(ability, 10) - 10) // 2

    def has_feat(self, name: str) -> bool:
        return match_key(name) in map(match_key, self.feats)

    @property
    def generic_imp(self) -> int:
        return max(0, self.xp // XP_PER_IMP - self.imp_spent)

    @property
    def age(self) -> int:
        return self.age_in_days // DAYS_IN_A_YEAR

    def facts(self) -> dict[str, object]:
        hidden = {"scores", "ranks", "progress", "lesson days"}
        facts = {name: value for name, value in super().facts().items() if name not in hidden}
        imp = {f"IMP in {each.task}": each.imp for each in self.progress.values()}
        return facts | {"plan": list(filter(None, self.plan))} | self.scores | self.ranks | imp


class Budget(NamedTuple):
    rest: int
    upkeep: Fraction
    meals: int

    @property
    def free(self) -> Fraction:
        return 24 - self.rest - self.upkeep - self.meals

    @property
    def blocks(self) -> int:
        return min(MOST_BLOCKS, max(0, self.free // HOURS_IN_A_BLOCK))

    def __str__(self) -> str:
        upkeep = (
            f" {'−' if self.upkeep > 0 else '+'} {abs(float(self.upkeep)):g} upkeep"
            if self.upkeep
            else ""
        )
        working = f"24 − {self.rest} rest{upkeep}{' − 1 meals' * self.meals}"
        free = f"{float(self.free):g}".replace("-", "−")
        return f"{working} = {free} free hours: {plural(self.blocks, 'block')}"


def budget(books: Books, sheet: TrainingSheet) -> Budget:
    modifiers = sum(map(sheet.modifier, ABILITIES)) * books.get(TrainingSettings).upkeep
    return Budget(sheet.rest, Fraction(modifiers, 2), int(sheet.eats))


def ecl(character: Character, sheet: TrainingSheet) -> int:
    return max(1, character.level + sheet.level_adjustment)
