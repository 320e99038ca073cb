"""The words that a digest and its preview share."""

from collections import defaultdict

from rules.engine import Books, Section
from rules.features.time import Days, Happenings
from rules.text.words import plural
from rules.values.settings import Calendar


def digest(news: Happenings) -> list[Section]:
    lines: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    for character, line in news:
        lines[character.name, character.id].append(line)
    return [Section(name, lines[name, about], about) for name, about in sorted(lines)]


def days_to_pass(days: Days) -> str:
    return f"{plural(days.count, 'day')} will pass for every active character."


def show_date(books: Books) -> str:
    now = books.get(Calendar)
    date = f"day {now.days_this_cycle + 1:,} of cycle {now.cycle}"
    if now.days == now.days_this_cycle:
        return date
    return f"{date} (day {now.days + 1:,} in all)"
