"""The GM's scenarios: their start, their rounds and their end."""

from rules.assets import book
from rules.assets.catalogues import MODELS
from rules.assets.vehicles import cards
from rules.assets.vehicles.finding import visible_vehicles
from rules.assets.vehicles.records import Rider, Scenario, Vehicle, scenario_of
from rules.engine import Action, Books, Policy, Refusal, Report, Terms, Turn, Typed
from rules.records.records import CAMPAIGN
from rules.text.icons import Icon
from rules.text.lists import NONE, read_parts
from rules.text.names import all_named, match_key, unknown_name

RUNS_THE_SCENARIO = Policy("gm", seen_by="everyone")
ALL = "all"


class StartScenario(Action, frozen=True, tag="assets.start_scenario"):
    """Starts a scenario. Captured vehicles that no one kept are gone."""

    policy = RUNS_THE_SCENARIO
    icon = Icon.VEHICLE

    of: book.ScenarioKind
    vehicles: Typed | None = None
    """Those allowed, if not the usual for its kind."""
    repairs: bool = False

    def run(self, turn: Turn) -> Report:
        books = turn.books
        if running := books.find(Scenario):
            raise Refusal(f"A {running.kind} scenario is running. End it first.")
        usual = ALL if book.allows_vehicles(self.of) else NONE
        allowed = _read_allowed(books, self.vehicles or usual)
        if prizes := books.owned(Vehicle, CAMPAIGN):
            warning = cards.asks_to_drop_prizes(self.of, prizes)
            turn.confirm("Start without them", Terms(warning, tuple(each.key for each in prizes)))
        books.drop_all(Vehicle, CAMPAIGN)
        scenario = books.put(Scenario(self.of, allowed, self.repairs))
        return cards.started(books, scenario)


class ChangeScenario(Action, frozen=True, tag="assets.allow"):
    """Changes what the scenario allows. What is not given stays as it is."""

    policy = RUNS_THE_SCENARIO
    icon = Icon.VEHICLE

    vehicles: Typed | None = None
    repairs: bool | None = None

    def run(self, turn: Turn) -> Report:
        books = turn.books
        scenario = scenario_of(books)
        if self.vehicles:
            scenario = books.put(scenario, allowed=_read_allowed(books, self.vehicles))
        if self.repairs is not None:
            scenario = books.put(scenario, repairs=self.repairs)
        for vehicle in books.every(Vehicle):
            if not vehicle.is_allowed_in(scenario):
                books.rely_on(vehicle)
                vehicle.empty(books)
        return cards.changed(books, scenario)


class NextRound(Action, frozen=True, tag="assets.next_round"):
    """Begins the next round."""

    policy = RUNS_THE_SCENARIO
    icon = Icon.VEHICLE

    def run(self, turn: Turn) -> Report:
        return cards.next_round(begin_round(turn.books))


class EndScenario(Action, frozen=True, tag="assets.end_scenario"):
    """Ends the scenario. Everyone gets out, and each vehicle that is not Damaged recovers."""

    policy = RUNS_THE_SCENARIO
    icon = Icon.VEHICLE

    def run(self, turn: Turn) -> Report:
        books = turn.books
        scenario = scenario_of(books)
        card = cards.ended(books, scenario)
        books.drop(scenario)
        for rider in books.every(Rider):
            books.put(rider, vehicle="", boarded_this_round=False)
        for vehicle in books.every(Vehicle):
            books.rely_on(vehicle)
            emptied = vehicle.empty(books, moved=False)
            if vehicle.hostile and not vehicle.owner:
                books.drop(emptied)
            elif not vehicle.damaged:
                emptied.restore(books)
        return card


def begin_round(books: Books) -> Scenario:
    """Give everyone their Move and their Boarding back."""
    scenario = scenario_of(books)
    for vehicle in books.every(Vehicle):
        books.put(vehicle, moved=False)
    for rider in books.every(Rider):
        books.put(rider, boarded_this_round=False)
    return books.put(scenario, round=scenario.round + 1)


def names_in_play(books: Books) -> list[str]:
    """List the types, names and models of the campaign's own vehicles."""
    vehicles = visible_vehicles(books)
    types = sorted({vehicle.model.type for vehicle in vehicles})
    names = [name for vehicle in vehicles for name in (vehicle.name, vehicle.model.name)]
    return list(dict.fromkeys([*types, *names]))


def _read_allowed(books: Books, text: str) -> tuple[str, ...] | None:
    if match_key(text) == ALL:
        return None
    known = list(dict.fromkeys([*names_in_play(books), *(row.type for row in MODELS.rows(books))]))
    names = [text] if text in known else read_parts(text)
    allowed: list[str] = []
    for name in dict.fromkeys(names):
        fits = all_named(name, known) or all_named(match_key(name).removesuffix("s"), known)
        if not fits:
            raise unknown_name("vehicle or type called", name, known, "Or write all or none.")
        allowed += map(match_key, fits)
    return tuple(dict.fromkeys(allowed))
