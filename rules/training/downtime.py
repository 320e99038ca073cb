"""Downtime: days of training for some characters, while the calendar stands still."""

from collections.abc import Iterable, Sequence

from rules.engine import Character, Refusal, Turn
from rules.features.awards import Award
from rules.features.time import Days, require_few_enough_days
from rules.text.amounts import read_whole
from rules.text.words import plural
from rules.training.days import pass_days
from rules.training.sheet import TrainingSheet
from rules.values.settings import MOST_DAYS_AT_ONCE


def _read_days(text: str) -> int:
    return read_whole(text, 1, MOST_DAYS_AT_ONCE, "Days")


def _admit(turn: Turn, character: Character, text: str) -> str:
    days = _read_days(text)
    if character.status != "active":
        raise Refusal(f"{character.name} is {character.status}, so no days pass for them.")
    if not TrainingSheet.opened(turn.books, character).classes:
        raise TrainingSheet.missing(character)
    return f"{plural(days, 'day')} of downtime"


def _pass_together(
    turn: Turn, characters: Sequence[Character], text: str
) -> Iterable[tuple[Character, str]]:
    days = _read_days(text)
    require_few_enough_days(days, len(characters))
    return pass_days(turn, characters, Days(days))


DOWNTIME = Award("days", "Days of Training; name mentors too", _admit, together=_pass_together)
