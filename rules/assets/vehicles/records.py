"""Vehicles, the scenario that they are in, and who is aboard."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta

from rules.assets.book import TOP_TRACK, ScenarioKind, has_room
from rules.assets.catalogues import MOST_POINTS, Model
from rules.characters.character import public_name
from rules.economy.money import MOST_COUNTED
from rules.engine import Books, Name, Record, Refusal, Value
from rules.records.records import Key, Owner
from rules.records.stored import NameOrBlank
from rules.text.facts import Facts, Labels
from rules.text.names import match_key
from rules.text.words import join_words, signed, true_phrases
from rules.values.describing import plain_facts

MOST_TRACKS = 20
MOST_ENEMIES = 100


_Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
_TrackValue = Annotated[int, Meta(ge=-TOP_TRACK, le=TOP_TRACK)]


class Scenario(Record, frozen=True, tag="assets.scenario"):
    """The scenario that is running. Between scenarios there is no such record."""

    called = "Scenario"
    labels = Labels(kind="type", round="round", repairs="open to repairs")
    undone = "in order"

    kind: ScenarioKind
    allowed: tuple[Key, ...] | None = None
    """Plain names of vehicles and types; None allows all."""
    repairs: bool = False
    """Whether an exploration allows repairs without asking a GM."""
    round: Annotated[int, Meta(ge=1, le=MOST_COUNTED)] = 1

    def facts_in(self, books: Books) -> Facts:
        allowed = "all" if self.allowed is None else list(self.allowed)
        return plain_facts(books, self) | {"vehicles allowed": allowed}

    def undone_to(self, books: Books, restored: Record | None) -> tuple[str, str] | None:
        return None if restored else ("has", "no scenario running")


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
    def boarders_left(self) -> tuple[Entity, ...]:
        return all_except(self.boarders, self.fallen)

    @property
    def involved(self) -> tuple[Entity, ...]:
        """List those who have taken a part in it, any of whom may resolve it."""
        return self.boarders + self.fighting + self.fled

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
    hp: _Points
    ep: _Points
    tracks: Annotated[tuple[tuple[Name, _TrackValue], ...], Meta(max_length=MOST_TRACKS)] = ()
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

    @property
    def undecided(self) -> tuple[Entity, ...]:
        """List the defenders who have yet to fight or flee."""
        return all_except(self.passengers, self.boarding.fighting) if self.boarding else ()

    @property
    def bonuses(self) -> list[str]:
        return [f"{track} {signed(value)}" for track, value in self.tracks]

    @property
    def has_a_seat(self) -> bool:
        return has_room(self.model.capacity, len(self.passengers) + 1)

    @property
    def is_idle(self) -> bool:
        return not (self.occupants or self.hostile)

    @property
    def is_prize(self) -> bool:
        """Tell whether it was captured from the enemy, and is no one's yet."""
        return not (self.owner or self.hostile)

    def is_allowed_in(self, scenario: Scenario) -> bool:
        if not self.owner or scenario.allowed is None:
            return True
        names = self.name, self.model.name, self.model.type
        return any(match_key(each) in scenario.allowed for each in names)

    def is_usable_in(self, scenario: Scenario | None) -> bool:
        return scenario is not None and self.is_allowed_in(scenario) and not self.damaged

    def concerns(self, character: int) -> bool:
        """A friendly vehicle is left to its owner and its Passengers. An enemy's is fair game."""
        return self.hostile or self.owner == character or Entity(character) in self.passengers

    def full_name(self, books: Books) -> str:
        if self.owner:
            return f"{self.name} ({public_name(books, self.owner)})"
        return f"{self.name} ({'enemy' if self.hostile else 'captured'})"

    def put_off(self, books: Books, *leaving: Entity) -> "Vehicle":
        """Take out whichever of these are in it."""
        for entity in leaving:
            if entity.character and entity in self.occupants:
                books.put(books.get(Rider, entity.character), vehicle="")
        passengers = all_except(self.passengers, leaving)
        return books.put(self, passengers=passengers, crew=all_except(self.crew, leaving))

    def empty(self, books: Books, **changes: object) -> "Vehicle":
        """Put everyone out, which ends any Boarding, and then make these changes."""
        return books.put(self.put_off(books, *self.occupants), boarding=None, **changes)

    def restore(self, books: Books) -> None:
        books.put(new_vehicle(self.name, self.model), owner=self.owner, key=self.key)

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
        return bool(self.owner) and self.is_idle

    def lookups(self) -> Iterator[str]:
        yield self.key

    def undone_to(self, books: Books, restored: Record | None) -> tuple[str, str]:
        if not isinstance(restored, Vehicle):
            return "loses", f"the vehicle {self.name}"
        aboard = join_words([each.name(books) for each in restored.occupants] or ["no one"])
        state = {
            f"{restored.hp} HP": True,
            f"{restored.ep} EP": restored.ep < restored.model.ep,
            **dict.fromkeys(restored.bonuses, True),
            "Damaged": restored.damaged,
            "parked": restored.parked,
            "being Boarded": restored.boarding,
            "in enemy hands": restored.hostile,
            f"{aboard} aboard": True,
        }
        return "has", f"{restored.name} as it was ({', '.join(true_phrases(state))})"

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
        facts["Stat Tracks"] = self.bonuses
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

    def undone_to(self, books: Books, restored: Record | None) -> tuple[str, str]:
        if isinstance(restored, Rider) and restored.vehicle:
            return "is", "aboard a vehicle"
        return "is", "on a Mount" if isinstance(restored, Rider) and restored.mounted else "on foot"


def new_vehicle(name: str, model: Model) -> Vehicle:
    return Vehicle(name, model, model.hp, model.ep)


def scenario_of(books: Books) -> Scenario:
    scenario = books.find(Scenario)
    if scenario is None:
        raise Refusal("No scenario is running. A GM has to start one.")
    books.rely_on(scenario)
    return scenario


def all_except(entities: tuple[Entity, ...], gone: tuple[Entity, ...]) -> tuple[Entity, ...]:
    return tuple(each for each in entities if each not in gone)
