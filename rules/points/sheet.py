"""The Points system's records."""

from rules.core import Books, Character, Record, Refusal, Sheet
from rules.points.points import MOST_IN_ONE_SUM, Points, pay, show


class PointsSettings(Record, frozen=True, tag="points.settings"):
    starting_xp: int | None = None


class PointsSheet(Sheet, frozen=True, tag="points.sheet"):
    counts: tuple[tuple[int, int], ...] = ()
    """Each level held, and how many."""

    @property
    def points(self) -> Points:
        return Points(dict(self.counts))

    def facts(self) -> dict[str, object]:
        return {"points": show(self.points), "set up": self.set_up}


def hold(books: Books, sheet: PointsSheet, points: Points) -> str:
    """Set a character's points, and say so. This is the one door to them."""
    if max(points.values(), default=0) > MOST_IN_ONE_SUM:
        raise Refusal(f"A character can hold {MOST_IN_ONE_SUM:,} points of a level at most.")
    books.put(sheet, counts=tuple(sorted((+points).items())))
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
