"""The GM's scenarios: their start, rounds, enemies and end, and keeping what was captured."""

from rules.assets.catalogues import MODELS
from rules.assets.property import take_title
from rules.assets.sheet import AssetsSheet, adjust_unspent
from rules.assets.vehicles import (
    Kind,
    Rider,
    Scenario,
    Vehicle,
    empty_vehicle,
    full_name,
    is_allowed,
    is_hidden,
    restore_vehicle,
    scenario_of,
    vehicle_by_key,
    visible_vehicles,
)
from rules.economy.money import currency_called
from rules.engine import Action, Books, Id, Policy, Refusal, Report, Section, Terms, Turn, Typed
from rules.records.records import CAMPAIGN, Key
from rules.text.lists import read_parts
from rules.text.names import all_named, match_key, unknown_name
from rules.text.words import plural


class Start(Action, frozen=True, tag="assets.start_scenario"):
    """Starts a scenario. Captured vehicles that no one kept are gone."""

    policy = Policy("gm", seen_by="everyone")

    of: Kind
    vehicles: Typed | None = None
    """Those allowed. With none named, stealth allows none, and the other kinds all."""
    repairs: bool = False

    def run(self, turn: Turn) -> Report:
        books = turn.books
        if running := books.find(Scenario):
            raise Refusal(f"A {running.kind} scenario is running. End it with /gm scenario end.")
        allowed = _read_allowed(books, self.vehicles or ("none" if self.of == "stealth" else "all"))
        if prizes := books.owned(Vehicle, CAMPAIGN):
            lines = ["These prizes will be gone, unless someone uses /vehicle keep first."]
            card = Report(f"Start {self.of}?", [*lines, *map(_with_price, prizes)])
            turn.confirm("Start without them", Terms(card, tuple(each.key for each in prizes)))
        books.drop_all(Vehicle, CAMPAIGN)
        scenario = books.put(Scenario(self.of, allowed, self.repairs))
        return Report(f"{self.of.capitalize()} begins", ["Round 1."], _line_up(books, scenario))


class Allow(Action, frozen=True, tag="assets.allow"):
    """Changes what the scenario allows. What is not given stays as it is."""

    policy = Policy("gm", seen_by="everyone")

    vehicles: Typed | None = None
    repairs: bool | None = None

    def run(self, turn: Turn) -> Report:
        books = turn.books
        old = scenario_of(turn.books)
        allowed = _read_allowed(books, self.vehicles) if self.vehicles else old.allowed
        scenario = books.put(
            old, allowed=allowed, repairs=old.repairs if self.repairs is None else self.repairs
        )
        for vehicle in books.every(Vehicle):
            if not is_allowed(scenario, vehicle):
                books.rely_on(vehicle)
                empty_vehicle(books, vehicle)
        repairs = f"Repairs {'are allowed' if scenario.repairs else 'need a GM'}."
        return Report(
            "The scenario changes",
            [repairs] if scenario.kind == "exploration" else [],
            _line_up(books, scenario),
        )


class End(Action, frozen=True, tag="assets.end_scenario"):
    """Ends the scenario. Everyone gets out, and each vehicle that is not Damaged recovers."""

    policy = Policy("gm", seen_by="everyone")

    def run(self, turn: Turn) -> Report:
        books = turn.books
        scenario = scenario_of(turn.books)
        vehicles = _public_vehicles(books)
        new_round(books)
        books.drop(scenario)
        for rider in books.every(Rider):
            books.put(rider, vehicle="")
        for vehicle in books.every(Vehicle):
            books.rely_on(vehicle)
            emptied = empty_vehicle(books, vehicle)
            if vehicle.hostile and not vehicle.owner:
                books.drop(vehicle)
            elif not vehicle.damaged:
                restore_vehicle(books, emptied)
        title = f"{scenario.kind.capitalize()} ends"
        return Report(title, ["Everyone is out of their vehicles."], _aftermath(books, vehicles))


