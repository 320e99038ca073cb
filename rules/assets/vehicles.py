"""Vehicles, the scenario that they are in, and who is aboard."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules.assets.catalogues import MOST_POINTS, Model
from rules.assets.sheet import MOST_COUNTED, Property
from rules.characters.character import character_by_id, played_by, public_name
from rules.engine import Books, Character, Name, Record, Refusal, Value
from rules.engine.audience import Revealed
from rules.records.records import Key, Owner
from rules.records.stored import NameOrBlank
from rules.text.facts import Facts, Labels
from rules.text.names import all_named, match_key, unknown_name
from rules.text.words import join_words, signed
from rules.values.describing import plain_facts

BASE_TRACK = 1
TOP_TRACK = 5
MOST_TRACKS = 20
MOST_ENEMIES = 100

_GONE = "That vehicle is gone: sold, lost, or left behind with its scenario."

Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
TrackValue = Annotated[int, Meta(ge=-TOP_TRACK, le=TOP_TRACK)]
Kind = Literal["combat", "exploration", "stealth"]


class Scenario(Record, frozen=True, tag="assets.scenario"):
    """The scenario that is running. Between scenarios there is no such record."""

    called = "Scenario"
    labels = Labels(kind="type", round="round", repairs="open to repairs")
    undone = "in order"

    kind: Kind
    allowed: tuple[Key, ...] | None = None
    """Plain names of vehicles and types; None allows all."""
    repairs: bool = False
    """Whether an exploration allows repairs without asking a GM."""
    round: Annotated[int, Meta(ge=1, le=MOST_COUNTED)] = 1

    @property
    def kind_and_round(self) -> str:
        return f"{self.kind.capitalize()}, round {self.round}"

    def facts_in(self, books: Books) -> Facts:
        allowed = "all" if self.allowed is None else list(self.allowed)
        return plain_facts(books, self) | {"vehicles allowed": allowed}


class Entity(NamedTuple):
    """A character, or an enemy who has only a name."""

    character: Owner = 0
    enemy: NameOrBlank = ""

    def name(self, books: Books) -> str:
        return self.enemy or public_name(books, self.character)


class Boarding(Value, frozen=True):
    """A melee for a vehicle. Its Passengers are the defenders."""

    boarders: Annotated[tuple[Entity, ...], Meta(max_length=MOST_ENEMIES)] = ()
    fighting: tuple[Entity, ...] = ()
    """The defenders who chose to fight."""
    fled: tuple[Entity, ...] = ()
    fallen: tuple[Entity, ...] = ()
    """Those of either side who were defeated. They stay in the other lists too."""

    @property
    def standing(self) -> tuple[Entity, ...]:
        """List those of either side who are still in the melee."""
        return all_except(self.boarders + self.fighting, self.fallen)


class Vehicle(Record, frozen=True, tag="assets.vehicle"):
    """A vehicle's state. It shares its Property's key; an enemy's belongs to the campaign."""

    called = "Vehicle {0.name}"
    labels = Labels(
        hp="HP",
        ep="EP",
        moved="moved this round",
        damaged="Damaged",
        parked="parked",
        hostile="in enemy hands",
    )
    undone = "in order"

    name: Name
    model: Model
    hp: Points
    ep: Points
    tracks: Annotated[tuple[tuple[Name, TrackValue], ...], Meta(max_length=MOST_TRACKS)] = ()
    """The Stat Tracks that are not at their base value."""
    passengers: tuple[Entity, ...] = ()
    crew: tuple[Entity, ...] = ()
    moved: bool = False
    """It has had its Move this round."""
    damaged: bool = False
    """It was defeated or abandoned, and is of no use until repaired."""
    parked: bool = False
    hostile: bool = False
    """It is in enemy hands."""
    boarding: Boarding | None = None

    @property
    def occupants(self) -> tuple[Entity, ...]:
        return self.passengers + self.crew

    def validate(self) -> None:
        limits = (
            ("HP", self.hp, self.model.hp),
            ("EP", self.ep, self.model.ep),
            ("Passengers", len(self.passengers), self.model.capacity),
        )
        for what, has, most in limits:
            if has > most:
                raise Refusal(f"{self.name} can have {most:,} {what} at most, not {has:,}.")
        for entity in self.occupants:
            if bool(entity.character) == bool(entity.enemy):
                raise Refusal(f"Everyone in {self.name} must be either a character or an enemy.")

    def can_be_handed_back(self) -> bool:
        return bool(self.owner) and not (self.occupants or self.hostile)

    def lookups(self) -> Iterator[str]:
        yield self.key

    def facts_in(self, books: Books) -> Facts:
        boarding = self.boarding or Boarding()
        groups = {
            "Passengers": self.passengers,
            "Crew": self.crew,
            "boarders": boarding.boarders,
            "fighting": boarding.fighting,
            "fled": boarding.fled,
            "fallen": boarding.fallen,
        }
        facts = plain_facts(books, self)
        facts["Stat Tracks"] = [f"{track} {signed(value)}" for track, value in self.tracks]
        for label, entities in groups.items():
            facts[label] = [each.name(books) for each in entities]
        return facts


class Rider(Record, frozen=True, tag="assets.rider"):
    """A character's place in the scenario."""

    called = "Scenario"
    labels = Labels(mounted="on a Mount", boarded_this_round="in a Boarding this round")
    undone = "in order"

    vehicle: Key = ""
    """The key of the vehicle that they are in, if any."""
    mounted: bool = False
    """They have a Mount equipped, which keeps them out of vehicles."""
    boarded_this_round: bool = False

    def facts_in(self, books: Books) -> Facts:
        return plain_facts(books, self) | {"aboard a vehicle": bool(self.vehicle)}


