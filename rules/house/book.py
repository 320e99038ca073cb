"""The levels of the SRDs, by XP."""

from bisect import bisect_right

XP_FOR_5E_LEVELS = (
    0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000,
    85_000, 100_000, 120_000, 140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000,
)  # fmt: skip
"""From level 1 to level 20."""


def level_in_5e(xp: int) -> int:
    return bisect_right(XP_FOR_5E_LEVELS, xp)


def xp_for_level_in_3_5(level: int) -> int:
    return 500 * level * (level - 1)


def level_in_3_5(xp: int) -> int:
    """It goes on past 20, as the epic levels do. Each level takes more than 1 XP."""
    return bisect_right(range(1, xp + 2), xp, key=xp_for_level_in_3_5)
