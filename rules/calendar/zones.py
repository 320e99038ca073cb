"""Time zones as people name them: a place, an abbreviation or an offset.

A zone is stored by its name in the tz database or, if it is a fixed offset, as in `UTC+5:30`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from rapidfuzz import fuzz, process

from rules.calendar.zone_words import OTHER_NAMES, REGIONS
from rules.engine import Refusal
from rules.text.names import LONGEST_NAME, loose_key, match_key, quoted
from rules.values.settings import SECONDS_IN_A_DAY

UTC = "UTC"
EXAMPLES = ("Europe/Berlin", "America/New_York", "Australia/Sydney", UTC)

_OFFSET = re.compile(r"(?:(?:utc|gmt) ?([+-]) ?|([+-]))(\d\d?)(?:[:.]?(00|30|45))?", re.ASCII)
_DASHES = str.maketrans("−–", "--")
_AROUND_A_NAME = re.compile(r"^in |( (standard|daylight|summer))? time( ?zone)?$")
_FURTHEST_WEST = timedelta(hours=-12)
_FURTHEST_EAST = timedelta(hours=14)
_MOST_WORDS_IN_A_NAME = 5
_WEEK = 7 * SECONDS_IN_A_DAY


def zones_meant(text: str) -> Sequence[str]:
    """List the zones that some text could mean. A country or a region gives all of its own."""
    key = _AROUND_A_NAME.sub("", match_key(text).translate(_DASHES).strip("(),. "))
    if offset := _read_offset(key):
        return [offset]
    return _zones_by_key().get(loose_key(key), ())


def zone_name(text: str) -> str:
    """Give the stored name of the best-known zone that some text could mean."""
    if meant := zones_meant(text):
        return min(meant, key=_obscurity)
    raise Refusal(f"{quoted(text)} is not a time zone. Name one as in: {', '.join(EXAMPLES)}.")


def read_zone(text: str) -> tzinfo:
    name = zone_name(text)
    if found := _OFFSET.fullmatch(name.lower()):
        return timezone(_as_duration(found))
    return ZoneInfo(name)


def split_off_zone(text: str) -> tuple[str, str]:
    """Part `Sunday 20:00 New York time` into the rest and the zone, which may be empty."""
    words = text.split()
    for length in range(_MOST_WORDS_IN_A_NAME, 0, -1):
        for start in range(len(words) - length + 1):
            run = " ".join(words[start : start + length])
            if zones_meant(run) and length < len(words):
                return " ".join(words[:start] + words[start + length :]), run
    return text, ""


def nearest_name(text: str) -> str | None:
    """Give the name that a slip was probably meant for."""
    nearest = process.extractOne(
        text[:LONGEST_NAME],
        list(_places()),
        scorer=fuzz.ratio,
        processor=loose_key,
        score_cutoff=80,
    )
    return nearest[0] if nearest else None


def by_clock(zones: Iterable[str], now: int) -> list[list[str]]:
    """Group zones whose clocks agree for the coming year: west first, and the best known first."""
    weeks = range(now, now + 53 * _WEEK, _WEEK)
    groups = defaultdict(list)
    for name in sorted(zones, key=_obscurity):
        zone = read_zone(name)
        groups[tuple(datetime.fromtimestamp(each, zone).utcoffset() for each in weeks)].append(name)
    return [groups[offsets] for offsets in sorted(groups)]


def local_time(zone: str, now: int) -> str:
    return f"{datetime.fromtimestamp(now, read_zone(zone)):%H:%M}"


def is_a_place(zone: str) -> bool:
    return "/" in zone


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


@cache
def zone_names() -> list[str]:
    places = filter(is_a_place, available_timezones())
    return [UTC, *sorted(name for name in places if not name.startswith("Etc/"))]


@cache
def suggested_names() -> list[str]:
    others = {name for names in OTHER_NAMES.values() for name in names if not is_a_place(name)}
    return [*zone_names(), *sorted(others)]


def _read_offset(key: str) -> str | None:
    found = _OFFSET.fullmatch(key.removeprefix("etc/"))
    if not found:
        return None
    # The tz database's own Etc/GMT+5 is five hours behind.
    offset = -_as_duration(found) if key.startswith("etc/") else _as_duration(found)
    if not _FURTHEST_WEST <= offset <= _FURTHEST_EAST:
        return None
    if not offset:
        return UTC
    sign = "+" if offset > timedelta() else "-"
    hours, minutes = divmod(abs(offset).seconds // 60, 60)
    return f"{UTC}{sign}{hours}:{minutes:02}".removesuffix(":00")


def _as_duration(offset: re.Match[str]) -> timedelta:
    size = timedelta(hours=int(offset[3]), minutes=int(offset[4] or 0))
    return -size if "-" in (offset[1], offset[2]) else size


@cache
def _zones_by_key() -> dict[str, list[str]]:
    in_full = {name: [name] for name in zone_names()}
    return {loose_key(name): zones for name, zones in (_places() | in_full).items()}


@cache
def _places() -> dict[str, list[str]]:
    """Where two sources share a name, the later has it."""
    regions = {
        region: [zone for zone in _countries_by_zone() if zone.startswith(start)]
        for region, start in REGIONS.items()
    }
    cities = {city_of(name): [name] for name in zone_names() if _is_a_city(name)}
    others = defaultdict(list)
    for zone, names in OTHER_NAMES.items():
        for name in names:
            others[name].append(zone)
    countries = defaultdict(list)
    for zone, country in _countries_by_zone().items():
        countries[country].append(zone)
    return countries | regions | cities | others


def _is_a_city(name: str) -> bool:
    """US/Central and Australia/West are regions, whose last word alone could be anywhere."""
    region, _, place = name.rpartition("/")
    is_a_country = region in ("US", "Canada", "Brazil", "Chile", "Mexico")
    return not is_a_country and place not in ("North", "South", "West")


def _obscurity(zone: str) -> tuple[int, bool]:
    """Sort first the zones that go by most names, and then the largest to keep each clock."""
    return -len(OTHER_NAMES.get(zone, ())), zone not in _most_populous()


@cache
def _countries_by_zone() -> dict[str, str]:
    """It holds each zone once, without its former names."""
    countries = dict(_table("iso3166.tab"))
    known = set(zone_names())
    return {zone: countries[code] for code, _, zone, *_ in _table("zone.tab") if zone in known}


@cache
def _most_populous() -> set[str]:
    return {zone for _, _, zone, *_ in _table("zonenow.tab")}


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
