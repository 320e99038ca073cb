"""The cards of a fold, a split and a conversion."""

from collections.abc import Sequence

from rules.engine import Report
from rules.text.amounts import dollars
from rules.text.words import join_words
from rules.wealth.book import pdc_of
from rules.wealth.notation import show_bonus, show_next_label
from rules.wealth.sheet import WealthSettings

WHAT_A_WB_IS = "A larger purse has a higher bonus, which is added to the roll to find a seller."
WHY_SPLIT = "A smaller purse can be given away, or spent without touching the rest."


def split(name: str, purse: int, parts: Sequence[int]) -> Report:
    return Report(
        f"{name} split a purse of {dollars(purse)}",
        figure=f"into {join_words(map(dollars, parts))}",
        working=[WHY_SPLIT],
    )


def folded(
    name: str, before: Sequence[int], after: Sequence[int], settings: WealthSettings
) -> Report:
    best, *apart = after
    lines = [f"now in one purse, which adds {show_bonus(best)} to the roll to find a seller"]
    if apart:
        lines.append(f"Kept apart: {join_words(map(dollars, apart))}")
    working = [f"{show_next_label(best)}."] if settings.wealth_math == "dollars" else []
    title = f"{name} merged {len(before)} purses"
    return Report(title, lines, figure=dollars(best), working=working)


def conversion(cents: int) -> Report:
    lines = [
        f"Having this much adds {show_bonus(cents)} to a roll to find a seller (Wealth Bonus).",
        f"Finding something at this price takes a roll of {pdc_of(cents)} (Purchase DC).",
    ]
    return Report(f"{dollars(cents)} in the game's terms", lines)
