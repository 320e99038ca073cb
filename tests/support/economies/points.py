"""Resource points, counted by their total worth."""

from rules.campaign.awards import GiveAward
from rules.economy.handover import Discard, GiveItem
from rules.points.actions import BuyEquipment, ConvertPoints, PointsSetUp
from rules.points.book import total_worth
from rules.points.equipment import Gear
from rules.points.sheet import PointsSheet
from tests.support.economies.economy import Economy, Measure, in_funds
from tests.support.gifts import gift, payment


def points_moves(scene):
    me = scene.me.id
    some = scene.pick("1xR1", "3xR2", "1xR4", "$80")
    return [
        PointsSetUp(me, scene.pick(5, 20, 9000)),
        ConvertPoints(me, some, scene.pick("R1", "R3")),
        payment(me, "points", some),
        gift(me, scene.other, "points", some),
        BuyEquipment(me, "Ropes"),
        GiveItem(me, scene.other, "points", "Ropes"),
        Discard(me, "points", "Ropes"),
    ]


def points(books):
    held = sum(total_worth(each.points) for each in books.every(PointsSheet))
    return in_funds(books, "points") + held + sum(each.paid for each in books.every(Gear))


POINTS = Economy(
    points_moves,
    {"points": Measure(points, starting=273)},  # 20 XP buy an R6, an R4 and an R2 at best.
    lambda me: [PointsSetUp(me, 5), GiveAward((me,), {"points": "9xR2, 9xR4"})],
)
