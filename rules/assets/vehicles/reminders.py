"""The rules that are played at the table, as reminders behind a vehicle's Rules button."""

from collections.abc import Iterator

from rules.assets.vehicles.records import Scenario, Vehicle

_ABOARD = (
    "Entering or leaving takes a Move. So does giving the vehicle its Move, and you steer.",
    "Enemies target the vehicle, not its Passengers. One Passenger plays and rolls its Reaction.",
    "Passengers may play its entries and Vehicle cards, with its Stat Tracks, which start at +1.",
    "Allies' changes, healing and Diseases reach it only if the effect or the GM says so.",
)
_BY_SCENARIO = {
    "combat": (
        "Those outside start at range 1 for your own Actions, but not for the vehicle's.",
        "It reacts only with implements, its entries and Vehicle cards, unless the GM allows more.",
        "It fails every Acrobatics roll.",
    ),
    "exploration": (
        "It suffers the effects of Actions played as it. Passengers cannot Search or Lockpick.",
        "It cannot act against or cross Climbing Obstacles, except by Flying or special movement.",
        "The GM may bar it from other Challenges and exits. Losing it may fail the scenario.",
    ),
    "stealth": ("Vehicles are rarely allowed in stealth.",),
}
_BOARDING = (
    "Starting a Boarding takes your Action Phase. Allies in the section may join, once a round.",
    "Each defender fights or flees. One who flees stays in the section.",
    "Each side plays one Action apiece at any foe; only later Assists and Interrupts limit that.",
    "Ranged Actions need a paid Incantation. Area Attacks hit you too, unless they say enemies.",
    "Reactions follow all targets, by Initiative if in dispute. Even those who fall still act.",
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
