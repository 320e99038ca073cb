"""Resources and Equipment, from Lunos: the rulebook's tables and sums.

A docstring says "Ruling" where the book leaves something open.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

# Resources

RATIO = 3
"""This many points of one level make one of the next, and the other way round."""
MOST_IN_A_COST = 2
"""A cost is one or two points of a single level."""

Points = Counter[int]
"""How many there are of each level."""


class LevelRow(NamedTuple):
    """What one point of a level stands for in dollars, and what it costs at creation."""

    low: int
    high: int
    xp: int


LEVELS = {
    1: LevelRow(0, 10, xp=1),
    2: LevelRow(25, 50, xp=2),
    3: LevelRow(100, 200, xp=3),
    4: LevelRow(500, 1000, xp=5),
    5: LevelRow(2500, 5000, xp=8),
    6: LevelRow(10_000, 20_000, xp=13),
    7: LevelRow(50_000, 100_000, xp=21),
    8: LevelRow(250_000, 500_000, xp=34),
    9: LevelRow(1_000_000, 2_000_000, xp=55),
    10: LevelRow(5_000_000, 10_000_000, xp=89),
    11: LevelRow(25_000_000, 50_000_000, xp=144),
    12: LevelRow(100_000_000, 200_000_000, xp=233),
    13: LevelRow(500_000_000, 1_000_000_000, xp=377),
    14: LevelRow(2_500_000_000, 5_000_000_000, xp=600),
    15: LevelRow(10_000_000_000, 20_000_000_000, xp=977),
    16: LevelRow(50_000_000_000, 100_000_000_000, xp=1577),
}


def point_worth(level: int) -> int:
    """Give a point's worth, which is always counted in points of level 1."""
    return int(RATIO ** (level - 1))


def total_worth(points: Points) -> int:
    return sum(count * point_worth(level) for level, count in points.items())


def fewest_points(worth: int) -> Points:
    return _highest_first(worth, point_worth)


def exchange_rate(level: int, other: int) -> int:
    """Give how many points of the lower of two levels make one of the higher."""
    return int(RATIO ** abs(level - other))


def converted(points: Points, level: int) -> Points | None:
    """Give the same worth in points of one level, or None if some would be left over."""
    count, left_over = divmod(total_worth(points), point_worth(level))
    return None if left_over else Points({level: count})


def left_after_paying(held: Points, cost: Points) -> Points | None:
    """Give what is left, or None if too little is held.

    Ruling: a payment converts as it needs to. The very points named go first, then the largest
    that fit what is still owed, and last the smallest point is broken for change.
    """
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
        left += fewest_points(point_worth(broken) - owed)
        left[broken] -= 1
    return +left


def for_dollars(cents: int) -> Points:
    """Ruling: a sum is of the highest level that starts at or below it, in whole midpoints.

    The lowest band starts at nothing, so there a point is the band's top instead.
    """
    level = max(level for level, row in LEVELS.items() if 100 * row.low <= cents)
    low, high, _ = LEVELS[level]
    cents_in_a_point = 100 * (low + high) // 2 if low else 100 * high
    count = cents // cents_in_a_point
    return Points({level: min(max(1, count), MOST_IN_A_COST)})


def xp_cost(points: Points) -> int:
    return sum(count * LEVELS[level].xp for level, count in points.items())


def best_for(xp: int) -> Points:
    """Buy the dearest point that fits, again and again: worth grows far faster than cost."""
    return _highest_first(xp, lambda level: LEVELS[level].xp)


def _highest_first(amount: int, price: Callable[[int], int]) -> Points:
    points = Points()
    for level in reversed(LEVELS):
        points[level], amount = divmod(amount, price(level))
    return +points


# Equipment. Its table is data/catalogues/equipment.csv, with a row for each example.

LISTED_BONUS = 1
"""The bonus whose cost the table gives."""
TOP_BONUS = 3
LEVELS_PER_BONUS = 2
WITHOUT_TOOLS = -2


def bonuses_made(*, needs_tools: bool) -> range:
    """Only an action that needs tools has a +0 version."""
    return range(0 if needs_tools else 1, TOP_BONUS + 1)


def cost_level(listed_level: int, bonus: int) -> int:
    """Two levels more for each further +1, and one less for a +0."""
    if bonus == 0:
        return listed_level - 1
    return listed_level + LEVELS_PER_BONUS * (bonus - LISTED_BONUS)


def equipment_modifier(bonuses: Sequence[int], *, needs_tools: bool, boost: bool) -> int:
    """Bonuses stack to +3. Ruling: so do two of one kind, and any equipment counts as tools."""
    if needs_tools and not (bonuses or boost):
        return WITHOUT_TOOLS
    return min(sum(bonuses), TOP_BONUS)


def adds_nothing(bonus: int, owned: Sequence[int]) -> bool:
    """One more piece is no use at the top bonus, nor is a +0 to someone who has tools."""
    return bool(owned) and (bonus == 0 or sum(owned) >= TOP_BONUS)
