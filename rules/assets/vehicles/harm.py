"""Hits, Stat Tracks, healing, defeat and repair."""

from typing import Annotated

from rules.assets import book
from rules.assets.catalogues import MOST_POINTS
from rules.assets.currencies import VALUABLES
from rules.assets.sheet import AssetsSheet
from rules.assets.vehicles import cards
from rules.assets.vehicles.cards import StepNews
from rules.assets.vehicles.records import MOST_TRACKS, Entity, Scenario, Vehicle
from rules.assets.vehicles.steps import VehicleStep, ask_owner, require_usable
from rules.engine import Refusal, Terms, Turn, Typed
from rules.text.names import find_named, read_name
from rules.text.refusal import require_range
from rules.values.readers import Whole

DAMAGE = Whole("Damage", 0, MOST_POINTS)
HEALING = Whole("Healing", 1, MOST_POINTS)
TRACK_CHANGE = Whole("The change", -2 * book.TOP_TRACK, 2 * book.TOP_TRACK)

_EFFECTS = {"ally": "An ally's change", "disease": "A Disease"}


class Hit(VehicleStep, frozen=True, tag="hit"):
    """Takes Damage from HP in combat, and from EP otherwise. At 0, the vehicle is defeated."""

    damage: Annotated[int, DAMAGE.bounds] = 0
    area: bool = False
    """An Area Attack, which reaches each Passenger too."""

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        points = book.points_at_stake(require_usable(turn.books, vehicle).kind)
        by = self.require_concerned(turn, vehicle)
        before = getattr(vehicle, points)
        after = book.after_hit(before, self.damage)
        defeats = after == 0
        news = [cards.hit(self.damage, points, after, by)]
        if defeats or _is_out_of_owners_sight(vehicle):
            request = cards.asks_to_hit(vehicle, news[0], defeats=defeats)
            ask_owner(turn, vehicle, Terms(request, (points, defeats)))
        vehicle = turn.books.put(vehicle, **{points: after})
        if self.area and vehicle.passengers:
            damage = book.damage_to_passengers(self.damage)
            news.append(cards.passengers_hit(damage, _involve_passengers(turn, vehicle)))
        if defeats:
            news += _defeat(turn, vehicle)
        return news


class ChangeTrack(VehicleStep, frozen=True, tag="track"):
    """Moves one Stat Track."""

    track: Typed
    change: Annotated[int, TRACK_CHANGE.bounds]
    source: book.Cause = "enemy"
    area: bool = False
    affects_vehicles: bool = False
    """The effect says so, which an ally's change or a Disease must."""

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        require_usable(turn.books, vehicle)
        by = self.require_concerned(turn, vehicle)
        if not book.change_reaches_vehicle(self.source):
            _require_says_so(turn, _EFFECTS[self.source], declared=self.affects_vehicles)
        tracks = dict(vehicle.tracks)
        name = find_named(self.track, tracks) or read_name(self.track)
        before = tracks.get(name, book.BASE_TRACK)
        tracks[name] = book.after_change(before, self.change)
        require_range(len(tracks), 1, MOST_TRACKS, "The number of Stat Tracks")
        news = [cards.track_moved(name, self.change, tracks[name], by)]
        if self.change < 0 and _is_out_of_owners_sight(vehicle):
            ask_owner(turn, vehicle, Terms(cards.asks_to_lower_track(vehicle, news[0])))
        off_base = [(track, value) for track, value in tracks.items() if value != book.BASE_TRACK]
        turn.books.put(vehicle, tracks=tuple(off_base))
        if vehicle.passengers and book.change_reaches_passengers(self.source, area=self.area):
            passengers = _involve_passengers(turn, vehicle)
            news.append(cards.passengers_tracks_moved(name, self.change, passengers))
        return news


class Heal(VehicleStep, frozen=True, tag="heal"):
    """Gives back HP in combat, and EP otherwise."""

    amount: Annotated[int, HEALING.bounds]
    affects_vehicles: bool = False

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        points = book.points_at_stake(require_usable(turn.books, vehicle).kind)
        by = self.require_concerned(turn, vehicle)
        _require_says_so(turn, "Healing", declared=self.affects_vehicles)
        before = getattr(vehicle, points)
        after = book.after_healing(before, self.amount, full=getattr(vehicle.model, points))
        turn.books.put(vehicle, **{points: after})
        return [cards.healed(points, after - before, by)]


class Repair(VehicleStep, frozen=True, tag="repair"):
    """Pays Valuables to make a Damaged vehicle whole."""

    def take(self, turn: Turn, vehicle: Vehicle) -> StepNews:
        payer = self.who(turn)
        scenario = turn.books.find(Scenario)
        if why := why_unrepairable(vehicle, scenario):
            raise Refusal(why)
        cost = vehicle.model.repair
        VALUABLES.guard_arrears(turn, payer, cost)
        payment = VALUABLES.take(turn.books, payer, cost)
        terms = Terms(cards.asks_to_repair(payer.name, vehicle), (payer.id, cost))
        if scenario and not scenario.repairs:
            turn.ask_gm("this is within an exploration", terms)
        else:
            turn.ask_gm_if_strict(terms)
        vehicle.restore(turn.books)
        return cards.repaired(self.who_in_public(turn), payer, payment)


def why_unrepairable(vehicle: Vehicle, scenario: Scenario | None) -> str | None:
    if vehicle.hostile and not (vehicle.owner and vehicle.damaged):
        return f"{vehicle.name} is in enemy hands."
    if not vehicle.damaged:
        return f"{vehicle.name} is not Damaged. It starts each scenario full."
    if scenario and not book.allows_repair(scenario.kind):
        return f"Repairs must wait until the {scenario.kind} ends."
    return None


def _is_out_of_owners_sight(vehicle: Vehicle) -> bool:
    """Harm short of defeat passes with the scenario, so an owner who is aboard need not agree."""
    return bool(vehicle.owner) and Entity(vehicle.owner) not in vehicle.occupants


def _require_says_so(turn: Turn, effect: str, *, declared: bool) -> None:
    if not (declared or turn.actor.gm):
        rule = f"{effect} works on a vehicle only if the spell or ability says so."
        raise Refusal(f"{rule} If yours does, try again and confirm that it affects vehicles.")


def _involve_passengers(turn: Turn, vehicle: Vehicle) -> str:
    """Give each of them a part in the entry, and name them."""
    turn.involved |= {each.character for each in vehicle.passengers if each.character}
    return cards.names(turn.books, vehicle.passengers)


def _defeat(turn: Turn, vehicle: Vehicle) -> list[str]:
    books = turn.books
    injured = []
    for passenger in vehicle.passengers:
        character = passenger.character and turn.character(passenger.character, retired=True)
        if character and not character.npc:
            sheet = AssetsSheet.opened(books, character)
            books.put(sheet, injuries=sheet.injuries + book.INJURIES_ON_DEFEAT)
            injured.append(passenger)
    # With its captors gone, a wreck is its owner's again.
    vehicle.empty(books, damaged=True, hostile=vehicle.hostile and not vehicle.owner)
    if injured:
        return [cards.DEFEATED, cards.injured(cards.names(books, injured))]
    return [cards.DEFEATED]
