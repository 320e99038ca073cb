"""The calendar: days that pass within a cycle, and the cycle's end."""

from rules.campaign.cycle.actions import ENDINGS, SCHEDULED_END, Advance, EndCycle, PassTime
from rules.campaign.cycle.passing import days_left, end_cycle, rest_of_cycle
from rules.campaign.cycle.preview import forecast, status

__all__ = [
    "ENDINGS",
    "SCHEDULED_END",
    "Advance",
    "EndCycle",
    "PassTime",
    "days_left",
    "end_cycle",
    "forecast",
    "rest_of_cycle",
    "status",
]
