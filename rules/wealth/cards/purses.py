"""The cards of a fold, a split and a conversion."""

from collections.abc import Sequence

from rules.engine import Report
from rules.text.amounts import dollars
from rules.wealth.book import pdc_of
from rules.wealth.notation import show_bonus, show_bonuses, show_next_label, show_worth
from rules.wealth.sheet import WealthSettings


def split(name: str, purse: int, parts: Sequence[int]) -> Report:
    figure = f"{show_bonus(purse)} into {show_bonuses(parts)}"
    return Report(
        f"{name} split a Wealth Bonus", figure=figure, working=[" + ".join(map(dollars, parts))]
    )


def folded(
    name: str, before: Sequence[int], after: Sequence[int], settings: WealthSettings
) -> Report:
    best, *apart = after
    return Report(
        f"{name} folded {len(before)} Wealth Bonuses",
        [f"Kept apart: {show_bonuses(apart)}"] if apart else [],
        figure=f"{show_bonuses(before)} into {show_worth(best)}",
        working=[show_next_label(best)] if settings.wealth_math == "dollars" else [],
    )


def conversion(cents: int) -> Report:
    scales = f"Wealth Bonus {show_bonus(cents)} = Purchase DC {pdc_of(cents)}"
    return Report("On the Wealth scale", [scales], figure=dollars(cents))
