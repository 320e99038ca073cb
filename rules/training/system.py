"""Training, as the shared commands see it."""

from collections.abc import Iterable, Iterator

from rules.campaign.sheets import Services
from rules.engine import Books, Character, Section
from rules.features.feature import Concern
from rules.features.system import CommandOption, Fortune, System
from rules.features.time import Days, DayStep
from rules.training import book, cards
from rules.training.actions.awards import AWARDS
from rules.training.catalogues import CLASSES, RACES, SKILLS
from rules.training.columns import COLUMNS, SCORES_IN_FULL
from rules.training.days.outlook import hold_ups, preview_days, preview_duty
from rules.training.days.passing import pass_days
from rules.training.mentors import taught_in
from rules.training.sheet import TrainingSettings, TrainingSheet
from rules.training.trainee import Trainee
from rules.values.fields import OFF_ON, settings_of, switch

_DUTY = CommandOption("duty", "Such as travel: it takes the first block of each day")


def _lessons(books: Books, npc: Character) -> Iterator[str]:
    if lessons := taught_in(TrainingSheet.opened(books, npc).plan):
        yield cards.subjects_taught(lessons)


class Training(System):
    """What Training declares, shows on a sheet, and does as days pass."""

    name = "training"
    title = "Training"
    about = "Time budgets, learning checks and mentors, for the 3.5 SRD"
    sheet = TrainingSheet
    fortune = Fortune("XP", lambda sheet: sheet.xp)
    rulings = (
        "A first set-up is free up to what race, class and level give. More waits for a GM.",
        (
            f"Each {book.HOURS_IN_A_BLOCK} free hours are a block for one task. "
            "High ability scores cost upkeep."
        ),
        "Five days of a block give one check, which never yields less than 0 IMP.",
        "IMP and spare days stay with their task. An improvement comes as soon as it is paid for.",
        "A mentor rolls once in five days. The class shares the margin, and the failure too.",
        f"Each {book.XP_PER_IMP} XP is a generic IMP, for feats and abilities.",
    )
    settings = settings_of(
        TrainingSettings, switch("upkeep", "Ability modifiers count in the time budget", OFF_ON)
    )
    awards = AWARDS
    columns = COLUMNS
    leading_columns = ("xp",)
    title_sets = (SCORES_IN_FULL,)
    parts = (
        SKILLS,
        CLASSES,
        RACES,
        DayStep("training", pass_days, preview_days, [_DUTY], preview_duty),
        Services("training", _lessons),
    )

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        return cards.sheet_sections(Trainee.opened(books, character))

    def glance(self, books: Books, character: Character) -> str:
        return f"{TrainingSheet.opened(books, character).xp:,} XP"

    def concerns(self, books: Books, character: Character) -> Iterable[Concern]:
        if character.status == "active" and not character.npc:  # A mentor may wait for students.
            for line in hold_ups(Trainee.opened(books, character), Days(1)):
                yield Concern("Idle in training", line)
