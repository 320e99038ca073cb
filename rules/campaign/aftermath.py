"""The ledger after one entry: what has been undone, and what the records were at the time."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from rules.core import Books, Record, Refusal
from rules.core.entries import History, Part
from rules.core.patches import Patch
from rules.core.records import Change, Ref
from rules.core.registry import Registry

MOST_LATER_PARTS = 100_000
TOO_FAR = "Too much play has followed that entry. Correct the values with /gm set."


class Aftermath:
    """Reads one owner's later parts at a time, as they are needed."""

    def __init__(self, books: Books, history: History, entry: int) -> None:
        self.history = history
        self._books = books.scratch()  # Whatever the caller drafts, this stays today's.
        self._entry = entry
        self._later: dict[int, list[Part]] = {}
        self._undone: dict[int, dict[int, int]] = {}
        self._changes: dict[tuple[int, int], list[Change]] = {}
        self._budget = MOST_LATER_PARTS

    def later(self, owner: int) -> list[Part]:
        """List an owner's parts after the entry, newest first."""
        if owner not in self._later:
            parts = list(islice(self.history.parts_after(self._entry, owner), self._budget + 1))
            self._budget -= len(parts)
            if self._budget < 0:
                raise Refusal(TOO_FAR)
            self._later[owner] = parts
            self._undone[owner] = _undone(parts)
        return self._later[owner]

    def after(self, part: Part) -> list[Part]:
        """List the same owner's parts after this one, newest first."""
        return [each for each in self.later(part.owner) if each.entry > part.entry]

    def undone_by(self, part: Part) -> int | None:
        self.later(part.owner)
        return self._undone[part.owner].get(part.entry)

    def standing(self, parts: Iterable[Part]) -> list[Part]:
        return [part for part in parts if not self.undone_by(part)]

    def changes(self, part: Part) -> list[Change]:
        """Give the whole of each record that a part changed, before and after."""
        if part.place not in self._changes:
            registry = self._books.registry
            self._changes[part.place] = changes_in(registry, part, self._books.at, self.after(part))
        return self._changes[part.place]

    def changes_to(self, ref: Ref, since: Part) -> Iterator[tuple[Part, Change]]:
        """Yield what later parts did to one record, newest first."""
        record = self._books.at(ref)
        for part in self.after(since):
            for patch in part.patches:
                if patch.ref(part.owner) == ref and not patch.changes_nothing:
                    before = patch.reversed().apply(self._books.registry, part.owner, record)
                    yield part, Change(before, record)
                    record = before


def changes_in(
    registry: Registry, part: Part, today: Callable[[Ref], Record | None], later: Iterable[Part]
) -> list[Change]:
    """Rebuild a part's records whole, by winding today's back through the parts that follow."""
    patches = {p.ref(part.owner): p for p in part.patches if not p.changes_nothing}
    records = {ref: today(ref) for ref in patches}
    for each in later if patches else ():
        for patch in each.patches:
            ref = patch.ref(part.owner)
            if ref in records:
                records[ref] = patch.reversed().apply(registry, part.owner, records[ref])
    return [_change(registry, part.owner, patch, records[ref]) for ref, patch in patches.items()]


def _change(registry: Registry, owner: int, patch: Patch, after: Record | None) -> Change:
    return Change(patch.reversed().apply(registry, owner, after), after)


def _undone(newest_first: list[Part]) -> dict[int, int]:
    """Map each undone entry to its undo. An undo that was itself undone counts for nothing."""
    undone: dict[int, int] = {}
    for part in newest_first:
        if part.entry not in undone:
            undone |= dict.fromkeys(part.reverses, part.entry)
    return undone
