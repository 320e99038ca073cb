"""What a vehicle's card says, and the cards of a scenario."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from rules.assets.book import BASE_TRACK, PointsKind, ScenarioKind, allows_repair, points_at_stake
from rules.assets.cards import assets
from rules.assets.vehicles.finding import is_hidden
from rules.assets.vehicles.records import Boarding, Entity, Scenario, Vehicle, all_except
from rules.assets.vehicles.reminders import reminders_for
from rules.engine import Books, Character, Report, Section
from rules.records.report import Tone
from rules.text.icons import Icon
from rules.text.words import bar, join_words, plural, signed, true_phrases

StepNews = Sequence[str | Section]
"""What a step did. A character's own figures go in a section about them."""

_WHEN_AT_STAKE = {"hp": " in combat", "ep": " outside it"}


# The live card


def vehicle_card(books: Books, vehicle: Vehicle, news: StepNews = ()) -> Report:
    """Lead with any unusual state, and then with what has just happened."""
    scenario = books.find(Scenario)
    lines = [each for each in news if isinstance(each, str)]
    sections = [each for each in news if isinstance(each, Section)]
    if vehicle.damaged:
        cost = f"Repair costs {plural(vehicle.model.repair, 'Valuable')}."
        sections.append(Section("Out of use until repaired", [cost]))
    else:
        heading = kind_and_round(scenario) if scenario else "No scenario is running"
        sections.append(Section(heading, list(_state(books, vehicle, scenario))))
    if vehicle.boarding:
        melee = _melee(books, vehicle, vehicle.boarding)
        sections.append(Section("Boarding", [*melee, _next_in_boarding(vehicle)]))
    tone: Tone = "bad" if vehicle.damaged else "plain"
    state = condition(vehicle, scenario)
    return Report(vehicle.full_name(books), lines, sections, tone, state, icon=Icon.VEHICLE)


def rules_card(vehicle: Vehicle, scenario: Scenario | None) -> Report:
    reminders = [f"• {each}" for each in reminders_for(vehicle, scenario)]
    return Report(f"Rules for {vehicle.name}", working=reminders, icon=Icon.VEHICLE)


def condition(vehicle: Vehicle, scenario: Scenario | None) -> str:
    """Name the gravest thing that is unusual about it, if anything is."""
    marks = {
        "Damaged": vehicle.damaged,
        "Being Boarded": vehicle.boarding,
        "In enemy hands": vehicle.hostile and vehicle.owner,
        "Not allowed in this scenario": scenario and not vehicle.is_allowed_in(scenario),
        "Parked": vehicle.parked,
    }
    return next(iter(true_phrases(marks)), "")


def gauges(vehicle: Vehicle, scenario: Scenario | None) -> Iterator[str]:
    """Show the points that a hit would take or, between scenarios, both kinds."""
    for points in [points_at_stake(scenario.kind)] if scenario else get_args(PointsKind):
        left, full = getattr(vehicle, points), getattr(vehicle.model, points)
        when = "" if scenario else _WHEN_AT_STAKE[points]
        yield f"{bar(left, full)} {points.upper()} {left}/{full}{when}"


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
    if changed := [f"{track} {signed(value)}" for track, value in vehicle.tracks]:
        yield f"Stat Tracks: {', '.join(changed)}, others {signed(BASE_TRACK)}"
    if vehicle.moved:
        yield "It has moved this round."


def _next_in_boarding(vehicle: Vehicle) -> str:
    if vehicle.undecided:
        return "Each defender fights or flees."
    return "Fight it out. Press Fall if you are beaten, then Resolve to see who holds the vehicle."


def _melee(books: Books, vehicle: Vehicle, boarding: Boarding) -> list[str]:
    sides = {
        "Boarders": boarding.boarders_left,
        "Fighting": all_except(boarding.fighting, boarding.fallen),
        "Yet to choose": vehicle.undecided,
        "Fled": boarding.fled,
        "Fallen": boarding.fallen,
    }
    return [f"{side}: {names(books, entities)}" for side, entities in sides.items() if entities]


