"""From a cost in credits to a DC."""

from typing import Annotated

from msgspec import Meta

MOST_CREDITS = 10**15

Cost = Annotated[int, Meta(ge=1, le=MOST_CREDITS)]
"""In credits."""

# The highest first two digits, and what replaces them.
_REPLACEMENTS = ((25, 10), (75, 50), (99, 100))


def round_cost(cost: int) -> int:
    if cost < 10:
        return 10
    scale: int = 10 ** (len(str(cost)) - 2)
    return scale * next(new for most, new in _REPLACEMENTS if cost // scale <= most)


def dc_of(cost: int) -> int:
    """Read the chart, which goes on past DC 40 as it began: 10 more for each further digit."""
    digits = str(round_cost(cost))
    dc = 10 * (len(digits) - 1)
    if digits.startswith("1"):
        return dc - 5
    return dc


def show_cost(cost: int) -> str:
    if round_cost(cost) == cost:
        return f"{cost:,} credits"
    return f"{cost:,} credits, counted as {round_cost(cost):,}"
