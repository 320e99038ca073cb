"""Each system's one figure for some characters, entry by entry, read from the ledger."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from data.tables.ledger import Ledger
from rules.core import Character, Record
from rules.core.system import System

MOST_LINES = 7
TOGETHER = "All together"

Moves = defaultdict[int, float]
Line = list[tuple[int, float]]


class Story(NamedTuple):
    panels: dict[str, dict[str, Line]]
    names: list[str]
    cycle_ends: list[int]
    last: int


def fortunes(
    past: Ledger, characters: Sequence[Character], systems: Sequence[System], last: int
) -> Story:
    """Give each character a line or, where there are too many to tell apart, add them up."""
    by_sheet: dict[type[Record], System] = {system.sheet: system for system in systems}
    steps: dict[System, defaultdict[str, Moves]] = {
        each: defaultdict(lambda: defaultdict(float)) for each in systems
    }
    names = {
        each.id: each.name if len(characters) <= MOST_LINES else TOGETHER for each in characters
    }
    for owner, name in names.items():
        for part in past.story(owner):
            for change in part.changes:
                if system := by_sheet.get(type(change.record)):
                    steps[system][name][part.entry] += _figure(system, change.after) - _figure(
                        system, change.before
                    )
    panels = {
        f"{system.title}: {system.fortune.unit}": {
            name: _line(moves, last) for name, moves in lines.items()
        }
        for system, lines in steps.items()
        if any(any(moves.values()) for moves in lines.values())
    }
    ends = past.select("SELECT number FROM entries WHERE campaign = ? AND kind = 'cycle.end'")
    return Story(panels, list(dict.fromkeys(names.values())), [number for (number,) in ends], last)


def _figure(system: System, sheet: Record | None) -> float:
    return system.fortune.of(sheet) if sheet else 0


def _line(moves: Moves, last: int) -> Line:
    entries = sorted(moves)
    totals = list(accumulate(moves[entry] for entry in entries))
    return [(entries[0], 0), *zip(entries, totals, strict=True), (last + 1, totals[-1])]
