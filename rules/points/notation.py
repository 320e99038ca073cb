"""Points, levels and XP, as people type them and as cards write them."""

import re
from collections.abc import Iterator

from rules.engine import Refusal
from rules.points.book import LEVELS, RATIO, TOP_BONUS, Points, for_dollars
from rules.text.amounts import Reading, read_cents, read_whole
from rules.text.names import match_key, quoted
from rules.text.words import join_words, plural
from rules.values.readers import Whole

XP = Whole("XP", 0, 1_000_000)
BONUS = Whole("A bonus", 0, TOP_BONUS)
POINT_COUNT = Whole("A number of points", 1, 1_000_000)
"""How many there are of one level, in a sum or on a sheet."""

NOTATION = "Type 2xR3 for 2 points of size 3."
EXCHANGE = f"{RATIO} points make 1 of the next size up."
ABOUT_POINTS = f"Points are money. {EXCHANGE}"

_MARK = re.compile(r"(?<![a-wyz])(r|resources) ?\d|\$|\d points? of size \d")
_IN_WORDS = re.compile(r" (?:points? )?of size ")
_SEPARATOR = re.compile(r" ?(?:[;+&]|,(?!\d{3})| and ) ?|(?<=r\d) |(?<=r\d\d) ")
_DOLLARS = re.compile(r"\$ ?[\d.]+(?:,\d+| \d{3})*[kmb]?")
_BARE_NUMBER = re.compile(r"\+?([1-9][0-9]{0,5})")
_POINTS = re.compile(r"(?:(?P<count>[^ x×r]+) ?[x×]? ?)?(?:resources|r) ?(?P<level>\S+)")


def has_a_unit(text: str) -> bool:
    return bool(_MARK.search(match_key(text)))


def is_in_dollars(text: str) -> bool:
    return bool(_DOLLARS.fullmatch(match_key(text)))


def read_level(text: str) -> int:
    return read_whole(match_key(text).removeprefix("r"), 1, len(LEVELS), "A point's size")


def read_points(text: str) -> Points:
    """Read `2xR3, 1xR1`, `R4`, `$80` or `2 points of size 3`."""
    if is_in_dollars(text):
        return for_dollars(read_cents(match_key(text)))
    if points := sum(_read_each(_IN_WORDS.sub("xr", match_key(text))), Points()):
        return points
    raise Refusal(f"Name some points. {NOTATION}")


def doubtful_points(text: str) -> list[Reading]:
    """List what a number with no unit could mean."""
    found = _BARE_NUMBER.fullmatch(match_key(text))
    if not found:
        return []
    number = int(found[1])
    meanings = {
        f"${number}": "if it is in dollars",
        f"{number}xR1": "if it counts points of size 1",
    }
    if number in LEVELS and number > 1:
        meanings[f"R{number}"] = f"if it is one point of size {number}"
    return [
        Reading(retyped, show_points(read_points(retyped)), because)
        for retyped, because in meanings.items()
    ]


def show_points(points: Points) -> str:
    """Say it for a reader, as in `3 points of size 5 and 1 of size 2`."""
    if not +points:
        return "no points"
    highest, *lower = sorted(+points, reverse=True)
    first = f"{plural(points[highest], 'point')} of size {highest}"
    return join_words([first, *(f"{points[level]:,} of size {level}" for level in lower)])


def write_points(points: Points, between: str = ", ") -> str:
    """Write it for a spreadsheet's cell, as in `3xR5, 1xR2`."""
    highest_first = sorted(+points, reverse=True)
    return between.join(write_count(points[level], level) for level in highest_first)


def write_count(count: int, level: int) -> str:
    """Write the points of one level. A comma would read as the start of the next."""
    return f"{count}xR{level}"


def what_points_buy(points: Points) -> str:
    """Explain sizes by the largest of these points."""
    level = max(+points, default=3)
    return f"Points are money. One of size {level} buys {dollar_band(level)} of goods."


def dollar_band(level: int) -> str:
    return f"${LEVELS[level].low:,}–{LEVELS[level].high:,}"


def _read_each(text: str) -> Iterator[Points]:
    for part in filter(None, _SEPARATOR.split(text)):
        if not (found := _POINTS.fullmatch(part[:100])):
            raise Refusal(f"{quoted(part)} is no number of points. Write 2xR3, or dollars as $80.")
        count = read_whole(found["count"] or "1", 1, POINT_COUNT.high, POINT_COUNT.what)
        yield Points({read_level(found["level"]): count})
