"""The GM's pages for Property and for scenarios."""

from functools import partial
from typing import Literal

from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Ticking, Typing
from cogs.ui.menus import characters_picked, name_box, one_of, with_short_id
from cogs.ui.pages import (
    DeskForm,
    DeskPage,
    Do,
    Link,
    Option,
    Page,
    Pick,
    Row,
    Screen,
    View,
    short_id,
)
from cogs.ui.paging import Start, paged_menu, paged_menu_of
from rules.assets import cards
from rules.assets.book import RefundTime, ScenarioKind
from rules.assets.catalogues import MODELS, SOME_ASSETS, PropertyRow, for_sale
from rules.assets.property import GrantProperty
from rules.assets.refunds import LoseProperty, PayRefund
from rules.assets.sheet import AssetsSheet, Property, Refund
from rules.assets.vehicles.cards import kind_and_round
from rules.assets.vehicles.play import AddEnemy
from rules.assets.vehicles.records import Scenario
from rules.assets.vehicles.scenarios import ChangeScenario, EndScenario, NextRound, StartScenario
from rules.characters.character import character_by_id
from rules.engine import Id
from rules.text.icons import Icon
from rules.values.reader import Choice

_KINDS: dict[ScenarioKind, str] = {
    "combat": "Vehicles can be damaged or captured.",
    "exploration": "Vehicles can be damaged, but not captured.",
    "stealth": "No vehicles, unless you allow some.",
}
_REFUNDS: dict[str, RefundTime] = {
    "Now": "now",
    "Later, when I pay it": "later",
    "In parts, as game time passes": "in parts",
}
_PART = Box("part", "If in parts, how many Assets each time?", SOME_ASSETS)


class OwnersPage(DeskPage, frozen=True, tag="assets.owners"):
    """Picks whose Property to change."""

    def open(self, view: View) -> Screen:
        line = "Give a character a vehicle or a business, record one as lost, or refund a loss."
        whose = Pick("Whose character?", PickedOwnerPage(), Picking("users"))
        return Screen("Property", lines=[line], menus=[whose])


class PickedOwnerPage(DeskPage, frozen=True, tag="assets.owner"):
    """Opens the Property of the player who was picked."""

    def open(self, view: View) -> Page:
        picked = characters_picked(view.books, view.picked)
        return TitlesPage(picked[0].id) if picked else OwnersPage()


class TitlesPage(DeskPage, frozen=True, tag="assets.titles"):
    """One character's Property, as a GM can change it."""

    owner: Id
    first_listed: Start = 0
    first_owned: Start = 0

    def open(self, view: View) -> Screen:
        books = view.books
        owned = [
            Option(title.name, LossForm(self.owner, short_id(title.key)))
            for title in books.owned(Property, self.owner)
        ]
        refunds = books.owned(Refund, self.owner)
        pay = Link("Pay the refunds", PayRefundsPage(self.owner), "primary")
        turn_to = partial(TitlesPage, self.owner)
        owner = character_by_id(books, self.owner)
        grant = partial(self._grant_option, AssetsSheet.opened(books, owner))
        menus = [
            paged_menu_of("Give them Property", for_sale(books), grant, self.first_listed, turn_to),
            paged_menu("Record one as lost", owned, self.first_owned, partial(turn_to, 0)),
        ]
        return Screen(
            f"{owner.name}'s Property",
            working=["They cannot sell what you give until their level could have bought it."],
            sections=[cards.refunds_listed(refunds)],
            menus=menus,
            links=[pay] if refunds else [],
            back=OwnersPage(),
        )

    def _grant_option(self, sheet: AssetsSheet, row: PropertyRow) -> Option:
        grant = GrantPropertyPage(self.owner, short_id(row.name))
        return Option(row.name, grant, cards.benefit(row, sheet))


class GrantPropertyPage(DeskPage, frozen=True, tag="assets.grant"):
    """Grants Property."""

    owner: Id
    row: str

    def open(self, view: View) -> Do:
        row = with_short_id(self.row, for_sale(view.books), lambda each: each.name)
        return Do(GrantProperty(self.owner, row.name), TitlesPage(self.owner))


