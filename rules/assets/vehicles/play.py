"""Taking a step with a vehicle, and the controls of the live card that follows it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.assets import book
from rules.assets.catalogues import MODELS
from rules.assets.vehicles import cards
from rules.assets.vehicles.boarding import Board, BoardingDeed, read_enemies
from rules.assets.vehicles.cards import StepNews
from rules.assets.vehicles.finding import is_hidden, vehicle_by_key
from rules.assets.vehicles.harm import ChangeTrack, Heal, Hit, Repair
from rules.assets.vehicles.records import (
    MOST_ENEMIES,
    Boarding,
    Entity,
    Scenario,
    Vehicle,
    new_vehicle,
    scenario_of,
)
from rules.assets.vehicles.riding import Abandon, Enter, GiveMove, Leave, Park
from rules.assets.vehicles.scenarios import RUNS_THE_SCENARIO, begin_round
from rules.assets.vehicles.steps import VehicleStep
from rules.engine import Action, Books, Name, Policy, Refusal, Report, Turn, Typed
from rules.engine.offers import GMS, Button, Control, Menu, Who
from rules.records.records import Key
from rules.text.icons import Icon
from rules.text.lists import show_list
from rules.text.names import quoted, read_name
from rules.text.words import plural
from rules.values.reader import Choice

_ANYONE = Who(anyone=True)
# A card offers the usual figures. Any other is typed in a command.
_USUAL_HITS = tuple(map(str, range(1, 26)))
_USUAL_PARTIES = tuple(map(str, range(1, 11)))


class BeginRound(VehicleStep, frozen=True, tag="round"):
    """Begins the next round, from a vehicle's card."""

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        turn.actor.require_gm()
        begin_round(turn.books)
        return [cards.NEW_ROUND]


class ReadRules(VehicleStep, frozen=True, tag="rules"):
    """Shows whoever pressed the rules that apply to the vehicle now."""

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        turn.wait(cards.rules_card(vehicle, turn.books.find(Scenario)), private=True)


AnyStep = (
    Enter
    | Leave
    | GiveMove
    | Park
    | Abandon
    | Hit
    | ChangeTrack
    | Heal
    | Repair
    | Board
    | BeginRound
    | ReadRules
)


class PlayVehicle(Action, frozen=True, tag="assets.play"):
    """Takes one step with a vehicle. With no step, it only shows the card."""

    policy = Policy("anyone", "property", seen_by="table")
    icon = Icon.VEHICLE

    vehicle: Key
    step: AnyStep | None = None
    damage: Annotated[tuple[Name, ...], Meta(max_length=1)] = ()
    """What was picked from a menu of hits."""
    enemies: Annotated[tuple[Name, ...], Meta(max_length=MOST_ENEMIES)] = ()
    """What a GM picked from a menu of a Boarding: enemies' names, or how many."""

    def validate(self) -> None:
        for picked in self.damage:
            if picked not in _USUAL_HITS or not isinstance(self.step, Hit):
                raise Refusal(f"{quoted(picked)} is not a choice on this card.")
        if self.enemies and not isinstance(self.step, Board):
            raise Refusal("Enemies are picked only in a Boarding.")

    def run(self, turn: Turn) -> Report:
        books = turn.books
        vehicle = vehicle_by_key(books, self.vehicle)
        step = self.step
        if step is None:
            # Showing makes no entry, and a private card closes none of the table's.
            unseen = is_hidden(books, vehicle) and not vehicle.occupants
            slot = "" if unseen else _slot(vehicle)
            card = cards.vehicle_card(books, vehicle)
            turn.wait(card, *_controls(books, vehicle), private=unseen, live=True, slot=slot)
        if self.damage:
            step = replace(step, damage=int(self.damage[0]))
        if self.enemies:
            step = replace(step, enemies=show_list(self.enemies))
        news = step.take(turn, vehicle)
        (vehicle,) = books.having(Vehicle, vehicle.key)
        return _present(turn, vehicle, news)


class AddEnemy(Action, frozen=True, tag="assets.add_enemy"):
    """Brings an enemy vehicle into the scenario."""

    policy = RUNS_THE_SCENARIO
    icon = Icon.VEHICLE

    model: Typed
    name: Typed | None = None
    passengers: Typed = "0"
    """Their names, or how many there are."""

    def run(self, turn: Turn) -> Report:
        scenario_of(turn.books)
        model = MODELS.get(turn.books, self.model)
        aboard = read_enemies(turn.books, self.passengers)
        if not book.has_room(model.capacity, len(aboard)):
            raise Refusal(f"A {model.name} has a Capacity of {model.capacity}.")
        vehicle = new_vehicle(read_name(self.name or model.name), model)
        vehicle = turn.books.put(vehicle, key=str(turn.new_id()), hostile=True, passengers=aboard)
        return _present(turn, vehicle, [cards.ENEMY_APPEARS])


