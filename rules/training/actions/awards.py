"""What a GM gives: XP, and days of downtime while the calendar stands still."""

from collections.abc import Sequence

from rules.engine import Character, Refusal, Turn
from rules.features.feature import Award
from rules.features.time import Days, Happenings, require_few_enough_days
from rules.text.refusal import require_range
from rules.training import cards
from rules.training.bounds import MOST_XP, XP_AWARDED
from rules.training.days.passing import pass_days
from rules.training.sheet import TrainingSheet
from rules.values.settings import DAYS_TO_PASS


def _give_xp(turn: Turn, character: Character, text: str) -> str:
    old = TrainingSheet.opened(turn.books, character)
    xp = old.xp + XP_AWARDED.read(turn.books, text)
    require_range(xp, 0, MOST_XP, f"{character.name}'s XP")
    return cards.xp_awarded(old, turn.books.put(old, xp=xp))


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


AWARDS = (
    Award("xp", "XP, of which 1% becomes generic IMP", _give_xp),
    Award(
        "days", "Days of Training; name mentors too", _admit_to_downtime, together=_pass_downtime
    ),
)
