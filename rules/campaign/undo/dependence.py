"""Which later entries must go with an undone one, and which of them used what it gave."""

from collections.abc import Iterable, Iterator
from functools import cache

from rules.campaign.aftermath import TOO_FAR, Aftermath
from rules.campaign.undo.reversing import Obstacle
from rules.core import Books, Character, Refusal
from rules.core.entries import History, Part
from rules.core.records import CAMPAIGN, Change

MOST_DEPENDENTS = 200
UNDO = "gm.undo"


class Dependence:
    """Answers for the parts of one entry, and of those after it."""

    def __init__(self, books: Books, aftermath: Aftermath) -> None:
        self._books = books.scratch()
        self._aftermath = aftermath
        self._history = aftermath.history
        self._undone_through = cache(self._find_undone_through)

    def dependents(self, part: Part) -> Iterator[Part]:
        """Yield the owner's later parts that would make no sense without this one."""
        changes = self._aftermath.changes(part)
        made_them = any(map(_creates_character, changes))
        needed = {change.record.ref for change in changes if self._is_needed(change)}
        for later in self._aftermath.standing(self._aftermath.after(part)):
            rests = made_them or later.follows == part.entry or needed & later.touched
            if (rests or self._crosses(later, part)) and not self._is_cancelled(later, part):
                yield later

    def has_played_on(self, part: Part) -> bool:
        """Tell whether any of the owner's later play touched the same records."""
        later = self._aftermath.standing(self._aftermath.after(part))
        touching = (each for each in later if each.touched & part.touched)
        return any(not self._is_cancelled(each, part) for each in touching)

    def with_dependents(self, parts: Iterable[Part], chosen: Iterable[Part] = ()) -> list[Part]:
        """Add these to the parts already chosen, with all that must go with them."""
        found = {part.place: part for part in chosen}
        queue = [part for part in parts if part.place not in found]
        found |= {part.place: part for part in queue}
        entries = {entry for entry, _ in found}
        while queue:
            for dependent in self.dependents(queue.pop()):
                if dependent.place not in found:
                    new = [each for each in self.inseparable(dependent) if each.place not in found]
                    found |= {each.place: each for each in new}
                    queue += new
                    entries.add(dependent.entry)
            if len(entries) > MOST_DEPENDENTS + 1:
                raise Refusal(TOO_FAR)
        return [found[place] for place in sorted(found)]

    def culprit(self, obstacle: Obstacle, chosen: set[tuple[int, int]]) -> Part:
        """Find the latest part, of those not yet chosen, that used or replaced what is missing."""
        undo = None
        for later, change in self._aftermath.changes_to(obstacle.ref, obstacle.part):
            is_candidate = later.place not in chosen and not self._aftermath.undone_by(later)
            if is_candidate and obstacle.is_caused_by(change):
                if not is_undo(self._history, later.entry):
                    return later
                if not self._is_cancelled(later, obstacle.part):
                    undo = undo or later
        if undo:
            raise _undo_in_the_way(undo)
        raise Refusal("That can no longer be taken back. Correct the values with /gm set.")

    def inseparable(self, part: Part) -> list[Part]:
        """Give a later part with the others that go with it, such as both halves of a gift."""
        entry = self._history.entry(part.entry)
        assert entry is not None
        if entry.kind == UNDO:  # Reversing it here would bring back play that no one chose.
            raise _undo_in_the_way(part)
        if entry.separable and part.owner != CAMPAIGN:
            return [part]
        return self._aftermath.standing(self._history.parts(part.entry))

    def _is_needed(self, change: Change) -> bool:
        """Tell whether any later entry that touched this record must rest on this change."""
        record = change.record
        if record.undone == "if untouched":
            return False
        if change.before is None and record.blank() is None:
            now = self._books.at(record.ref)
            return not (now and now.can_be_handed_back())
        return record.undone == "in order"

    def _is_cancelled(self, later: Part, part: Part) -> bool:
        """Tell an undo of what also came after this part: the two leave nothing between them."""
        if any(entry <= part.entry for entry in later.reverses):
            return False
        return bool(later.reverses) or is_undo(self._history, later.entry)

    def _crosses(self, later: Part, part: Part) -> bool:
        """Tell whether two undos are about the same entry, so that one could repeat the other."""
        if not later.reverses:
            return False
        ours = self._undone_through(part.entry)
        return bool(ours and ours & self._undone_through(later.entry))

    def _find_undone_through(self, entry: int) -> set[int]:
        """Name the entries that an undo reverses, and those that they reverse in turn."""
        found: set[int] = set()
        queue = [entry]
        while queue:
            number = queue.pop()
            if is_undo(self._history, number):
                parts = self._history.parts(number)
                new = {each for part in parts for each in part.reverses} - found
                found |= new
                queue += new
        return found


def is_undo(history: History, number: int) -> bool:
    entry = history.entry(number)
    return entry is not None and entry.kind == UNDO


def _creates_character(change: Change) -> bool:
    return change.before is None and isinstance(change.after, Character)


def _undo_in_the_way(undo: Part) -> Refusal:
    return Refusal(f"Entry {undo.entry}, an undo, rests on that. Undo it first.")
