"""Taking a step with a vehicle, and the live card that follows it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.assets.boarding import Board, Deed, read_enemies
from rules.assets.card import vehicle_card
from rules.assets.catalogues import MODELS
from rules.assets.harm import Heal, Hit, Repair, Track
from rules.assets.riding import Abandon, Enter, Leave, Move, Park
from rules.assets.scenarios import new_round
from rules.assets.steps import News, Step
from rules.assets.vehicles import (
    Entity,
    Scenario,
    Vehicle,
    all_except,
    is_allowed,
    is_hidden,
    new_vehicle,
    scenario_of,
    vehicle_by_key,
)
from rules.engine import (
    Action,
    Books,
    Button,
    Menu,
    Name,
    Policy,
    Refusal,
    Report,
    Turn,
    Typed,
    Who,
)
from rules.engine.offers import GMS, Control
from rules.records.records import Key
from rules.text.lists import show_list
from rules.text.names import quoted, read_name

_IN_A_MENU = 25
_ANYONE = Who(anyone=True)
_HITS = tuple(map(str, range(1, _IN_A_MENU + 1)))
_BOARDING_PARTIES = tuple(map(str, range(1, 11)))


class Round(Step, frozen=True, tag="round"):
    """Begins the next round, from a vehicle's card."""

    def take(self, turn: Turn, vehicle: Vehicle) -> Sequence[str]:
        turn.actor.require_gm()
        return [f"{new_round(turn.books)} begins."]


AnyStep = Enter | Leave | Move | Park | Abandon | Hit | Track | Heal | Repair | Board | Round


class Play(Action, frozen=True, tag="assets.play"):
    """Takes one step with a vehicle. With no step, it only shows the card."""

    policy = Policy("anyone", "property", seen_by="table")

    vehicle: Key
    step: AnyStep | None = None
    damage: Annotated[tuple[Name, ...], Meta(max_length=1)] = ()
    """What was picked from a menu of hits."""
    enemies: Annotated[tuple[Name, ...], Meta(max_length=_IN_A_MENU)] = ()
    """What a GM picked from a menu of a Boarding: enemies' names, or how many."""

    def validate(self) -> None:
        for picked in self.damage:
            if picked not in _HITS or not isinstance(self.step, Hit):
                raise Refusal(f"{quoted(picked)} is not a choice on this card.")
        if self.enemies and not isinstance(self.step, Board):
            raise Refusal("Enemies are picked only in a Boarding.")

    def run(self, turn: Turn) -> Report:
        books = turn.books
        step = self.step
        vehicle = vehicle_by_key(books, self.vehicle)
        if step is None:
            card = vehicle_card(books, vehicle, [])
            unseen = is_hidden(books, vehicle) and not vehicle.occupants
            slot = "" if unseen else _slot(vehicle)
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

    policy = Policy("gm", seen_by="everyone")

    model: Typed
    name: Typed | None = None
    passengers: Typed = "0"
    """Their names, or how many there are."""

    def run(self, turn: Turn) -> Report:
        scenario_of(turn.books)
        model = MODELS.get(turn.books, self.model)
        aboard = read_enemies(self.passengers)
        if len(aboard) > model.capacity:
            raise Refusal(f"A {model.name} has a Capacity of {model.capacity}.")
        vehicle = new_vehicle(read_name(self.name or model.name), model)
        vehicle = turn.books.put(vehicle, key=str(turn.new_id()), hostile=True, passengers=aboard)
        return _present(turn, vehicle, ["An enemy vehicle appears."])


def _present(turn: Turn, vehicle: Vehicle, news: News) -> Report:
    turn.offer(*_controls(turn.books, vehicle), live=True, slot=_slot(vehicle))
    return vehicle_card(turn.books, vehicle, news)


def _slot(vehicle: Vehicle) -> str:
    """A vehicle has one live card: each new one closes the last."""
    return f"vehicle {vehicle.key}"


def _controls(books: Books, vehicle: Vehicle) -> Iterator[Control]:
    scenario = books.find(Scenario)
    in_play = scenario and is_allowed(scenario, vehicle) and not vehicle.damaged
    if in_play or vehicle.damaged:
        (label, step), *others = _steps(vehicle).items()
        yield Button(label, _ANYONE, Play(vehicle.key, step), "primary")
        for label, step in others:
            yield Button(label, _ANYONE, Play(vehicle.key, step))
    if in_play and not vehicle.boarding:
        yield Button("Next round", GMS, Play(vehicle.key, Round()))
    yield Button("Refresh", _ANYONE, Play(vehicle.key))
    if in_play and not vehicle.boarding:
        for label, area in (("Take a hit of…", False), ("Take an area hit of…", True)):
            yield Menu(label, _ANYONE, Play(vehicle.key, Hit(area=area)), "damage", _HITS, least=1)
    if in_play and scenario and scenario.kind == "combat":
        yield from _enemy_menus(vehicle)


def _enemy_menus(vehicle: Vehicle) -> Iterator[Menu]:
    """Give the GM the enemy's side of a Boarding."""
    if not vehicle.hostile:
        boarding = Play(vehicle.key, Board())
        yield Menu(
            "GM: how many enemies board?", GMS, boarding, "enemies", _BOARDING_PARTIES, least=1
        )
    if melee := vehicle.boarding:
        undecided = all_except(vehicle.passengers, melee.fighting)
        yield from _enemy_menu(vehicle, "GM: enemies who flee…", "flee", undecided)
        yield from _enemy_menu(vehicle, "GM: enemies who fall…", "fall", melee.standing)


def _enemy_menu(
    vehicle: Vehicle, label: str, deed: Deed, among: Sequence[Entity]
) -> Iterator[Menu]:
    if names := [each.enemy for each in among if each.enemy][:_IN_A_MENU]:
        action = Play(vehicle.key, Board(deed))
        yield Menu(label, GMS, action, "enemies", names, least=1, most=len(names))


def _steps(vehicle: Vehicle) -> dict[str, AnyStep]:
    if vehicle.damaged:
        return {"Repair": Repair()}
    if vehicle.boarding:
        joining: dict[str, AnyStep] = {"Join": Board()} if vehicle.hostile else {}
        melee = {"Fight": Board("fight"), "Flee": Board("flee"), "Fall": Board("fall")}
        return {**joining, **melee, "Resolve": Board("resolve")}
    if vehicle.hostile:
        return {"Board": Board(), "Move": Move()}
    return {"Enter": Enter(), "Leave": Leave(), "Move": Move()}
