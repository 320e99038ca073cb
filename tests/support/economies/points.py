"""Resource points, counted by their total worth."""

from rules.campaign.awards import GiveAward
from rules.points import equipment, spending
from rules.points.points import total_worth
from rules.points.sheet import PointsSheet
from tests.support.economies.economy import Economy, Measure, in_funds


def points_moves(scene):
    me = scene.me.id
    some = scene.pick("1xR1", "3xR2", "1xR4", "$80")
    return [
        spending.SetUp(me, scene.pick(5, 20, 9000)),
        spending.Convert(me, some, scene.pick("R1", "R3")),
        spending.Spend(me, some),
        spending.Give(me, scene.other, some),
        equipment.Buy(me, "Ropes"),
        equipment.HandOver(me, "Ropes", scene.pick(None, scene.other)),
    ]


def points(books):
    return in_funds(books, "points") + sum(
        total_worth(each.points) for each in books.every(PointsSheet)
    )


POINTS = Economy(
    points_moves,
    {"points": Measure(points, starting=273)},  # 20 XP buy an R6, an R4 and an R2 at best.
    lambda me: [spending.SetUp(me, 5), GiveAward((me,), {"points": "9xR2, 9xR4"})],
)
