"""Vehicles. The common steps are on a vehicle's public card; these pages have the rest."""

from typing import Literal, get_args

from msgspec.structs import replace

from cogs.ui.forms import Answers, Form, Picking, Question, Ticking
from cogs.ui.menus import name_box, number_box
from cogs.ui.pages import Choose, Do, FormPage, Link, Option, Page, Screen, View
from cogs.ui.paging import Start, paged_menu
from rules.assets.card import vehicle_state
from rules.assets.catalogues import MOST_POINTS
from rules.assets.harm import Heal, Hit, Repair, Source, Track
from rules.assets.play import AnyStep, Play
from rules.assets.riding import Abandon, Enter, Leave, Mount, Move, Park
from rules.assets.scenarios import Keep
from rules.assets.vehicles import (
    TOP_TRACK,
    Entity,
    Rider,
    Scenario,
    Vehicle,
    full_name,
    is_allowed,
    listed_vehicle,
    visible_vehicles,
)
from rules.text.words import plural
from rules.values.reader import Choice

Deed = Literal["show", "keep", "enter", "crew", "leave", "move", "again", "park", "abandon", "mend"]

_STEPS: dict[Deed, tuple[str, AnyStep]] = {
    "enter": ("Get in, as a Passenger", Enter()),
    "crew": ("Join its crew, who take no seat", Enter(crew=True)),
    "leave": ("Get out", Leave()),
    "move": ("Spend my Move on it", Move()),
    "again": ("Move it again, by an effect", Move(again=True)),
    "park": ("Park it unharmed", Park()),
    "abandon": ("Abandon it, Damaged", Abandon()),
    "mend": ("Repair it with Valuables", Repair()),
}
_SOURCES: dict[str, Source] = {each: each for each in get_args(Source)}
_AREA = Question("area", "An Area Attack, or one on all enemies", Ticking())
_AFFECTS = Question("affects", "The effect says that it affects vehicles", Ticking())


class Vehicles(Page, frozen=True, tag="assets.vehicles"):
    """Picks a vehicle, the character's own first."""

    bulk = True

    start: Start = 0

    def open(self, view: View) -> Screen:
        books = view.books
        rider = view.character.id
        known = sorted(visible_vehicles(books), key=lambda each: each.owner != rider)
        options = [Option(full_name(books, each), VehiclePage(each.key)) for each in known]
        scenario = books.find(Scenario)
        line = "Vehicles are ridden in a scenario, which a GM starts."
        if scenario:
            line = scenario.kind_and_round
        riding = books.get(Rider, rider)
        mounted = riding.mounted
        mount = Link("Unequip my Mount" if mounted else "Equip a Mount", Mounting(not mounted))
        menu = paged_menu("Which vehicle?", options, self.start, Vehicles)
        return Screen("Ride", lines=[line], menus=[menu], links=[] if riding.vehicle else [mount])


class Mounting(Page, frozen=True, tag="assets.mount"):
    """Equips or unequips a Mount."""

    equipped: bool

    def open(self, view: View) -> Do:
        return Do(Mount(view.character.id, self.equipped), Vehicles())


class VehiclePage(Page, frozen=True, tag="assets.vehicle"):
    """One vehicle, and what this character can do with it now."""

    vehicle: str

    def open(self, view: View) -> Screen:
        vehicle = listed_vehicle(view.books, self.vehicle)
        card = vehicle_state(view.books, vehicle, [])
        show = Link("Post its card", VehicleDeed(self.vehicle, "show"), "primary")
        menus = [Choose("Do something with it", self._options(view, vehicle))]
        return Screen(
            card.title, "", card.opening, card.sections, [], menus, [show], back=Vehicles()
        )

    def _options(self, view: View, vehicle: Vehicle) -> list[Option]:
        scenario = view.books.find(Scenario)
        if not (scenario or vehicle.owner or vehicle.hostile):
            label = f"Keep it, for {plural(vehicle.model.assets, 'Asset')}"
            return [Option(label, VehicleDeed(self.vehicle, "keep"))]
        if vehicle.damaged:
            return self._steps("mend")
        if not (scenario and is_allowed(scenario, vehicle)):
            return []
        me = Entity(view.character.id)
        options = []
        if me in vehicle.passengers:
            options = self._steps("again" if vehicle.moved else "move", "leave", "park", "abandon")
        elif me in vehicle.crew:
            options = self._steps("leave")
        elif not vehicle.hostile:
            options = self._steps("enter", "crew")
        if vehicle.hostile or vehicle.owner == me.character or me in vehicle.passengers:
            options += [
                Option("Record a hit", HarmForm(self.vehicle, "hit")),
                Option("Record healing", HarmForm(self.vehicle, "heal")),
                Option("Change a Stat Track", HarmForm(self.vehicle, "track")),
            ]
        return options

    def _steps(self, *deeds: Deed) -> list[Option]:
        return [Option(_STEPS[deed][0], VehicleDeed(self.vehicle, deed)) for deed in deeds]


class VehicleDeed(Page, frozen=True, tag="assets.deed"):
    """Takes a step that needs no figures."""

    vehicle: str
    deed: Deed

    def open(self, view: View) -> Do:
        if self.deed == "show":
            return Do(Play(self.vehicle), VehiclePage(self.vehicle))
        if self.deed == "keep":
            return Do(Keep(view.character.id, self.vehicle), Vehicles())
        _, step = _STEPS[self.deed]
        return _take(view, self.vehicle, step)


class HarmForm(FormPage, frozen=True, tag="assets.harm"):
    """Records a hit, healing, or a change to a Stat Track."""

    vehicle: str
    kind: Literal["hit", "heal", "track"]

    def form(self, view: View) -> Form:
        if self.kind == "hit":
            return Form("Record a hit", [number_box("points", "Damage dealt"), _AREA])
        if self.kind == "heal":
            return Form("Record healing", [number_box("points", "HP or EP healed"), _AFFECTS])
        sources = Picking([Choice(each.capitalize(), each) for each in _SOURCES], ["enemy"])
        questions = [
            name_box("track", "Which Stat Track?"),
            number_box("change", "The change", -1),
            Question("source", "What caused it?", sources),
        ]
        return Form("Change a Stat Track", [*questions, _AREA, _AFFECTS])

    def submit(self, view: View, answers: Answers) -> Do:
        return _take(view, self.vehicle, self._step(answers))

    def _step(self, answers: Answers) -> AnyStep:
        area = answers.ticked("area")
        affects = answers.ticked("affects")
        if self.kind == "hit":
            return Hit(answers.whole("points", 0, MOST_POINTS, "Damage"), area)
        if self.kind == "heal":
            return Heal(answers.whole("points", 1, MOST_POINTS, "Healing"), affects)
        change = answers.whole("change", -2 * TOP_TRACK, 2 * TOP_TRACK, "The change")
        source = _SOURCES.get(answers.text("source"), "enemy")
        return Track(answers.text("track"), change, source, area, affects)


def _take(view: View, vehicle: str, step: AnyStep) -> Do:
    return Do(Play(vehicle, replace(step, character=view.character.id)), VehiclePage(vehicle))
