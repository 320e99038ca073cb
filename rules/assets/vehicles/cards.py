"""What a vehicle's card says, and the cards of a scenario."""

from collections.abc import Iterable, Iterator, Sequence

from rules.assets.book import BASE_TRACK, PointsKind, ScenarioKind, allows_repair
from rules.assets.cards import assets
from rules.assets.vehicles.finding import is_hidden
from rules.assets.vehicles.records import Boarding, Entity, Scenario, Vehicle, all_except
from rules.assets.vehicles.reminders import reminders_for
from rules.engine import Books, Character, Report, Section
from rules.records.report import Tone
from rules.text.words import bar, join_words, plural, signed, true_phrases

StepNews = Sequence[str | Section]
"""What a step did. A character's own figures go in a section about them."""

# The live card


def vehicle_card(books: Books, vehicle: Vehicle, news: StepNews = ()) -> Report:
    scenario = books.find(Scenario)
    lines = [each for each in news if isinstance(each, str)]
    sections = [each for each in news if isinstance(each, Section)]
    sections.append(Section(_situation(vehicle, scenario), list(_state(books, vehicle, scenario))))
    if vehicle.boarding:
        sections.append(Section("Boarding", _melee(books, vehicle, vehicle.boarding)))
    reminders = [f"• {each}" for each in reminders_for(vehicle, scenario)]
    tone: Tone = "bad" if vehicle.damaged else "plain"
    return Report(vehicle.full_name(books), lines, sections, tone, working=reminders)


def kind_and_round(scenario: Scenario) -> str:
    return f"{scenario.kind.capitalize()}, round {scenario.round}"


def names(books: Books, entities: Iterable[Entity]) -> str:
    return join_words(each.name(books) for each in entities)


def _situation(vehicle: Vehicle, scenario: Scenario | None) -> str:
    if vehicle.damaged:
        return f"Damaged: repair costs {plural(vehicle.model.repair, 'Valuable')}"
    if scenario is None:
        return "No scenario"
    marks = {
        "not allowed": not vehicle.is_allowed_in(scenario),
        "parked": vehicle.parked,
        "in enemy hands": vehicle.hostile and vehicle.owner,
    }
    return " · ".join([kind_and_round(scenario), *true_phrases(marks)])


def _state(books: Books, vehicle: Vehicle, scenario: Scenario | None) -> Iterator[str]:
    model = vehicle.model
    aboard = vehicle.passengers
    yield f"{bar(vehicle.hp, model.hp)} HP {vehicle.hp}/{model.hp}"
    yield f"{bar(vehicle.ep, model.ep)} EP {vehicle.ep}/{model.ep}"
    seats = f"Passengers {len(aboard)}/{model.capacity}"
    yield f"{seats}: {names(books, aboard)}" if aboard else seats
    if vehicle.crew:
        yield f"Crew: {names(books, vehicle.crew)}"
    changed = [f"{track} {signed(value)}" for track, value in vehicle.tracks]
    rest = f"{'others' if changed else 'all'} {signed(BASE_TRACK)}"
    yield f"Stat Tracks: {', '.join([*changed, rest])}"
    if scenario and not vehicle.damaged:
        yield "It has moved this round." if vehicle.moved else "It has not moved this round."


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

PARKED = "Parked. If this is no safe place, it is Damaged instead: /vehicle abandon."
PARKED_AND_EMPTY = f"Everyone is out. {PARKED}"
ABANDONED = "Abandoned, and so Damaged. No one takes an Injury."
SOME_PASSENGER = "A Passenger"


def entered(who: str, *, crew: bool) -> str:
    return f"{who} joins the crew." if crew else f"{who} enters."


def left(who: str) -> str:
    return f"{who} leaves."


def moved(who: str, *, again: bool) -> str:
    return f"{who} gives it another Move (declared)." if again else f"{who} gives it its Move."


def asks_to_park(vehicle: Vehicle, last_out: Character | None) -> Report:
    lines = []
    if last_out:
        lines.append(f"{last_out.name} is its last Passenger.")
        lines.append("To leave it anywhere else, Damaged, use /vehicle abandon.")
    return Report(f"Park {vehicle.name} here?", lines)


def asks_to_abandon(vehicle: Vehicle) -> Report:
    return Report(f"Abandon {vehicle.name}?", ["It becomes Damaged."])


def mounted(who: str, *, equipped: bool) -> Report:
    if equipped:
        return Report(f"{who} equips a Mount", ["They cannot enter a vehicle."])
    return Report(f"{who} unequips a Mount", ["They can enter a vehicle."])


# Harm and repair. `by` is the character whose player declared it; a GM needs none.

DEFEATED = "It is defeated, and Damaged."


def hit(damage: int, points: PointsKind, before: int, after: int, by: Character | None) -> str:
    return f"Hit for {damage}: {points.upper()} {before} → {after}{_declared(by)}"


def healed(points: PointsKind, before: int, after: int, by: Character | None) -> str:
    return f"Healed: {points.upper()} {before} → {after}{_declared(by)}"


def track_moved(track: str, before: int, after: int, by: Character | None) -> str:
    return f"{track} {signed(before)} → {signed(after)}{_declared(by)}"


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

_DEEDS = {"board": "Boarding", "fight": "Fighting", "flee": "Fleeing", "fall": "Defeated"}


def deed_done(deed: str, entities: str) -> str:
    return f"{_DEEDS[deed]}: {entities}."


def asks_to_give_up(vehicle: Vehicle) -> Report:
    return Report(f"Give up {vehicle.name}?", ["No defender is left. The enemy takes it."])


# Scenarios

ENEMY_APPEARS = "An enemy vehicle appears."


def asks_to_drop_prizes(kind: ScenarioKind, prizes: Sequence[Vehicle]) -> Report:
    warning = "These prizes will be gone, unless someone uses /vehicle keep first."
    return Report(f"Start {kind}?", [warning, *map(_with_price, prizes)])


def started(books: Books, scenario: Scenario) -> Report:
    title = f"{scenario.kind.capitalize()} begins"
    return Report(title, ["Round 1."], [_line_up(books, scenario)])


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
        Section("Captured: /vehicle keep before the next scenario", prizes),
        Section("Taken by the enemy: /gm property lose, if it is gone for good", taken),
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
