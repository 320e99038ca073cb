"""Which later entries must go with an undone one, and which of them used what it gave."""

from collections.abc import Iterable, Iterator
from functools import cache

from rules.engine import Books, Character, Refusal
from rules.engine.entries import Part
from rules.ledger.aftermath import TOO_FAR, Aftermath
from rules.ledger.history import owner_name
from rules.ledger.undo.reversing import Obstacle
from rules.ledger.undo.steps import UndoStep
from rules.records.records import CAMPAIGN, Change

MOST_DEPENDENTS = 200
UNDO = "gm.undo"


class Dependence:
    """Answers for the parts of one entry, and of those after it."""

    def __init__(self, books: Books, aftermath: Aftermath) -> None:
        self._books = books.scratch()
        self._aftermath = aftermath
        self._causes: dict[object, list[Part]] = {}
        self._undone_through = cache(self._find_undone_through)

    def dependents(self, part: Part) -> Iterator[Part]:
        """Yield the owner's later parts that would make no sense without this one."""
        changes = self._aftermath.changes(part)
        made_them = any(map(_creates_character, changes))
        needed = {change.record.ref for change in changes if self._is_needed(change)}
        for later in self._aftermath.after(part):
            rests = made_them or later.follows == part.entry or (needed and needed & later.touched)
            if (rests or self._crosses(later, part)) and self._counts_against(later, part):
                yield later

    def has_played_on(self, part: Part) -> bool:
        """Tell whether any of the owner's later play touched the same records."""
        touching = (each for each in self._aftermath.after(part) if each.touched & part.touched)
        return any(self._counts_against(each, part) for each in touching)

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
        for later in self._causes_of(obstacle):
            if later.entry <= obstacle.part.entry:
                break
            if later.place not in chosen and self._counts_against(later, obstacle.part):
                if not self._is_undo(later.entry):
                    return later
                undo = undo or later
        if undo:
            raise _undo_in_the_way(undo)
        raise self._nothing_to_take(obstacle)

    def inseparable(self, part: Part) -> list[Part]:
        """Give a later part with the others that go with it, such as both halves of a gift."""
        entry = self._aftermath.entry(part.entry)
        if entry.kind == UNDO:  # Reversing it here would bring back play that no one chose.
            raise _undo_in_the_way(part)
        if entry.separable and part.owner != CAMPAIGN:
            return [part]
        return self._aftermath.standing(self._aftermath.parts(part.entry))

    def _nothing_to_take(self, obstacle: Obstacle) -> Refusal:
        """Explain an obstacle that is left by an undo which could not put all back as it was."""
        name = owner_name(self._books, obstacle.part)
        undos = filter(None, map(self._aftermath.undone_by, self._causes_of(obstacle)))
        latest = next(undos, None)
        why = f", even after the undo in entry {latest}" if latest else ""
        if obstacle.snag.left is None:
            problem = f"What {name} has is no longer in the form that the entry left it{why}."
            return Refusal(f"{problem} Rearrange it by hand.")
        remedies = [step.remedy for step in self._books.declared(UndoStep).values() if step.remedy]
        return Refusal(" ".join([f"{name} no longer has it{why}.", *remedies]))

    def _causes_of(self, obstacle: Obstacle) -> list[Part]:
        """List, newest first, the parts that used or replaced this value. It is read only once."""
        value = (obstacle.ref, obstacle.snag.path, obstacle.snag.left is None)
        if value not in self._causes:
            changes = self._aftermath.changes_to(obstacle.ref)
            self._causes[value] = [part for part, each in changes if obstacle.is_caused_by(each)]
        return self._causes[value]

    def _is_needed(self, change: Change) -> bool:
        """Tell whether any later entry that touched this record must rest on this change."""
        record = change.record
        if record.undone == "if untouched":
            return False
        if change.before is None and record.blank() is None:
            now = self._books.at(record.ref)
            return not (now and now.can_be_handed_back())
        return record.undone == "in order"

    def _counts_against(self, later: Part, part: Part) -> bool:
        return not (self._aftermath.undone_by(later) or self._is_cancelled(later, part))

    def _is_cancelled(self, later: Part, part: Part) -> bool:
        """Tell an undo of what also came after this part: the two leave nothing between them."""
        if any(entry <= part.entry for entry in later.reverses):
            return False
        return bool(later.reverses) or self._is_undo(later.entry)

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
            if self._is_undo(number):
                parts = self._aftermath.parts(number)
                new = {each for part in parts for each in part.reverses} - found
                found |= new
                queue += new
        return found

    def _is_undo(self, number: int) -> bool:
        return self._aftermath.entry(number).kind == UNDO


def _creates_character(change: Change) -> bool:
    return change.before is None and isinstance(change.after, Character)


def _undo_in_the_way(undo: Part) -> Refusal:
    return Refusal(f"Entry {undo.entry}, an undo, rests on that. Undo it first.")
