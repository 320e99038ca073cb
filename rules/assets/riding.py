"""Getting in and out, moving, parking and abandoning."""

from collections.abc import Sequence

from rules.assets.steps import Step, ask_owner, is_in_charge
from rules.assets.vehicles import (
    Entity,
    Rider,
    Scenario,
    Vehicle,
    empty_vehicle,
    put_off_vehicle,
    require_usable,
    vehicle_by_key,
)
from rules.engine import UNCHECKED, Action, Books, Character, Id, Refusal, Report, Terms, Turn

_SAFE_PLACE = "it must be a safe place"


class Enter(Step, frozen=True, tag="enter"):
    """Gets in, as a Passenger or as crew."""

    crew: bool = False

    def take(self, turn: Turn, vehicle: Vehicle) -> Sequence[str]:
        who = self.who(turn)
        require_usable(turn.books, vehicle)
        _require_can_enter(turn.books, who, vehicle, crew=self.crew)
        seat = "crew" if self.crew else "passengers"
        turn.books.put(vehicle, parked=False, **{seat: (*getattr(vehicle, seat), Entity(who.id))})
        turn.books.put(turn.books.get(Rider, who.id), vehicle=vehicle.key)
        return [f"{self.who_in_public(turn)} {'joins the crew' if self.crew else 'enters'}."]


class Leave(Step, frozen=True, tag="leave"):
    """Gets out. For its last Passenger, that can amount to parking it."""

    def take(self, turn: Turn, vehicle: Vehicle) -> Sequence[str]:
        who = self.who(turn)
        if Entity(who.id) not in vehicle.occupants:
            raise Refusal(f"{who.name} is not in {vehicle.name}.")
        require_peace(vehicle)
        news = [f"{self.who_in_public(turn)} leaves."]
        if vehicle.passengers == (Entity(who.id),) and _is_at_risk(turn.books, vehicle):
            lines = [
                f"{who.name} is its last Passenger.",
                "To leave it anywhere else, Damaged, use /vehicle abandon.",
            ]
            turn.ask_gm(_SAFE_PLACE, Terms(Report(f"Park {vehicle.name} here?", lines)))
            vehicle = turn.books.put(vehicle, parked=True)
            news.append("Parked, unharmed.")
        put_off_vehicle(turn.books, vehicle, Entity(who.id))
        return news


class Move(Step, frozen=True, tag="move"):
    """Gives the vehicle a Passenger's Move, once a round."""

    again: bool = False
    """An effect allows another this round."""

    def take(self, turn: Turn, vehicle: Vehicle) -> Sequence[str]:
        require_usable(turn.books, vehicle)
        if vehicle.moved and not self.again:
            raise Refusal(
                f"{vehicle.name} has moved this round. If an effect allows more, set again."
            )
        driver = self._driver(turn, vehicle)
        turn.books.put(vehicle, moved=True)
        return [f"{driver} gives it {'another Move (declared)' if vehicle.moved else 'its Move'}."]

    def _driver(self, turn: Turn, vehicle: Vehicle) -> str:
        if turn.actor.gm and not self.character and vehicle.passengers:
            return "A Passenger"
        who = self.who(turn)
        if Entity(who.id) not in vehicle.passengers:
            raise Refusal(
                f"Only a Passenger can give {vehicle.name} its Move, and {who.name} is none."
            )
        return self.who_in_public(turn)


class Park(Step, frozen=True, tag="park"):
    """Leaves the vehicle unharmed, where a GM agrees that it is safe."""

    def take(self, turn: Turn, vehicle: Vehicle) -> Sequence[str]:
        require_usable(turn.books, vehicle)
        self.require_part(turn, vehicle)
        require_peace(vehicle)
        turn.ask_gm(_SAFE_PLACE, Terms(Report(f"Park {vehicle.name} here?")))
        turn.books.put(empty_vehicle(turn.books, vehicle), parked=True)
        return ["Parked, unharmed. Everyone is out."]


class Abandon(Step, frozen=True, tag="abandon"):
    """Leaves the vehicle behind. It is Damaged, but no one is injured."""

    def take(self, turn: Turn, vehicle: Vehicle) -> Sequence[str]:
        require_usable(turn.books, vehicle)
        self.require_part(turn, vehicle)
        require_peace(vehicle)
        terms = Terms(Report(f"Abandon {vehicle.name}?", ["It becomes Damaged."]))
        if not is_in_charge(turn, vehicle):
            ask_owner(turn, vehicle, terms)
        elif not turn.actor.gm:
            turn.confirm("Abandon", terms)
        turn.books.put(empty_vehicle(turn.books, vehicle), damaged=True)
        return ["Abandoned, and so Damaged. No one takes an Injury."]


class Mount(Action, frozen=True, tag="assets.mount"):
    """Equips or unequips a Mount."""

    policy = UNCHECKED

    character: Id
    equipped: bool

    def run(self, turn: Turn) -> Report:
        who = turn.acting(self.character)
        rider = turn.books.get(Rider, who.id)
        if self.equipped and rider.vehicle:
            raise Refusal(f"{who.name} is in a vehicle, and must leave it to equip a Mount.")
        turn.books.put(rider, mounted=self.equipped)
        effect = "They cannot enter a vehicle." if self.equipped else "They can enter a vehicle."
        return Report(f"{who.name} {'equips' if self.equipped else 'unequips'} a Mount", [effect])


def require_peace(vehicle: Vehicle) -> None:
    if vehicle.hostile and not vehicle.boarding:
        raise Refusal(f"{vehicle.name} is in enemy hands. Take it with /vehicle board.")
    if vehicle.boarding:
        raise Refusal(f"{vehicle.name} is being Boarded. Fight or flee, then resolve it.")


def _is_at_risk(books: Books, vehicle: Vehicle) -> bool:
    """Stepping out to fight beside an unharmed vehicle is not leaving it behind."""
    scenario = books.find(Scenario)
    if scenario is None:
        return False
    return scenario.kind != "combat" or vehicle.hp < vehicle.model.hp


def _require_can_enter(books: Books, who: Character, vehicle: Vehicle, *, crew: bool) -> None:
    rider = books.get(Rider, who.id)
    capacity = vehicle.model.capacity
    require_peace(vehicle)
    if rider.vehicle:
        raise Refusal(
            f"{who.name} is already in {vehicle_by_key(books, rider.vehicle).name}. Leave it first."
        )
    if rider.mounted:
        raise Refusal(f"{who.name} has a Mount equipped. Unequip it with /vehicle mount.")
    if not crew and len(vehicle.passengers) >= capacity:
        raise Refusal(f"{vehicle.name} is full: its Capacity is {capacity}.")
