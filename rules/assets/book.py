"""Chapter 8 of Triptycho's Player's Guide, Assets and Property, as figures and sums.

What the chapter leaves to the cards on the table is in `vehicles/reminders.py`.
"""

from typing import Literal

# Assets

ASSETS_BY_LEVEL = (1, 1, 1, 1, 1, 2, 2, 2, 2, 2)
"""What each level brings. Ruling: those past the tenth bring none."""
STARTING_ASSETS = 1
"""What a GM may let a character start with, in place of what level 1 brings."""


def asset_cap(level: int) -> int:
    """The most that a character should have gained by the end of a level."""
    return sum(ASSETS_BY_LEVEL[:level])


def assets_owed(level: int, gained: int, *, starting_asset: bool) -> int:
    """Ruling: a level's Assets come in the course of it, so they are owed once it is over."""
    expected = max(asset_cap(level - 1), STARTING_ASSETS if starting_asset else 0)
    return max(0, expected - gained)


def level_reaching(cap: int) -> int | None:
    """Find the first level whose cap is this high, if any is."""
    levels = range(1, len(ASSETS_BY_LEVEL) + 1)
    return next((level for level in levels if asset_cap(level) >= cap), None)


def is_locked(level: int, gained_with_it: int) -> bool:
    """Granted Property cannot be sold until the cap catches up with its owner's total."""
    return asset_cap(level) < gained_with_it


RefundTime = Literal["now", "later", "in parts"]


def usual_refund(*, locked: bool) -> RefundTime:
    """Ruling: lost Property is refunded at once, unless that would be a way round its lock."""
    return "later" if locked else "now"


# Holdings

STARTING_ROLES = 3
"""Ruling: the chapter gives no figure, so this allows one for each kind of scenario."""

# Vehicles

ScenarioKind = Literal["combat", "exploration", "stealth"]


def allows_vehicles(scenario: ScenarioKind) -> bool:
    """Until the GM says otherwise."""
    return scenario != "stealth"


# Passengers and Movement


def has_room(capacity: int, passengers: int) -> bool:
    """Capacity counts Passengers, and never crew."""
    return passengers <= capacity


# Using a Vehicle

PointsKind = Literal["hp", "ep"]


def points_at_stake(scenario: ScenarioKind) -> PointsKind:
    """Ruling: HP in combat, and EP in any other scenario."""
    return "hp" if scenario == "combat" else "ep"


def after_hit(points: int, damage: int) -> int:
    """With none left, the vehicle is defeated."""
    return max(0, points - damage)


def damage_to_passengers(area_damage: int) -> int:
    """Each takes half of an Area Attack, rounded down."""
    return area_damage // 2


BASE_TRACK = 1
TOP_TRACK = 5
"""Ruling: a Stat Track runs this far to either side of 0."""

Cause = Literal["enemy", "ally", "disease"]


def after_change(track: int, change: int) -> int:
    return max(-TOP_TRACK, min(TOP_TRACK, track + change))


def change_reaches_passengers(cause: Cause, *, area: bool) -> bool:
    """An enemy's Area Attack moves their Stat Tracks too, and in full."""
    return area and cause == "enemy"


def change_reaches_vehicle(cause: Cause) -> bool:
    """An ally's change or a Disease does not, unless the effect or the GM says so."""
    return cause == "enemy"


# Recovery and Keywords

INJURIES_ON_DEFEAT = 1
"""For each PC who is a Passenger. Abandoning a vehicle damages it too, but injures no one."""


def after_healing(points: int, healing: int, full: int) -> int:
    """Only an effect that targets vehicles can heal one."""
    return min(full, points + healing)


def is_left_behind(scenario: ScenarioKind, *, unharmed: bool) -> bool:
    """Ruling: a vehicle is, by its last Passenger, unless it is unharmed in combat."""
    return not (scenario == "combat" and unharmed)


# Combat


def allows_boarding(scenario: ScenarioKind) -> bool:
    return scenario == "combat"


def is_captured(passengers_left: int, boarders_left: int) -> bool:
    """Every Passenger must have fled or fallen. Ruling: a boarder must also be standing."""
    return passengers_left == 0 and boarders_left > 0


# Exploration


def allows_repair(scenario: ScenarioKind) -> bool:
    """Within a scenario, a repair also needs the GM's leave."""
    return scenario == "exploration"
