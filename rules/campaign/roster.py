"""What a GM should know of the whole cast. Those of whom the same is said share a line."""

from collections import defaultdict

from rules.engine import Books, Character, Report, Section
from rules.features.system import concerns_about
from rules.features.time import cycle_outlook
from rules.text.words import join_words

NamesByRemark = dict[str, list[str]]


def concerns(books: Books) -> Report:
    """List who is in debt, idle or owed something."""
    by_heading: defaultdict[str, NamesByRemark] = defaultdict(dict)
    for character in books.every(Character):
        for concern in concerns_about(books, character):
            by_heading[concern.heading].setdefault(concern.detail, []).append(character.name)
    sections = [Section(heading, _lines(each)) for heading, each in sorted(by_heading.items())]
    lines = [] if sections else ["No one is in debt, idle or owed anything."]
    return Report("Characters who need you", lines, sections)


def regular_effects(books: Books) -> Report:
    """List what every cycle's end does, and to whom."""
    effects: defaultdict[str, list[str]] = defaultdict(list)
    for character, effect in cycle_outlook(books, books.every(Character)):
        effects[character.name].append(effect)
    names: NamesByRemark = {}
    for name, lines in effects.items():
        names.setdefault(" · ".join(lines), []).append(name)
    return Report("At each cycle's end", _lines(names) or ["No one is paid or charged."])


def _lines(names: NamesByRemark) -> list[str]:
    return sorted(f"{join_words(sorted(each))}: {remark}" for remark, each in names.items())
