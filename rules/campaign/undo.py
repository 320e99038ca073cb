"""Undo: a reversing entry, after a preview."""

from collections import defaultdict
from collections.abc import Iterator
from typing import ClassVar, Literal, NoReturn

from rules.campaign.dependence import Aftermath
from rules.campaign.history import difference, entry_numbered, owner_name
from rules.campaign.settings import Rehouse
from rules.core import Action, Button, Character, Refusal, Report, Section, Turn
from rules.core.characters import name_of
from rules.core.entries import Entry, History, Part
from rules.core.offers import GMS
from rules.core.records import CAMPAIGN
from rules.core.words import join_words, plural

Way = Literal["whole", "leaving out"]

_LOOK_BACK = 200
_LEFT_OUT = "They keep what it gave them, so doing it again would give it to them twice."


class Undo(Action, frozen=True, tag="gm.undo"):
    gm_only: ClassVar[bool] = True
    bulk: ClassVar[bool] = True

    entry: int | None = None
    way: Way = "whole"
    agreed: tuple[tuple[int, int], ...] = ()
    """The entry and owner of each part that the preview said would be reversed."""

    def run(self, turn: Turn) -> Report:
        entry = entry_numbered(turn.history, self.entry or _latest(turn.history, turn.entry))
        aftermath = Aftermath(turn.history, entry.number)
        standing = _standing(turn.history, aftermath, entry)
        blocked = [part for part in standing if any(aftermath.dependents(part))]
        blocked = _with_those_referred_to(blocked, standing)
        ways = _ways(aftermath, entry, standing, blocked)
        parts = ways.get(self.way)
        if parts is None or _keys(parts) != self.agreed:
            _preview(turn, entry, ways, blocked)
        left_out = [owner_name(turn.books, part) for part in blocked if self.way != "whole"]
        lines = [entry.report.title]
        if others := sorted({part.entry for part in parts} - {entry.number}):
            lines.append(f"Undone with it: entry {join_words(map(str, others))}")
        sections = [Section("Left out", left_out), *_reverse(turn, parts)]
        return Report(f"Entry {entry.number} is undone", lines, sections)


def _latest(history: History, before: int) -> int:
    """Step back over undos and what they undid, as an editor's undo key does."""
    for number in range(before - 1, max(0, before - _LOOK_BACK), -1):
        if entry_numbered(history, number).kind == Rehouse.tag():
            continue
        if Aftermath(history, number).standing(p for p in history.parts(number) if not p.reverses):
            return number
    raise Refusal("There is nothing recent to undo. Give an entry's number from /ledger show.")


def _standing(history: History, aftermath: Aftermath, entry: Entry) -> list[Part]:
    parts = history.parts(entry.number)
    if entry.kind == Rehouse.tag():
        raise Refusal(
            "That would bring back another server's roles and channel. Use /campaign set."
        )
    if not parts:
        raise Refusal(f"Entry {entry.number} changed nothing.")
    if standing := aftermath.standing(parts):
        return standing
    raise Refusal(
        f"Entry {entry.number} was already undone, by entry {aftermath.undone_by(parts[0])}."
    )


def _with_those_referred_to(blocked: list[Part], standing: list[Part]) -> list[Part]:
    """Keep the lender of a loan that is kept, say."""
    rest, kept = {part.owner: part for part in standing}, []
    queue = [part.owner for part in blocked]
    while queue:
        if part := rest.pop(queue.pop(), None):
            kept.append(part)
            queue += (other for _, after in part.changes if after for other in after.refers_to())
    return sorted(kept, key=lambda part: part.owner)


def _ways(
    aftermath: Aftermath, entry: Entry, standing: list[Part], blocked: list[Part]
) -> dict[Way, list[Part]]:
    owners, ways = {part.owner for part in blocked}, dict[Way, list[Part]]()
    if entry.separable and CAMPAIGN not in owners and 0 < len(blocked) < len(standing):
        ways["leaving out"] = [part for part in standing if part.owner not in owners]
    try:
        ways["whole"] = aftermath.closure(standing)
    except Refusal:
        if not ways:
            raise
    return ways


def _preview(
    turn: Turn, entry: Entry, ways: dict[Way, list[Part]], blocked: list[Part]
) -> NoReturn:
    widest = ways.get("whole") or ways["leaving out"]
    later = list(_later_entries(turn, [part for part in widest if part.entry != entry.number]))
    names = [owner_name(turn.books, part) for part in blocked]
    whom = names[0] if len(names) == 1 else plural(len(names), "character")
    labels = {
        "leaving out": f"Undo, leaving out {whom}",
        "whole": f"Undo with {plural(len(later), 'later entry', 'later entries')}"
        if later
        else "Undo",
    }
    buttons = [
        Button(labels[way], GMS, Undo(entry.number, way, _keys(parts)), "danger", "Undone")
        for way, parts in ways.items()
    ]
    sections = [
        Section("Later entries depend on it", later),
        Section("Can be left out", [*names, _LEFT_OUT] if "leaving out" in ways else []),
        *_reverse(turn, widest),
    ]
    report = Report(f"Undo entry {entry.number}?", [entry.report.title], sections, "waiting")
    turn.wait(report, *buttons, Button("Cancel", GMS, done="Cancelled"), private=True)


def _later_entries(turn: Turn, parts: list[Part]) -> Iterator[str]:
    by_entry: defaultdict[int, list[Part]] = defaultdict(list)
    for part in parts:
        by_entry[part.entry].append(part)
    for number, own in by_entry.items():
        entry = entry_numbered(turn.history, number)
        partly = entry.separable and own[0].owner != CAMPAIGN
        only = (
            f" (only for {join_words(owner_name(turn.books, part) for part in own)})"
            if partly
            else ""
        )
        yield f"Entry {number}: {entry.report.title}{only}. {own[-1].summary[:100]}"


def _reverse(turn: Turn, parts: list[Part]) -> list[Section]:
    books, names = turn.books, {part.owner: name_of(turn.books, part.owner) for part in parts}
    for part in reversed(parts):
        turn.reverses.setdefault(part.owner, []).append(part.entry)
        turn.withdraws.add(part.entry)
        for change in part.changes:
            if change.before != change.after or part.reverses:
                books.place(change.record.ref, change.before)
                books.rely_on(change.record)
    lines: defaultdict[int, list[str]] = defaultdict(list)
    for change in books.changes():
        if change.after and (name := change.after.rival(books)):
            raise Refusal(f"That would make two of {name}. Rename or remove the other first.")
        lines[change.record.owner] += filter(None, [difference(change)])
        if isinstance(change.after, Character):
            names[change.after.id] = change.after.name
    return [
        Section(names[owner] if owner else "Campaign", lines[owner], owner)
        for owner in sorted(lines)
    ]


def _keys(parts: list[Part]) -> tuple[tuple[int, int], ...]:
    return tuple((part.entry, part.owner) for part in parts)
