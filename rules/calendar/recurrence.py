"""A schedule in plain words: reading it, writing it back, and the local times that it names."""

import re
from datetime import datetime, time
from itertools import pairwise
from typing import NamedTuple

from dateutil import rrule

from rules.engine import Refusal
from rules.text.names import match_key, quoted
from rules.text.words import join_words, ordinal_figure

EXAMPLES = (
    "every Sunday 20:00",
    "every other Friday 19:30",
    "every day 06:00",
    "weekdays 9am",
    "every 3 days 18:00",
    "the 1st 09:00",
    "the last Saturday 20:00",
)
LAST = -1

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": LAST}
_SHORTHAND = {
    "daily": "day",
    "weekly": "week",
    "fortnightly": "2 weeks",
    "fortnight": "2 weeks",
    "monthly": "month",
    "other": "2",
    "everyday": "day",
    "nightly": "day night",
    "weekday": "mon tue wed thu fri",
    "weekdays": "mon tue wed thu fri",
    "weekend": "sat sun",
    "weekends": "sat sun",
    "noon": "12pm",
    "midday": "12pm",
    "midnight": "00:00",
}
_HOURS_OF = {
    "morning": range(12),
    "afternoon": range(12, 19),
    "evening": range(16, 24),
    "night": range(18, 24),
}
_COUNTS_OR_PLACES = ("second", "2nd", "third", "3rd", "fourth", "4th")
_FILLER = ("every", "each", "the", "on", "at", "in", "of", "and", "-", "@")
_RESPELLINGS = (
    (r"\b12 (noon|midnight)\b", r"\1"),
    (r"(?<![a-z])([ap])\. ?m\b\.?", r"\1m"),
    (r"\b(\d\d?) o'?clock\b", r"\1:00"),
    (r"\bat (\d\d?)(?![\w:.]| [ap]m)", r"\1:00"),
    (r"\b(\d\d?)h(\d\d)\b", r"\1:\2"),
    (r"\b(\d\d?)h\b", r"\1:00"),
    (r"\bevery (morning|afternoon|evening|night)\b", r"day \1"),
    (r"\b(morning|afternoon|evening|night)s\b", r"\1"),
)
_RUN_OF_DAYS = re.compile(r"\b([a-z]{3,9})(?: ?[-–] ?| to | through | thru )([a-z]{3,9})\b")
_TIME = re.compile(r"\b(\d\d?)(?:[:.](\d\d) ?([ap]m)?| ?([ap]m))\b", re.ASCII)
_SHORTEST_MONTH = 28


class Recurrence(NamedTuple):
    """Some days, and one time on each, so it is never more frequent than daily."""

    at: time
    interval: int = 1
    """The weeks between dates, if it has weekdays, and otherwise the days."""
    weekdays: tuple[int, ...] = ()
    """Monday is 0."""
    places: tuple[int, ...] = ()
    """Which of the month's days or, if it has a weekday, which of those in the month."""

    def __str__(self) -> str:
        return f"{self._days_in_words()} {self.at:%H:%M}"

    def by_twelve_hours(self) -> str:
        """Write it so that it is read back with no doubt."""
        return f"{self._days_in_words()} {self.twelve_hour_time}"

    @property
    def twelve_hour_time(self) -> str:
        half = "am" if self.at.hour < 12 else "pm"
        return f"{self.at.hour % 12 or 12}:{self.at:%M} {half}"

    def local_times(self, start: datetime) -> rrule.rruleset:
        """Give its times on the wall clock, counting intervals from the day of `start`."""
        times = rrule.rruleset()
        for rule in self._rules(datetime.combine(start.date(), self.at)):
            times.rrule(rule)
        return times

    def _rules(self, start: datetime) -> list[rrule.rrule]:
        if self.places and self.weekdays:
            days = [rrule.weekday(self.weekdays[0], place) for place in self.places]
            return [rrule.rrule(rrule.MONTHLY, start, byweekday=days)]
        if self.places:
            return [_day_of_each_month(start, day) for day in self.places]
        if self.weekdays:
            week_start = start.weekday()
            return [
                rrule.rrule(rrule.WEEKLY, start, self.interval, week_start, byweekday=self.weekdays)
            ]
        return [rrule.rrule(rrule.DAILY, start, self.interval)]

    def _days_in_words(self) -> str:
        weekdays = [_WEEKDAYS[each] for each in self.weekdays]
        if self.places and weekdays:
            places = [word for word, place in _PLACES.items() if place in self.places]
            return f"the {join_words(places)} {weekdays[0]}"
        if self.places:
            days = ("last" if day == LAST else ordinal_figure(day) for day in self.places)
            return f"the {join_words(days)}"
        if self.interval == 1 and self.weekdays == (0, 1, 2, 3, 4):
            return "every weekday"
        if self.interval == 1:
            return f"every {join_words(weekdays or ['day'])}"
        if weekdays:
            return f"every {self.interval} weeks on {join_words(weekdays)}"
        return f"every {self.interval} days"


