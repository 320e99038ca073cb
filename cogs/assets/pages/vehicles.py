"""Vehicles. The common steps are on a vehicle's public card; these pages have the rest."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Question, Ticking
from cogs.ui.menus import name_box, one_of
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Screen, View
from cogs.ui.paging import Start, paged_menu
from rules.assets.book import Cause, allows_boarding
from rules.assets.cards import assets
from rules.assets.currencies import VALUABLES
from rules.assets.property import KeepPrize
from rules.assets.vehicles.boarding import Board, BoardingDeed
from rules.assets.vehicles.cards import ABOUT_MOUNTS, condition, kind_and_round, vehicle_card
from rules.assets.vehicles.finding import listed_vehicle, visible_vehicles
from rules.assets.vehicles.harm import (
    DAMAGE,
    HEALING,
    TRACK_CHANGE,
    ChangeTrack,
    Heal,
    Hit,
    Repair,
    why_unrepairable,
)
from rules.assets.vehicles.play import AnyStep, PlayVehicle, ReadRules
from rules.assets.vehicles.records import Boarding, Entity, Rider, Scenario, Vehicle
from rules.assets.vehicles.riding import Abandon, Enter, GiveMove, Leave, Mount, Park
from rules.text.icons import Icon
from rules.text.words import plural

Deed = Literal[
    "show",
    "rules",
    "keep",
    "mend",
    "enter",
    "crew",
    "leave",
    "move",
    "again",
    "park",
    "abandon",
    BoardingDeed,
]

_STEPS: dict[Deed, tuple[str, AnyStep]] = {
    "rules": ("Rules", ReadRules()),
    "mend": ("Repair", Repair()),
    "enter": ("Enter", Enter()),
    "crew": ("Join its crew (takes no seat)", Enter(crew=True)),
    "leave": ("Leave", Leave()),
    "move": ("Drive", GiveMove()),
    "again": ("Drive again, if an ability allows", GiveMove(again=True)),
    "park": ("Park it, and put everyone out", Park()),
    "abandon": ("Abandon it, which damages it", Abandon()),
    "board": ("Board to capture", Board()),
    "fight": ("Fight", Board("fight")),
    "flee": ("Flee", Board("flee")),
    "fall": ("Fall: I am beaten", Board("fall")),
    "resolve": ("Resolve: end the fight", Board("resolve")),
}
_RARER: frozenset[Deed] = frozenset({"crew", "again", "park", "abandon"})
"""These go in the menu, and the others are buttons."""
_CAUSES: dict[str, tuple[Cause, bool]] = {
    "An enemy": ("enemy", False),
    "An enemy's attack on a whole area": ("enemy", True),
    "An ally's ability that affects vehicles": ("ally", False),
    "A disease that affects vehicles": ("disease", False),
}
"""Each with whether it is an Area Attack."""
_DAMAGE = Box("points", "Damage to the vehicle", DAMAGE)
_HEALING = Box("points", "Points of damage healed", HEALING)
_CHANGE = Box("change", "Up or down by how much?", TRACK_CHANGE)
_AREA = Question("area", "Area attack: passengers take half", Ticking())
_AFFECTS = Question("affects", "The spell or ability affects vehicles", Ticking())


class VehiclesPage(Page, frozen=True, tag="assets.vehicles"):
    """Picks a vehicle, the character's own first."""

    bulk = True

    start: Start = 0

    def open(self, view: View) -> Screen:
        books = view.books
        known = sorted(visible_vehicles(books), key=lambda each: each.owner != view.character.id)
        scenario = books.find(Scenario)
        options = [
            Option(each.full_name(books), VehiclePage(each.key), condition(each, scenario))
            for each in known
        ]
        menu = paged_menu("Look at a vehicle…", options, self.start, VehiclesPage)
        line = "Vehicles are ridden once a GM starts a scenario, such as a combat."
        if scenario:
            line = kind_and_round(scenario)
        rider = books.get(Rider, view.character.id)
        label = "Dismount" if rider.mounted else "Ride a mount, such as a horse"
        about = ABOUT_MOUNTS if rider.mounted else ""
        links = [] if rider.vehicle else [Link(label, MountPage(not rider.mounted))]
        return Screen(
            "Ride", lines=[line], working=[about], menus=[menu], links=links, icon=Icon.VEHICLE
        )


class MountPage(Page, frozen=True, tag="assets.mount"):
    """Equips or unequips a Mount."""

    equipped: bool

    def open(self, view: View) -> Do:
        return Do(Mount(view.character.id, self.equipped), VehiclesPage())