def new_vehicle(name: str, model: Model) -> Vehicle:
    return Vehicle(name, model, model.hp, model.ep)


def scenario_of(books: Books) -> Scenario:
    scenario = books.find(Scenario)
    if scenario is None:
        raise Refusal("No scenario is running. A GM starts one with /gm scenario start.")
    books.rely_on(scenario)
    return scenario


def is_allowed(scenario: Scenario, vehicle: Vehicle) -> bool:
    names = {match_key(each) for each in (vehicle.name, vehicle.model.name, vehicle.model.type)}
    return not vehicle.owner or scenario.allowed is None or bool(names & set(scenario.allowed))


def require_usable(books: Books, vehicle: Vehicle) -> Scenario:
    if vehicle.damaged:
        raise Refusal(f"{vehicle.name} is Damaged, and of no use until /vehicle repair.")
    scenario = scenario_of(books)
    if not is_allowed(scenario, vehicle):
        raise Refusal(f"The GM has not allowed {vehicle.name} in this {scenario.kind} scenario.")
    return scenario


def vehicle_by_key(books: Books, key: str) -> Vehicle:
    for vehicle in books.having(Vehicle, key):
        if _is_visible(books, vehicle):
            return vehicle
    raise Refusal(_GONE)


def listed_vehicle(books: Books, key: str) -> Vehicle:
    """Find a vehicle that the viewer's own lists would show."""
    vehicle = vehicle_by_key(books, key)
    if not _is_listed(books, vehicle):
        raise Refusal(_GONE)
    return vehicle


def visible_vehicles(books: Books) -> list[Vehicle]:
    return [each for each in books.every(Vehicle) if _is_listed(books, each)]


def is_hidden(books: Books, vehicle: Vehicle) -> bool:
    """Tell whether it is a hidden NPC's or a secret, and so stays off the table's lists."""
    owner = books.find(Character, vehicle.owner)
    return bool(owner and owner.hidden) or _is_secret(books, vehicle)


def full_name(books: Books, vehicle: Vehicle) -> str:
    if vehicle.owner:
        return f"{vehicle.name} ({public_name(books, vehicle.owner)})"
    return f"{vehicle.name} ({'enemy' if vehicle.hostile else 'captured'})"


def find_vehicle(books: Books, text: str | None, character: Character | None) -> Vehicle:
    """Find a vehicle by name. Where several fit, or none is named, take the character's own."""
    fits = _vehicles_fitting(books, text)
    if character:
        aboard = books.get(Rider, character.id).vehicle
        ridden = [each for each in fits if each.key == aboard]
        their_own = [each for each in fits if each.owner == character.id]
        fits = ridden or their_own or fits
    if len(fits) > 1:
        choices = join_words((full_name(books, each) for each in fits[:10]), "or")
        raise Refusal(f"Say which vehicle: {choices}.")
    if not fits and text:
        raise unknown_name("vehicle called", text, [each.name for each in visible_vehicles(books)])
    if not fits:
        raise Refusal("No one has a vehicle yet. See /assets catalogue.")
    return fits[0]


def put_off_vehicle(books: Books, vehicle: Vehicle, *leaving: Entity) -> Vehicle:
    for entity in leaving:
        if entity.character:
            books.put(books.get(Rider, entity.character), vehicle="")
    passengers = all_except(vehicle.passengers, leaving)
    crew = all_except(vehicle.crew, leaving)
    return books.put(vehicle, passengers=passengers, crew=crew)


def empty_vehicle(books: Books, vehicle: Vehicle) -> Vehicle:
    return books.put(put_off_vehicle(books, vehicle, *vehicle.occupants), boarding=None)


def restore_vehicle(books: Books, vehicle: Vehicle) -> Vehicle:
    full = new_vehicle(vehicle.name, vehicle.model)
    return books.put(full, owner=vehicle.owner, key=vehicle.key)


def all_except(entities: tuple[Entity, ...], gone: tuple[Entity, ...]) -> tuple[Entity, ...]:
    return tuple(each for each in entities if each not in gone)


def entity_names(books: Books, entities: tuple[Entity, ...]) -> str:
    return join_words(each.name(books) for each in entities)


def _is_listed(books: Books, vehicle: Vehicle) -> bool:
    if _is_secret(books, vehicle):
        return books.viewer.may_act_for(character_by_id(books, vehicle.owner))
    return _is_visible(books, vehicle)


def _is_secret(books: Books, vehicle: Vehicle) -> bool:
    """A vehicle granted in secret stays one, while no one is aboard, until it is revealed."""
    title = books.find(Property, vehicle.owner, vehicle.key)
    if title is None or title.secret_grant is None or vehicle.occupants:
        return False
    return books.find(Revealed, key=str(title.secret_grant)) is None


def _is_visible(books: Books, vehicle: Vehicle) -> bool:
    """A hidden NPC's vehicle is known only to its riders, and another NPC's once it is in play."""
    owner = books.find(Character, vehicle.owner)
    if owner is None or not owner.is_private or books.viewer.gm:
        return True
    if not owner.hidden and (vehicle.damaged or books.find(Scenario)):
        return True
    riders = played_by(books, books.viewer.person)
    return any(books.get(Rider, each.id).vehicle == vehicle.key for each in riders)


def _vehicles_fitting(books: Books, text: str | None) -> list[Vehicle]:
    vehicles = visible_vehicles(books)
    if not text:
        return vehicles
    return (
        [each for each in vehicles if each.key == text]
        or all_named(text, vehicles, lambda each: each.name)
        or all_named(text, vehicles, lambda each: full_name(books, each))
    )
