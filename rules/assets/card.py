"""What a vehicle's card says."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.assets.reminders import reminders_for
from rules.assets.steps import News
from rules.assets.vehicles import (
    BASE_TRACK,
    Boarding,
    Scenario,
    Vehicle,
    all_except,
    entity_names,
    full_name,
    is_allowed,
)
from rules.engine import Books, Report, Section
from rules.text.words import bar, plural, signed, true_phrases


def vehicle_card(books: Books, vehicle: Vehicle, news: News) -> Report:
    card = vehicle_state(books, vehicle, news)
    reminders = [f"• {each}" for each in reminders_for(vehicle, books.find(Scenario))]
    return replace(card, working=reminders)


def vehicle_state(books: Books, vehicle: Vehicle, news: News) -> Report:
    """Give the card without its reminders of the rules."""
    scenario = books.find(Scenario)
    lines = [each for each in news if isinstance(each, str)]
    sections = [each for each in news if isinstance(each, Section)]
    sections.append(Section(_situation(vehicle, scenario), list(_state(books, vehicle, scenario))))
    if vehicle.boarding:
        sections.append(Section("Boarding", list(_melee(books, vehicle, vehicle.boarding))))
    return Report(full_name(books, vehicle), lines, sections, "bad" if vehicle.damaged else "plain")


def _situation(vehicle: Vehicle, scenario: Scenario | None) -> str:
    if vehicle.damaged:
        return f"Damaged: repair costs {plural(vehicle.model.repair, 'Valuable')}"
    if scenario is None:
        return "No scenario"
    marks = {
        "not allowed": not is_allowed(scenario, vehicle),
        "parked": vehicle.parked,
        "in enemy hands": vehicle.hostile and vehicle.owner,
    }
    return " · ".join([scenario.kind_and_round, *true_phrases(marks)])


def _state(books: Books, vehicle: Vehicle, scenario: Scenario | None) -> Iterator[str]:
    model = vehicle.model
    aboard = vehicle.passengers
    yield f"{bar(vehicle.hp, model.hp)} HP {vehicle.hp}/{model.hp}"
    yield f"{bar(vehicle.ep, model.ep)} EP {vehicle.ep}/{model.ep}"
    seats = f"Passengers {len(aboard)}/{model.capacity}"
    if aboard:
        seats += f": {entity_names(books, aboard)}"
    yield seats
    if vehicle.crew:
        yield f"Crew: {entity_names(books, vehicle.crew)}"
    changed = [f"{track} {signed(value)}" for track, value in vehicle.tracks]
    rest = f"{'others' if changed else 'all'} {signed(BASE_TRACK)}"
    yield f"Stat Tracks: {', '.join([*changed, rest])}"
    if scenario and not vehicle.damaged:
        yield "It has moved this round." if vehicle.moved else "It has not moved this round."


def _melee(books: Books, vehicle: Vehicle, boarding: Boarding) -> Iterator[str]:
    sides = {
        "Boarders": all_except(boarding.boarders, boarding.fallen),
        "Fighting": all_except(boarding.fighting, boarding.fallen),
        "Yet to choose": all_except(vehicle.passengers, boarding.fighting),
        "Fled": boarding.fled,
        "Fallen": boarding.fallen,
    }
    return (
        f"{side}: {entity_names(books, entities)}" for side, entities in sides.items() if entities
    )
