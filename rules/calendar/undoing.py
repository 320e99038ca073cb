"""Undoing passed time, so that no one gets it twice, or loses it without the preview saying so."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from rules.calendar import kept_time
from rules.calendar.actions import ENDINGS, Advance
from rules.calendar.kept_time import TimeKept
from rules.calendar.preview import end_in_systems
from rules.engine import Books, Character, Refusal
from rules.engine.entries import Part
from rules.ledger.aftermath import Aftermath
from rules.ledger.undo.steps import Rollback, UndoStep
from rules.records.records import CAMPAIGN, Change
from rules.text.words import plural
from rules.values.settings import Calendar


class UndoneTime(NamedTuple):
    """An entry that passed days or ended a cycle, as far as an undo takes it back."""

    entry: int
    parts: list[Part]
    campaign_changes: list[Change]
    """What it did to the campaign's own records, whether or not this undo takes that back."""
    time: TimeKept

    @property
    def was_left_out(self) -> bool:
        """Tell whether an earlier undo took the calendar back without these parts."""
        return self.parts[0].owner != CAMPAIGN


def undone_time(undo: Rollback) -> Iterator[UndoneTime]:
    aftermath = undo.aftermath
    for number, parts in groupby(undo.parts, attrgetter("entry")):
        if aftermath.entry(number).kind not in (*ENDINGS, Advance.tag()):
            continue
        changes = aftermath.changes(aftermath.parts(number)[0])
        if time := _time_passed(changes):
            yield UndoneTime(number, list(parts), changes, time)


def has_cycle_ended_since(undo: Rollback, owner: int) -> bool:
    """Tell whether a cycle's end that follows the owner's parts will still stand for them."""
    aftermath = undo.aftermath
    undoing = undo.entries_by_owner[owner]
    their_parts = {part.entry: part for part in aftermath.later(owner)}
    for campaign_part in aftermath.later(CAMPAIGN):
        # With nothing to settle they have no part in it, and go by the campaign's.
        part = their_parts.get(campaign_part.entry, campaign_part)
        if part.entry < min(undoing) or aftermath.entry(part.entry).kind not in ENDINGS:
            continue
        is_being_undone = part.entry in undo.entries_by_owner.get(part.owner, ())
        if not (aftermath.undone_by(part) or is_being_undone):
            return True
    return False


def _time_passed(changes: list[Change]) -> TimeKept | None:
    for before, after in changes:
        if isinstance(after, Calendar):
            was = before if isinstance(before, Calendar) else Calendar()
            ended = was.cycle if after.cycle != was.cycle else None
            return TimeKept(was.days, after.days, ended)
    return None


def _account_for_time(undo: Rollback) -> None:
    """Note who keeps their time, and warn of who loses it."""
    books = undo.books
    undone = list(undone_time(undo))
    if undo.partial and (undone or _touches_time(undo)):
        raise Refusal("Time goes back whole, or whoever kept some would get that part twice.")
    for each in undone:
        for part in undo.left_out:
            books.put(each.time, owner=part.owner, key=str(each.entry))
            _keep_earlier_time(undo, part)
    if _rests_on_date(undo) or any(each.was_left_out for each in undone):
        books.rely_on(books.put(books.get(Calendar)))  # For `_require_same_date`.
    if undone:
        _forget_undone_time(undo)
    for each in undone:
        _warn_of_losses(undo, each)


def _require_same_date(aftermath: Aftermath, undo: Part) -> None:
    """Let undone time be brought back only until the calendar is next touched."""
    calendar = Calendar().ref
    if calendar in undo.touched and any(calendar in each.touched for each in aftermath.after(undo)):
        advice = "Pass the time again instead."
        raise Refusal(f"The calendar has changed since, so someone could get it twice. {advice}")


def _touches_time(undo: Rollback) -> bool:
    tags = (Calendar.tag(), TimeKept.tag())
    return any(patch.kind in tags for part in undo.parts for patch in part.patches)


def _keep_earlier_time(undo: Rollback, left_out: Part) -> None:
    """The calendar caught up with it in this entry, and may now go back over it again."""
    for before, after in undo.aftermath.changes(left_out):
        if isinstance(before, TimeKept) and after is None:
            undo.books.put(before)


def _rests_on_date(undo: Rollback) -> bool:
    """Tell an undo of one character's time, which leaves the calendar where it is."""
    patches = (patch for part in undo.parts for patch in part.patches)
    return any(patch.kind == Calendar.tag() and patch.changes_nothing for patch in patches)


def _forget_undone_time(undo: Rollback) -> None:
    """Undoing a rerun brings back the time that was kept before it, unless that has gone too."""
    undoing = {part.place for part in undo.parts}
    for kept in undo.books.every(TimeKept):
        number = int(kept.key)
        if (number, kept.owner) in undoing or undo.aftermath.undo_of(number, kept.owner):
            undo.books.drop(kept)


def _warn_of_losses(undo: Rollback, undone: UndoneTime) -> None:
    for part in undone.parts:
        if character := undo.books.find(Character, part.owner):
            for line in _losses(undo.books, undone.time, character):
                undo.warn(character.id, line)


def _losses(books: Books, time: TimeKept, character: Character) -> Iterator[str]:
    if lost := _time_lost(books, time, character):
        advice = "To give it back, undo that too and pass it once more."
        yield f"{character.name} loses {lost}, as it was passed again. {advice}"
    elif character.status != "active":
        what = f"cycle {time.cycle}" if time.cycle else plural(time.until - time.since, "day")
        yield f"{character.name} is {character.status}, so will sit out {what}."
        if time.cycle:
            for line in end_in_systems(books, character):
                yield f"Its end will still reach {character.name}: {line}."


def _time_lost(books: Books, time: TimeKept, character: Character) -> str:
    """Word as much of some undone time as will not come again for this character."""
    days, ends = kept_time.still_to_come(books, time, character.id)
    if time.cycle and not ends:
        return f"cycle {time.cycle}"
    lost = time.until - time.since - days
    return plural(lost, "day") if lost else ""


UNDOING_TIME = UndoStep("time", _account_for_time, _require_same_date)