# Riding

PARKED = "If this is no safe place to park, abandon it instead."
PARKED_AND_EMPTY = f"Everyone is out. {PARKED}"
ABANDONED = "It is abandoned. No one takes an Injury."
SOME_PASSENGER = "A Passenger"


def entered(who: str, *, crew: bool) -> str:
    return f"{who} joins the crew." if crew else f"{who} enters."


def left(who: str) -> str:
    return f"{who} leaves."


def moved(who: str, *, again: bool) -> str:
    return (
        f"{who} drives it again, declaring that an effect allows it."
        if again
        else f"{who} spends a Move to drive it."
    )


def asks_to_park(vehicle: Vehicle, last_out: Character | None) -> Report:
    lines = []
    if last_out:
        lines.append(f"{last_out.name} is its last Passenger.")
        lines.append("If this is no safe place, it is abandoned instead, and Damaged.")
    return Report(f"Park {vehicle.name} here?", lines)


def asks_to_abandon(vehicle: Vehicle) -> Report:
    cost = plural(vehicle.model.repair, "Valuable")
    return Report(
        f"Abandon {vehicle.name}?",
        [f"It becomes Damaged, and out of use until repaired for {cost}."],
    )


def mounted(who: str, *, equipped: bool) -> Report:
    if equipped:
        return Report(f"{who} equips a Mount", ["They cannot enter a vehicle."])
    return Report(f"{who} unequips a Mount", ["They can enter a vehicle."])


# Harm and repair. `by` is the character whose player declared it; a GM needs none.

DEFEATED = "It is defeated."


def hit(damage: int, points: PointsKind, left: int, by: Character | None) -> str:
    return f"Hit for {damage}, leaving {left} {points.upper()}{_declared(by)}."


def healed(points: PointsKind, gain: int, by: Character | None) -> str:
    return f"Healed for {gain} {points.upper()}{_declared(by)}."


def track_moved(track: str, change: int, value: int, by: Character | None) -> str:
    return f"{track} {'falls' if change < 0 else 'rises'} to {signed(value)}{_declared(by)}."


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
    return Report(f"Lower a Stat Track of {vehicle.name}?", [change])


def asks_to_repair(payer: str, vehicle: Vehicle) -> Report:
    cost = f"It costs {plural(vehicle.model.repair, 'Valuable')}."
    return Report(f"{payer} asks to repair {vehicle.name}", [cost])


def repaired(who: str, payer: Character, payment: str) -> StepNews:
    return [f"{who} repairs it.", Section(payer.name, [payment], payer.id)]


def _declared(by: Character | None) -> str:
    return f" (declared by {by.name})" if by else ""


# Boarding

BOARDING_FAILS = "The Boarding fails. The boarders stay where they were."
CAPTURED = "Captured. Each boarder may enter, at no cost in Moves, or stay where they were."

_DEEDS = {"board": "boarded", "fight": "chose to fight", "flee": "fled", "fall": "fell"}


def deed_done(deed: str, entities: str) -> str:
    return f"{entities} {_DEEDS[deed]}."


def asks_to_give_up(vehicle: Vehicle) -> Report:
    return Report(f"Give up {vehicle.name}?", ["No defender is left. The enemy takes it."])


# Scenarios

ENEMY_APPEARS = "An enemy vehicle appears."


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
    return Report("The scenario changes", lines, [_line_up(books, scenario)])


def next_round(number: int) -> Report:
    return Report(f"Round {number}", ["Every vehicle may Move again."])


def round_begins(number: int) -> str:
    return f"Round {number} begins."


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
    return Section("Vehicles allowed", ready or ["None."])


def _with_price(prize: Vehicle) -> str:
    return f"{prize.name}: {assets(prize.model.assets)}"


def _public_vehicles(books: Books) -> list[Vehicle]:
    """List those that the whole table may know of."""
    return [each for each in books.every(Vehicle) if not is_hidden(books, each)]
