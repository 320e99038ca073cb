"""Judging what fits a phone's screen, and dealing a long text into parts that do."""

from collections.abc import Iterable
from math import ceil

from msgspec.structs import replace

from cogs.ui.pages import Row
from rules.engine import Section

_CHARACTERS_IN_A_LINE = 30
_CHARACTERS_IN_A_SMALL_LINE = 37
_LINES_OF_A_HEADING = 2
_LINES_OF_A_BUTTON = 2


def lines_taken(row: Row) -> int:
    words = f"{row.icon} {row.lead} {row.text} {row.figure}"
    small = ceil(len(row.note) / _CHARACTERS_IN_A_SMALL_LINE)
    return _wrapped(words) + small + (_LINES_OF_A_BUTTON if row.link else 0)


def in_parts(sections: Iterable[Section], room: int) -> list[list[Section]]:
    """Fill parts of `room` lines. A section is cut only if no part could hold it whole."""
    parts: list[list[Section]] = [[]]
    left = room
    for piece in (piece for section in sections for piece in _pieces(section, room)):
        if parts[-1] and _height(piece) > left:
            parts.append([])
            left = room
        parts[-1].append(piece)
        left -= _height(piece)
    return parts


def _pieces(section: Section, room: int) -> list[Section]:
    pieces: list[list[str]] = []
    left = 0
    for line in section.lines:
        if _wrapped(line) > left:
            pieces.append([])
            left = room - _LINES_OF_A_HEADING
        pieces[-1].append(line)
        left -= _wrapped(line)
    return [replace(section, lines=lines) for lines in pieces]


def _height(section: Section) -> int:
    if section.about and len(section.lines) == 1:  # It shares a line with its heading.
        return _wrapped(f"{section.heading} {section.lines[0]}")
    return _LINES_OF_A_HEADING + sum(map(_wrapped, section.lines))


def _wrapped(line: str) -> int:
    return max(1, ceil(len(line) / _CHARACTERS_IN_A_LINE))
