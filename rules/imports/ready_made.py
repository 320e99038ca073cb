"""Adopting a ready-made set of house rules: its sheets and its settings, in one entry."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from rules.campaign.settings import setting_called
from rules.engine import GM_ONLY, Action, Books, Name, Refusal, Report, Terms, Turn, Typed
from rules.imports.linked import import_text, rules_by_name
from rules.text.icons import Icon
from rules.text.names import quoted
from rules.text.words import join_first, join_words

_MOST_NAMED = 3
_WHAT_THEY_ARE = {
    "counters": "Counted for each character",
    "tables": "Tables to roll on",
    "activities": "Things for players to do",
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
        replaced = [name for sheet, name in written if (sheet, name) in before]
        lines = list(_listed(written))
        if replaced:
            lines.append(f"They replace your own {join_words(map(quoted, replaced))}.")
        lines += self._change_settings(books)
        if not lines:
            return Report("", ["Those rules are in play already."])
        advice = ["You can edit them afterwards, under House rules."]
        question = Report(f"Add the {self.edition} house rules?", lines, working=advice)
        turn.confirm("Add them", Terms(question, (replaced,)))
        return Report(f"The {self.edition} house rules are in play", lines, tone="good")

    def _change_settings(self, books: Books) -> Iterator[str]:
        for name, value in self.settings.items():
            setting = setting_called(books, name)
            if setting.text(books) != value:
                effects = setting.effects(books, value)
                setting.write(books, value)
                yield f"{setting.told(value)}."
                yield from effects


def _listed(written: list[tuple[str, str]]) -> Iterator[str]:
    for sheet, rules in groupby(written, itemgetter(0)):
        names = [quoted(name) for _, name in rules]
        yield f"{_WHAT_THEY_ARE[sheet]}: {join_first(names, _MOST_NAMED)}."
