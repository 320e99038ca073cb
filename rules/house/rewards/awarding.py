"""A GM's award of any list of amounts."""

from functools import partial

from rules.engine import Books, Character, Refusal, Turn
from rules.features.feature import Award
from rules.house.amounts.gains import give, roll_amounts
from rules.house.amounts.reading import pieces_of
from rules.house.amounts.situation import Situation
from rules.house.sheets.checking import Checker


def _check(books: Books, text: str) -> None:
    if not pieces_of(text):
        raise Refusal("Say what to award, such as 300 xp; 2 x Torch.")
    checker = Checker(books)
    checker.amounts(text, checker.of_a_character)


def _give(turn: Turn, character: Character, text: str) -> list[str]:
    dice = partial(turn.roll, character=character)
    gains = roll_amounts(text, Situation(turn.books, character), dice)
    return [*gains.texts, *give(turn, character, gains.totals)] or ["No gain"]


AMOUNT = Award("amount", "A list, such as 300 xp; 2 x Torch", _give, check=_check, is_unit=False)
