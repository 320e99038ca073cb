"""Adopting a ready-made set of house rules: its sheets and its settings, in one entry."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

from rules.campaign.settings import setting_called
from rules.engine import GM_ONLY, Action, Books, Name, Refusal, Report, Section, Terms, Turn, Typed
from rules.imports.linked import Written, import_text
from rules.text.icons import Icon
from rules.text.names import quoted
from rules.text.words import join_first, join_words, plural

_MOST_NAMED = 3
_WHAT_THEY_ARE = {
    "counters": "for characters to earn and spend",
    "tables": "to roll on",
    "activities": "for players to do",
}


class AdoptRules(Action, frozen=True, tag="gm.adopt_rules"):
    """Imports the sheets as a GM's own would be, after showing what that changes."""

    policy = GM_ONLY
    icon = Icon.SETTINGS

    edition: Name
    sheets: dict[Name, Typed]
    """The CSV of each, by its register's name."""
    settings: dict[Name, Typed]

    def run(self, turn: Turn) -> Report:
        books = turn.books
        try:
            written = import_text(turn, self.sheets)
        except Refusal as refusal:
            raise Refusal(f"The {self.edition} rules do not fit this campaign. {refusal}") from None
        replaced = [rule for rule in written if rule.old]
        lines = [*_added(rule for rule in written if not rule.old), *_rewritten(replaced)]
        lines += self._change_settings(books)
        if not lines:
            return Report("", ["Those rules are in play already."])
        advice = ["You can edit them afterwards, under House rules."]
        question = Report(f"Add the {self.edition} house rules?", lines, working=advice)
        lost = [(rule.register.name, rule.name) for rule in replaced]
        turn.confirm("Add them", Terms(question, (lost,)))
        changes = [Section("What changed", lines)]
        return Report(f"The {self.edition} house rules are in play", [], changes, "good")

    def _change_settings(self, books: Books) -> Iterator[str]:
        for name, value in self.settings.items():
            setting = setting_called(books, name)
            if setting.text(books) != value:
                effects = setting.effects(books, value)
                setting.write(books, value)
                yield f"{setting.told(value)}."
                yield from effects


def _added(rules: Iterable[Written]) -> Iterator[str]:
    for sheet, noun, names in _by_sheet(rules):
        counted = plural(len(names), noun, sheet)
        yield f"Adds {counted} {_WHAT_THEY_ARE[sheet]}: {join_first(names, _MOST_NAMED)}."


def _rewritten(rules: Iterable[Written]) -> Iterator[str]:
    for sheet, noun, names in _by_sheet(rules):
        kind = noun if len(names) == 1 else sheet
        kept = " Characters keep what they have." if sheet == "counters" else ""
        yield f"Overwrites the rules of your {kind} {join_words(names)}.{kept}"


def _by_sheet(rules: Iterable[Written]) -> Iterator[tuple[str, str, list[str]]]:
    for (sheet, noun), its_own in groupby(rules, attrgetter("register.name", "noun")):
        yield sheet, noun, [quoted(rule.name) for rule in its_own]
