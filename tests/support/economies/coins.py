"""Coins, counted in copper."""

from rules.campaign.awards import GiveAward
from rules.campaign.columns import SetValue
from rules.coins import actions as coins
from rules.coins.sheet import Carried, CoinsSheet
from tests.support.economies.economy import Economy, Measure, in_funds


def coins_moves(scene):
    me = scene.me.id
    units = scene.pick(1, 250, 10**6)
    return [
        coins.Spend(me, units),
        coins.GiveCoins(me, scene.other, units),
        coins.GiveItem(me, scene.other, "Torch", scene.pick(1, 3)),
        coins.Discard(me, "Torch"),
    ]


def copper(books):
    return in_funds(books, "coins") + sum(each.purse for each in books.every(CoinsSheet))


def copper_and_items(books):
    """An item counts as 1 cp, the lowest price, so buying one gains nothing."""
    return copper(books) + sum(each.quantity for each in books.every(Carried))


COINS = Economy(
    coins_moves,
    {"copper and items": Measure(copper_and_items)},
    lambda me: [GiveAward((me,), {"coins": "150 gp"}), SetValue(me, "inventory", "40 x Torch")],
)
