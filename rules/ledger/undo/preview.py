"""What the cards of an undo say."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from rules.characters.character import character_by_id, name_of
from rules.engine import Books, Character, Report, Section
from rules.engine.entries import Entry, History, Part
from rules.ledger.history import entry_numbered, owner_name
from rules.ledger.undo.dependence import UNDO
from rules.ledger.undo.effects import LOSES, Effect, effects_of, predicates
from rules.ledger.undo.reversing import Obstacle
from rules.ledger.undo.steps import Rollback
from rules.ledger.undo.ways import WayName
from rules.records.records import CAMPAIGN
from rules.text.icons import Icon
from rules.text.words import capitalised, join_words, plural

_LONGEST_SUMMARY = 100
_MOST_LATER_NAMED = 3
_MOST_LINES_REPEATED = 2


class Subject(NamedTuple):
    """The event that an undo is about, behind any undos in between."""

    entry: Entry
    returns: bool
    """It had been undone, and this brings it back."""

    @property
    def outcome(self) -> str:
        return "Brought back" if self.returns else "Undone"


def subject_of(history: History, entry: Entry) -> Subject:
    returns = False
    while undone := _undone_by(history, entry):
        entry = entry_numbered(history, min(undone))
        returns = not returns
    return Subject(entry, returns)


def _undone_by(history: History, entry: Entry) -> list[int]:
    if entry.kind != UNDO:
        return []
    parts = history.parts(entry.number)
    return [number for part in parts for number in part.reverses if number < entry.number]


def label(books: Books, entry: Entry, way: Rollback) -> str:
    if way.partial:
        return "Undo, taking what is left"
    if way.left_out:
        return f"Undo, leaving out {_whom(books, way.left_out)}"
    if later := _later_entries(entry, way):
        return f"Undo with {plural(len(later), 'later entry', 'later entries')}"
    return "Undo"


def preview(
    books: Books,
    entry: Entry,
    subject: Subject,
    ways: Mapping[WayName, Rollback],
    obstacles: Sequence[Obstacle],
) -> Report:
    """Show what sets each way apart first, since the end of a long card is only attached."""
    effects = {name: _effects(books, way) for name, way in ways.items()}
    in_every_way = set.intersection(*(set(each) for each in effects.values()))
    names = _names(books, list(ways.values()))
    sections = []
    for name, way in ways.items():
        own = [each for each in effects[name] if each not in in_every_way]
        lines = [
            *_describe_later(books, entry, way),
            *(text for _, text in way.warnings),
            *_who_keeps(books, names, way, effects[name], effects.get("whole", [])),
            *_sentences(names, own),
        ]
        if way.partial and not lines:
            lines.append("Takes back only what they still have.")
        sections.append(Section(label(books, entry, way), lines))
    shared = [each for each in next(iter(effects.values())) if each in in_every_way]
    if len(ways) == 1:
        sections += _by_owner(names, shared)
    else:
        sections.append(Section("Whichever you choose", _sentences(names, shared)))
    lines = [subject.entry.report.headline, *_what_is_missing(books, obstacles)]
    if not any(effects.values()):
        lines.append("No sheet would change.")
    title = "Bring this back?" if subject.returns else "Undo this?"
    return Report(title, lines, sections, "waiting", icon=Icon.UNDONE)


def loss_of_role() -> Report:
    lines = [
        "This puts back who counts as a GM. Unless you were one then, you stop being one.",
        "Anyone with Manage Server can choose the GM roles again.",
    ]
    return Report("Risk your own GM role?", lines, icon=Icon.UNDONE)


def result(books: Books, entry: Entry, subject: Subject, way: Rollback) -> Report:
    told = subject.entry.report
    lines = []
    if way.partial:
        lines.append("Only what was left went back.")
    if later := _later_entries(entry, way):
        named = [way.aftermath.entry(each).report.title for each in later[:_MOST_LATER_NAMED]]
        titles = list(dict.fromkeys(named))
        if more := len(later) - len(titles):
            titles.append(f"{more} more")
        lines.append(f"Later events that depended on it are undone too: {join_words(titles)}")
    spared = (character_by_id(books, part.owner) for part in way.left_out)
    left_out = Section("Left out", [each.name for each in spared if not each.hidden])
    names = _names(books, [way])
    changes = _by_owner(names, _effects(books, way))
    is_spelt_out = {each.about for each in changes} == {CAMPAIGN}
    gist = [] if is_spelt_out else told.lines[:_MOST_LINES_REPEATED]
    heading = "Counts again" if subject.returns else "Taken back"
    verdict = Section(heading, [told.figure] if told.figure else gist)
    changes += [Section(names[owner], [text], owner) for owner, text in way.warnings]
    figures = [replace(each, private=each.about != CAMPAIGN) for each in changes]
    return Report(
        f"{subject.outcome}: {told.title}",
        lines,
        [verdict, left_out, *_what_had_moved(entry, way), *figures],
    )


def _what_had_moved(entry: Entry, way: Rollback) -> Iterator[Section]:
    """Repeat what the entry told the table of each character, where it has no one figure."""
    if entry.report.figure or not entry.separable:
        return
    undone = {part.owner for part in way.parts if part.entry == entry.number} - {CAMPAIGN}
    for section in entry.report.sections:
        if section.about in undone and not section.private:
            yield replace(section, heading=f"Undone for {section.heading}:")


def _effects(books: Books, way: Rollback) -> list[Effect]:
    return [effect for change in way.changes for effect in effects_of(books, change)]


def _who_keeps(
    books: Books, names: Mapping[int, str], way: Rollback, its: list[Effect], whole: list[Effect]
) -> Iterator[str]:
    """Tell what this way leaves with those from whom a whole undo would take it."""
    touched = {each.owner for each in its}
    kept = [
        each._replace(verb="keeps")
        for each in whole
        if each.verb == LOSES and each.owner not in touched
    ]
    yield from _sentences(names, kept)
    keepers = {each.owner for each in kept}
    if others := [part for part in way.left_out if part.owner not in keepers]:
        yield f"Nothing is taken from {_all_names(books, others)}."


def _sentences(names: Mapping[int, str], effects: Sequence[Effect]) -> list[str]:
    return [
        line if each.about == CAMPAIGN else f"{each.heading} {line}"
        for each in _by_owner(names, effects)
        for line in each.lines
    ]


def _by_owner(names: Mapping[int, str], effects: Sequence[Effect]) -> list[Section]:
    theirs: defaultdict[int, list[Effect]] = defaultdict(list)
    for effect in effects:
        theirs[effect.owner].append(effect)
    return [Section(names[owner], predicates(theirs[owner]), owner) for owner in sorted(theirs)]


def _describe_later(books: Books, entry: Entry, way: Rollback) -> Iterator[str]:
    for number, grouped in groupby(way.parts, attrgetter("entry")):
        if number == entry.number:
            continue
        parts = list(grouped)
        later = way.aftermath.entry(number)
        title = later.report.headline
        if later.separable and parts[0].owner != CAMPAIGN:
            title += f" (only for {_all_names(books, parts)})"
        summary = parts[-1].summary[:_LONGEST_SUMMARY]
        if not (later.report.figure or later.separable) and summary not in title:
            title += f" · {summary}"
        yield f"Also undoes: {title}"


def _names(books: Books, ways: Sequence[Rollback]) -> dict[int, str]:
    """Name each owner as they are today or, if an undo brings them back, as they will be."""
    names = {CAMPAIGN: "What this changes"}
    names |= {owner: name_of(books, owner) for way in ways for owner, _ in way.warnings}
    for change in (change for way in ways for change in way.changes):
        owner = change.record.owner
        character = books.find(Character, owner) or change.record
        if isinstance(character, Character):
            names[owner] = character.name
    return names


def _what_is_missing(books: Books, obstacles: Sequence[Obstacle]) -> Iterator[str]:
    short = {each.part.owner: each.part for each in obstacles if each.snag.left is not None}
    if short:
        verb = "has" if len(short) == 1 else "have"
        yield capitalised(f"{_whom(books, list(short.values()))} no longer {verb} all of it.")


def _later_entries(entry: Entry, way: Rollback) -> list[int]:
    return sorted({part.entry for part in way.parts} - {entry.number})


def _whom(books: Books, parts: Sequence[Part]) -> str:
    characters = [part for part in parts if part.owner != CAMPAIGN]
    names = [owner_name(books, part) for part in characters]
    if len(names) > 1:
        names = [plural(len(names), "character")]
    names += [owner_name(books, part) for part in parts if part.owner == CAMPAIGN]
    return join_words(names)


def _all_names(books: Books, parts: Sequence[Part]) -> str:
    return join_words(owner_name(books, part) for part in parts)
