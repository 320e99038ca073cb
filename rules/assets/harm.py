"""Hits, Stat Tracks, healing, defeat and repair."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta

from rules.assets.catalogues import MOST_POINTS
from rules.assets.sheet import AssetsSheet, adjust_valuables
from rules.assets.steps import News, Step, ask_owner
from rules.assets.vehicles import (
    BASE_TRACK,
    MOST_TRACKS,
    TOP_TRACK,
    Entity,
    Points,
    Scenario,
    Vehicle,
    empty_vehicle,
    entity_names,
    require_usable,
    restore_vehicle,
)
from rules.characters.character import public_name
from rules.economy.money import currency_called
from rules.engine import Refusal, Report, Section, Terms, Turn, Typed
from rules.text.names import find_named, read_name
from rules.text.refusal import require_range
from rules.text.words import join_words, plural, signed

Source = Literal["enemy", "ally", "disease"]


class Hit(Step, frozen=True, tag="hit"):
    """Takes Damage from HP in combat, and from EP otherwise. At 0, the vehicle is defeated."""

    damage: Points = 0
    area: bool = False
    """An Area Attack, of which each Passenger takes half."""

    def take(self, turn: Turn, vehicle: Vehicle) -> Sequence[str]:
        pool = _pool(require_usable(turn.books, vehicle))
        by = self.require_part(turn, vehicle)
        before = getattr(vehicle, pool)
        after = max(0, before - self.damage)
        news = [f"Hit for {self.damage}: {pool.upper()} {before} → {after}{by}"]
        if not after:
            lines = [*news, "It would be defeated, and Damaged."]
            ask_owner(turn, vehicle, Terms(Report(f"Defeat {vehicle.name}?", lines), (pool, 0)))
        elif _is_out_of_owners_sight(vehicle):
            ask_owner(turn, vehicle, Terms(Report(f"Hit {vehicle.name}?", news), (pool,)))
        vehicle = turn.books.put(vehicle, **{pool: after})
        if self.area and vehicle.passengers:
            news.append(f"{self.damage // 2} Damage to each of {_involve(turn, vehicle)}.")
        if not after:
            news += _defeat(turn, vehicle)
        return news


class Track(Step, frozen=True, tag="track"):
    """Moves one Stat Track."""

    track: Typed
    change: Annotated[int, Meta(ge=-2 * TOP_TRACK, le=2 * TOP_TRACK)]
    source: Source = "enemy"
    area: bool = False
    affects_vehicles: bool = False
    """The effect says so, which an ally's change or a Disease must."""

    def take(self, turn: Turn, vehicle: Vehicle) -> Sequence[str]:
        require_usable(turn.books, vehicle)
        by = self.require_part(turn, vehicle)
        if self.source == "disease":
            _require_affects_vehicles(turn, "A Disease", self.affects_vehicles)
        elif self.source == "ally":
            _require_affects_vehicles(turn, "An ally's change", self.affects_vehicles)
        tracks = dict(vehicle.tracks)
        name = find_named(self.track, tracks) or read_name(self.track)
        before = tracks.get(name, BASE_TRACK)
        tracks[name] = max(-TOP_TRACK, min(TOP_TRACK, before + self.change))
        require_range(len(tracks), 1, MOST_TRACKS, "The number of Stat Tracks")
        off_base = tuple((track, value) for track, value in tracks.items() if value != BASE_TRACK)
        news = [f"{name} {signed(before)} → {signed(tracks[name])}{by}"]
        if self.change < 0 and _is_out_of_owners_sight(vehicle):
            card = Report(f"Lower a Stat Track of {vehicle.name}?", news)
            ask_owner(turn, vehicle, Terms(card))
        turn.books.put(vehicle, tracks=off_base)
        if self.area and self.source == "enemy" and vehicle.passengers:
            news.append(f"{name} {signed(self.change)} to each of {_involve(turn, vehicle)}.")
        return news


class Heal(Step, frozen=True, tag="heal"):
    """Gives back HP in combat, and EP otherwise."""

    amount: Annotated[int, Meta(ge=1, le=MOST_POINTS)]
    affects_vehicles: bool = False

    def take(self, turn: Turn, vehicle: Vehicle) -> Sequence[str]:
        pool = _pool(require_usable(turn.books, vehicle))
        by = self.require_part(turn, vehicle)
        _require_affects_vehicles(turn, "Healing", self.affects_vehicles)
        before = getattr(vehicle, pool)
        full = getattr(vehicle.model, pool)
        after = min(full, before + self.amount)
        turn.books.put(vehicle, **{pool: after})
        return [f"Healed: {pool.upper()} {before} → {after}{by}"]


class Repair(Step, frozen=True, tag="repair"):
    """Pays Valuables to make a Damaged vehicle whole."""

    def take(self, turn: Turn, vehicle: Vehicle) -> News:
        payer = self.who(turn)
        scenario = turn.books.find(Scenario)
        if vehicle.hostile and not (vehicle.owner and vehicle.damaged):
            raise Refusal(f"{vehicle.name} is in enemy hands.")
        if not vehicle.damaged:
            raise Refusal(f"{vehicle.name} is not Damaged. It starts each scenario full.")
        if scenario and scenario.kind != "exploration":
            raise Refusal(f"There is no repairing during {scenario.kind}. Wait for its end.")
        currency_called(turn.books, "valuables").guard_arrears(turn, payer, vehicle.model.repair)
        paid = adjust_valuables(turn.books, payer, -vehicle.model.repair)
        cost = f"It costs {plural(vehicle.model.repair, 'Valuable')}."
        card = Report(f"{payer.name} asks to repair {vehicle.name}", [cost])
        terms = Terms(card, (payer.id, vehicle.model.repair))
        if scenario and not scenario.repairs:
            turn.ask_gm("this is within an exploration", terms)
        else:
            turn.ask_gm_if_strict(terms)
        restore_vehicle(turn.books, vehicle)
        return [f"{self.who_in_public(turn)} repairs it.", Section(payer.name, [paid], payer.id)]


def _pool(scenario: Scenario) -> str:
    return "hp" if scenario.kind == "combat" else "ep"


def _is_out_of_owners_sight(vehicle: Vehicle) -> bool:
    """Harm short of defeat passes with the scenario, so an owner who is aboard need not agree."""
    return bool(vehicle.owner) and Entity(vehicle.owner) not in vehicle.occupants


def _require_affects_vehicles(turn: Turn, effect: str, declared: bool) -> None:
    if not (declared or turn.actor.gm):
        raise Refusal(
            f"{effect} affects a vehicle only if it says so. If it does, set affects_vehicles."
        )


def _involve(turn: Turn, vehicle: Vehicle) -> str:
    turn.involved |= {each.character for each in vehicle.passengers if each.character}
    return entity_names(turn.books, vehicle.passengers)


def _defeat(turn: Turn, vehicle: Vehicle) -> Iterator[str]:
    aboard = [
        turn.character(each.character, retired=True)
        for each in vehicle.passengers
        if each.character
    ]
    injured = [each for each in aboard if not each.npc]
    for character in injured:
        sheet = AssetsSheet.opened(turn.books, character)
        turn.books.put(sheet, injuries=sheet.injuries + 1)
    # With its captors gone, a wreck is its owner's again.
    hostile = vehicle.hostile and not vehicle.owner
    turn.books.put(empty_vehicle(turn.books, vehicle), damaged=True, hostile=hostile)
    yield "It is defeated, and Damaged."
    if injured:
        names = join_words(public_name(turn.books, each.id) for each in injured)
        yield f"An Injury for {names}."
