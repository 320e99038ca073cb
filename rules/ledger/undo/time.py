"""Undoing passed time, so that no one gets it twice, or loses it without the preview saying so."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from rules.calendar import kept_time
from rules.calendar.actions import ENDINGS, Advance
from rules.calendar.kept_time import TimeKept
from rules.calendar.preview import end_in_systems
from rules.characters.character import character_by_id
from rules.economy.sharing import stakes
from rules.engine import Books, Character, Refusal
from rules.engine.entries import Part
from rules.ledger.aftermath import Aftermath
from rules.records.records import CAMPAIGN, reversals_of
from rules.records.reversal import Lapsing
from rules.records.settings import Calendar
from rules.text.words import plural

Effect = tuple[int, str]
"""An owner, and one line of what happens to them."""


def time_passed_in(aftermath: Aftermath, number: int) -> TimeKept | None:
    """Give the days and the cycle's end that an entry passed, if that is what it did."""
    if aftermath.entry(number).kind not in (*ENDINGS, Advance.tag()):
        return None
    campaign_part = aftermath.parts(number)[0]
    for before, after in aftermath.changes(campaign_part):
        if isinstance(after, Calendar):
            was = before if isinstance(before, Calendar) else Calendar()
            return kept_time.time_between(was, after)
    return None


def require_same_date(aftermath: Aftermath, undo: Part) -> None:
    """Let undone time be brought back only until the calendar is next touched."""
    calendar = Calendar().ref
    if calendar in undo.touched and any(calendar in each.touched for each in aftermath.after(undo)):
        advice = "Pass the time again with /cycle."
        raise Refusal(f"The calendar has changed since, so someone could get it twice. {advice}")


def account_for_time(
    books: Books, aftermath: Aftermath, parts: Sequence[Part], left_out: Sequence[Part]
) -> list[Effect]:
    """Once these parts are taken back, note who keeps their time, and warn of who loses it."""
    passed = []
    for number, grouped in groupby(parts, attrgetter("entry")):
        if time := time_passed_in(aftermath, number):
            undone = list(grouped)
            passed.append((time, undone))
            _account_for_funds(books, aftermath, undone, left_out)
            for part in left_out:
                kept_time.keep(books, time, part.owner, number)
                _keep_earlier_time(books, aftermath, part)
    if _rests_on_date(parts) or any(_were_left_out(undone) for _, undone in passed):
        books.rely_on(books.put(books.get(Calendar)))  # For `require_same_date`.
    if passed:
        _forget_undone_time(books, aftermath, parts)
    return [warning for time, undone in passed for warning in _settle(books, time, undone)]


def withhold_lapsed(books: Books, aftermath: Aftermath, parts: Sequence[Part]) -> Iterator[Effect]:
    """Once these parts are taken back, drop what they hand back that would have lapsed since."""
    for before, after in list(books.changes()):
        if before is None or after is None:
            continue
        for name, reversal in reversals_of(type(after)).items():
            if not isinstance(reversal, Lapsing):
                continue
            had = getattr(before, name)
            returned = getattr(after, name) - had
            if returned > 0 and has_cycle_ended_since(aftermath, parts, after.owner):
                books.put(after, **{name: had})
                yield after.owner, f"{returned:,} {name} do not come back, since they have lapsed."


def has_cycle_ended_since(aftermath: Aftermath, parts: Sequence[Part], owner: int) -> bool:
    """Tell whether a cycle's end that follows the owner's parts will still stand for them."""
    undoing = {part.entry for part in parts if part.owner == owner}
    their_parts = {part.entry: part for part in aftermath.later(owner)}
    for campaign_part in aftermath.later(CAMPAIGN):
        # With nothing to settle they have no part in it, and go by the campaign's.
        part = their_parts.get(campaign_part.entry, campaign_part)
        if part.entry < min(undoing) or aftermath.entry(part.entry).kind not in ENDINGS:
            continue
        if not (aftermath.undone_by(part) or part in parts):
            return True
    return False


def _account_for_funds(
    books: Books, aftermath: Aftermath, undone: list[Part], left_out: Sequence[Part]
) -> None:
    """A fund's decay is in the campaign's part, but stands for as long as its payer's part does."""
    number = undone[0].entry
    changes = list(aftermath.changes(aftermath.parts(number)[0]))
    for part in left_out:
        for decay in stakes.decay_among(changes, part.owner):
            stakes.apply_decay(books, character_by_id(books, part.owner), decay)
    for part in undone if _were_left_out(undone) else ():
        for decay in stakes.decay_among(changes, part.owner):
            stakes.reverse_decay(books, character_by_id(books, part.owner), decay)


def _were_left_out(undone: list[Part]) -> bool:
    """Tell, of an entry's parts, whether an earlier undo took the calendar back without them."""
    return undone[0].owner != CAMPAIGN


def _keep_earlier_time(books: Books, aftermath: Aftermath, left_out: Part) -> None:
    """The calendar caught up with it in this entry, and may now go back over it again."""
    for before, after in aftermath.changes(left_out):
        if isinstance(before, TimeKept) and after is None:
            books.put(before)


def _rests_on_date(parts: Sequence[Part]) -> bool:
    """Tell an undo of one character's time, which leaves the calendar where it is."""
    patches = (patch for part in parts for patch in part.patches)
    return any(patch.kind == Calendar.tag() and patch.changes_nothing for patch in patches)


def _forget_undone_time(books: Books, aftermath: Aftermath, parts: Sequence[Part]) -> None:
    """Undoing a rerun brings back the time that was kept before it, unless that has gone too."""
    undoing = {part.place for part in parts}
    for kept in books.every(TimeKept):
        number = int(kept.key)
        if (number, kept.owner) in undoing or aftermath.undo_of(number, kept.owner):
            books.drop(kept)


def _settle(books: Books, time: TimeKept, parts: list[Part]) -> Iterator[Effect]:
    what = f"cycle {time.cycle}" if time.cycle else plural(time.until - time.since, "day")
    for part in parts:
        character = books.find(Character, part.owner)
        if character is None:
            continue
        if lost := _time_lost(books, time, character):
            advice = "To give it back, undo that too and pass it once more."
            yield part.owner, f"{character.name} loses {lost}, as it was passed again. {advice}"
        elif character.status != "active":
            yield part.owner, f"{character.name} is {character.status}, so will sit out {what}."
            if time.cycle:
                yield from _effects_in_absence(books, character)


def _time_lost(books: Books, time: TimeKept, character: Character) -> str:
    """Word as much of some undone time as will not come again for this character."""
    days, ends = kept_time.still_to_come(books, time, character.id)
    if time.cycle and not ends:
        return f"cycle {time.cycle}"
    lost = time.until - time.since - days
    return plural(lost, "day") if lost else ""


def _effects_in_absence(books: Books, character: Character) -> Iterator[Effect]:
    for line in end_in_systems(books, character):
        yield character.id, f"Its end will still reach {character.name}: {line}."
