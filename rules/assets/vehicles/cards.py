"""What a vehicle's card says, and the cards of a scenario."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from rules.assets.book import (
    BASE_TRACK,
    PointsKind,
    ScenarioKind,
    allows_repair,
    damage_to_passengers,
    points_at_stake,
)
from rules.assets.cards import assets, valuables
from rules.assets.vehicles.finding import is_hidden
from rules.assets.vehicles.records import Boarding, Entity, Scenario, Vehicle, all_except
from rules.assets.vehicles.reminders import reminders_for
from rules.engine import Books, Character, Report, Section
from rules.records.report import Tone
from rules.text.icons import Icon
from rules.text.words import bar, join_words, signed, true_phrases

StepNews = Sequence[str | Section]
"""What a step did. A character's own figures go in a section about them."""

_POINTS = {"hp": "HP", "ep": "HP outside combat"}


# The live card


def vehicle_card(books: Books, vehicle: Vehicle, news: StepNews = ()) -> Report:
    """Lead with any unusual state, and then with what has just happened."""
    scenario = books.find(Scenario)
    lines = [each for each in news if isinstance(each, str)]
    sections = [each for each in news if isinstance(each, Section)]
    if vehicle.damaged:
        cost = f"Repair costs {valuables(vehicle.model.repair)}."
        sections.append(Section("Out of use until repaired", [cost]))
    else:
        heading = kind_and_round(scenario) if scenario else "Idle until a GM starts a scenario"
        sections.append(Section(heading, list(_state(books, vehicle, scenario))))
    if vehicle.boarding:
        melee = _melee(books, vehicle, vehicle.boarding)
        sections.append(
            Section(
                "The fight to capture it", [*melee, _next_in_boarding(vehicle, vehicle.boarding)]
            )
        )
    tone: Tone = "bad" if vehicle.damaged else "plain"
    state = condition(vehicle, scenario)
    return Report(vehicle.full_name(books), lines, sections, tone, state, icon=Icon.VEHICLE)


def rules_card(vehicle: Vehicle, scenario: Scenario | None) -> Report:
    reminders = [f"• {each}" for each in reminders_for(vehicle, scenario)]
    subject = "the fight to capture " if vehicle.boarding else ""
    return Report(f"Rules for {subject}{vehicle.name}", working=reminders, icon=Icon.VEHICLE)


def condition(vehicle: Vehicle, scenario: Scenario | None) -> str:
    """Name the gravest thing that is unusual about it, if anything is."""
    marks = {
        "Damaged": vehicle.damaged,
        "Under attack": vehicle.boarding,
        "In enemy hands": vehicle.hostile and vehicle.owner,
        "Not allowed in this scenario": scenario and not vehicle.is_allowed_in(scenario),
        "Parked": vehicle.parked,
    }
    return next(iter(true_phrases(marks)), "")


def gauges(vehicle: Vehicle, scenario: Scenario | None) -> Iterator[str]:
    """Show the points that a hit would take or, between scenarios, both kinds."""
    for points in [points_at_stake(scenario.kind)] if scenario else get_args(PointsKind):
        left, full = getattr(vehicle, points), getattr(vehicle.model, points)
        yield f"{bar(left, full)} {_POINTS[points]} {left}/{full}"


def kind_and_round(scenario: Scenario) -> str:
    return f"{scenario.kind.capitalize()}, round {scenario.round}"


def names(books: Books, entities: Iterable[Entity]) -> str:
    return join_words(each.name(books) for each in entities)


def _state(books: Books, vehicle: Vehicle, scenario: Scenario | None) -> Iterator[str]:
    yield from gauges(vehicle, scenario)
    aboard = vehicle.passengers
    seats = f"Passengers {len(aboard)}/{vehicle.model.capacity}"
    yield f"{seats}: {names(books, aboard)}" if aboard and not vehicle.boarding else seats
    if vehicle.crew:
        yield f"Crew: {names(books, vehicle.crew)}"
    if vehicle.tracks:
        yield f"Bonuses: {', '.join(vehicle.bonuses)}, all others {signed(BASE_TRACK)}"
    if vehicle.moved:
        yield "It has moved this round."


def _next_in_boarding(vehicle: Vehicle, boarding: Boarding) -> str:
    if vehicle.undecided:
        return "Each defender must choose to fight, or to flee the vehicle."
    if not boarding.boarders_left:
        return "Every attacker is beaten. If the fight ends now, it is not captured."
    if not vehicle.passengers:
        return "No one defends it. If the fight ends now, the attackers capture it."
    return "Play out the fight, then end it. It is captured only if no defender is left."


def _melee(books: Books, vehicle: Vehicle, boarding: Boarding) -> list[str]:
    sides = {
        "Attackers": boarding.boarders_left,
        "Defenders": all_except(boarding.fighting, boarding.fallen),
        "Yet to choose": vehicle.undecided,
        "Fled": boarding.fled,
        "Beaten": boarding.fallen,
    }
    return [f"{side}: {names(books, entities)}" for side, entities in sides.items() if entities]


# Riding

PARKED_AND_EMPTY = "Everyone gets out."
ABANDONED = "Everyone got out unhurt, and left it behind."
ABOUT_MOUNTS = "To get into a vehicle, dismount first."
SOME_PASSENGER = "A Passenger"


def entered(who: str, *, crew: bool) -> str:
    return f"{who} joins its crew, and uses no seat." if crew else f"{who} enters."


def left(who: str) -> str:
    return f"{who} leaves."


def moved(who: str, *, again: bool) -> str:
    return f"{who} drives it again, as an ability allows." if again else f"{who} drives it."