class PayRefundsPage(DeskPage, frozen=True, tag="assets.refund"):
    """Pays all the refunds that are due to a character."""

    owner: Id

    def open(self, view: View) -> Do:
        return Do(PayRefund(self.owner), TitlesPage(self.owner))


class LossForm(DeskForm, frozen=True, tag="assets.loss"):
    """Records Property as destroyed or lost."""

    owner: Id
    title: str

    def form(self, view: View) -> Form:
        when = Picking([Choice(label, label) for label in _REFUNDS], least=0)
        hint = "Empty means now. But a gift that they cannot sell yet waits until you refund it."
        refund = Question("refund", "When is its price in Assets refunded?", when, hint)
        return Form(f"{self._name(view)} is lost", [refund, _PART.ask(view, 1)])

    def submit(self, view: View, answers: Answers) -> Do:
        refund = _REFUNDS.get(answers.text("refund"))
        loss = LoseProperty(self.owner, self._name(view), refund, _PART.read(view, answers))
        return Do(loss, TitlesPage(self.owner))

    def _name(self, view: View) -> str:
        owned = view.books.owned(Property, self.owner)
        return with_short_id(self.title, owned, lambda each: each.key).name


class ScenarioPage(DeskPage, frozen=True, tag="assets.scenario"):
    """Starts a scenario, or runs the one that has started."""

    def open(self, view: View) -> Screen:
        scenario = view.books.find(Scenario)
        if scenario is None:
            return Screen(
                "Start a scenario",
                "A scene played in rounds. Vehicles are ridden only during one.",
                rows=[Row(kind.capitalize(), note=about) for kind, about in _KINDS.items()],
                links=[Link(f"Start {kind}", ScenarioStepPage(kind)) for kind in _KINDS],
                icon=Icon.VEHICLE,
            )
        links = [
            Link("Next round", ScenarioStepPage("round"), "primary"),
            Link("Add an enemy vehicle", EnemyForm()),
            Link("Allow or ban vehicles", AllowForm()),
            Link("End the scenario", ScenarioStepPage("end"), "danger"),
        ]
        return Screen(
            kind_and_round(scenario), _KINDS[scenario.kind], links=links, icon=Icon.VEHICLE
        )


class ScenarioStepPage(DeskPage, frozen=True, tag="assets.scenario_step"):
    """Starts a scenario of some kind, begins its next round, or ends it."""

    step: Literal[ScenarioKind, "round", "end"]

    def open(self, view: View) -> Do:
        if self.step == "round":
            return Do(NextRound(), ScenarioPage())
        if self.step == "end":
            return Do(EndScenario(), ScenarioPage())
        return Do(StartScenario(self.step), ScenarioPage())


class EnemyForm(DeskForm, frozen=True, tag="assets.enemy"):
    """Brings in an enemy vehicle."""

    def form(self, view: View) -> Form:
        models = [row.name for row in MODELS.rows(view.books)]
        questions = [
            Question("model", "What kind of vehicle?", one_of(models)),
            name_box("name", "Your own name for it", required=False),
            Question("passengers", "Who is aboard?", Typing("0"), "Their names, or how many"),
        ]
        return Form("Enemy vehicle", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        name = answers.text("name") or None
        return Do(AddEnemy(answers.text("model"), name, answers.text("passengers")), ScenarioPage())


class AllowForm(DeskForm, frozen=True, tag="assets.allow"):
    """Changes what the scenario allows."""

    edits = True

    def form(self, view: View) -> Form:
        scenario = view.books.find(Scenario)
        box = Typing(example="Wagon, Boat", required=False)
        hint = "Type all, none, or a list. Leave empty for no change."
        repairs = Ticking(bool(scenario and scenario.repairs))
        questions = [
            Question("vehicles", "Which vehicles may be used in this scenario?", box, hint),
            Question("repairs", "Allow repairs while exploring", repairs),
        ]
        return Form("Allow or ban vehicles", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        allow = ChangeScenario(answers.text("vehicles") or None, answers.ticked("repairs"))
        return Do(allow, ScenarioPage())
