"""What the calendar puts in the registry."""

from rules.calendar.undoing import UNDOING_TIME
from rules.features.feature import Feature


class Time(Feature):
    """Days, cycles and their schedule."""

    name = "calendar"
    parts = (UNDOING_TIME,)
