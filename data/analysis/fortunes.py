"""Each system's one figure for some characters, entry by entry, read from the ledger."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from data.analysis.replay import story_of
from data.tables.ledger import Ledger
from rules.calendar.actions import ENDINGS
from rules.engine import Character, Record
from rules.features.system import System

MOST_LINES = 7
TOGETHER = "All together"

Moves = defaultdict[int, int]
"""How far a figure moved in each entry."""
Series = list[tuple[int, int]]
"""Entries, each with the figure that it left."""


class Story(NamedTuple):
    """What the charts draw."""

    charts: dict[System, dict[str, Series]]
    """For each system in which anything moved, a line for each name."""
    names: list[str]
    cycle_ends: list[int]
    last: int
    """The number of the latest entry."""


def fortunes(
    past: Ledger, characters: Sequence[Character], systems: Sequence[System], last: int
) -> Story:
    """Give each character a line or, where there are too many to tell apart, add them up."""
    apart = len(characters) <= MOST_LINES
    names = {each.id: each.name if apart else TOGETHER for each in characters}
    moves: dict[System, defaultdict[str, Moves]] = {
        system: defaultdict(lambda: defaultdict(int)) for system in systems
    }
    by_sheet: dict[type[Record], System] = {system.fortune_record: system for system in systems}
    for owner, name in names.items():
        for part, changes in story_of(past, owner):
            for change in changes:
                if system := by_sheet.get(type(change.record)):
                    moves[system][name][part.entry] += system.fortune.gain(change)
    charts = {
        system: {name: _line(each, last) for name, each in by_name.items()}
        for system, by_name in moves.items()
        if any(any(each.values()) for each in by_name.values())
    }
    ends = past.select("SELECT number FROM entries WHERE campaign = ? AND kind IN (?, ?)", *ENDINGS)
    return Story(charts, list(dict.fromkeys(names.values())), [number for (number,) in ends], last)


def _line(moves: Moves, last: int) -> Series:
    entries = sorted(moves)
    totals = list(accumulate(moves[entry] for entry in entries))
    return [(entries[0], 0), *zip(entries, totals, strict=True), (last + 1, totals[-1])]
