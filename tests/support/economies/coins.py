"""Coins, counted in copper."""

from rules.campaign.awards import GiveAward
from rules.campaign.columns import SetValue
from rules.coins.sheet import Carried, CoinsSheet
from rules.economy.handover import Discard, GiveItem
from tests.support.economies.economy import Economy, Measure, in_funds
from tests.support.gifts import gift, payment


def coins_moves(scene):
    me = scene.me.id
    units = scene.pick(1, 250, 10**6)
    return [
        payment(me, "coins", units),
        gift(me, scene.other, "coins", units),
        GiveItem(me, scene.other, "coins", "Torch", scene.pick(1, 3)),
        Discard(me, "coins", "Torch"),
    ]


def copper(books):
    return in_funds(books, "coins") + sum(each.purse for each in books.every(CoinsSheet))


def copper_and_items(books):
    """An item counts as what was paid for it, or else as its worth, or 1 cp."""
    items = books.every(Carried)
    return copper(books) + sum(
        each.paid + (each.quantity - each.bought) * (each.worth or 1) for each in items
    )


COINS = Economy(
    coins_moves,
    {"copper and items": Measure(copper_and_items)},
    lambda me: [GiveAward((me,), {"coins": "150 gp"}), SetValue(me, "inventory", "40 x Torch")],
)
