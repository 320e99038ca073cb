"""Zones as people name them, and what is asked when a zone or a time is in doubt."""

from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from rules.calendar.planning import SetSchedule
from rules.calendar.schedule import Schedule
from rules.calendar.zone_words import OTHER_NAMES, REGIONS
from rules.calendar.zones import read_zone, zone_names, zones_meant
from rules.engine import Refusal
from tests.support.desk import Desk

NOW = int(datetime.fromisoformat("2025-07-01T12:05Z").timestamp())


@pytest.fixture
def desk():
    desk = Desk()
    desk.now = NOW
    desk.put(Schedule(channel=5))
    return desk


def stored(desk):
    schedule = desk.books.get(Schedule)
    return schedule.words, schedule.timezone


def options(asked):
    return {each.value: each.label for each in asked.offer.controls[0].options}


def pick(desk, asked, value):
    assert value in options(asked)
    return desk.gm(replace(asked.offer.controls[0].action, picked=(value,)))


@pytest.mark.parametrize(
    ("typed", "zone", "time_there"),
    [
        ("Seattle", "America/Los_Angeles", "05:05"),
        ("san francisco", "America/Los_Angeles", "05:05"),
        ("Pacific Standard Time", "America/Los_Angeles", "05:05"),
        ("São Paulo", "America/Sao_Paulo", "09:05"),
        ("new york", "America/New_York", "08:05"),
        ("EST", "America/New_York", "08:05"),
        ("Mumbai", "Asia/Kolkata", "17:35"),
        ("München", "Europe/Berlin", "14:05"),
        ("Germany", "Europe/Berlin", "14:05"),
        ("GMT", "UTC", "12:05"),
        ("UTC+0", "UTC", "12:05"),
        ("UTC-5", "UTC-5", "07:05"),
        ("utc − 05:00", "UTC-5", "07:05"),
        ("Etc/GMT+5", "UTC-5", "07:05"),
        ("GMT+5:30", "UTC+5:30", "17:35"),
        ("-0330", "UTC-3:30", "08:35"),
        ("UTC+10", "UTC+10", "22:05"),
    ],
)
def test_a_zone_is_read_and_its_time_shown_back(desk, typed, zone, time_there):
    assert f"It is {time_there} there now" in desk.gm(SetSchedule(NOW, timezone=typed))
    assert stored(desk)[1] == zone


def test_every_stored_name_means_itself():
    assert set(OTHER_NAMES) <= set(zone_names())
    assert all(zones_meant(name) == [name] for name in zone_names())
    assert read_zone("UTC+5:45").utcoffset(None) == timedelta(hours=5, minutes=45)


@pytest.mark.parametrize("typed", ["Mars", "UTC+15", "UTC+5:99", "../zone.tab", ""])
def test_an_unknown_zone_leads_to_the_menus(desk, typed):
    zones = pick(desk, desk.gm(SetSchedule(NOW, "Friday 8pm", typed)), "Europe")
    assert options(zones)["Europe/London"] == "13:05 · London"
    pick(desk, zones, "Europe/London")
    assert stored(desk) == ("every Friday 20:00", "Europe/London")
    with pytest.raises(Refusal, match="Europe/Berlin"):
        read_zone(typed)


def test_a_slip_is_offered_its_nearest_name(desk):
    pick(desk, desk.gm(SetSchedule(NOW, timezone="Seatle")), "Seattle")
    assert stored(desk)[1] == "America/Los_Angeles"


@pytest.mark.parametrize("region", REGIONS)
def test_each_region_fits_a_menu(desk, region):
    assert 1 < len(options(desk.gm(SetSchedule(NOW, timezone=region)))) <= 25


@pytest.mark.parametrize(
    ("words", "zone", "offered"),
    [
        (None, "IST", ["Europe/Dublin", "Asia/Jerusalem", "Asia/Kolkata"]),
        ("Friday 8pm CST", None, ["America/Mexico_City", "America/Chicago", "Asia/Shanghai"]),
        ("Friday 8pm UTC", "Tokyo", ["UTC", "Asia/Tokyo"]),
    ],
)
def test_a_zone_in_doubt_is_asked_about(desk, words, zone, offered):
    asked = desk.gm(SetSchedule(NOW, words, zone))
    assert list(options(asked)) == offered
    pick(desk, asked, offered[1])
    assert stored(desk)[1] == offered[1]


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("every Sunday 20:00 UTC", "UTC"),
        ("Sundays at 8 p.m. (New York time)", "America/New_York"),
        ("8pm UTC - 5 every Sunday", "UTC-5"),
        ("Sunday 20:00 in São Paulo", "America/Sao_Paulo"),
    ],
)
def test_a_schedule_may_name_its_zone(desk, typed, zone):
    desk.gm(SetSchedule(NOW, timezone="Tokyo"))
    desk.gm(SetSchedule(NOW, typed))
    assert stored(desk) == ("every Sunday 20:00", zone)


@pytest.mark.parametrize(
    ("typed", "answer", "meant"),
    [("7:30", "7:30 pm", "19:30"), ("10:00", "10:00 am", "10:00"), ("at 12", "12:00 am", "00:00")],
)
def test_a_bare_time_is_asked_about(desk, typed, answer, meant):
    asked = desk.gm(SetSchedule(NOW, f"Friday {typed} EST"))
    desk.now += 60
    assert "It is 08:06 there now" in desk.press(asked, answer)
    assert stored(desk) == (f"every Friday {meant}", "America/New_York")


def test_a_stored_bare_time_keeps_its_meaning_and_resumes_unasked(desk):
    schedule = Schedule("every Friday 10:30", "US/Eastern")
    assert schedule.first_date(NOW) == datetime.fromisoformat("2025-07-04T14:30Z").timestamp()
    desk.put(schedule)
    assert "Cycles end every Friday 10:30, US/Eastern time" in desk.gm(
        SetSchedule(NOW, schedule.words)
    )
