"""One entry in full: who, when, every die, and each value before and after."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from rules.campaign.aftermath import changes_in
from rules.campaign.audience import entry_for_viewer, is_still_secret, may_see_books_of
from rules.core import Books, Record, Refusal, Report, Section
from rules.core.characters import name_of
from rules.core.entries import Entry, History, Part, Roll
from rules.core.records import CAMPAIGN, Change


def entry_numbered(history: History, number: int) -> Entry:
    if entry := history.entry(number):
        return entry
    raise Refusal(f"There is no entry {number} in this campaign. /ledger show lists them.")


def explain(
    books: Books, history: History, number: int, person_name: Callable[[int], str]
) -> Report:
    """Show the entry's card and, for those whose books the viewer may see, what it changed."""
    entry = entry_for_viewer(books, history, entry_numbered(history, number))
    if entry is None:
        raise Refusal(f"Entry {number} is not public.")
    report = entry.report
    sections = [*report.sections, Section("Recorded", list(_stamp(books, entry, person_name)))]
    for part in history.parts(number):
        if not may_see_books_of(books, part.owner):
            continue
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


def difference(change: Change, books: Books | None = None) -> str:
    """Word what changed in one record, or give nothing if none of it is ever shown."""

    def facts_of(record: Record) -> dict[str, object]:
        return record.facts_in(books) if books else record.facts()

    record = change.record
    what = record.tag().removeprefix("campaign.").replace(".", " ").replace("_", " ").capitalize()
    if change.before and change.after:
        facts = list(_changed_facts(facts_of(change.before), facts_of(change.after)))
        if not facts and change.before != change.after and record.facts():
            return f"{what}, changed"
        return f"{what}: {'; '.join(facts)}" if facts else ""
    event = f"{what}, {'new' if change.after else 'removed'}"
    facts = [f"{name} {_show(value)}" for name, value in facts_of(record).items() if value]
    return f"{event}: {'; '.join(facts)}" if facts else event


def _stamp(books: Books, entry: Entry, person_name: Callable[[int], str]) -> Iterator[str]:
    by = f"By {person_name(entry.person)}"
    if entry.approver:
        by += f", allowed by {person_name(entry.approver)}"
    yield f"{by}, {timestamp(entry.time)} UTC"
    if entry.reason:
        yield f"Reason: {entry.reason}"
    if is_still_secret(books, entry):
        yield "Secret: only for GMs and the characters in it."


def _details(books: Books, history: History, part: Part) -> Iterator[str]:
    if part.rolls:
        yield f"Dice: {dice(part.rolls)}"
    later = history.parts_after(part.entry, part.owner)
    changes = changes_in(books.registry, part, history.record, later)
    yield from filter(None, (difference(change, books) for change in changes))


def _changed_facts(before: dict[str, object], after: dict[str, object]) -> Iterator[str]:
    for name in before | after:
        old = before.get(name)
        new = after.get(name)
        if old == new:
            continue
        if isinstance(old, list | tuple) and isinstance(new, list | tuple):
            old, new = _without_common_items(old, new)
        yield f"{name} {_show(old)} → {_show(new)}"


def _without_common_items(old: Sequence[object], new: Sequence[object]) -> tuple[object, object]:
    gone = Counter(old) - Counter(new)
    come = Counter(new) - Counter(old)
    if not (gone or come):
        return old, new  # Only their order has changed.
    return list(gone.elements()), list(come.elements())


def _show(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return str(value).replace("-", "−")
        case list() | tuple():
            return ", ".join(map(_show, value)) or "none"
        case _:
            return str(value or "none")
