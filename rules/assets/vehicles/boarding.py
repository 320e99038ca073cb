"""Boarding. The melee is played at the table; this records who boards, fights, flees and falls."""

from typing import Literal

from msgspec.structs import replace

from rules.assets import book
from rules.assets.vehicles import cards
from rules.assets.vehicles.cards import StepNews
from rules.assets.vehicles.records import MOST_ENEMIES, Boarding, Entity, Rider, Vehicle
from rules.assets.vehicles.steps import VehicleStep, ask_owner, require_usable
from rules.engine import Books, Refusal, Terms, Turn, Typed
from rules.text.lists import read_list
from rules.text.names import get_named, match_key, read_name
from rules.text.refusal import require_range
from rules.values.readers import Whole

BoardingDeed = Literal["board", "fight", "flee", "fall", "resolve"]

_ENEMIES = Whole("The number of enemies", 0, MOST_ENEMIES)
_NOTED_IN = {"board": "boarders", "fight": "fighting", "flee": "fled", "fall": "fallen"}
"""The field of a `Boarding` that lists those who did each deed."""


class Board(VehicleStep, frozen=True, tag="board"):
    """Starts or joins a Boarding, or records how it goes."""

    deed: BoardingDeed = "board"
    enemies: Typed = ""
    """For a GM: the enemies who do it, instead of a character."""

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        if not book.allows_boarding(require_usable(turn.books, vehicle).kind):
            raise Refusal("Boarding happens only in combat.")
        if self.enemies:
            turn.actor.require_gm()
        if self.deed != "board" and vehicle.boarding is None:
            raise Refusal(f"No one is Boarding {vehicle.name}.")
        boarding = vehicle.boarding or Boarding()
        if self.deed == "resolve":
            return [self._resolve(turn, vehicle, boarding)]
        doers = self._doers(turn, vehicle, boarding)
        if self.deed in ("flee", "fall"):
            vehicle = vehicle.put_off(turn.books, *doers)
        noted_in = _NOTED_IN[self.deed]
        noted = tuple(dict.fromkeys(getattr(boarding, noted_in) + doers))
        boarding = replace(boarding, **{noted_in: noted})
        require_range(len(boarding.boarders), 1, MOST_ENEMIES, "The number of boarders")
        turn.books.put(vehicle, boarding=boarding)
        return [cards.deed_done(self.deed, cards.names(turn.books, doers))]

    def _doers(self, turn: Turn, vehicle: Vehicle, boarding: Boarding) -> tuple[Entity, ...]:
        if self.deed == "board":
            return self._joining(turn, vehicle, boarding)
        if self.deed == "fall":
            return self._among(turn, boarding.standing, "standing in this melee")
        if vehicle.hostile and vehicle.undecided and turn.actor.gm and not self.enemies:
            return vehicle.undecided  # A GM who names no enemy chooses for them all.
        return self._among(turn, vehicle.undecided, "a defender yet to choose")

    def _joining(self, turn: Turn, vehicle: Vehicle, boarding: Boarding) -> tuple[Entity, ...]:
        if vehicle.hostile == bool(self.enemies):
            raise Refusal(f"{vehicle.name} is on their own side. Only an enemy's can be Boarded.")
        if self.enemies:
            return read_enemies(turn.books, self.enemies, len(boarding.boarders))
        who = self.who(turn)
        rider = turn.books.get(Rider, who.id)
        if rider.boarded_this_round:
            raise Refusal(f"{who.name} has already joined a Boarding this round.")
        turn.books.put(rider, boarded_this_round=True)
        return (Entity(who.id),)

    def _resolve(self, turn: Turn, vehicle: Vehicle, boarding: Boarding) -> str:
        if not turn.actor.gm:
            self._among(turn, boarding.involved, "in this Boarding")
        if vehicle.undecided:
            raise Refusal(f"Yet to fight or flee: {cards.names(turn.books, vehicle.undecided)}.")
        if not book.is_captured(len(vehicle.passengers), len(boarding.boarders_left)):
            turn.books.put(vehicle, boarding=None)
            return cards.BOARDING_FAILS
        if vehicle.hostile:
            vehicle.empty(turn.books, hostile=False)
        else:
            ask_owner(turn, vehicle, Terms(cards.asks_to_give_up(vehicle)))
            captors = boarding.boarders_left[: vehicle.model.capacity]
            vehicle.empty(turn.books, hostile=True, passengers=captors)
        return cards.CAPTURED

    def _among(self, turn: Turn, entities: tuple[Entity, ...], what: str) -> tuple[Entity, ...]:
        """Find whoever does it among these, or refuse because they are not `what`."""
        if not self.enemies:
            who = self.who(turn)
            if Entity(who.id) not in entities:
                raise Refusal(f"{who.name} is not {what}.")
            return (Entity(who.id),)
        known = [each.enemy for each in entities if each.enemy]
        what = f"enemy who is {what} called"
        enemies = (get_named(what, name, known) for name in dict.fromkeys(read_list(self.enemies)))
        return tuple(Entity(enemy=enemy) for enemy in dict.fromkeys(enemies))


def read_enemies(books: Books, text: str, already: int = 0) -> tuple[Entity, ...]:
    """Read a list of names, or just how many there are."""
    if text.strip().isdecimal():
        count = _ENEMIES.read(books, text)
        return tuple(Entity(enemy=f"Enemy {already + number + 1}") for number in range(count))
    named = {match_key(name): Entity(enemy=read_name(name)) for name in read_list(text)}
    require_range(len(named), _ENEMIES.low, _ENEMIES.high, _ENEMIES.what)
    return tuple(named.values())
