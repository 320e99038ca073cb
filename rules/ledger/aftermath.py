"""The ledger after one entry: what has been undone, and what the records were at the time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice

from rules.engine import Books, Record, Refusal
from rules.engine.entries import History, Part
from rules.ledger.history import entry_numbered
from rules.ledger.rewinding import Rewinder
from rules.records.patches import Patch
from rules.records.records import Change, Ref

MOST_LATER_PARTS = 100_000
TOO_FAR = "Too much play has followed that entry. Correct the values by hand."

_PATCHES_BETWEEN_COPIES = 32

Touch = tuple[Part, Patch]


class _Timeline:
    """One record's earlier versions. A few are kept, so that any other is a short way off."""

    def __init__(self, books: Books, ref: Ref, newest_first: list[Touch]) -> None:
        self._registry = books.registry
        self._ref = ref
        self._steps = newest_first
        self._copies = [books.at(ref)]

    def as_of(self, entry: int) -> Record | None:
        """Give the record as this entry left it."""
        later = bisect_left(self._steps, -entry, key=lambda step: -step[0].entry)
        nearest, rest = divmod(later, _PATCHES_BETWEEN_COPIES)
        while len(self._copies) <= nearest:
            self._copies.append(self._wound_back(len(self._copies) - 1, _PATCHES_BETWEEN_COPIES))
        return self._wound_back(nearest, rest)

    def changes(self) -> Iterator[tuple[Part, Change]]:
        return self._changes_from(0, len(self._steps))

    def _wound_back(self, copy: int, steps: int) -> Record | None:
        versions = [change.before for _, change in self._changes_from(copy, steps)]
        return versions[-1] if versions else self._copies[copy]

    def _changes_from(self, copy: int, steps: int) -> Iterator[tuple[Part, Change]]:
        rewinder = Rewinder(self._registry, lambda _: self._copies[copy])
        start = copy * _PATCHES_BETWEEN_COPIES
        for part, patch in self._steps[start : start + steps]:
            yield part, rewinder.past_patch(self._ref, patch)


class Aftermath:
    """Reads one owner's later parts at a time, as they are needed."""

    def __init__(self, books: Books, history: History, entry: int) -> None:
        self._history = history
        self._books = books.scratch()  # Whatever the caller drafts, this stays today's.
        self._entry = entry
        self._later: dict[int, list[Part]] = {}
        self._undone = cache(lambda owner: _undone(history.undos_after(entry, owner)))
        self._changes: dict[tuple[int, int], list[Change]] = {}
        self._steps: defaultdict[Ref, list[Touch]] = defaultdict(list)
        self._timelines: dict[Ref, _Timeline] = {}
        self._budget = MOST_LATER_PARTS
        # An entry for everyone is as long as the cast, and is asked about for each of them.
        self.entry = cache(partial(entry_numbered, history))
        self.parts = cache(history.parts)

    def later(self, owner: int) -> list[Part]:
        """List an owner's parts after the entry, newest first."""
        if owner not in self._later:
            parts = list(islice(self._history.parts_after(self._entry, owner), self._budget + 1))
            self._budget -= len(parts)
            if self._budget < 0:
                raise Refusal(TOO_FAR)
            self._later[owner] = parts
            for part in parts:
                for ref, patch in part.changed.items():
                    self._steps[ref].append((part, patch))
        return self._later[owner]

    def after(self, part: Part) -> list[Part]:
        """List the same owner's parts after this one, newest first."""
        return [each for each in self.later(part.owner) if each.entry > part.entry]

    def undone_by(self, part: Part) -> int | None:
        return self.undo_of(part.entry, part.owner)

    def undo_of(self, entry: int, owner: int) -> int | None:
        """Find the undo, among the later parts, that has reversed an entry for this owner."""
        return self._undone(owner).get(entry)

    def standing(self, parts: Iterable[Part]) -> list[Part]:
        return [part for part in parts if not self.undone_by(part)]

    def changes(self, part: Part) -> list[Change]:
        """Give the whole of each record that a part changed, before and after."""
        if part.place not in self._changes:
            rewinder = Rewinder(
                self._books.registry, lambda ref: self._timeline(ref).as_of(part.entry)
            )
            self._changes[part.place] = rewinder.past_part(part)
        return self._changes[part.place]

    def changes_to(self, ref: Ref) -> Iterator[tuple[Part, Change]]:
        """Yield what the parts after the entry did to one record, newest first."""
        return self._timeline(ref).changes()

    def _timeline(self, ref: Ref) -> _Timeline:
        if ref not in self._timelines:
            self.later(ref.owner)
            self._timelines[ref] = _Timeline(self._books, ref, self._steps[ref])
        return self._timelines[ref]


def _undone(newest_first: Iterable[Part]) -> dict[int, int]:
    """Map each undone entry to its undo. An undo that was itself undone counts for nothing."""
    undone: dict[int, int] = {}
    for part in newest_first:
        if part.entry not in undone:
            undone |= dict.fromkeys(part.reverses, part.entry)
    return undone
