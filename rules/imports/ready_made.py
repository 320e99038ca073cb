"""Adopting a ready-made set of house rules: its sheets and its settings, in one entry."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from rules.campaign.settings import setting_called
from rules.engine import GM_ONLY, Action, Books, Name, Refusal, Report, Section, Terms, Turn, Typed
from rules.imports.linked import import_text, rules_by_name
from rules.text.icons import Icon
from rules.text.names import quoted
from rules.text.words import join_first, join_words, plural

_MOST_NAMED = 3
_ONE_OF = {"counters": "counter", "tables": "table", "activities": "activity"}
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
        before = rules_by_name(books)
        try:
            import_text(turn, self.sheets)
        except Refusal as refusal:
            raise Refusal(f"The {self.edition} rules do not fit this campaign. {refusal}") from None
        written = [rule for rule, rows in rules_by_name(books).items() if rows != before.get(rule)]
        replaced = [rule for rule in written if rule in before]
        lines = [*_added(rule for rule in written if rule not in before), *_rewritten(replaced)]
        lines += self._change_settings(books)
        if not lines:
            return Report("", ["Those rules are in play already."])
        advice = ["You can edit them afterwards, under House rules."]
        question = Report(f"Add the {self.edition} house rules?", lines, working=advice)
        turn.confirm("Add them", Terms(question, (replaced,)))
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


def _added(rules: Iterable[tuple[str, str]]) -> Iterator[str]:
    for sheet, names in _by_sheet(rules):
        counted = plural(len(names), _ONE_OF[sheet], sheet)
        yield f"Adds {counted} {_WHAT_THEY_ARE[sheet]}: {join_first(names, _MOST_NAMED)}."


def _rewritten(rules: Iterable[tuple[str, str]]) -> Iterator[str]:
    for sheet, names in _by_sheet(rules):
        kind = _ONE_OF[sheet] if len(names) == 1 else sheet
        kept = " Characters keep what they have." if sheet == "counters" else ""
        yield f"Overwrites the rules of your {kind} {join_words(names)}.{kept}"


def _by_sheet(rules: Iterable[tuple[str, str]]) -> Iterator[tuple[str, list[str]]]:
    for sheet, its_own in groupby(rules, itemgetter(0)):
        yield sheet, [quoted(name) for _, name in its_own]
