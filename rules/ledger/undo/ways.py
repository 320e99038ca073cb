"""The ways in which an entry can be undone, each worked out in a draft of the books."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

from rules.engine import Books, Refusal
from rules.engine.entries import Entry, Part
from rules.ledger.aftermath import Aftermath
from rules.ledger.undo.dependence import Dependence
from rules.ledger.undo.reversing import Obstacle, obstacles_in_full, take_back, tidy
from rules.ledger.undo.steps import Rollback, UndoStep
from rules.records.records import CAMPAIGN

WayName = Literal["whole", "what is left", "leaving out"]


class Ways:
    """Works out the ways to undo the parts of an entry that still stand."""

    def __init__(self, books: Books, aftermath: Aftermath, entry: Entry, parts: list[Part]) -> None:
        self._books = books
        self._aftermath = aftermath
        self._dependence = Dependence(books, aftermath)
        self._entry = entry
        self._parts = parts
        self.obstacles = self._obstacles_to(parts)
        """What stands in the way of undoing this entry alone."""

    def all(self) -> dict[WayName, Rollback]:
        """Give those that are open. If none is, refuse with the reason for the whole."""
        partial = _if_open(self._taking_what_is_left)
        sparing = _if_open(self._leaving_out)
        whole = _if_open(self._whole) if partial or sparing else self._whole()
        ways: dict[WayName, Rollback | None] = {
            "what is left": partial,
            "whole": whole,
            "leaving out": sparing,
        }
        return {name: way for name, way in ways.items() if way}

    def _whole(self) -> Rollback:
        """Take it all back, and with it as many later entries as that needs."""
        dependence = self._dependence
        parts = dependence.with_dependents(self._parts)
        while obstacles := obstacles_in_full(self._books, self._aftermath, parts):
            chosen = {part.place for part in parts}
            # Clearing a later obstacle may clear an earlier one to the same record.
            latest = {each.ref: each for each in reversed(obstacles)}
            culprits = [dependence.culprit(each, chosen) for each in latest.values()]
            more = [part for culprit in culprits for part in dependence.inseparable(culprit)]
            parts = dependence.with_dependents(more, parts)
        return self._draft(parts)

    def _taking_what_is_left(self) -> Rollback | None:
        if not self.obstacles:
            return None
        parts = self._dependence.with_dependents(self._parts)
        obstacles = self._obstacles_to(parts)
        if not obstacles or any(each.snag.left is None for each in obstacles):
            return None
        way = self._draft(parts, partial=True)
        return way if way.changes else None

    def _leaving_out(self) -> Rollback | None:
        """Spare those who are in the way or, if no one is, those who have played on."""
        if not self._entry.separable:
            return None
        dependence = self._dependence
        owners = {each.part.owner for each in self.obstacles}
        owners |= {part.owner for part in self._parts if any(dependence.dependents(part))}
        if not owners:
            owners = {part.owner for part in self._parts if dependence.has_played_on(part)}
            owners.discard(CAMPAIGN)
        owners = self._with_those_referred_to(owners)
        parts = [part for part in self._parts if part.owner not in owners]
        if CAMPAIGN in owners or not owners or not parts:
            return None
        left_out = [part for part in self._parts if part.owner in owners]
        return self._draft(parts, left_out)

    def _with_those_referred_to(self, owners: set[int]) -> set[int]:
        """Keep the lender of a loan that is kept, say."""
        rest = {part.owner: part for part in self._parts}
        kept: set[int] = set()
        queue = list(owners)
        while queue:
            if part := rest.pop(queue.pop(), None):
                kept.add(part.owner)
                for _, after in self._aftermath.changes(part):
                    queue += after.refers_to() if after else ()
        return kept

    def _obstacles_to(self, parts: list[Part]) -> list[Obstacle]:
        return take_back(self._books.scratch(), self._aftermath, parts)

    def _draft(
        self, parts: Sequence[Part], left_out: Sequence[Part] = (), *, partial: bool = False
    ) -> Rollback:
        books = self._books.scratch()
        take_back(books, self._aftermath, parts)
        rollback = Rollback(books, self._aftermath, parts, left_out, partial)
        for step in books.declared(UndoStep).values():
            step.run(rollback)
        tidy(books)
        return rollback


def _if_open(work_out: Callable[[], Rollback | None]) -> Rollback | None:
    with suppress(Refusal):
        return work_out()
    return None
