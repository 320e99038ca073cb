"""What the cards of Points say."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from rules.economy.cards import bought
from rules.economy.market import Order
from rules.engine import Character, Report, Section
from rules.points.book import (
    LEVELS,
    TOP_BONUS,
    WITHOUT_TOOLS,
    Points,
    best_for,
    fewest_points,
    total_worth,
    xp_cost,
)
from rules.points.equipment import ActionModifier, Equipment
from rules.points.notation import dollar_band, show_count, show_points
from rules.points.sheet import PointsSheet
from rules.text.words import signed


def asks_to_set_up(name: str, points: Points) -> Report:
    xp = xp_cost(points)
    best = best_for(xp)
    advice = []
    if total_worth(best) > total_worth(points):
        advice.append(f"The same XP could have bought {show_points(best)}.")
    title = f"{name} asks to set up Points"
    return Report(title, [f"for {xp:,} XP (declared)"], figure=show_points(points), working=advice)


def set_up(name: str, points: Points) -> Report:
    return replace(asks_to_set_up(name, points), title=f"{name} is set up for Points", tone="good")


def converted(name: str, given: Points, got: Points) -> Report:
    figure = f"{show_points(given)} to {show_points(got)}"
    return Report(f"{name} converted points", figure=figure)


def counts_as(dollars: str, points: Points) -> str:
    return f"{' '.join(dollars.split())} counts as {show_points(points)}"


def equipped(buyer: Character, order: Order, now: ActionModifier) -> Report:
    price = show_points(fewest_points(order.total))
    effect = f"{now.action} is now {signed(now.total)}."
    return bought(buyer.name, order.counted, price, order.shop, [effect])


def show_modifier(modifier: ActionModifier) -> str:
    return f"{modifier.action} {signed(modifier.total)}"


def explained(name: str, modifier: ActionModifier) -> Report:
    working = [str(each) for each in modifier.gear] or [_why_no_gear_counts(modifier)]
    if modifier.is_capped:
        working.append(f"Equipment adds {TOP_BONUS} at most.")
    return Report(f"{name}'s equipment", figure=show_modifier(modifier), working=working)


def points_held(sheet: PointsSheet) -> Section:
    lines = [
        f"{show_count(count, level)} · {dollar_band(level)} each"
        for level, count in reversed(sheet.counts)
    ]
    if not sheet.set_up:
        lines.append("Starting points are still to come: use /points setup.")
    return Section("Points", lines or ["No points."])


def equipment_owned(modifiers: Iterable[ActionModifier]) -> Section:
    lines = [f"{show_modifier(each)}: {', '.join(map(str, each.gear))}" for each in modifiers]
    return Section("Equipment", lines)


def price_tables(on_sale: Iterable[Equipment]) -> Report:
    """List the levels, and then equipment, with items that help and cost alike together."""
    levels = [f"R{level}: {dollar_band(level)} · {row.xp:,} XP" for level, row in LEVELS.items()]
    alike: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for row in on_sale:
        alike[_heading(row), _costs(row)].append(row.name)
    prices = [
        Section(action, [", ".join(names), costs]) for (action, costs), names in alike.items()
    ]
    return Report("Points and equipment", [], [Section("Levels", levels), *prices])


def _why_no_gear_counts(modifier: ActionModifier) -> str:
    if modifier.boost:
        return "A boost (declared)."
    return "No tools and no boost." if modifier.total else "No equipment."


def _heading(row: Equipment) -> str:
    if row.needs_tools:
        return f"{row.action} ({signed(WITHOUT_TOOLS)} without tools)"
    return row.action


def _costs(row: Equipment) -> str:
    return " · ".join(f"+{bonus}: {show_points(row.cost(bonus))}" for bonus in row.bonuses_sold())
