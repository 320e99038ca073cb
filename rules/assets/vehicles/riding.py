"""Getting in and out, moving, parking and abandoning."""

from rules.assets import book
from rules.assets.vehicles import cards
from rules.assets.vehicles.cards import StepNews
from rules.assets.vehicles.finding import vehicle_by_key
from rules.assets.vehicles.records import Entity, Rider, Scenario, Vehicle
from rules.assets.vehicles.steps import VehicleStep, ask_owner, require_usable
from rules.engine import UNCHECKED, Action, Books, Character, Id, Refusal, Report, Terms, Turn
from rules.text.icons import Icon


class Enter(VehicleStep, frozen=True, tag="enter"):
    """Gets in, as a Passenger or as crew."""

    crew: bool = False

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        books = turn.books
        who = self.who(turn)
        require_usable(books, vehicle)
        _require_peace(vehicle)
        books.put(_rider_on_foot(books, who), vehicle=vehicle.key)
        if self.crew:
            books.put(vehicle, parked=False, crew=(*vehicle.crew, Entity(who.id)))
        elif vehicle.has_a_seat:
            books.put(vehicle, parked=False, passengers=(*vehicle.passengers, Entity(who.id)))
        else:
            raise Refusal(f"{vehicle.name} is full: its Capacity is {vehicle.model.capacity}.")
        return [cards.entered(self.who_in_public(turn), crew=self.crew)]


class Leave(VehicleStep, frozen=True, tag="leave"):
    """Gets out. For its last Passenger, that can amount to parking it."""

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        who = self.who(turn)
        if Entity(who.id) not in vehicle.occupants:
            raise Refusal(f"{who.name} is not in {vehicle.name}.")
        _require_peace(vehicle)
        if vehicle.passengers == (Entity(who.id),) and _would_be_left_behind(turn.books, vehicle):
            vehicle = _park(turn, vehicle, last_out=who)
        vehicle.put_off(turn.books, Entity(who.id))
        return [cards.left(self.who_in_public(turn))]


class GiveMove(VehicleStep, frozen=True, tag="move"):
    """Gives the vehicle a Passenger's Move, once a round."""

    again: bool = False
    """An effect allows another this round."""

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        require_usable(turn.books, vehicle)
        if vehicle.moved and not self.again:
            raise Refusal(
                f"{vehicle.name} has moved this round. Only an ability can move it again."
            )
        turn.books.put(vehicle, moved=True)
        return [cards.moved(self._driver(turn, vehicle), again=vehicle.moved)]

    def _driver(self, turn: Turn, vehicle: Vehicle) -> str:
        if turn.actor.gm and not self.character and vehicle.passengers:
            return cards.SOME_PASSENGER
        who = self.who(turn)
        if Entity(who.id) not in vehicle.passengers:
            rule = f"Only a Passenger can give {vehicle.name} its Move"
            raise Refusal(f"{rule}, and {who.name} is none.")
        return self.who_in_public(turn)


class Park(VehicleStep, frozen=True, tag="park"):
    """Puts everyone out, and leaves the vehicle as it is."""

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        require_usable(turn.books, vehicle)
        self.require_concerned(turn, vehicle)
        _require_peace(vehicle)
        ask_owner(turn, vehicle, Terms(cards.asks_to_park(vehicle, None)))
        _park(turn, vehicle).empty(turn.books)
        return [cards.PARKED_AND_EMPTY]


class Abandon(VehicleStep, frozen=True, tag="abandon"):
    """Leaves the vehicle behind. It is Damaged, but no one is injured."""

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        require_usable(turn.books, vehicle)
        self.require_concerned(turn, vehicle)
        _require_peace(vehicle)
        terms = Terms(cards.asks_to_abandon(vehicle))
        owner = turn.books.find(Character, vehicle.owner)
        if owner and not turn.actor.gm and turn.actor.may_act_for(owner):
            turn.confirm("Abandon", terms)
        else:
            ask_owner(turn, vehicle, terms)
        vehicle.empty(turn.books, damaged=True)
        return [cards.ABANDONED]


class Mount(Action, frozen=True, tag="assets.mount"):
    """Equips or unequips a Mount."""

    policy = UNCHECKED
    icon = Icon.VEHICLE

    character: Id
    equipped: bool

    def run(self, turn: Turn) -> Report:
        who = turn.acting(self.character)
        rider = turn.books.get(Rider, who.id)
        if self.equipped and rider.vehicle:
            raise Refusal(f"{who.name} is in a vehicle, and must leave it to ride a mount.")
        turn.books.put(rider, mounted=self.equipped)
        return cards.mounted(who.name, equipped=self.equipped)


def _rider_on_foot(books: Books, who: Character) -> Rider:
    rider = books.get(Rider, who.id)
    if rider.vehicle:
        ridden = vehicle_by_key(books, rider.vehicle)
        raise Refusal(f"{who.name} is already in {ridden.name}. Leave it first.")
    if rider.mounted:
        raise Refusal(f"{who.name} is on a mount, and must dismount first.")
    return rider


def _require_peace(vehicle: Vehicle) -> None:
    if vehicle.boarding:
        raise Refusal(f"{vehicle.name} is being Boarded. Fight or flee, then resolve it.")
    if vehicle.hostile:
        raise Refusal(f"{vehicle.name} is in enemy hands. Board it to take it.")


def _would_be_left_behind(books: Books, vehicle: Vehicle) -> bool:
    scenario = books.find(Scenario)
    unharmed = vehicle.hp == vehicle.model.hp
    return scenario is not None and book.is_left_behind(scenario.kind, unharmed=unharmed)


def _park(turn: Turn, vehicle: Vehicle, last_out: Character | None = None) -> Vehicle:
    turn.ask_gm_if_strict(Terms(cards.asks_to_park(vehicle, last_out)))
    return turn.books.put(vehicle, parked=True)