def read_recurrence(text: str) -> Recurrence:
    """Take a bare time by the 24-hour clock, which is how a schedule is stored."""
    return recurrences_meant(text)[0]


def recurrences_meant(text: str) -> list[Recurrence]:
    """Give what was typed, or both readings of a time such as `7:30`."""
    typed = re.findall(r"[^\s,&/]+", _respelled(text))
    plain = " ".join(_SHORTHAND.get(word, word) for word in typed if word not in _FILLER)
    days = [word for word in _TIME.sub("", plain).split() if word not in _HOURS_OF]
    try:
        _require_no_doubt(typed)
        return [_read_days(days, at) for at in _read_times(plain)]
    except ValueError:
        needs = "Give the days and one time of day, so at most daily"
        examples = "; ".join(EXAMPLES)
        raise Refusal(f"{quoted(text)} is not a schedule. {needs}, as in: {examples}.") from None


def _respelled(text: str) -> str:
    text = match_key(text).rstrip(".")
    for spelling, plainer in _RESPELLINGS:
        text = re.sub(spelling, plainer, text)
    return _RUN_OF_DAYS.sub(_each_day_of, text)


def _each_day_of(run: re.Match[str]) -> str:
    """Spell out `Mon-Fri`, or `Friday to Monday`."""
    first, last = _weekday(run[1]), _weekday(run[2])
    if first is None or last is None:
        return run[0]
    days = range(first, first + (last - first) % 7 + 1)
    return " ".join(_WEEKDAYS[day % 7].lower() for day in days)


def _require_no_doubt(words: list[str]) -> None:
    """Every second Sunday is fortnightly to some, and monthly to others.

    Every other weekday counts days, but would be read as counting weeks.
    """
    for word, following in pairwise(words):
        if following.startswith("weekday") and (word == "other" or word.isdigit()):
            raise ValueError(words)
    if not any(word.startswith("month") for word in words):
        for word, following in pairwise(words):
            if word == "every" and following in _COUNTS_OR_PLACES:
                raise ValueError(words)


def _read_times(text: str) -> list[time]:
    (found,) = _TIME.finditer(text)
    hours = _hours_meant(found[1], found[3] or found[4])
    for part in _HOURS_OF.keys() & text.split():
        hours = [hour for hour in hours if hour in _HOURS_OF[part]]
    if not hours:
        raise ValueError(text)
    return [time(hour, int(found[2] or 0)) for hour in hours]


def _hours_meant(figures: str, half: str | None) -> list[int]:
    """The 24-hour clock's reading comes first. Only that clock writes `07:30`."""
    hour = int(figures)
    is_on_the_dial = 1 <= hour <= 12
    if half:
        return [hour % 12 + (12 if half == "pm" else 0)] if is_on_the_dial else []
    if is_on_the_dial and not figures.startswith("0"):
        return [hour, (hour + 12) % 24]
    return [hour]


def _read_days(words: list[str], at: time) -> Recurrence:
    weekdays = tuple(sorted({day for day in map(_weekday, words) if day is not None}))
    rest = [word for word in words if _weekday(word) is None]
    unit = "week" if weekdays else "day"
    found = re.fullmatch(rf"([1-9][0-9]?)? ?({unit}s?)?", " ".join(rest))
    if found and (weekdays or found[2]):
        return Recurrence(at, int(found[1] or 1), weekdays)
    places = {_read_place(word) for word in rest if word not in ("day", "month")}
    is_in_every_month = len(weekdays) == 1 and places <= set(_PLACES.values())
    # "Every 3rd day" could as well mean every three days.
    is_doubtful = "day" in rest and "month" not in rest and not places <= {1, LAST}
    if not places or is_doubtful or (weekdays and not is_in_every_month):
        raise ValueError(words)
    return Recurrence(at, 1, weekdays, tuple(sorted(places, key=lambda day: (day == LAST, day))))


def _weekday(word: str) -> int | None:
    stem = word.removesuffix("s")
    for number, name in enumerate(_WEEKDAYS):
        if len(stem) >= len("mon") and name.lower().startswith(stem):
            return number
    return None


def _read_place(word: str) -> int:
    if word in _PLACES:
        return _PLACES[word]
    if found := re.fullmatch(r"([1-9]|[12][0-9]|3[01])(?:st|nd|rd|th)", word):
        return int(found[1])
    raise ValueError(word)


def _day_of_each_month(start: datetime, day: int) -> rrule.rrule:
    """A month that is too short for the day uses its last."""
    candidates = range(min(day, _SHORTEST_MONTH), day + 1)
    return rrule.rrule(rrule.MONTHLY, start, bymonthday=candidates, bysetpos=LAST)