def _present(turn: Turn, vehicle: Vehicle, news: StepNews) -> Report:
    turn.offer(*_controls(turn.books, vehicle), live=True, slot=_slot(vehicle))
    return cards.vehicle_card(turn.books, vehicle, news)


def _slot(vehicle: Vehicle) -> str:
    """A vehicle has one live card: each new one closes the last."""
    return f"vehicle {vehicle.key}"


def _controls(books: Books, vehicle: Vehicle) -> list[Control]:
    scenario = books.find(Scenario)
    always = (
        Button("Rules", _ANYONE, PlayVehicle(vehicle.key, ReadRules())),
        Button("Refresh", _ANYONE, PlayVehicle(vehicle.key)),
    )
    if vehicle.damaged:
        return [*_buttons(vehicle, {"Repair": Repair()}), *always]
    if scenario is None or not vehicle.is_allowed_in(scenario):
        return [*always]
    buttons = _buttons(vehicle, _usual_steps(vehicle))
    enemy_side = _enemy_menus(vehicle) if book.allows_boarding(scenario.kind) else ()
    if vehicle.boarding:
        return [*buttons, *always, *enemy_side]
    next_round = Button("Next round", GMS, PlayVehicle(vehicle.key, BeginRound()))
    return [*buttons, next_round, *always, *_hit_menus(vehicle), *enemy_side]


def _usual_steps(vehicle: Vehicle) -> dict[str, AnyStep]:
    if vehicle.boarding:
        return _boarding_steps(vehicle, vehicle.boarding)
    if vehicle.hostile:
        drive = {"Drive": GiveMove()} if vehicle.passengers else {}
        return {"Board to capture": Board(), **drive}
    if not vehicle.occupants:
        return {"Enter": Enter()}
    return {"Enter": Enter(), "Leave": Leave(), "Drive": GiveMove()}


def _boarding_steps(vehicle: Vehicle, boarding: Boarding) -> dict[str, AnyStep]:
    """Offer the table only what someone at it can do now."""
    steps: dict[str, AnyStep] = {}
    if vehicle.hostile:
        steps["Join the attack"] = Board()
    if vehicle.undecided:
        steps |= {"Fight": Board("fight"), "Flee": Board("flee")}
    else:
        steps["Resolve: end the fight"] = Board("resolve")
    if any(each.character for each in boarding.standing):
        steps["Fall: I am beaten"] = Board("fall")
    return steps


def _buttons(vehicle: Vehicle, steps: dict[str, AnyStep]) -> Iterator[Button]:
    for place, (label, step) in enumerate(steps.items()):
        action = PlayVehicle(vehicle.key, step)
        yield Button(label, _ANYONE, action, "secondary" if place else "primary")


def _hit_menus(vehicle: Vehicle) -> Iterator[Menu]:
    for label, area in (("Record damage to it…", False), ("Record area damage…", True)):
        hit = PlayVehicle(vehicle.key, Hit(area=area))
        choices = [Choice(cards.damage_dealt(int(each), area=area), each) for each in _USUAL_HITS]
        yield Menu(label, _ANYONE, hit, "damage", choices, least=1)


def _enemy_menus(vehicle: Vehicle) -> Iterator[Menu]:
    """Give the GM the enemy's side of a Boarding."""
    if not vehicle.hostile:
        board = PlayVehicle(vehicle.key, Board())
        parties = [Choice(plural(int(each), "attacker"), each) for each in _USUAL_PARTIES]
        yield Menu("GM: enemies try to capture it…", GMS, board, "enemies", parties, least=1)
    if vehicle.boarding:
        yield from _enemies_who("flee", vehicle, vehicle.undecided)
        yield from _enemies_who("fall", vehicle, vehicle.boarding.standing)


def _enemies_who(deed: BoardingDeed, vehicle: Vehicle, among: Sequence[Entity]) -> Iterator[Menu]:
    if names := [each.enemy for each in among if each.enemy]:
        action = PlayVehicle(vehicle.key, Board(deed))
        label = "GM: mark enemies beaten…" if deed == "fall" else "GM: enemies who flee…"
        choices = [Choice(name, name) for name in names]
        yield Menu(label, GMS, action, "enemies", choices, least=1, most=len(names))
