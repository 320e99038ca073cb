"""The rules that are played at the table, as reminders behind a vehicle's Rules button."""

from collections.abc import Iterator

from rules.assets.vehicles.records import Scenario, Vehicle

_ABOARD = (
    "Moving: it takes your Move to get in, to get out or to drive it.",
    "Enemies: they target it, not its Passengers. One Passenger plays its Reaction.",
    "Acting: Passengers may use its own abilities and Vehicle cards. Its Stat Tracks start at +1.",
    "Effects: healing, Diseases and allies' changes reach it only if they or the GM say so.",
)
_BY_SCENARIO = {
    "combat": (
        "Range: those outside start at range 1 from you, but not from the vehicle.",
        "Reacting: only with implements, its abilities and Vehicle cards, or what the GM allows.",
        "Acrobatics: it always fails.",
    ),
    "exploration": (
        "Risks: it suffers the effects of its own Actions. Losing it may fail the scenario.",
        "Limits: Passengers cannot Search or Lockpick. The GM may bar other Challenges and exits.",
        "Climbing Obstacles: only Flying or special movement can cross or act against them.",
    ),
    "stealth": ("Stealth: vehicles are rarely allowed.",),
}
_BOARDING = (
    "Boarding: to board uses up your Action Phase. Allies in the section may join, once a round.",
    "Defending: each fights, or flees and stays in the section.",
    "Fighting: everyone plays one Action at any foe. Only later Assists and Interrupts limit that.",
    "Range: Ranged Actions need a paid Incantation.",
    "Area Attacks: they hit you too, unless they say enemies.",
    "Order: Reactions follow all targets, by Initiative if in dispute. The fallen still act.",
)
_DAMAGED = (
    "It gives no benefit until repaired, where vehicles are sold or the GM says.",
    "If it cannot be retrieved, the GM refunds its Assets.",
)


def reminders_for(vehicle: Vehicle, scenario: Scenario | None) -> Iterator[str]:
    if vehicle.damaged:
        yield from _DAMAGED
    elif vehicle.boarding:
        yield from _BOARDING
    elif scenario:
        yield from _ABOARD + _BY_SCENARIO[scenario.kind]
        if vehicle.crew:
            yield "Crew take no part in the scenario."
    else:
        yield "The GM says which scenarios it may enter, and whether it is at hand."
    if vehicle.model.aquatic:
        yield "Aquatic: on the water's surface only, not under it or on land."
