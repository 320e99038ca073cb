"""The logarithmic scale. A WB is a purse of whole cents, and its bonus is only a label.

Whole-number WBs would print money: six printed folds and splits turn +17 into +17 and a free −3.
"""

from bisect import bisect_right
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import ceil, lcm
from typing import Annotated, Literal

from msgspec import Meta

from rules.text.amounts import MOST_CENTS, dollars, read_whole
from rules.text.words import signed

PDC_ABOVE_WB = 20
LOWEST_WB = -30
HIGHEST_WB = 100
LOWEST_PDC = LOWEST_WB + PDC_ABOVE_WB
HIGHEST_PDC = HIGHEST_WB + PDC_ABOVE_WB

Wb = Annotated[int, Meta(ge=LOWEST_WB, le=HIGHEST_WB)]
Pdc = Annotated[int, Meta(ge=LOWEST_PDC, le=HIGHEST_PDC)]
Cents = Annotated[int, Meta(ge=1, le=MOST_CENTS)]
"""A purse, or a price."""
SplitName = Literal["-1 -7", "-2 -5 -13", "-3 -3"]
"""How far below the WB each of its parts is."""

SPLITS: dict[SplitName, tuple[int, ...]] = {
    "-1 -7": (1, 7),
    "-2 -5 -13": (2, 5, 13),
    "-3 -3": (3, 3),
}

# The most that the PDC may exceed the WB, and how far the WB then falls.
_TABLE = ((0, 0), (7, 1), (13, 1), (16, 2), (17, 3), (18, 5), (19, 7), (20, 20))
_STARRED_ROW = 7

# This slack makes each printed fold and split of fresh WBs come out as printed.
_SLACK = Decimal("0.05")
_ONE_CENT = -50


@cache
def _factor(steps: int | Decimal) -> Decimal:
    return 10 ** (Decimal(steps) / 10)


_THRESHOLDS = [ceil(_factor(steps - _SLACK)) for steps in range(HIGHEST_WB - _ONE_CENT + 50)]


def cents(wb: int) -> int:
    return round(_factor(wb - _ONE_CENT))


def price(pdc: int) -> int:
    return cents(pdc - PDC_ABOVE_WB)


def label(purse: int) -> int:
    return bisect_right(_THRESHOLDS, purse) - 1 + _ONE_CENT


def pdc_of(cost: int) -> int:
    return label(cost) + PDC_ABOVE_WB


def read_pdc(text: str) -> int:
    return read_whole(text, LOWEST_PDC, HIGHEST_PDC, "A PDC")


def short_of_next(purse: int) -> int:
    return _THRESHOLDS[bisect_right(_THRESHOLDS, purse)] - purse


def share_cents(total: int, weights: Sequence[int]) -> list[int]:
    """Divide cents in proportion, with the odd cents to the largest part."""
    whole = sum(weights)
    parts = [total * weight // whole for weight in weights]
    parts[weights.index(max(weights))] += total - sum(parts)
    return parts


def split_purse(purse: int, into: SplitName) -> list[int]:
    return share_cents(purse, _weights(into))


@cache
def _weights(into: SplitName) -> list[int]:
    """Give the parts' proportions exactly, as whole numbers."""
    factors = [Fraction(_factor(-drop)) for drop in SPLITS[into]]
    scale = lcm(*(each.denominator for each in factors))
    return [int(each * scale) for each in factors]


def table_cost(purse: int, pdc: int, *, waive_small: bool = False) -> int | None:
    """Give the cents that the purse loses by the table, or None where the table has no row."""
    for most, drop in _TABLE:
        if pdc - label(purse) <= most:
            waived = waive_small and most == _STARRED_ROW
            return 0 if waived else purse - round(purse * _factor(-drop))
    return None


def show_bonus(purse: int) -> str:
    return signed(label(purse))


def show_worth(purse: int) -> str:
    return f"{show_bonus(purse)} ({dollars(purse)})"


def show_sum(purse: int) -> str:
    """Write money that changes hands, where the dollars matter more than the WB that they make."""
    return f"{dollars(purse)} (WB {show_bonus(purse)})"
