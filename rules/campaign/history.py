"""One entry in full: who, when, every die, and each record before and after."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime

from rules.core import Books, Refusal, Report, Section
from rules.core.characters import name_of
from rules.core.entries import Entry, History, Part, Roll
from rules.core.records import Change


def entry_numbered(history: History, number: int) -> Entry:
    if entry := history.entry(number):
        return entry
    raise Refusal(f"There is no entry {number} in this campaign. /ledger show lists them.")


def explain(
    books: Books, history: History, number: int, person_name: Callable[[int], str]
) -> Report:
    entry = entry_numbered(history, number)
    approved = f", allowed by {person_name(entry.approver)}" if entry.approver else ""
    stamp = [f"By {person_name(entry.person)}{approved}, {timestamp(entry.time)} UTC"]
    if entry.reason:
        stamp.append(f"Reason: {entry.reason}")
    changes = [
        Section(f"Changes for {owner_name(books, part)}", list(details(part)))
        for part in history.parts(number)
    ]
    sections = [*entry.report.sections, Section("Recorded", stamp), *changes]
    return Report(
        f"Entry {number} · {entry.report.title}", entry.report.lines, sections, entry.report.tone
    )


def timestamp(time: int) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M}"


def owner_name(books: Books, part: Part) -> str:
    return name_of(books, part.owner) if part.owner else "the campaign"


def details(part: Part) -> Iterator[str]:
    if part.rolls:
        yield f"Dice: {dice(part.rolls)}"
    yield from filter(None, map(difference, part.changes))


def dice(rolls: Sequence[Roll]) -> str:
    faces: defaultdict[int, list[str]] = defaultdict(list)
    for sides, face in rolls:
        faces[sides].append(str(face))
    return ", ".join(f"d{sides} ({', '.join(rolled)})" for sides, rolled in faces.items())


def difference(change: Change) -> str:
    before, after = (record.facts() if record else {} for record in change)
    what = (
        change.record.tag()
        .removeprefix("campaign.")
        .replace(".", " ")
        .replace("_", " ")
        .capitalize()
    )
    if change.before and change.after:
        names = [name for name in before | after if before.get(name) != after.get(name)]
        facts = [f"{name} {_show(before.get(name))} → {_show(after.get(name))}" for name in names]
        return f"{what}: {'; '.join(facts)}" if facts else ""
    facts = [f"{name} {_show(value)}" for name, value in (before or after).items() if value]
    event = f"{what}, {'new' if change.after else 'removed'}"
    return f"{event}: {'; '.join(facts)}" if facts else event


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
