"""From a cost in credits to a DC."""

MOST_CREDITS = 10**15

# The highest first two digits, and what replaces them.
_REPLACEMENTS = ((25, 10), (75, 50), (99, 100))


def rounded(cost: int) -> int:
    if cost < 10:
        return 10
    scale: int = 10 ** (len(str(cost)) - 2)
    return scale * next(new for most, new in _REPLACEMENTS if cost // scale <= most)


def dc_of(cost: int) -> int:
    """Read the chart, which goes on past DC 40 as it began: 10 more for each further digit."""
    digits = str(rounded(cost))
    return 10 * (len(digits) - 1) - (5 if digits[0] == "1" else 0)


def priced(cost: int) -> str:
    counts_as = f", counted as {rounded(cost):,}" if rounded(cost) != cost else ""
    return f"{cost:,} credits{counts_as}"
