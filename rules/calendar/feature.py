"""What the calendar puts in the registry."""

from rules.calendar import planning, running
from rules.calendar.actions import Advance, EndCycle
from rules.calendar.kept_time import TimeKept
from rules.calendar.schedule import Schedule
from rules.calendar.undoing import UNDOING_TIME
from rules.features.feature import Feature
from rules.values.settings import Calendar


class Time(Feature):
    """Days, cycles and their schedule."""

    name = "calendar"
    records = (Calendar, Schedule, TimeKept)
    actions = (
        EndCycle,
        Advance,
        planning.SetSchedule,
        planning.Postpone,
        planning.Skip,
        planning.PauseSchedule,
        running.Announce,
        running.EndOnSchedule,
        running.PassOver,
        running.GiveUp,
    )
    parts = (UNDOING_TIME,)
