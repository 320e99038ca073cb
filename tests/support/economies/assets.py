"""Assets and Valuables, with the fights that bring prizes."""

from rules.assets import property as assets
from rules.assets import setup as assets_setup
from rules.assets.catalogues import MODELS
from rules.assets.sheet import AssetsSheet, Property, Refund
from rules.assets.vehicles import boarding, harm, play, riding, scenarios
from rules.assets.vehicles.records import Scenario, Vehicle, new_vehicle
from rules.campaign.awards import GiveAward
from tests.support.economies.economy import Economy, Measure, in_funds


def assets_moves(scene):
    me = scene.me.id
    vehicle = scene.pick(*[each.key for each in scene.books.every(Vehicle)] or ["none"])
    steps = [
        riding.Enter(character=me),
        riding.Leave(character=me),
        riding.GiveMove(character=me),
        riding.Park(character=me),
        riding.Abandon(character=me),
        harm.Hit(scene.pick(1, 99), character=me),
        harm.Repair(character=me),
        boarding.Board(character=me),
    ]
    return [
        assets_setup.AssetsSetUp(me, scene.pick(None, "Brute")),
        assets_setup.Backstory(me, "A mill", scene.pick(True, False)),
        assets.BuyProperty(me, scene.pick("Smithy", "Raft"), scene.pick(None, 0)),
        assets.SellProperty(me, "Covered Wagon", scene.pick(None, 3)),
        riding.Mount(me, scene.pick(True, False)),
        assets.KeepPrize(me, vehicle),
        *(play.PlayVehicle(vehicle, step) for step in steps),
    ]


def start_or_win_a_fight(desk):
    fighting = desk.books.find(Scenario)
    card = desk.gm(scenarios.EndScenario() if fighting else scenarios.StartScenario("combat"))
    if card.waits:
        desk.press(card, card.labels[0])
    if fighting:
        desk.put(new_vehicle("Prize", MODELS.get(desk.books, "Raft")), key=str(len(desk.entries)))


def assets_gained(books):
    unspent = sum(each.unspent for each in books.every(AssetsSheet))
    owned = sum(each.row.assets for each in books.every(Property))
    return unspent + owned + sum(each.due for each in books.every(Refund))


def valuables(books):
    return in_funds(books, "valuables") + sum(each.valuables for each in books.every(AssetsSheet))


ASSETS = Economy(
    assets_moves,
    {"Assets": Measure(assets_gained), "Valuables": Measure(valuables)},
    lambda me: [
        assets_setup.AssetsSetUp(me),
        assets.BuyProperty(me, "Covered Wagon"),
        GiveAward((me,), {"valuables": "9"}),
    ],
    start_or_win_a_fight,
)
