"""Activities that pay no more than they cost. tests/rules/house plays those that pay."""

from rules.house.activities.actions import DoActivity, GiveUpProject, Repeat, StopRepeating
from rules.house.sheets.keeping_activities import SaveActivity
from tests.support.economies.economy import Economy

_SHEET = {
    "Dice": {
        "asks": "stake -5 to 9",
        "cost": "stake cp",
        "roll": "d6",
        "gives": "max(0, stake) * roll / 6 cp",
    },
    "Study": {"goal": "50", "roll": "d4"},
}


def activity_moves(scene):
    me = scene.me.id
    return [
        DoActivity(me, "Dice", {"stake": scene.pick("-5", "1", "9", "10")}),
        DoActivity(me, "Study"),
        Repeat(me, "Study"),
        StopRepeating(me, "Study"),
        GiveUpProject(me, "Study"),
    ]


ACTIVITIES = Economy(
    activity_moves, {}, lambda me: [SaveActivity(*each) for each in _SHEET.items()]
)
