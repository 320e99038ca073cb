"""What the cards of an undo say."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from rules.characters.character import character_by_id, name_of
from rules.engine import Books, Character, Report, Section
from rules.engine.entries import Entry, Part
from rules.ledger.differences import difference
from rules.ledger.history import owner_name
from rules.ledger.undo.reversing import Obstacle
from rules.ledger.undo.steps import Effect, Rollback
from rules.ledger.undo.ways import WayName
from rules.records.records import CAMPAIGN
from rules.text.words import capitalised, join_words, plural

_LONGEST_SUMMARY = 100


def label(books: Books, entry: Entry, way: Rollback) -> str:
    if way.partial:
        return "Undo, taking what is left"
    if way.left_out:
        return f"Undo, leaving out {_whom(books, way.left_out)}"
    if later := _later_entries(entry, way):
        return f"Undo with {plural(len(later), 'later entry', 'later entries')}"
    return "Undo"


def preview(
    books: Books, entry: Entry, ways: Mapping[WayName, Rollback], obstacles: Sequence[Obstacle]
) -> Report:
    """Show what sets each way apart first, since the end of a long card is only attached."""
    effects = {name: _effects(books, way) for name, way in ways.items()}
    in_every_way = set.intersection(*(set(each) for each in effects.values()))
    names = _names(books, list(ways.values()))
    sections = []
    for name, way in ways.items():
        lines = [*_describe_later(books, entry, way), *(text for _, text in way.warnings)]
        if way.left_out:
            lines.append(f"Nothing is taken from {_all_names(books, way.left_out)}.")
        lines += _named(names, [each for each in effects[name] if each not in in_every_way])
        sections.append(Section(label(books, entry, way), lines))
    shared = [each for each in next(iter(effects.values())) if each in in_every_way]
    if len(ways) == 1:
        sections += _by_owner(names, shared)
    else:
        sections.append(Section("Whichever you choose", _named(names, shared)))
    lines = [entry.report.headline, *_what_is_missing(books, obstacles)]
    if not any(effects.values()):
        lines.append("No sheet would change.")
    return Report(f"Undo entry {entry.number}?", lines, sections, "waiting")


def result(books: Books, entry: Entry, way: Rollback) -> Report:
    lines = [entry.report.headline]
    if way.partial:
        lines.append("Only what was left went back.")
    if later := _later_entries(entry, way):
        lines.append(f"Undone with it: entry {join_words(map(str, later))}")
    spared = (character_by_id(books, part.owner) for part in way.left_out)
    left_out = Section("Left out", [each.name for each in spared if not each.hidden])
    changes = _by_owner(_names(books, [way]), [*_effects(books, way), *way.warnings])
    figures = [replace(each, private=each.about != CAMPAIGN) for each in changes]
    sections = [left_out, *_what_had_moved(entry, way), *figures]
    return Report(f"Entry {entry.number} is undone", lines, sections)


def _what_had_moved(entry: Entry, way: Rollback) -> Iterator[Section]:
    """Repeat what the entry told the table, where its headline has no figure."""
    if entry.report.figure:
        return
    yield Section("It had said", entry.report.lines)
    undone = {part.owner for part in way.parts if part.entry == entry.number} - {CAMPAIGN}
    for section in entry.report.sections:
        if entry.separable and section.about in undone and not section.private:
            yield replace(section, heading=f"Undone for {section.heading}:")


def _effects(books: Books, way: Rollback) -> list[Effect]:
    return [(each.record.owner, line) for each in way.changes if (line := difference(each, books))]


def _names(books: Books, ways: Sequence[Rollback]) -> dict[int, str]:
    """Name each owner as they are today or, if an undo brings them back, as they will be."""
    names = {CAMPAIGN: "Campaign"}
    names |= {owner: name_of(books, owner) for way in ways for owner, _ in way.warnings}
    for change in (change for way in ways for change in way.changes):
        owner = change.record.owner
        character = books.find(Character, owner) or change.record
        if isinstance(character, Character):
            names[owner] = character.name
    return names


def _named(names: Mapping[int, str], effects: Sequence[Effect]) -> list[str]:
    return [f"{names[owner]}: {line}" for owner, line in effects]


def _by_owner(names: Mapping[int, str], effects: Sequence[Effect]) -> list[Section]:
    lines: defaultdict[int, list[str]] = defaultdict(list)
    for owner, line in effects:
        lines[owner].append(line)
    return [Section(names[owner], lines[owner], owner) for owner in sorted(lines)]


def _what_is_missing(books: Books, obstacles: Sequence[Obstacle]) -> Iterator[str]:
    short = {each.part.owner: each.part for each in obstacles if each.snag.left is not None}
    if short:
        verb = "has" if len(short) == 1 else "have"
        yield capitalised(f"{_whom(books, list(short.values()))} no longer {verb} all of it.")


def _later_entries(entry: Entry, way: Rollback) -> list[int]:
    return sorted({part.entry for part in way.parts} - {entry.number})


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
        if summary not in title:
            title += f". {summary}"
        yield f"Entry {number}: {title}"


def _whom(books: Books, parts: Sequence[Part]) -> str:
    characters = [part for part in parts if part.owner != CAMPAIGN]
    names = [owner_name(books, part) for part in characters]
    if len(names) > 1:
        names = [plural(len(names), "character")]
    names += [owner_name(books, part) for part in parts if part.owner == CAMPAIGN]
    return join_words(names)


def _all_names(books: Books, parts: Sequence[Part]) -> str:
    return join_words(owner_name(books, part) for part in parts)
