"""Each thing that people type in Resources, with its bounds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules.economy.money import is_free
from rules.engine import Books, Refusal
from rules.resources import book
from rules.text.amounts import read_whole
from rules.text.lists import read_list
from rules.text.names import match_key
from rules.values.reader import Reader
from rules.values.readers import Plain, Whole
from rules.values.settings import TOP_LEVEL

MOST_BALANCE = 1_000_000
MOST_CREDITS = 10**15
MOST_GAMBLING_ROWS = 20

_GAMBLING_ROW = re.compile(r"(\d{1,3})\+? ?[:=] ?[x×]? ?(\d{1,3})(\.5)?", re.ASCII)


@dataclass(frozen=True)
class Fives(Reader[int]):
    """Some Balance, with or without that word."""

    what: str
    low: int

    @property
    def bounds(self) -> Meta:
        return Meta(ge=self.low, le=MOST_BALANCE, multiple_of=book.STEP)

    def read(self, books: Books, text: str) -> int:
        figure = match_key(text).replace("balance", "").strip()
        amount = read_whole(figure, self.low, MOST_BALANCE, self.what)
        if amount % book.STEP:
            raise Refusal(f"{self.what} must be a multiple of {book.STEP}, and {amount:,} is not.")
        return amount


class GamblingRow(NamedTuple):
    """What a pot is multiplied by, in halves, from this total upward."""

    least: Annotated[int, Meta(ge=0, le=999)]
    halves: Annotated[int, Meta(ge=0, le=1999)]


USUAL_TABLE = tuple(GamblingRow(*row) for row in book.GAMBLING_TABLE)


def _read_cost(text: str) -> int:
    figure = match_key(text).removesuffix("s").removesuffix("credit").removesuffix("cr")
    return read_whole(figure, 1, MOST_CREDITS, "A cost in credits")


def _read_table(text: str) -> tuple[GamblingRow, ...]:
    if match_key(text) == "default":
        return USUAL_TABLE
    rows = sorted(map(_read_row, read_list(match_key(text))))
    if not 1 <= len({row.least for row in rows}) == len(rows) <= MOST_GAMBLING_ROWS:
        raise Refusal(
            f"A gambling table has 1 to {MOST_GAMBLING_ROWS} rows, each with its own total."
        )
    return tuple(rows)


def _read_row(text: str) -> GamblingRow:
    if found := _GAMBLING_ROW.fullmatch(text):
        return GamblingRow(int(found[1]), 2 * int(found[2]) + bool(found[3]))
    example = _show_table(USUAL_TABLE)
    raise Refusal(
        f"Give each roll and what it multiplies the stake by, in steps of 0.5, as in {example}"
    )


def _show_table(table: Sequence[GamblingRow]) -> str:
    return ", ".join(f"{row.least}: ×{row.halves / 2:g}" for row in table)


SIGNED_BALANCE = Fives("Balance", -MOST_BALANCE)
AMOUNT = Fives("Balance", book.STEP)
INTEREST = Fives("Interest", 0)
POT = Fives("The invested pot", 0)
COST = Plain(_read_cost)
LISTED_COST = Plain(lambda text: 0 if is_free(text) else _read_cost(text))
"""Only a GM can make a thing free."""
TABLE = Plain(_read_table, _show_table, ("default",))

CHARISMA = Whole("Charisma", -5, 20)
WISDOM = Whole("Wisdom", -5, 20)
OTHER = Whole("Other", -20, 20)
GAMBLER = Whole("Gambler talents", 0, 10)
JEDI_LEVELS = Whole("Jedi levels", 0, TOP_LEVEL)
WHOLE_SKILL = Whole("The skill", -100, 300)
FOUNDING_SKILL = Whole("The skill", -20, 200)
PERSUASION = Whole("Persuasion", -10, 100)
OVERSPEND = Whole("Overspend", 0, 200)

Balance = Annotated[int, SIGNED_BALANCE.bounds]
Steps = Annotated[int, AMOUNT.bounds]
"""Some Balance that moves."""
Cost = Annotated[int, Meta(ge=1, le=MOST_CREDITS)]
"""In credits."""
ListedCost = Annotated[int, Meta(ge=0, le=MOST_CREDITS)]
Attitude = Literal["unfriendly", "indifferent", "friendly", "helpful"]
