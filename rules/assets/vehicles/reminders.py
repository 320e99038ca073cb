"""The rules that are played at the table, as reminders behind a vehicle's Rules button."""

from collections.abc import Iterator

from rules.assets.vehicles.records import Scenario, Vehicle

_ABOARD = (
    "Getting in, getting out or driving uses up your move for the round.",
    "Enemies attack it, not its passengers. One passenger defends for it.",
    "Passengers may use its abilities, and any of their game cards marked Vehicle.",
    "These roll with its bonuses, which start at +1.",
    "Healing, disease and allies' boosts affect it only if they or the GM say so.",
)
_BY_SCENARIO = {
    "combat": (
        "It defends only with these, with magic tools, or as the GM allows.",
        "For a passenger's own attacks, anyone outside is at least 1 space away.",
        "It fails every Acrobatics roll.",
    ),
    "exploration": (
        "It suffers the effects of what it does. Losing it may fail the exploration.",
        "Passengers cannot search or pick locks. The GM may bar other tasks and exits.",
        "It cannot tackle anything that takes climbing, unless it flies or has special movement.",
    ),
    "stealth": ("Vehicles are rarely allowed in stealth.",),
}
_BOARDING = (
    "Starting the attack uses up your action. Nearby allies may join, once a round each.",
    "Each defender fights, or flees and ends up beside the vehicle.",
    "Each fighter takes one action against any foe. No earlier effect limits the choice.",
    "No ranged attacks, except spells that you can pay for.",
    "An area attack hits everyone, even you, unless it says “enemies”.",
    "All choose targets, then defences, in turn order if there is a dispute.",
    "Blows land together, so a beaten fighter still strikes.",
)
_DAMAGED = (
    "It is of no use until repaired, where vehicles are sold or where the GM says.",
    "If it is lost for good, the GM refunds its price.",
)


def reminders_for(vehicle: Vehicle, scenario: Scenario | None) -> Iterator[str]:
    if vehicle.damaged:
        yield from _DAMAGED
    elif vehicle.boarding:
        yield from _BOARDING
    elif scenario:
        yield from _ABOARD + _BY_SCENARIO[scenario.kind]
        if vehicle.crew:
            yield "Crew are too busy to do anything else."
        if vehicle.parked:
            yield "If parked somewhere unsafe, it counts as abandoned, and needs repair."
    else:
        yield "The GM says whether it is at hand, and which scenarios it may be used in."
    if vehicle.model.aquatic:
        yield "It travels on water only, not under it or on land."