class Keep(Action, frozen=True, tag="assets.keep"):
    """Buys a captured vehicle at its model's price."""

    policy = Policy("player", "property")

    character: Id
    vehicle: Key

    def run(self, turn: Turn) -> Report:
        books = turn.books
        buyer = turn.acting(self.character)
        prize = vehicle_by_key(turn.books, self.vehicle)
        AssetsSheet.of(books, buyer)
        if prize.owner or prize.hostile:
            raise Refusal(f"{prize.name} is not a captured vehicle.")
        if books.find(Scenario):
            raise Refusal("A captured vehicle is kept once the scenario has ended.")
        price = prize.model.assets
        lines = [f"{prize.name} for {plural(price, 'Asset')}"]
        currency_called(books, "assets").guard_arrears(turn, buyer, price)
        change = adjust_unspent(books, buyer, -price)
        card = Report(f"{buyer.name} asks to keep a vehicle", lines)
        turn.ask_gm("Property changes hands", Terms(card.led_by_first_line(), (price,)))
        books.drop(prize)
        title = take_title(turn, buyer, prize.model, price, prize.name)
        books.put(prize, name=title.name, owner=buyer.id, key=title.key)
        return Report(f"{buyer.name} keeps a vehicle", [*lines, change], tone="good")


class NextRound(Action, frozen=True, tag="assets.next_round"):
    """Begins the next round."""

    policy = Policy("gm", seen_by="everyone")

    def run(self, turn: Turn) -> Report:
        return Report(new_round(turn.books), ["Every vehicle may Move again."])


def new_round(books: Books) -> str:
    scenario = scenario_of(books)
    books.put(scenario, round=scenario.round + 1)
    for vehicle in books.every(Vehicle):
        books.put(vehicle, moved=False)
    for rider in books.every(Rider):
        books.put(rider, boarded_this_round=False)
    return f"Round {scenario.round + 1}"


def allowable_names(books: Books) -> list[str]:
    choices = sorted({row.type for row in MODELS.rows(books)})
    for vehicle in visible_vehicles(books):
        choices += [vehicle.name, vehicle.model.name]
    return list(dict.fromkeys(choices))


def _read_allowed(books: Books, text: str) -> tuple[str, ...] | None:
    if match_key(text) == "all":
        return None
    known = allowable_names(books)
    names = [text] if text in known else read_parts(text)
    allowed: list[str] = []
    for name in dict.fromkeys(names):
        fits = all_named(name, known) or all_named(match_key(name).removesuffix("s"), known)
        if not fits:
            raise unknown_name("vehicle or type called", name, known, "Or write all or none.")
        allowed += map(match_key, fits)
    return tuple(dict.fromkeys(allowed))


def _with_price(prize: Vehicle) -> str:
    return f"{prize.name}: {plural(prize.model.assets, 'Asset')}"


def _public_vehicles(books: Books) -> list[Vehicle]:
    return [each for each in books.every(Vehicle) if not is_hidden(books, each)]


def _aftermath(books: Books, vehicles: list[Vehicle]) -> list[Section]:
    damaged = [full_name(books, each) for each in vehicles if each.owner and each.damaged]
    prizes = [_with_price(each) for each in vehicles if not each.owner and not each.hostile]
    taken = [full_name(books, each) for each in vehicles if each.owner and each.hostile]
    return [
        Section("Damaged", damaged),
        Section("Captured: /vehicle keep before the next scenario", prizes),
        Section("Taken by the enemy: /gm property lose, if it is gone for good", taken),
    ]


def _line_up(books: Books, scenario: Scenario) -> list[Section]:
    vehicles = _public_vehicles(books)
    ready = [each for each in vehicles if is_allowed(scenario, each) and not each.damaged]
    return [Section("Vehicles allowed", [full_name(books, each) for each in ready] or ["None."])]
