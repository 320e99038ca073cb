"""One entry in full: who, when, every die, and each value before and after."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from rules.characters.character import name_of
from rules.characters.secrets import may_see_books_of
from rules.engine import Books, Refusal, Report, Section
from rules.engine.audience import entry_for_viewer, is_still_secret
from rules.engine.entries import Entry, History, Part, Roll
from rules.ledger.differences import describe_changes
from rules.ledger.gains import sums_in, things_in
from rules.ledger.rewinding import Rewinder
from rules.records.records import CAMPAIGN, Change
from rules.text.names import in_quotes
from rules.text.words import capitalised, join_words, moment


def entry_numbered(history: History, number: int) -> Entry:
    if entry := history.entry(number):
        return entry
    raise Refusal(
        f"There is no entry {number} in this campaign.", for_typists="/ledger show lists them."
    )


def visible_entry(books: Books, history: History, number: int) -> Entry:
    if entry := entry_for_viewer(books, history, entry_numbered(history, number)):
        return entry
    raise Refusal(f"Entry {number} is not public.")


def explain(
    books: Books,
    history: History,
    number: int,
    person_name: Callable[[int], str],
    *,
    plainly: bool = False,
) -> Report:
    """Show the entry's card and, for those whose books the viewer may see, what it changed.

    Told `plainly`, that is only their gains and losses, and no value before and after.
    """
    entry = visible_entry(books, history, number)
    report = entry.report
    sections = list(report.sections)
    parts = [part for part in history.parts(number) if may_see_books_of(books, part.owner)]
    if plainly:
        lines = [line for part in parts for line in _in_words(books, history, part)]
        sections.append(Section("What changed", lines))
    else:
        sections.append(Section("Recorded", list(stamp(books, entry, person_name))))
        for part in parts:
            lines = list(_details(books, history, part))
            sections.append(Section(f"Changes for {owner_name(books, part)}", lines))
    return replace(report, title=f"Entry {number} · {report.title}", sections=sections)


def timestamp(time: int) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M}"


def owner_name(books: Books, part: Part) -> str:
    if part.owner == CAMPAIGN:
        return "the campaign"
    return name_of(books, part.owner)


def dice(rolls: Sequence[Roll]) -> str:
    faces: defaultdict[int, list[str]] = defaultdict(list)
    for sides, face in rolls:
        faces[sides].append(str(face))
    return ", ".join(f"d{sides} ({', '.join(rolled)})" for sides, rolled in faces.items())


def stamp(books: Books, entry: Entry, person_name: Callable[[int], str]) -> Iterator[str]:
    by = f"By {person_name(entry.person)}"
    if entry.approver:
        by += f", allowed by {person_name(entry.approver)}"
    yield f"{by}, {moment(entry.time)}"
    if entry.reason:
        yield f"Reason: {in_quotes(entry.reason)}"
    if is_still_secret(books, entry):
        yield "Secret: only for GMs and the characters in it."


def _details(books: Books, history: History, part: Part) -> Iterator[str]:
    if part.rolls:
        yield f"Dice: {dice(part.rolls)}"
    yield from describe_changes(books, _changes_in(books, history, part))


def _in_words(books: Books, history: History, part: Part) -> Iterator[str]:
    name = capitalised(owner_name(books, part))
    if part.rolls:
        yield f"{name} rolled {dice(part.rolls)}."
    changes = [] if part.owner == CAMPAIGN else _changes_in(books, history, part)
    gains = [*sums_in(books, changes), *things_in(books, changes)]
    if gained := [each.what for each in gains if each.size > 0]:
        yield f"{name} gained {join_words(gained)}."
    if lost := [each.what for each in gains if each.size < 0]:
        yield f"{name} parted with {join_words(lost)}."


def _changes_in(books: Books, history: History, part: Part) -> list[Change]:
    """Rebuild a part's records whole, winding back no others."""
    refs = part.changed.keys()
    if not refs:
        return []
    rewinder = Rewinder(books.registry, history.record)
    for later in history.parts_after(part.entry, part.owner):
        for ref, patch in later.changed.items():
            if ref in refs:
                rewinder.past_patch(ref, patch)
    return rewinder.past_part(part)