class VehiclePage(Page, frozen=True, tag="assets.vehicle"):
    """One vehicle, and what this character can do with it now."""

    vehicle: str

    def open(self, view: View) -> Screen:
        vehicle = listed_vehicle(view.books, self.vehicle)
        scenario = view.books.find(Scenario)
        deeds = _deeds_open_to(view, vehicle)
        links = [Link(*self._way_to(vehicle, each)) for each in deeds if each not in _RARER]
        links[:1] = [each._replace(style="primary") for each in links[:1]]
        options = [Option(*self._way_to(vehicle, each)) for each in deeds if each in _RARER]
        if vehicle.is_usable_in(scenario) and vehicle.concerns(view.character.id):
            options += [
                Option("Record a hit", HitForm(self.vehicle)),
                Option("Record healing", HealingForm(self.vehicle)),
                Option("Change one of its bonuses", StatTrackForm(self.vehicle)),
            ]
        options.append(Option("Post it in the channel", VehicleDeedPage(self.vehicle, "show")))
        links.append(Link(*self._way_to(vehicle, "rules")))
        screen = Screen.of(vehicle_card(view.books, vehicle), links, VehiclesPage())
        screen.menus = [Choose("More…", options)]
        if vehicle.damaged:
            held = VALUABLES.show_held(view.books, view.character)
            screen.working = [why_unrepairable(vehicle, scenario) or f"You have {held}."]
        elif view.books.get(Rider, view.character.id).vehicle not in ("", vehicle.key):
            screen.working = ["You are in another vehicle."]
        return screen

    def _way_to(self, vehicle: Vehicle, deed: Deed) -> tuple[str, Page]:
        priced = {
            "keep": f"Keep it, for {assets(vehicle.model.assets)}",
            "mend": f"Repair, for {plural(vehicle.model.repair, 'Valuable')}",
        }
        label = priced.get(deed) or _STEPS[deed][0]
        return label, VehicleDeedPage(self.vehicle, deed)


class VehicleDeedPage(Page, frozen=True, tag="assets.deed"):
    """Takes a step that needs no figures."""

    vehicle: str
    deed: Deed

    def open(self, view: View) -> Do:
        if self.deed == "show":
            return Do(PlayVehicle(self.vehicle), VehiclePage(self.vehicle))
        if self.deed == "keep":
            return Do(KeepPrize(view.character.id, self.vehicle), VehiclesPage())
        _, step = _STEPS[self.deed]
        return _take(view, self.vehicle, step)


class HitForm(FormPage, frozen=True, tag="assets.hit"):
    """Records a hit."""

    vehicle: str

    def form(self, view: View) -> Form:
        return Form("Record a hit", [_DAMAGE.ask(view), _AREA])

    def submit(self, view: View, answers: Answers) -> Do:
        return _take(view, self.vehicle, Hit(_DAMAGE.read(view, answers), answers.ticked("area")))


class HealingForm(FormPage, frozen=True, tag="assets.heal"):
    """Records healing."""

    vehicle: str

    def form(self, view: View) -> Form:
        return Form("Record healing", [_HEALING.ask(view), _AFFECTS])

    def submit(self, view: View, answers: Answers) -> Do:
        heal = Heal(_HEALING.read(view, answers), answers.ticked("affects"))
        return _take(view, self.vehicle, heal)


class StatTrackForm(FormPage, frozen=True, tag="assets.track"):
    """Records a change to a Stat Track."""

    vehicle: str

    def form(self, view: View) -> Form:
        track = name_box("track", "Which of the vehicle's bonuses?", "Defense")
        cause = Question("source", "What caused it?", one_of(list(_CAUSES), ["An enemy"]))
        return Form("Change a bonus", [track, _CHANGE.ask(view, -1), cause])

    def submit(self, view: View, answers: Answers) -> Do:
        cause, area = _CAUSES.get(answers.text("source"), _CAUSES["An enemy"])
        change = _CHANGE.read(view, answers)
        step = ChangeTrack(answers.text("track"), change, cause, area, cause != "enemy")
        return _take(view, self.vehicle, step)


def _deeds_open_to(view: View, vehicle: Vehicle) -> list[Deed]:
    scenario = view.books.find(Scenario)
    if vehicle.is_prize and scenario is None:
        return ["keep"]
    if vehicle.damaged:
        can_pay = VALUABLES.held(view.books, view.character) >= vehicle.model.repair
        return ["mend"] if can_pay and not why_unrepairable(vehicle, scenario) else []
    if scenario is None or not vehicle.is_allowed_in(scenario):
        return []
    rider = view.books.get(Rider, view.character.id)
    if vehicle.boarding or vehicle.hostile:
        return list(_boarding_deeds(vehicle, rider)) if allows_boarding(scenario.kind) else []
    deeds = _riding_deeds(vehicle, rider)
    if vehicle.parked and vehicle.owner == rider.owner:
        deeds.append("abandon")
    return deeds


def _boarding_deeds(vehicle: Vehicle, rider: Rider) -> Iterator[Deed]:
    me = Entity(rider.owner)
    boarding = vehicle.boarding or Boarding()
    if vehicle.hostile and not rider.boarded_this_round and me not in boarding.boarders:
        yield "board"
    if me in vehicle.undecided:
        yield from ("fight", "flee")
    if me in boarding.involved and not vehicle.undecided:
        yield "resolve"
    if me in boarding.standing:
        yield "fall"


def _riding_deeds(vehicle: Vehicle, rider: Rider) -> list[Deed]:
    me = Entity(rider.owner)
    if me in vehicle.passengers:
        return ["again" if vehicle.moved else "move", "leave", "park", "abandon"]
    if me in vehicle.crew:
        return ["leave"]
    if rider.vehicle or rider.mounted:
        return []
    return ["enter", "crew"] if vehicle.has_a_seat else ["crew"]


def _take(view: View, vehicle: str, step: AnyStep) -> Do:
    own_step = replace(step, character=view.character.id)
    return Do(PlayVehicle(vehicle, own_step), VehiclePage(vehicle))
