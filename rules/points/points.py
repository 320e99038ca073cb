"""Points of sixteen levels. The points are the money, and dollars only a label."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.engine import Refusal
from rules.text.amounts import Reading, read_cents, read_whole
from rules.text.names import match_key, quoted

RATIO = 3
MOST_IN_ONE_SUM = 1_000_000

Points = Counter[int]
"""How many there are of each level."""


class Level(NamedTuple):
    """One row of the table of levels."""

    low: int
    """The least that a point stands for, in dollars."""
    high: int
    """The most that it stands for."""
    xp: int
    """What it costs at creation."""


LEVELS = dict(
    enumerate(
        (
            Level(0, 10, 1),
            Level(25, 50, 2),
            Level(100, 200, 3),
            Level(500, 1000, 5),
            Level(2500, 5000, 8),
            Level(10_000, 20_000, 13),
            Level(50_000, 100_000, 21),
            Level(250_000, 500_000, 34),
            Level(1_000_000, 2_000_000, 55),
            Level(5_000_000, 10_000_000, 89),
            Level(25_000_000, 50_000_000, 144),
            Level(100_000_000, 200_000_000, 233),
            Level(500_000_000, 1_000_000_000, 377),
            Level(2_500_000_000, 5_000_000_000, 600),
            Level(10_000_000_000, 20_000_000_000, 977),
            Level(50_000_000_000, 100_000_000_000, 1577),
        ),
        start=1,
    )
)

PointLevel = Annotated[int, Meta(ge=1, le=len(LEVELS))]

_SEPARATOR = re.compile(r" ?(?:[;+&]|,(?!\d{3})| and ) ?|(?<=r\d) |(?<=r\d\d) ")
_DOLLARS = re.compile(r"\$ ?[\d.]+(?:,\d+| \d{3})*[kmb]?")
_BARE_NUMBER = re.compile(r"\+?([1-9][0-9]{0,5})")
_POINTS = re.compile(r"(?:(?P<count>[^ x×r]+) ?[x×]? ?)?(?:resources|r) ?(?P<level>\S+)")


def point_worth(level: int) -> int:
    """Give a point's worth in level-1 points."""
    return int(RATIO ** (level - 1))


def total_worth(points: Points) -> int:
    return sum(count * point_worth(level) for level, count in points.items())


def xp_cost(points: Points) -> int:
    return sum(count * LEVELS[level].xp for level, count in points.items())


def best_for(xp: int) -> Points:
    """Buy the dearest point that fits, again and again: worth grows far faster than cost."""
    return _highest_first(xp, lambda level: LEVELS[level].xp)


def worth_of(count: int) -> Points:
    """Give the fewest points that are worth this many of level 1."""
    return _highest_first(count, point_worth)


def left_after_paying(held: Points, cost: Points) -> Points | None:
    """Give what is left after paying, with change made either way, or None if it is too little."""
    if total_worth(held) < total_worth(cost):
        return None
    left = held - cost
    owed = total_worth(cost - held)
    for level in sorted(left, reverse=True):
        spent = min(left[level], owed // point_worth(level))
        left[level] -= spent
        owed -= spent * point_worth(level)
    if owed:
        broken = min(+left)
        left += worth_of(point_worth(broken) - owed)
        left[broken] -= 1
    return +left


def for_dollars(cents: int) -> Points:
    level = max(level for level, band in LEVELS.items() if 100 * band.low <= cents)
    band = LEVELS[level]
    # The lowest band starts at nothing, so its midpoint would make two points of its own top.
    one_point = 50 * (band.low + band.high) if band.low else 100 * band.high
    return Points({level: min(2, max(1, cents // one_point))})


def doubtful_points(text: str) -> list[Reading]:
    """List what a number with no unit could mean."""
    found = _BARE_NUMBER.fullmatch(match_key(text))
    if not found:
        return []
    number = int(found[1])
    meanings = {f"${number}": "if it is in dollars", f"{number}xR1": "if it counts points of R1"}
    if number in LEVELS and number > 1:
        meanings[f"R{number}"] = "if it is a level"
    return [
        Reading(retyped, show_points(read_points(retyped)), because)
        for retyped, because in meanings.items()
    ]


def read_level(text: str) -> int:
    return read_whole(match_key(text).removeprefix("r"), 1, len(LEVELS), "A point's level")


def read_points(text: str) -> Points:
    """Read `2xR3, 1xR1`, `R4` or `$80`."""
    points = sum(_read_each(match_key(text)), Points())
    if not points:
        raise Refusal("Name some points, such as 2xR3.")
    return points


def show_points(points: Points) -> str:
    highest_first = sorted(+points, reverse=True)
    return ", ".join(show_count(points[level], level) for level in highest_first) or "no points"


def show_count(count: int, level: int) -> str:
    """Write the points of one level. A comma would read as the start of the next."""
    return f"{count}xR{level}"


def dollar_band(level: int) -> str:
    return f"${LEVELS[level].low:,}–{LEVELS[level].high:,}"


def _read_each(text: str) -> Iterator[Points]:
    if _DOLLARS.fullmatch(text):
        yield for_dollars(read_cents(text))
        return
    for part in filter(None, _SEPARATOR.split(text)):
        if not (found := _POINTS.fullmatch(part[:100])):
            raise Refusal(f"{quoted(part)} is no number of points. Write 2xR3, or dollars as $80.")
        count = read_whole(found["count"] or "1", 1, MOST_IN_ONE_SUM, "A number of points")
        yield Points({read_level(found["level"]): count})


def _highest_first(amount: int, price: Callable[[int], int]) -> Points:
    points = Points()
    for level in reversed(LEVELS):
        points[level], amount = divmod(amount, price(level))
    return +points
