"""Schedules in plain words, and their dates. Expected dates are read from a calendar."""

from datetime import UTC, datetime
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.calendar.recurrence import EXAMPLES, read_recurrence
from rules.calendar.schedule import Schedule
from rules.calendar.zones import zone_names
from rules.engine import Refusal


def dates(words, zone, now):
    schedule = Schedule(words, zone)
    first = schedule.first_date(now)
    return replace(schedule, first=first, due=first).coming_dates(3)


def in_utc(words, zone, day):
    now = int(datetime.fromisoformat(f"{day}T00:00Z").timestamp())
    return [f"{datetime.fromtimestamp(each, UTC):%m-%d %H:%M}" for each in dates(words, zone, now)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sundays at 8pm", "every Sunday 20:00"),
        ("8:30 PM every thurs & Mon.", "every Monday and Thursday 20:30"),
        ("weekly on tues at 12am", "every Tuesday 00:00"),
        ("every other Friday 19.30", "every 2 weeks on Friday 19:30"),
        ("Friday 8 p.m.", "every Friday 20:00"),
        ("8:15 A.M. on Fridays", "every Friday 08:15"),
        ("weekdays 9am", "every weekday 09:00"),
        ("Mon-Fri 9am", "every weekday 09:00"),
        ("Saturday to Monday 20h30", "every Monday, Saturday and Sunday 20:30"),
        ("weekends at 12 noon", "every Saturday and Sunday 12:00"),
        ("Friday nights at 8", "every Friday 20:00"),
        ("every morning at 7 o'clock", "every day 07:00"),
        ("Tue/Thu - 7:30 in the evening", "every Tuesday and Thursday 19:30"),
        ("daily at noon", "every day 12:00"),
        ("every other day 6:00", "every 2 days 06:00"),
        ("the 1st at 09:00", "the 1st 09:00"),
        ("monthly on the 22nd, 11th and last 9am", "the 11th, 22nd and last 09:00"),
        ("the last day of every month 23:59", "the last 23:59"),
        ("1st and third Saturday of the month 20:00", "the first and third Saturday 20:00"),
    ],
)
def test_plain_words_are_read_and_written_back(typed, meant):
    assert str(read_recurrence(typed)) == meant
    assert read_recurrence(meant) == read_recurrence(typed)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "20:00", "every Sunday", "every hour", "every 2 hours 10:00", "every 0 days 10:00"),
        *("daily 08:00 and 20:00", "Sunday 24:00", "Sunday 13pm", "the 32nd 09:00", "weekly 9am"),
        *("the 5th Monday 9am", "Friday the 13th 9am", "every 3rd day 9am", "Sunday 20:00 Mars"),
        *("every 2 months on the 1st 9am", "every 3 days Monday 9am", "monthly Sunday 9am"),
        *("every second Sunday 9am", "every 3rd Friday 9am", "every other weekday 9am"),
        *("Friday morning 8pm", "Friday night 1:00"),
    ],
)
def test_what_is_unclear_or_too_frequent_is_refused_with_examples(typed):
    with pytest.raises(Refusal, match="every Sunday 20:00"):
        read_recurrence(typed)


@pytest.mark.parametrize(
    ("words", "zone", "since", "expected"),
    [
        # Berlin's clocks go forward on 28 March 2027, and back on 31 October.
        ("Sunday 20:00", "Berlin", "2027-03-20", ["03-21 19:00", "03-28 18:00", "04-04 18:00"]),
        ("daily 02:30", "Berlin", "2027-03-27", ["03-27 01:30", "03-28 01:30", "03-29 00:30"]),
        ("daily 02:30", "Berlin", "2027-10-30", ["10-30 00:30", "10-31 00:30", "11-01 01:30"]),
        ("the 31st 9am", "UTC", "2028-01-01", ["01-31 09:00", "02-29 09:00", "03-31 09:00"]),
        ("30th, 31st 9am", "UTC", "2027-02-01", ["02-28 09:00", "03-30 09:00", "03-31 09:00"]),
        ("last Fri 9am", "UTC", "2027-01-01", ["01-29 09:00", "02-26 09:00", "03-26 09:00"]),
        ("other Mon 9am", "UTC", "2027-01-01", ["01-04 09:00", "01-18 09:00", "02-01 09:00"]),
        ("Monday 08:00", "Tokyo", "2027-01-01", ["01-03 23:00", "01-10 23:00", "01-17 23:00"]),
    ],
)
def test_dates_follow_the_wall_clock(words, zone, since, expected):
    assert in_utc(words, zone, since) == expected


@given(st.sampled_from(EXAMPLES), st.sampled_from(zone_names()), st.integers(18 * 10**8, 2 * 10**9))
def test_dates_lie_ahead_and_about_a_day_apart_at_least(words, zone, now):
    coming = dates(words, zone, now)
    assert coming[0] > now
    assert all(later - earlier >= 22 * 3600 for earlier, later in pairwise(coming))
