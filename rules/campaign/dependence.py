"""Which later entries rest on an earlier one."""

from collections.abc import Iterable, Iterator

from rules.core import Character, Refusal
from rules.core.entries import History, Part
from rules.core.records import CAMPAIGN, Change, Ref

MOST_LATER_PARTS = 100_000
MOST_DEPENDENTS = 200

_TOO_FAR = "Too much play has followed that entry. Correct the values with /gm set."


class Aftermath:
    """The ledger after one entry, read one character at a time as it is needed."""

    def __init__(self, history: History, entry: int) -> None:
        self._history, self._entry = history, entry
        self._later: dict[int, list[Part]] = {}
        self._undone: dict[int, dict[int, int]] = {}
        self._budget = MOST_LATER_PARTS

    def later(self, owner: int) -> list[Part]:
        if owner not in self._later:
            parts = self._later[owner] = self._history.since(self._entry, owner, self._budget + 1)
            self._undone[owner] = _undone(parts)
            self._budget -= len(parts)
            if self._budget < 0:
                raise Refusal(_TOO_FAR)
        return self._later[owner]

    def undone_by(self, part: Part) -> int | None:
        self.later(part.owner)
        return self._undone[part.owner].get(part.entry)

    def standing(self, parts: Iterable[Part]) -> list[Part]:
        return [part for part in parts if not self.undone_by(part)]

    def dependents(self, part: Part) -> Iterator[Part]:
        """Yield the owner's later parts that changed, or relied on, what this one left."""
        written, created = _written(part), any(map(_creates_character, part.changes))
        for later in self.standing(p for p in self.later(part.owner) if p.entry > part.entry):
            if later.reverses:
                # An undo of what came after leaves no trace. One that reaches further back does.
                earlier = [number for number in later.reverses if number < part.entry]
                reached = (
                    p for n in earlier for p in self._history.parts(n) if p.owner == part.owner
                )
                rests = any(written & _written(each) for each in reached)
            else:
                shares = any(change.record.ref in written for change in later.changes)
                rests = shares or created or later.follows == part.entry
            if rests:
                yield later

    def closure(self, parts: list[Part]) -> list[Part]:
        """Add all that must be undone with these: dependents, and both halves of a transfer."""
        found, queue, entries = {(p.entry, p.owner): p for p in parts}, list(parts), set()
        while queue:
            for dependent in self.dependents(queue.pop()):
                if dependent.reverses:
                    # Reversing it here would bring back play that the preview never named.
                    raise Refusal(
                        f"Entry {dependent.entry}, an undo, rests on that. Undo it first."
                    )
                if (dependent.entry, dependent.owner) not in found:
                    new = [
                        p for p in self._inseparable(dependent) if (p.entry, p.owner) not in found
                    ]
                    found |= {(p.entry, p.owner): p for p in new}
                    queue += new
                    entries.add(dependent.entry)
            if len(entries) > MOST_DEPENDENTS:
                raise Refusal(_TOO_FAR)
        return [found[key] for key in sorted(found)]

    def _inseparable(self, part: Part) -> list[Part]:
        entry = self._history.entry(part.entry)
        if entry and entry.separable and part.owner != CAMPAIGN:
            return [part]
        return self.standing(self._history.parts(part.entry))


def _undone(parts: list[Part]) -> dict[int, int]:
    """Map each undone entry to its undo. An undo that was itself undone counts for nothing."""
    undone: dict[int, int] = {}
    for part in reversed(parts):
        if part.entry not in undone:
            undone |= dict.fromkeys(part.reverses, part.entry)
    return undone


def _written(part: Part) -> set[Ref]:
    """An undo counts as writing even a record that its reversals left, on balance, as it was."""
    return {c.record.ref for c in part.changes if c.before != c.after or part.reverses}


def _creates_character(change: Change) -> bool:
    return change.before is None and isinstance(change.after, Character)
