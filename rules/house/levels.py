"""The setting `levels`: by hand, by a rulebook, or by a GM's own lookup from XP to level."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from heapq import nlargest
from math import floor

from rules.campaign.levels import Ladder, Levelling, level_due
from rules.characters.experience import xp_of
from rules.engine import Books, Character, Refusal
from rules.formulas.parsing import as_name
from rules.house import book
from rules.house.amounts.situation import Situation
from rules.house.records import HOUSE, RollTable, TableRow
from rules.text.names import match_key, unknown_name
from rules.text.words import join_first
from rules.values.fields import Field, Setting
from rules.values.reader import Choice, Reader
from rules.values.settings import BY_HAND, TOP_LEVEL, Settings

_RULEBOOKS = {"5e": book.level_in_5e, "3.5": book.level_in_3_5}
_CHOICES = (
    Choice("By hand", BY_HAND, "A player asks, or a GM gives them"),
    *(Choice(f"By XP, as in {name}", name) for name in _RULEBOOKS),
)
_USUAL = (BY_HAND, *_RULEBOOKS)
_MOST_NAMED = 5


class _Levels(Reader[str]):
    """One of the usual choices, or a table that gives a level for any XP."""

    def read(self, books: Books, text: str) -> str:
        if match_key(text) in _USUAL:
            return match_key(text)
        table = books.find(RollTable, key=as_name(text))
        if table is None:
            advice = "Choose by hand, 5e, 3.5, or a table from XP to level."
            raise unknown_name("table called", text, self.examples(books), advice)
        if fault := _fault_in(books, table):
            raise Refusal(f"{table.name} is no lookup from XP to level. {fault}")
        return table.name

    def choices(self) -> Sequence[Choice]:
        return _CHOICES

    def choices_in(self, books: Books) -> Sequence[Choice]:
        lookups = (each for each in books.owned(RollTable) if _may_give_levels(books, each))
        own = (each.name for each in lookups if match_key(each.name) not in _USUAL)
        return [*_CHOICES, *(Choice(f"By the table {name}", name) for name in own)]


class _LevelsSetting(Setting):
    """Changing it changes no one's level, so a GM is told first whom it leaves out of step."""

    def told(self, value: str) -> str:
        if value == BY_HAND:
            return "Levels are now gained by hand"
        source = f"as in {value}" if value in _RULEBOOKS else f"by the table {value}"
        return f"Levels now follow XP, {source}"

    def effects(self, books: Books, text: str) -> list[str]:
        ladder = _ladder_called(books, self.field.reader.read(books, text))
        if ladder is None:
            return []
        earned = {each: ladder(xp_of(books, each.id)) for each in _in_play(books)}
        behind = [each for each, level in earned.items() if level > each.level]
        ahead = [each for each, level in earned.items() if max(1, level) < each.level]
        lines = []
        if behind:
            rises = [f"{each.public_name} from {each.level} to {earned[each]}" for each in behind]
            lines.append(f"Due to rise: {join_first(rises, _MOST_NAMED)}.")
            lines.append("They rise with their next XP, or when they ask, and are paid for it.")
        if ahead:
            names = join_first([each.public_name for each in ahead], _MOST_NAMED)
            lines.append(
                f"No one loses a level, though these are short of the XP for theirs: {names}."
            )
        return lines

    def asks_first(self, books: Books) -> bool:
        return any(level_due(books, each) for each in _in_play(books))


def _in_play(books: Books) -> list[Character]:
    """An NPC's level is for GMs, and this card is public."""
    cast = books.every(Character)
    return [each for each in cast if each.status != "retired" and not each.is_private]


def _ladder_called(books: Books, name: str) -> Ladder | None:
    if name == BY_HAND:
        return None
    return _RULEBOOKS.get(name) or partial(_look_up, books, name)


def _look_up(books: Books, table: str, xp: int) -> int:
    """A row may be a formula of `xp`, such as `3 + xp / 4`."""
    situation = Situation(books, None, {"xp": Fraction(xp)})
    return min(TOP_LEVEL, floor(situation.look_up(table, Fraction(xp))))


def gives_levels(books: Books, table: RollTable) -> bool:
    """A usual choice means no table, even where one has that name."""
    levels = books.get(Settings).levels
    return levels not in _USUAL and as_name(levels) == table.key


def fault_as_levels(books: Books, table: RollTable) -> str:
    """Say why a table that the setting names could no longer give levels."""
    fault = _fault_in(books, table) if gives_levels(books, table) else ""
    return fault and f"The campaign's levels come from it. {fault}"


def _may_give_levels(books: Books, table: RollTable) -> bool:
    """Try only its top row, since a list of choices asks this of every table."""
    top = nlargest(1, table.rows, key=lambda row: row.reached or 0)
    return not _fault_in(books, table, top)


def _fault_in(books: Books, table: RollTable, rows: Sequence[TableRow] = ()) -> str:
    if not (table.has_bands or len(table.rows) == 1):
        return "Its rows need a from."
    try:
        starts = (max(0, row.reached or 0) for row in rows or table.rows)
        levels = [_look_up(books, table.name, start) for start in starts]
    except Refusal as refusal:
        return str(refusal)
    return "" if any(levels) else "None of its rows gives a level."


LEVELLING = Levelling(HOUSE, lambda books: _ladder_called(books, books.get(Settings).levels))
LEVELS_SETTING = _LevelsSetting(
    Settings,
    Field("levels", "Given by a GM, or automatically as XP is earned", _Levels()),
    "Gaining levels",
    "",
)
