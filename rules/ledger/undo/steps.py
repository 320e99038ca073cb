"""Declaring a part in an undo, for a feature that needs more than its fields taken back."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rules.engine import Books
from rules.engine.entries import Part
from rules.engine.terms import digest_of
from rules.ledger.aftermath import Aftermath
from rules.records.patches import patch_for
from rules.records.records import Change
from rules.records.registry import Declared

Caution = tuple[int, str]
"""An owner, and one line of what happens to them."""


@dataclass(frozen=True)
class Rollback:
    """One way to undo an entry, with all that it would do."""

    books: Books
    """A draft, in which the parts have been taken back."""
    aftermath: Aftermath
    parts: Sequence[Part]
    """Those that it reverses, oldest first."""
    left_out: Sequence[Part]
    """The entry's parts that it lets stand."""
    partial: bool
    """It takes only what is left of them."""
    warnings: list[Caution] = field(default_factory=list)

    @property
    def changes(self) -> list[Change]:
        return list(self.books.changes())

    @property
    def digest(self) -> str:
        """Stand for exactly this outcome, so that a press does only what its preview showed."""
        places = [part.place for part in self.parts]
        patches = [(change.record.owner, patch_for(change)) for change in self.changes]
        return digest_of([places, patches, self.warnings])

    @cached_property
    def entries_by_owner(self) -> dict[int, set[int]]:
        """Give the entries that it takes back for each owner."""
        entries: defaultdict[int, set[int]] = defaultdict(set)
        for part in self.parts:
            entries[part.owner].add(part.entry)
        return dict(entries)

    def warn(self, owner: int, line: str) -> None:
        """Tell the GM of a consequence that the changed values do not explain."""
        self.warnings.append((owner, line))


@dataclass(frozen=True)
class UndoStep(Declared):
    """A feature's part in every undo. It runs even while its system is off."""

    name: str
    run: Callable[[Rollback], None]
    """Puts right what taking the fields back has left. Its refusal closes that way of undoing."""
    check_redo: Callable[[Aftermath, Part], None] = lambda _aftermath, _undo: None
    """Given an undo's first part, refuses if it is too late to undo that undo."""
    remedy: str = ""
    """A sentence on what a GM can do instead, when there is nothing left to take back."""
