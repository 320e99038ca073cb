"""The Wealth system's records."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from rules.core import Books, Character, Record, Refusal, Sheet
from rules.core.amounts import MOST_CENTS, dollars
from rules.core.reversal import CHANGED_SINCE, WHOLE, Amount, Taken, Tally, Versions
from rules.wealth.scale import worth

MOST_PURSES = 500
WINDFALL_BONUS = 3
SYNERGY_BONUS = 2


@dataclass(frozen=True)
class _Purses(Amount):
    """An undo puts back the very purses if it can, and otherwise moves their cents."""

    def worth(self, value: tuple[int, ...]) -> int:
        return sum(value)

    def moved(self, value: tuple[int, ...], by: int) -> tuple[int, ...]:
        if by >= 0:
            return _largest_first([*value, by])
        purses = sorted(value)  # The smallest go first, to spare the best one.
        while by < 0:
            by += purses.pop(0)
        return _largest_first([*purses, by])

    def take_back(self, versions: Versions, share: Fraction) -> Taken:
        before, after, now = map(Counter[int], versions)
        gained = after - before
        if share == WHOLE and gained <= now:
            return Taken(_largest_first((now - gained + (before - after)).elements()))
        if sum(versions.before) == sum(versions.after):  # A fold or a split has no cents to move.
            return Taken(versions.now, (CHANGED_SINCE,))
        return super().take_back(versions, share)


class WealthSettings(Record, frozen=True, tag="wealth.settings"):
    wealth_payment: Literal["choice", "exact"] = "choice"
    waive_small: bool = False
    region: str | None = None


class WealthSheet(Sheet, frozen=True, tag="wealth.sheet"):
    purses: Annotated[tuple[int, ...], _Purses()] = ()
    """Cents, largest first."""
    ranks: int = 0
    wisdom: int = 0
    business: bool = False
    other: int = 0
    windfalls: Annotated[int, Amount(things=True)] = 0
    region: str | None = None

    def facts(self) -> dict[str, object]:
        return super().facts() | {"purses": [worth(purse) for purse in self.purses]}


class Occupation(Record, frozen=True, tag="wealth.occupation"):
    undone = "in order"

    points: int = 0
    chosen: bool = False
    feat: str | None = None
    skills: tuple[str, ...] = ()
    profession: int = 0
    reputation: int = 0


class Legwork(Record, frozen=True, tag="wealth.legwork"):
    """Hours spent finding sellers and buyers."""

    hours: Annotated[int, Tally()] = 0


def profession(books: Books, sheet: WealthSheet) -> int:
    occupation = books.get(Occupation, sheet.owner).profession
    feats = WINDFALL_BONUS * sheet.windfalls + SYNERGY_BONUS * sheet.business
    return sheet.ranks + sheet.wisdom + occupation + feats + sheet.other


def exchange(
    books: Books, sheet: WealthSheet, spent: Iterable[int] = (), gained: Iterable[int] = ()
) -> WealthSheet:
    """Swap some purses for others. This is the one door to a character's money."""
    purses = list(sheet.purses)
    for purse in spent:
        purses.remove(purse)
    purses += filter(None, gained)
    if len(purses) > MOST_PURSES:
        raise Refusal(f"A sheet holds {MOST_PURSES} WBs at most. Make room with /wealth fold.")
    if sum(purses) > MOST_CENTS:
        raise Refusal(f"A character can hold {dollars(MOST_CENTS)} at most.")
    return books.put(sheet, purses=_largest_first(purses))


def _largest_first(purses: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(filter(None, purses), reverse=True))


def spend_hours(books: Books, character: Character, hours: int) -> None:
    if hours:
        legwork = books.get(Legwork, character.id)
        books.put(legwork, hours=legwork.hours + hours)
