"""The Points system's records."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from rules.core import Books, Character, Record, Refusal, Sheet
from rules.core.reversal import CHANGED_SINCE, WHOLE, Amount, Taken, Versions
from rules.points.points import MOST_IN_ONE_SUM, Points, pay, show, units, worth_of

Counts = tuple[tuple[int, int], ...]
"""Each level held, and how many."""


@dataclass(frozen=True)
class _Counts(Amount):
    """An undo puts back the very points if it can, and otherwise makes change."""

    def worth(self, value: Counts) -> int:
        return units(_points(value))

    def moved(self, value: Counts, by: int) -> Counts:
        if by >= 0:
            return _counts(_points(value) + worth_of(by))
        left = pay(_points(value), worth_of(-by))
        assert left is not None
        return _counts(left)

    def take_back(self, versions: Versions, share: Fraction) -> Taken:
        before, after, now = map(_points, versions)
        gained = after - before
        if share == WHOLE and gained <= now:
            return Taken(_counts(now - gained + (before - after)))
        if units(before) == units(after):  # A conversion has no worth to move.
            return Taken(versions.now, (CHANGED_SINCE,))
        return super().take_back(versions, share)


class PointsSettings(Record, frozen=True, tag="points.settings"):
    starting_xp: int | None = None


class PointsSheet(Sheet, frozen=True, tag="points.sheet"):
    counts: Annotated[Counts, _Counts()] = ()

    @property
    def points(self) -> Points:
        return _points(self.counts)

    def facts(self) -> dict[str, object]:
        return {"points": show(self.points), "set up": self.set_up}


def hold(books: Books, sheet: PointsSheet, points: Points) -> str:
    """Set a character's points, and say so. This is the one door to them."""
    if max(points.values(), default=0) > MOST_IN_ONE_SUM:
        raise Refusal(f"A character can hold {MOST_IN_ONE_SUM:,} points of a level at most.")
    books.put(sheet, counts=_counts(points))
    return f"{show(sheet.points)} → {show(points)}"


def charge(books: Books, payer: Character, cost: Points) -> str:
    sheet = PointsSheet.of(books, payer)
    left = pay(sheet.points, cost)
    if left is None:
        raise Refusal(f"{payer.name} holds {show(sheet.points)}, which is less than {show(cost)}.")
    return hold(books, sheet, left)


def credit(books: Books, taker: Character, points: Points) -> str:
    sheet = PointsSheet.opened(books, taker)
    return hold(books, sheet, sheet.points + points)


def _points(counts: Counts) -> Points:
    return Points(dict(counts))


def _counts(points: Points) -> Counts:
    return tuple(sorted((+points).items()))