def asks_to_park(vehicle: Vehicle, last_out: Character | None) -> Report:
    lines = []
    if last_out:
        lines.append(f"{last_out.name} is its last Passenger.")
        lines.append("If this is no safe place, it is abandoned instead, and Damaged.")
    return Report(f"Park {vehicle.name} here?", lines)


def asks_to_abandon(vehicle: Vehicle) -> Report:
    cost = valuables(vehicle.model.repair)
    return Report(
        f"Abandon {vehicle.name}?",
        [f"That damages it. It is out of use until repaired, for {cost}."],
    )


def mounted(who: str, *, equipped: bool) -> Report:
    if equipped:
        return Report(f"{who} is now on a mount, such as a horse", [ABOUT_MOUNTS])
    return Report(f"{who} dismounts", ["They can get into a vehicle again."])


# Harm and repair. `by` is the character whose player declared it; a GM needs none.

DEFEATED = "It is defeated."


def hit(damage: int, points: PointsKind, left: int, by: Character | None) -> str:
    return f"Hit for {damage}, leaving {left} {_POINTS[points]}{_declared(by)}."


def damage_dealt(damage: int, *, area: bool) -> str:
    if area:
        return f"Vehicle takes {damage}, each passenger {damage_to_passengers(damage)}"
    return f"{damage} damage"


def healed(points: PointsKind, gain: int, by: Character | None) -> str:
    if not gain:
        return "It is unharmed, so there is nothing to heal."
    return f"Healed for {gain} {_POINTS[points]}{_declared(by)}."


def track_moved(track: str, change: int, value: int, by: Character | None) -> str:
    way = "falls" if change < 0 else "rises"
    return f"Its {track} bonus {way} to {signed(value)}{_declared(by)}."


def passengers_hit(damage: int, passengers: str) -> str:
    return f"{damage} Damage to each of {passengers}."


def passengers_tracks_moved(track: str, change: int, passengers: str) -> str:
    return f"{track} {signed(change)} to each of {passengers}."


def injured(passengers: str) -> str:
    return f"An Injury for {passengers}."


def asks_to_hit(vehicle: Vehicle, blow: str, *, defeats: bool) -> Report:
    if defeats:
        return Report(f"Defeat {vehicle.name}?", [blow, "It would be defeated, and Damaged."])
    return Report(f"Hit {vehicle.name}?", [blow])


def asks_to_lower_track(vehicle: Vehicle, change: str) -> Report:
    return Report(f"Lower a bonus of {vehicle.name}?", [change])


def asks_to_repair(payer: str, vehicle: Vehicle) -> Report:
    cost = f"It costs {valuables(vehicle.model.repair)}."
    return Report(f"{payer} asks to repair {vehicle.name}", [cost])


def repaired(who: str, payer: Character, payment: str) -> StepNews:
    return [
        f"{who} repairs it, paying in Valuables (treasure).",
        Section(payer.name, [payment], payer.id),
    ]


def _declared(by: Character | None) -> str:
    return f" (recorded by {by.name})" if by else ""


# Boarding

BOARDING_FAILS = "The attack fails: it is not captured."
CAPTURED = "Captured! The attackers may get in without using up their move."

_DEEDS = {"board": "stormed aboard", "fight": "chose to fight", "flee": "fled", "fall": "went down"}


def deed_done(deed: str, entities: str) -> str:
    return f"{entities} {_DEEDS[deed]}."


def asks_to_give_up(vehicle: Vehicle) -> Report:
    return Report(f"Give up {vehicle.name}?", ["No defender is left. The enemy takes it."])


# Scenarios

NEW_ROUND = "A new round began."
ENEMY_APPEARS = "The GM added it to the scenario."


def asks_to_drop_prizes(kind: ScenarioKind, prizes: Sequence[Vehicle]) -> Report:
    warning = "These prizes will be gone, unless someone pays to keep them first."
    return Report(f"Start {kind}?", [warning, *map(_with_price, prizes)])


def started(books: Books, scenario: Scenario) -> Report:
    title = f"{scenario.kind.capitalize()} begins"
    return Report(title, [], [_line_up(books, scenario)])


def changed(books: Books, scenario: Scenario) -> Report:
    lines = []
    if allows_repair(scenario.kind):
        lines.append("Repairs are allowed." if scenario.repairs else "Repairs need a GM.")
    return Report("The GM changed the rules for vehicles", lines, [_line_up(books, scenario)])


def next_round(scenario: Scenario) -> Report:
    return Report(kind_and_round(scenario), [f"{NEW_ROUND} Every vehicle may move again."])


def ended(books: Books, scenario: Scenario) -> Report:
    vehicles = _public_vehicles(books)
    damaged = [each.full_name(books) for each in vehicles if each.owner and each.damaged]
    prizes = [_with_price(each) for each in vehicles if each.is_prize]
    taken = [each.full_name(books) for each in vehicles if each.owner and each.hostile]
    sections = [
        Section("Damaged", damaged),
        Section("Captured: keep under Property, before the next scenario", prizes),
        Section("Taken by the enemy: a GM may record it as lost", taken),
    ]
    title = f"{scenario.kind.capitalize()} ends"
    return Report(title, ["Everyone is out of their vehicles."], sections)


def _line_up(books: Books, scenario: Scenario) -> Section:
    vehicles = _public_vehicles(books)
    ready = [each.full_name(books) for each in vehicles if each.is_usable_in(scenario)]
    return Section(
        f"Vehicles that may be used in this {scenario.kind} scenario", ready or ["None."]
    )


def _with_price(prize: Vehicle) -> str:
    return f"{prize.name}: {assets(prize.model.assets)}"


def _public_vehicles(books: Books) -> list[Vehicle]:
    """List those that the whole table may know of."""
    return [each for each in books.every(Vehicle) if not is_hidden(books, each)]
