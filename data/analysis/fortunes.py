"""Each game's one figure, and each counter, for some characters, entry by entry."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from data.analysis.replay import story_of
from data.tables.ledger import Ledger
from rules.calendar.actions import ENDINGS
from rules.engine import Character
from rules.features.system import Gauge

MOST_LINES = 7
TOGETHER = "All together"

Moves = defaultdict[int, int]
"""How far a figure moved in each entry."""
Series = list[tuple[int, int]]
"""Entries, each with the figure that it left."""


class Story(NamedTuple):
    """What the charts draw."""

    charts: dict[Gauge, dict[str, Series]]
    """For each figure in which anything moved, a line for each name."""
    names: list[str]
    cycle_ends: list[int]
    last: int
    """The number of the latest entry."""


def fortunes(
    past: Ledger, characters: Sequence[Character], gauges: Sequence[Gauge], last: int
) -> Story:
    """Give each character a line or, where there are too many to tell apart, add them up."""
    apart = len(characters) <= MOST_LINES
    names = {each.id: each.name if apart else TOGETHER for each in characters}
    moves: dict[Gauge, defaultdict[str, Moves]] = {
        gauge: defaultdict(lambda: defaultdict(int)) for gauge in gauges
    }
    for owner, name in names.items():
        for gauge, entry, gain in _gains(past, owner, gauges):
            moves[gauge][name][entry] += gain
    charts = {
        gauge: {name: _line(each, last) for name, each in by_name.items()}
        for gauge, by_name in moves.items()
        if any(any(each.values()) for each in by_name.values())
    }
    ends = past.select("SELECT number FROM entries WHERE campaign = ? AND kind IN (?, ?)", *ENDINGS)
    return Story(charts, list(dict.fromkeys(names.values())), [number for (number,) in ends], last)


def _gains(past: Ledger, owner: int, gauges: Sequence[Gauge]) -> Iterator[tuple[Gauge, int, int]]:
    """Give how far each figure moved in each entry. What it started at is put before the first."""
    by_place = {(gauge.kind, gauge.key): gauge for gauge in gauges}
    starts = {gauge: gauge.start for gauge in gauges}
    for part, changes in story_of(past, owner):
        for change in changes:
            if gauge := by_place.get((type(change.record), change.record.key)):
                starts[gauge] = gauge.fortune.without(change.record)
                yield gauge, part.entry, gauge.fortune.gain(change)
    yield from ((gauge, 0, start) for gauge, start in starts.items() if start)


def _line(moves: Moves, last: int) -> Series:
    entries = sorted(moves)
    totals = list(accumulate(moves[entry] for entry in entries))
    return [(entries[0], 0), *zip(entries, totals, strict=True), (last + 1, totals[-1])]
