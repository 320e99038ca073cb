"""The GM's pages for running a scenario."""

from typing import Literal

from cogs.ui.forms import Answers, Form, Question, Ticking, Typing
from cogs.ui.menus import name_box, one_of
from cogs.ui.pages import Do, FormPage, Link, Page, Row, Screen, View
from rules.assets.book import ScenarioKind
from rules.assets.catalogues import MODELS
from rules.assets.vehicles.cards import kind_and_round
from rules.assets.vehicles.play import AddEnemy
from rules.assets.vehicles.records import Scenario
from rules.assets.vehicles.scenarios import ChangeScenario, EndScenario, NextRound, StartScenario

_KINDS: dict[ScenarioKind, str] = {
    "combat": "Hits go to HP, and vehicles can be Boarded.",
    "exploration": "Hits go to EP.",
    "stealth": "No vehicles, unless you allow some.",
}


class ScenarioPage(Page, frozen=True, tag="assets.scenario"):
    """Starts a scenario, or runs the one that has started."""

    gm_only = True

    def open(self, view: View) -> Screen:
        scenario = view.books.find(Scenario)
        if scenario is None:
            rows = [_start_row(kind) for kind in _KINDS]
            return Screen("Scenario", "Vehicles are ridden only while one runs.", rows=rows)
        links = [
            Link("Next round", ScenarioStepPage("round"), "primary"),
            Link("Bring in an enemy", EnemyForm()),
            Link("Change what is allowed", AllowForm()),
            Link("End the scenario", ScenarioStepPage("end"), "danger"),
        ]
        return Screen(kind_and_round(scenario), _KINDS[scenario.kind], links=links)


class ScenarioStepPage(Page, frozen=True, tag="assets.scenario_step"):
    """Starts a scenario of some kind, begins its next round, or ends it."""

    gm_only = True

    step: Literal[ScenarioKind, "round", "end"]

    def open(self, view: View) -> Do:
        if self.step == "round":
            return Do(NextRound(), ScenarioPage())
        if self.step == "end":
            return Do(EndScenario(), ScenarioPage())
        return Do(StartScenario(self.step), ScenarioPage())


class EnemyForm(FormPage, frozen=True, tag="assets.enemy"):
    """Brings in an enemy vehicle."""

    gm_only = True

    def form(self, view: View) -> Form:
        models = [row.name for row in MODELS.rows(view.books)]
        questions = [
            Question("model", "What kind of vehicle?", one_of(models)),
            name_box("name", "A name of its own", required=False),
            Question("passengers", "Who is aboard?", Typing("0"), "Their names, or how many"),
        ]
        return Form("Bring in an enemy", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        name = answers.text("name") or None
        return Do(AddEnemy(answers.text("model"), name, answers.text("passengers")), ScenarioPage())


class AllowForm(FormPage, frozen=True, tag="assets.allow"):
    """Changes what the scenario allows."""

    gm_only = True

    def form(self, view: View) -> Form:
        scenario = view.books.find(Scenario)
        box = Typing(example="all, none, or such as Wagon, Boat", required=False)
        repairs = Ticking(bool(scenario and scenario.repairs))
        questions = [
            Question("vehicles", "Which vehicles?", box, "Leave it empty for no change."),
            Question("repairs", "Allow repairs in an exploration", repairs),
        ]
        return Form("What the scenario allows", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        allow = ChangeScenario(answers.text("vehicles") or None, answers.ticked("repairs"))
        return Do(allow, ScenarioPage())


def _start_row(kind: ScenarioKind) -> Row:
    start = Link(f"Start {kind}", ScenarioStepPage(kind))
    return Row(kind.capitalize(), note=_KINDS[kind], link=start)
