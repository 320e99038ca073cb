"""Training, as the shared commands see it."""

from collections.abc import Iterable, Mapping, Sequence

from rules.campaign.sheets import Services
from rules.characters.experience import Experience, xp_of
from rules.engine import Books, Character, Record, Refusal, Section, Turn
from rules.features.feature import Award, Concern
from rules.features.system import CommandOption, Fortune, System
from rules.features.time import Days, DayStep, Happenings, require_few_enough_days
from rules.training import book, cards
from rules.training.actions.setup import pay_level
from rules.training.catalogues import CLASSES, RACES, SKILLS
from rules.training.columns import COLUMNS, SCORES_IN_FULL
from rules.training.passing import pass_days
from rules.training.sheet import TrainingSettings, TrainingSheet, generic_imp_in
from rules.training.trainee import Trainee
from rules.values.fields import OFF_ON, Setting, switch
from rules.values.settings import DAYS_TO_PASS

_UPKEEP = "If on, high ability scores need daily practice, which leaves less time to train"
_DUTY = CommandOption("duty", "Travel or a job, if any. It leaves less time each day for training")


def _admit_to_downtime(turn: Turn, character: Character, text: str) -> str:
    days = DAYS_TO_PASS.read(turn.books, text)
    if character.status != "active":
        raise Refusal(f"{character.name} is {character.status}, so no days pass for them.")
    TrainingSheet.of(turn.books, character)
    return cards.downtime(days)


def _pass_downtime(turn: Turn, characters: Sequence[Character], text: str) -> Happenings:
    days = DAYS_TO_PASS.read(turn.books, text)
    require_few_enough_days(days, len(characters))
    return pass_days(turn, characters, Days(days))


class Training(System):
    """What Training declares, shows on a sheet, and does as days pass."""

    name = "training"
    title = "Training"
    about = "Free time spent improving skills, for the 3.5 edition"
    sheet = TrainingSheet
    fortune = Fortune("XP", lambda experience: experience.xp)
    rulings = (
        "A first set-up is free up to what race, class and level give. More waits for a GM.",
        (
            f"Each {book.HOURS_IN_A_BLOCK} free hours are a block for one task. "
            "High ability scores cost upkeep."
        ),
        "Five days of a block give one roll for training points, never below 0.",
        "Points and spare days stay with their task. An improvement comes once it is paid for.",
        "A mentor rolls once in five days. The class shares the margin, and the failure too.",
        f"Each {book.XP_PER_IMP} XP brings a spare point, for feats and abilities.",
    )
    settings = (
        Setting(
            TrainingSettings,
            switch("upkeep", _UPKEEP, OFF_ON),
            "Upkeep",
            {"on": "High scores now take hours to keep up", "off": "Scores no longer need upkeep"},
        ),
    )
    awards = (
        Award(
            "days",
            "Days of training, for mentors too",
            _admit_to_downtime,
            together=_pass_downtime,
            is_unit=False,
        ),
    )
    columns = COLUMNS
    synonyms = (
        ("species", "race"),
        *((title, "class") for title in ("classes", "class_level", "class_and_level")),
        *((f"{full}_score", short) for full, short in SCORES_IN_FULL.columns.items()),
        *((f"{short}_score", short) for short in SCORES_IN_FULL.columns.values()),
    )
    title_sets = (SCORES_IN_FULL,)
    parts = (
        SKILLS,
        CLASSES,
        RACES,
        DayStep("training", pass_days, cards.outlook, [_DUTY], cards.duty_set),
        Services("training", cards.subjects_taught),
    )

    @property
    def fortune_record(self) -> type[Record]:
        return Experience

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        return cards.sheet_sections(Trainee.opened(books, character))

    def glance(self, books: Books, character: Character) -> str:
        return f"{xp_of(books, character.id):,} XP"

    def gain_level(
        self, turn: Turn, character: Character, options: Mapping[str, str]
    ) -> Iterable[str]:
        trainee = Trainee.opened(turn.books, character)
        return [pay_level(trainee)] if trainee.sheet.classes else []

    def comes_with_xp(self, before: Experience, after: Experience) -> Iterable[str]:
        if imp := generic_imp_in(after) - generic_imp_in(before):
            yield cards.generic_imp_moved(imp)

    def concerns(self, books: Books, character: Character) -> Iterable[Concern]:
        if character.status == "active" and not character.npc:  # A mentor may wait for students.
            for line in cards.hold_ups(Trainee.opened(books, character), Days(1)):
                yield Concern("Could train more", line)
