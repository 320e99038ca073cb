"""Time zones by name. Only places count, since EST or UTC+2 would ignore daylight saving."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rules.engine import Refusal
from rules.text.names import quoted

UTC = "UTC"
EXAMPLES = ("Europe/Berlin", "America/New_York", "Australia/Sydney", UTC)


@cache
def zone_names() -> list[str]:
    places = (name for name in available_timezones() if "/" in name)
    return [UTC, *sorted(name for name in places if not name.startswith("Etc/"))]


def read_zone(text: str) -> ZoneInfo:
    """Find a zone by its name, or by its city alone."""
    if name := _names_by_key().get(text.strip().lower().replace(" ", "_")):
        return ZoneInfo(name)
    advice = f"Name a large city that keeps your time, as in: {', '.join(EXAMPLES)}."
    raise Refusal(f"{quoted(text)} is not a time zone. {advice}")


@cache
def _names_by_key() -> dict[str, str]:
    cities = {name.rpartition("/")[2].lower(): name for name in zone_names() if _is_a_city(name)}
    return cities | {name.lower(): name for name in zone_names()}


def _is_a_city(name: str) -> bool:
    """US/Central and Australia/West are regions, whose last word alone could be anywhere."""
    region, _, place = name.rpartition("/")
    is_a_country = region in ("US", "Canada", "Brazil", "Chile", "Mexico")
    return not is_a_country and place not in ("North", "South", "West")
