"""Taking parts back in a draft of the books, and noting what was no longer there."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, Protocol, runtime_checkable

from rules.engine import Books, Character, Record, Refusal, Sheet
from rules.engine.entries import Part
from rules.features.system import System
from rules.ledger.aftermath import Aftermath
from rules.records.records import CAMPAIGN, Change, Ref, reversals_of
from rules.records.reversal import CHANGED_SINCE, WHOLE, Snag, Taken
from rules.records.stored import require_valid


@runtime_checkable
class Unique(Protocol):
    """A record that may have no namesake."""

    def rival(self, books: Books) -> str | None:
        """Name what it would duplicate, were an undo to bring it back."""


class Obstacle(NamedTuple):
    """A record that could not go back in full, and the part that it was to go back for."""

    part: Part
    ref: Ref
    snag: Snag

    def is_caused_by(self, later: Change) -> bool:
        before, after = _with_blanks(later)
        if before is None or after is None:
            return True
        return self.snag.caused_by(before, after)


def take_back(books: Books, aftermath: Aftermath, parts: Sequence[Part]) -> list[Obstacle]:
    """Reverse these parts, newest first. Of an amount that is short, what is left is taken."""
    obstacles: list[Obstacle] = []
    for _, of_one_entry in groupby(reversed(parts), attrgetter("entry")):
        obstacles += _take_back_entry(books, aftermath, list(of_one_entry))
    return obstacles


def obstacles_in_full(books: Books, aftermath: Aftermath, parts: Sequence[Part]) -> list[Obstacle]:
    """List, newest first, what is short even though every payment is handed back in full."""
    return list(_take_back_share(books.scratch(), aftermath, parts[::-1], WHOLE))


def tidy(books: Books) -> None:
    """Leave no record without its character or its sheet, and refuse books that cannot stand."""
    for change in list(books.changes()):
        if isinstance(change.before, Character) and change.after is None:
            for record in books.all_owned_by(change.before.id):
                books.drop(record)
    for change in list(books.changes()):
        _keep_sheet(books, change)
    for change in books.changes():
        if change.after:
            _require_sound(books, change.after)


def _take_back_entry(books: Books, aftermath: Aftermath, parts: list[Part]) -> list[Obstacle]:
    """In a gift or a purchase, only the share that can be recovered goes back, on both sides."""
    mark = books.mark()
    obstacles = list(_take_back_share(books, aftermath, parts, WHOLE))
    shares = [each.snag.left for each in obstacles if each.snag.left is not None]
    if shares and _is_exchange(aftermath, parts):
        books.rewind(mark)
        list(_take_back_share(books, aftermath, parts, min(shares)))
    return obstacles


def _take_back_share(
    books: Books, aftermath: Aftermath, parts: Sequence[Part], share: Fraction
) -> Iterator[Obstacle]:
    for part in parts:
        for change in aftermath.changes(part):
            ref = change.record.ref
            taken = _take_back_change(change, books.at(ref), share)
            books.place(ref, taken.value)
            yield from (Obstacle(part, ref, snag) for snag in taken.snags)


def _take_back_change(change: Change, now: Record | None, share: Fraction) -> Taken:
    record = change.record
    if record.undone == "never":
        return Taken(now)
    if now == change.after and (share == WHOLE or record.undone != "by field"):
        return Taken(change.before)
    if record.undone == "if untouched":
        return Taken(now)
    if change.before is None and now and now.can_be_handed_back():
        return Taken(None)
    if now is None and change.before and change.after and record.is_passing():
        return Taken(None)
    before, after = _with_blanks(change)
    today = now or record.blank()
    if before is None or after is None or today is None:
        return Taken(change.before) if now == change.after else Taken(now, (CHANGED_SINCE,))
    merged, snags = today.take_back(before, after, share)
    return Taken(None if _is_nothing(merged, change) else merged, snags)


def _with_blanks(change: Change) -> Change:
    """Read a missing record as a blank one, if its kind has that."""
    blank = change.record.blank()
    return Change(change.before or blank, change.after or blank)


def _is_nothing(merged: Record, change: Change) -> bool:
    """A blank sheet stays, unless this very entry made it."""
    return merged.is_blank() and not (isinstance(merged, Sheet) and change.before)


def _is_exchange(aftermath: Aftermath, parts: list[Part]) -> bool:
    entry = aftermath.entry(parts[0].entry)
    changes = (change for part in parts for change in aftermath.changes(part))
    return not entry.separable and any(map(_paid_something, changes))


def _paid_something(change: Change) -> bool:
    before, after = _with_blanks(change)
    if before is None or after is None:
        return False
    return any(
        reversal.was_paid(getattr(before, name), getattr(after, name))
        for name, reversal in reversals_of(type(before)).items()
    )


def _keep_sheet(books: Books, change: Change) -> None:
    record = change.record
    system = books.declared(System).get(record.group())
    owner = books.find(Character, record.owner)
    if system is None or owner is None or books.find(system.sheet, owner.id):
        return
    kinds = books.registry.tagged(Record).values()
    shown = (kind for kind in kinds if kind.shown_on_sheet and kind.group() == system.name)
    if any(books.count(kind, owner.id) for kind in shown):
        books.put(system.sheet.opened(books, owner))


def _require_sound(books: Books, record: Record) -> None:
    require_valid(record)
    if isinstance(record, Unique) and (name := record.rival(books)):
        raise Refusal(f"That would make two of {name}. Rename or remove the other first.")
    for character in (record.owner, *record.refers_to()):
        if character != CAMPAIGN and not books.find(Character, character):
            raise Refusal("That needs a character whose creation was undone. Undo that undo first.")
