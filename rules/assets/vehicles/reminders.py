"""The rules that are played at the table, as reminders behind a vehicle's Rules button."""

from collections.abc import Iterator

from rules.assets.vehicles.records import Scenario, Vehicle

_ABOARD = (
    "Getting in, getting out or driving uses up your move for the round.",
    (
        "Passengers may use the vehicle's abilities, and their own cards marked Vehicle. "
        "Both roll with the vehicle's bonuses, which start at +1."
    ),
    "Diseases do not affect it. Healing and allies' boosts do only if their text says so.",
    "Enemies attack the vehicle, not its passengers. One passenger rolls its defence.",
)
_BY_SCENARIO = {
    "combat": (
        (
            "That defence must be a vehicle ability, a card marked Vehicle, a magic implement, "
            "or something that the GM allows."
        ),
        "A passenger's own attack on anyone outside needs a range of at least 1.",
        "It fails every Acrobatics roll.",
    ),
    "exploration": (
        "When a passenger acts with the vehicle, the vehicle takes any harm that follows.",
        "If it is wrecked, the exploration may fail.",
        "Passengers cannot search or pick locks. The GM may bar other tasks and exits.",
        "It cannot tackle anything that takes climbing, unless it flies or has special movement.",
    ),
    "stealth": ("Vehicles are rarely allowed in stealth.",),
}
_BOARDING = (
    (
        "Storming aboard an enemy vehicle uses up your action. Nearby allies may join you, "
        "once a round each."
    ),
    "Each defender fights, or flees and ends up beside the vehicle.",
    (
        "Each fighter takes one action against any foe in the fight, even if an ability used "
        "before the fight would forbid that target."
    ),
    "No ranged attacks, except spells that you can pay for.",
    "An area attack hits everyone, even you, unless it says “enemies”.",
    "Everyone picks a target, and then a defence. If no one will pick first, use turn order.",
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
