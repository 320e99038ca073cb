"""Boarding. The melee is played at the table; this records who boards, fights, flees and falls."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from rules.assets.steps import Step, ask_owner
from rules.assets.vehicles import (
    MOST_ENEMIES,
    Boarding,
    Entity,
    Rider,
    Vehicle,
    all_except,
    empty_vehicle,
    entity_names,
    put_off_vehicle,
    require_usable,
)
from rules.engine import Refusal, Report, Terms, Turn, Typed
from rules.text.amounts import read_whole
from rules.text.lists import read_list
from rules.text.names import find_named, match_key, read_name, unknown_name
from rules.text.refusal import require_range

Deed = Literal["board", "fight", "flee", "fall", "resolve"]


class Board(Step, frozen=True, tag="board"):
    """Starts or joins a Boarding, or records how it goes."""

    deed: Deed = "board"
    enemies: Typed = ""
    """For a GM: the enemies who do it, instead of a character."""

    def take(self, turn: Turn, vehicle: Vehicle) -> Sequence[str]:
        if require_usable(turn.books, vehicle).kind != "combat":
            raise Refusal("Boarding happens only in combat.")
        if self.enemies:
            turn.actor.require_gm()
        if self.deed == "board":
            return self._board(turn, vehicle, vehicle.boarding or Boarding())
        if vehicle.boarding is None:
            raise Refusal(f"No one is Boarding {vehicle.name}.")
        if self.deed == "resolve":
            return self._resolve(turn, vehicle, vehicle.boarding)
        if self.deed == "fall":
            return self._fall(turn, vehicle, vehicle.boarding)
        return self._choose(turn, vehicle, vehicle.boarding)

    def _board(self, turn: Turn, vehicle: Vehicle, boarding: Boarding) -> Sequence[str]:
        if vehicle.hostile == bool(self.enemies):
            raise Refusal(f"{vehicle.name} is on their own side. Only an enemy's can be Boarded.")
        if self.enemies:
            joining = read_enemies(self.enemies, len(boarding.boarders))
        else:
            joining = (self._once_a_round(turn),)
        boarders = tuple(dict.fromkeys((*boarding.boarders, *joining)))
        require_range(len(boarders), 1, MOST_ENEMIES, "The number of boarders")
        turn.books.put(vehicle, boarding=replace(boarding, boarders=boarders))
        return [f"Boarding: {entity_names(turn.books, joining)}."]

    def _once_a_round(self, turn: Turn) -> Entity:
        who = self.who(turn)
        rider = turn.books.get(Rider, who.id)
        if rider.boarded_this_round:
            raise Refusal(f"{who.name} has already joined a Boarding this round.")
        turn.books.put(rider, boarded_this_round=True)
        return Entity(who.id)

    def _choose(self, turn: Turn, vehicle: Vehicle, boarding: Boarding) -> Sequence[str]:
        undecided = all_except(vehicle.passengers, boarding.fighting)
        for_all_enemies = vehicle.hostile and turn.actor.gm and not self.enemies and undecided
        if for_all_enemies:
            choosing = undecided
        else:
            choosing = self._among(turn, undecided, "a defender yet to choose")
        if self.deed == "fight":
            turn.books.put(
                vehicle, boarding=replace(boarding, fighting=boarding.fighting + choosing)
            )
            return [f"Fighting: {entity_names(turn.books, choosing)}."]
        vehicle = put_off_vehicle(turn.books, vehicle, *choosing)
        turn.books.put(vehicle, boarding=replace(boarding, fled=boarding.fled + choosing))
        return [f"Fleeing: {entity_names(turn.books, choosing)}."]

    def _fall(self, turn: Turn, vehicle: Vehicle, boarding: Boarding) -> Sequence[str]:
        falling = self._among(turn, boarding.standing, "standing in this melee")
        vehicle = put_off_vehicle(
            turn.books, vehicle, *(each for each in falling if each in vehicle.passengers)
        )
        turn.books.put(vehicle, boarding=replace(boarding, fallen=boarding.fallen + falling))
        return [f"Defeated: {entity_names(turn.books, falling)}."]

    def _resolve(self, turn: Turn, vehicle: Vehicle, boarding: Boarding) -> Sequence[str]:
        if not turn.actor.gm:
            self._among(
                turn, boarding.boarders + boarding.fighting + boarding.fled, "in this Boarding"
            )
        if undecided := all_except(vehicle.passengers, boarding.fighting):
            raise Refusal(f"Yet to fight or flee: {entity_names(turn.books, undecided)}.")
        victors = all_except(boarding.boarders, boarding.fallen)
        if vehicle.passengers or not victors:
            turn.books.put(vehicle, boarding=None)
            return ["The Boarding fails. The boarders stay where they were."]
        if not vehicle.hostile:
            card = Report(f"Give up {vehicle.name}?", ["No defender is left. The enemy takes it."])
            ask_owner(turn, vehicle, Terms(card))
        aboard = () if vehicle.hostile else victors[: vehicle.model.capacity]
        turn.books.put(
            empty_vehicle(turn.books, vehicle), hostile=not vehicle.hostile, passengers=aboard
        )
        return ["Captured. Each boarder may enter, at no cost in Moves, or stay where they were."]

    def _among(self, turn: Turn, entities: tuple[Entity, ...], what: str) -> tuple[Entity, ...]:
        if not self.enemies:
            who = self.who(turn)
            if Entity(who.id) not in entities:
                raise Refusal(f"{who.name} is not {what}.")
            return (Entity(who.id),)
        known = [each.enemy for each in entities if each.enemy]
        named = []
        for name in dict.fromkeys(read_list(self.enemies)):
            if (enemy := find_named(name, known)) is None:
                raise unknown_name(f"enemy who is {what} called", name, known)
            named.append(Entity(enemy=enemy))
        return tuple(dict.fromkeys(named))


def read_enemies(text: str, already: int = 0) -> tuple[Entity, ...]:
    """Read names with commas, or just a number of them."""
    if text.strip().isdecimal():
        count = read_whole(text, 0, MOST_ENEMIES, "The number of enemies")
        return tuple(Entity(enemy=f"Enemy {already + number + 1}") for number in range(count))
    named = {match_key(name): Entity(enemy=read_name(name)) for name in read_list(text)}
    require_range(len(named), 0, MOST_ENEMIES, "The number of enemies")
    return tuple(named.values())
