"""The GM's pages for running a scenario."""

from typing import Literal

from cogs.ui.forms import Answers, Form, Question, Ticking, Typing
from cogs.ui.menus import name_box, one_of
from cogs.ui.pages import Do, FormPage, Link, Page, Row, Screen, View
from rules.assets.catalogues import MODELS
from rules.assets.play import AddEnemy
from rules.assets.scenarios import Allow, End, NextRound, Start
from rules.assets.vehicles import Kind, Scenario

_KINDS: dict[Kind, str] = {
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
            rows = [
                Row(kind.capitalize(), note=note, link=Link(f"Start {kind}", ScenarioStep(kind)))
                for kind, note in _KINDS.items()
            ]
            return Screen("Scenario", "Vehicles are ridden only while one runs.", rows=rows)
        links = [
            Link("Next round", ScenarioStep("round"), "primary"),
            Link("Bring in an enemy", EnemyForm()),
            Link("Change what is allowed", AllowForm()),
            Link("End the scenario", ScenarioStep("end"), "danger"),
        ]
        return Screen(scenario.kind_and_round, _KINDS[scenario.kind], links=links)


class ScenarioStep(Page, frozen=True, tag="assets.scenario_step"):
    """Starts a scenario of some kind, begins its next round, or ends it."""

    gm_only = True

    step: Literal[Kind, "round", "end"]

    def open(self, view: View) -> Do:
        if self.step == "round":
            return Do(NextRound(), ScenarioPage())
        if self.step == "end":
            return Do(End(), ScenarioPage())
        return Do(Start(self.step), ScenarioPage())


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
        allow = Allow(answers.text("vehicles") or None, answers.ticked("repairs"))
        return Do(allow, ScenarioPage())
