"""What the cards of Points say."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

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
from rules.points.equipment import ActionModifier, Equipment, Gear
from rules.points.notation import ABOUT_POINTS, EXCHANGE, dollar_band, show_points, what_points_buy
from rules.points.sheet import PointsSheet
from rules.text.words import join_words, signed


def asks_to_set_up(name: str, points: Points) -> Report:
    xp = xp_cost(points)
    best = best_for(xp)
    working = [what_points_buy(points)]
    if total_worth(best) > total_worth(points):
        advice = "To swap, use Change starting points."
        working = [f"The same XP buys more as {show_points(best)}. {advice}", ABOUT_POINTS]
    title = f"{name} asks to set up Points"
    return Report(
        title,
        [f"These starting points cost {xp:,} XP, as the player declared."],
        figure=show_points(points),
        working=working,
    )


def set_up(name: str, points: Points, *, corrects: bool) -> Report:
    title = (
        f"{name} corrected their starting points" if corrects else f"{name} is set up for Points"
    )
    return replace(asks_to_set_up(name, points), title=title, tone="good")


def converted(name: str, given: Points, got: Points) -> Report:
    return Report(f"{name} converted {show_points(given)}", figure=f"into {show_points(got)}")


def adds_nothing(idle: Sequence[Gear], price: str) -> Report:
    names_by_reason: defaultdict[str, list[str]] = defaultdict(list)
    for each in idle:
        names_by_reason[why_idle(each)].append(each.counted)
    lines = [
        f"{join_words(names)} would add nothing: {why}." for why, names in names_by_reason.items()
    ]
    working = [f"The purchase costs {price}."]
    return Report("This adds no bonus. Buy it anyway?", lines, working=working)


def why_idle(gear: Gear) -> str:
    if gear.bonus:
        return f"{gear.action} stops at +{TOP_BONUS}"
    return f"one set of tools is enough for {gear.action}"


def counts_as(dollars: str, points: Points) -> str:
    return f"{' '.join(dollars.split())} counts as {show_points(points)}"


def equipped(buyer: Character, order: Order, now: ActionModifier) -> Report:
    price = show_points(fewest_points(order.total))
    effect = f"Equipment now gives {signed(now.total)} to {now.action}."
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
        f"{show_points(Points({level: count}))} · {dollar_band(level)} each"
        for level, count in reversed(sheet.counts)
    ]
    if lines:
        lines.append(EXCHANGE)
    if not sheet.set_up:
        lines.append("Starting points are still to be chosen.")
    return Section("Points", lines or ["No points."])


def equipment_owned(modifiers: Iterable[ActionModifier]) -> Section:
    lines = [f"{show_modifier(each)}: {', '.join(map(str, each.gear))}" for each in modifiers]
    return Section("Equipment", lines)


def level_prices() -> list[str]:
    return [f"Size {level}: {dollar_band(level)} · {row.xp:,} XP" for level, row in LEVELS.items()]


def equipment_prices(on_sale: Iterable[Equipment]) -> list[Section]:
    """Put together the items that help and cost alike."""
    alike: defaultdict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for row in on_sale:
        alike[_heading(row), _costs(row)].append(row.name)
    return [Section(action, [", ".join(names), *costs]) for (action, costs), names in alike.items()]


def _why_no_gear_counts(modifier: ActionModifier) -> str:
    if modifier.boost:
        return "A boost (declared)."
    return "No tools and no boost." if modifier.total else "No equipment."


def _heading(row: Equipment) -> str:
    if row.needs_tools:
        return f"{row.action} ({signed(WITHOUT_TOOLS)} without tools)"
    return row.action


def _costs(row: Equipment) -> tuple[str, ...]:
    return tuple(f"+{bonus} for {show_points(row.cost(bonus))}" for bonus in row.bonuses_sold())
