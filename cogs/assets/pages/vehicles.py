"""Vehicles. The common steps are on a vehicle's public card; these pages have the rest."""

from typing import Literal, get_args

from msgspec.structs import replace

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Ticking
from cogs.ui.menus import name_box
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Screen, View
from cogs.ui.paging import Start, paged_menu
from rules.assets.book import Cause
from rules.assets.cards import assets
from rules.assets.property import KeepPrize
from rules.assets.vehicles.cards import kind_and_round, vehicle_card
from rules.assets.vehicles.finding import listed_vehicle, visible_vehicles
from rules.assets.vehicles.harm import DAMAGE, HEALING, TRACK_CHANGE, ChangeTrack, Heal, Hit, Repair
from rules.assets.vehicles.play import AnyStep, PlayVehicle
from rules.assets.vehicles.records import Entity, Rider, Scenario, Vehicle
from rules.assets.vehicles.riding import Abandon, Enter, GiveMove, Leave, Mount, Park
from rules.values.reader import Choice

Deed = Literal["show", "keep", "enter", "crew", "leave", "move", "again", "park", "abandon", "mend"]

_STEPS: dict[Deed, tuple[str, AnyStep]] = {
    "enter": ("Get in, as a Passenger", Enter()),
    "crew": ("Join its crew, who take no seat", Enter(crew=True)),
    "leave": ("Get out", Leave()),
    "move": ("Spend my Move on it", GiveMove()),
    "again": ("Move it again, by an effect", GiveMove(again=True)),
    "park": ("Park it unharmed", Park()),
    "abandon": ("Abandon it, Damaged", Abandon()),
    "mend": ("Repair it with Valuables", Repair()),
}
_CAUSES: dict[str, Cause] = {each: each for each in get_args(Cause)}
_DAMAGE = Box("points", "Damage dealt", DAMAGE)
_HEALING = Box("points", "HP or EP healed", HEALING)
_CHANGE = Box("change", "The change", TRACK_CHANGE)
_AREA = Question("area", "An Area Attack, or one on all enemies", Ticking())
_AFFECTS = Question("affects", "The effect says that it affects vehicles", Ticking())


class VehiclesPage(Page, frozen=True, tag="assets.vehicles"):
    """Picks a vehicle, the character's own first."""

    bulk = True

    start: Start = 0

    def open(self, view: View) -> Screen:
        books = view.books
        known = sorted(visible_vehicles(books), key=lambda each: each.owner != view.character.id)
        options = [Option(each.full_name(books), VehiclePage(each.key)) for each in known]
        menu = paged_menu("Which vehicle?", options, self.start, VehiclesPage)
        line = "Vehicles are ridden in a scenario, which a GM starts."
        if scenario := books.find(Scenario):
            line = kind_and_round(scenario)
        rider = books.get(Rider, view.character.id)
        label = "Unequip my Mount" if rider.mounted else "Equip a Mount"
        links = [] if rider.vehicle else [Link(label, MountPage(not rider.mounted))]
        return Screen("Ride", lines=[line], menus=[menu], links=links)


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
        card = vehicle_card(view.books, vehicle)
        return Screen(
            card.title,
            sections=card.sections,
            menus=[Choose("Do something with it", self._options(view, vehicle))],
            links=[Link("Post its card", VehicleDeedPage(self.vehicle, "show"), "primary")],
            back=VehiclesPage(),
        )

    def _options(self, view: View, vehicle: Vehicle) -> list[Option]:
        scenario = view.books.find(Scenario)
        if vehicle.is_prize and scenario is None:
            label = f"Keep it, for {assets(vehicle.model.assets)}"
            return [Option(label, VehicleDeedPage(self.vehicle, "keep"))]
        if vehicle.damaged:
            return [self._option("mend")]
        if not vehicle.is_usable_in(scenario):
            return []
        options = [self._option(deed) for deed in _riding_deeds(vehicle, view.character.id)]
        if vehicle.concerns(view.character.id):
            options += [
                Option("Record a hit", HitForm(self.vehicle)),
                Option("Record healing", HealingForm(self.vehicle)),
                Option("Change a Stat Track", StatTrackForm(self.vehicle)),
            ]
        return options

    def _option(self, deed: Deed) -> Option:
        label, _ = _STEPS[deed]
        return Option(label, VehicleDeedPage(self.vehicle, deed))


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
        track = name_box("track", "Which Stat Track?")
        causes = Picking([Choice(each.capitalize(), each) for each in _CAUSES], ["enemy"])
        cause = Question("source", "What caused it?", causes)
        return Form("Change a Stat Track", [track, _CHANGE.ask(view, -1), cause, _AREA, _AFFECTS])

    def submit(self, view: View, answers: Answers) -> Do:
        step = ChangeTrack(
            answers.text("track"),
            _CHANGE.read(view, answers),
            _CAUSES.get(answers.text("source"), "enemy"),
            answers.ticked("area"),
            answers.ticked("affects"),
        )
        return _take(view, self.vehicle, step)


def _riding_deeds(vehicle: Vehicle, character: int) -> list[Deed]:
    if Entity(character) in vehicle.passengers:
        return ["again" if vehicle.moved else "move", "leave", "park", "abandon"]
    if Entity(character) in vehicle.crew:
        return ["leave"]
    return [] if vehicle.hostile else ["enter", "crew"]


def _take(view: View, vehicle: str, step: AnyStep) -> Do:
    own_step = replace(step, character=view.character.id)
    return Do(PlayVehicle(vehicle, own_step), VehiclePage(vehicle))
