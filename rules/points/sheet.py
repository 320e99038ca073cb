"""The points that a character holds, and the settings."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.engine import Books, Character, Record, Refusal, Sheet
from rules.points.book import LEVELS, Points, fewest_points, left_after_paying, total_worth
from rules.points.notation import POINT_COUNT, XP, show_points
from rules.records.reversal import CHANGED_SINCE, WHOLE, Amount, Taken, Versions
from rules.text.facts import Facts, Labels
from rules.values.describing import plain_facts

Xp = Annotated[int, XP.bounds]
PointLevel = Annotated[int, Meta(ge=1, le=len(LEVELS))]
PointCount = Annotated[int, POINT_COUNT.bounds]
Counts = tuple[tuple[PointLevel, PointCount], ...]
"""Each level held, and how many, lowest level first."""


@dataclass(frozen=True)
class _WorthOfCounts(Amount):
    """An undo puts back the very points if it can, and otherwise makes change."""

    def worth(self, value: Counts) -> int:
        return total_worth(_points(value))

    def moved(self, value: Counts, by: int) -> Counts:
        if by >= 0:
            return _counts(_points(value) + fewest_points(by))
        left = left_after_paying(_points(value), fewest_points(-by))
        assert left is not None
        return _counts(left)

    def take_back(self, versions: Versions, share: Fraction) -> Taken:
        before, after, now = map(_points, versions)
        gained = after - before
        if share == WHOLE and gained <= now:
            return Taken(_counts(now - gained + (before - after)))
        if total_worth(before) == total_worth(after):  # A conversion has no worth to move.
            return Taken(versions.now, (CHANGED_SINCE,))
        return super().take_back(versions, share)


class PointsSettings(Record, frozen=True, tag="points.settings"):
    """What a GM has chosen for Points."""

    called = "Points settings"

    starting_xp: Xp | None = 20
    """The most that a set-up may spend without a GM. With none, any amount."""


class PointsSheet(Sheet, frozen=True, tag="points.sheet"):
    """The points that a character holds."""

    called = "Points"
    labels = Labels(set_up="set up")

    counts: Annotated[Counts, Meta(max_length=len(LEVELS)), _WorthOfCounts()] = ()
    starting: Annotated[Counts, Meta(max_length=len(LEVELS))] | None = None
    """What the set-up bought. It is None where that is unknown, as after an import."""

    def validate(self) -> None:
        levels = [level for level, _ in self.counts]
        if levels != sorted(set(levels)):
            raise Refusal(f"Points list each level once, lowest first, so not as {levels}.")

    @property
    def points(self) -> Points:
        return _points(self.counts)

    @property
    def starting_points(self) -> Points:
        return _points(self.starting or ())

    def facts_in(self, books: Books) -> Facts:
        return plain_facts(books, self) | {"held": show_points(self.points)}


def set_points(books: Books, sheet: PointsSheet, points: Points) -> None:
    """Set a character's points. This is the one door to them."""
    if max(points.values(), default=0) > POINT_COUNT.high:
        raise Refusal(f"A character can hold {POINT_COUNT.high:,} points of a size at most.")
    books.put(sheet, counts=_counts(points))


def set_starting_points(books: Books, sheet: PointsSheet, points: Points) -> None:
    """Give a set-up's points, in place of any that an earlier one gave."""
    left = left_after_paying(sheet.points + points, sheet.starting_points)
    if left is None:
        raise Refusal("More than that has been spent already. Choose points that are worth more.")
    set_points(books, replace(sheet, set_up=True, starting=_counts(points)), left)


def charge_points(books: Books, payer: Character, cost: Points) -> None:
    sheet = PointsSheet.of(books, payer)
    left = left_after_paying(sheet.points, cost)
    if left is None:
        held = show_points(sheet.points)
        raise Refusal(f"{payer.name} holds {held}, which is less than {show_points(cost)}.")
    set_points(books, sheet, left)


def credit_points(books: Books, taker: Character, points: Points) -> None:
    sheet = PointsSheet.opened(books, taker)
    set_points(books, sheet, sheet.points + points)


def _points(counts: Counts) -> Points:
    return Points(dict(counts))


def _counts(points: Points) -> Counts:
    return tuple(sorted((+points).items()))
