"""Points, as the shared commands see it."""

from collections.abc import Iterable, Sequence

from rules.economy.holdings import items_column
from rules.engine import Books, Character, Section, Turn
from rules.features.columns import Column, columns_of
from rules.features.feature import Award
from rules.features.system import Fortune, System
from rules.points import cards
from rules.points.book import Points, total_worth
from rules.points.economy import EQUIPMENT_MARKET, GEAR, POINTS
from rules.points.equipment import EQUIPMENT, Gear, modifiers_for
from rules.points.notation import XP, doubtful_points, read_points, show_points, write_points
from rules.points.sheet import PointsSettings, PointsSheet, credit_points, set_points
from rules.records.records import Change
from rules.text.lists import NONE, is_none
from rules.text.names import match_key
from rules.text.words import capitalised
from rules.values.fields import Field, Setting, switch
from rules.values.reader import Reader
from rules.values.readers import ANY

_STARTING_XP = "The most XP that a new character may turn into spending points without approval"


class _XpLimit(Reader[int | None]):
    """An amount of XP, or `any`."""

    def read(self, books: Books, text: str) -> int | None:
        return None if match_key(text) in (ANY, NONE) else XP.read(books, text)

    def show(self, books: Books, most: int | None) -> str:
        return ANY if most is None else str(most)

    def examples(self, books: Books) -> Sequence[str]:
        return [ANY]


# An award and a cell keep points at the levels written, which the shared ones would merge.


def _award(turn: Turn, character: Character, text: str) -> str:
    points = read_points(text)
    credit_points(turn.books, character, points)
    return f"+{show_points(points)}"


def _moved(change: Change) -> str:
    """Give nothing where change was made, so that the net worth is told instead."""
    before, after = (each.points if isinstance(each, PointsSheet) else Points() for each in change)
    came, went = after - before, before - after
    return "" if came and went else show_points(came or went)


def _cell(books: Books, character: Character) -> str:
    sheet = books.find(PointsSheet, character.id)
    if sheet is None:
        return ""
    return write_points(sheet.points, "; ") if sheet.counts else NONE


def _write_cell(turn: Turn, character: Character, text: str) -> None:
    points = Points() if is_none(text) else read_points(text)
    set_points(turn.books, PointsSheet.opened(turn.books, character), points)


class PointsSystem(System):
    """Points of sixteen levels, and the equipment that they buy."""

    name = "points"
    title = "Points"
    about = "Points to spend on equipment, from the game Lunos"
    sheet = PointsSheet
    parts = (POINTS, EQUIPMENT_MARKET, GEAR, EQUIPMENT)
    fortune = Fortune(
        "worth in points of size 1",
        lambda sheet: total_worth(sheet.points),
        "counts",
        POINTS.show,
        moved=_moved,
    )
    rulings = (
        "Points are the money; dollars are only a label. $80 is 2 points of size 2.",
        "XP buys points at creation only.",
        "Paying makes change by itself, either way, without loss.",
        "Bonuses stack, even two of one kind, to +3 in all.",
        "An action that needs tools is at −2 with no tool or boost.",
    )
    settings = (
        Setting(
            PointsSettings,
            Field("starting_xp", _STARTING_XP, _XpLimit()),
            "Starting XP",
            "A set-up may now spend {} XP on points",
        ),
    )
    awards = (
        Award("points", "Such as $80, or 2xR3 for 2 points of size 3", _award, doubtful_points),
    )
    columns = (
        Column("points", "Points, such as 2xR2; 1xR4", _cell, _write_cell, doubtful_points),
        items_column(GEAR, "equipment", "Such as Ropes +1; Telescope +2"),
        *columns_of(
            PointsSheet,
            switch("points_set_up", "Whether starting points were bought", stored_as="set_up"),
        ),
    )
    leading_columns = ("points",)

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        owned = books.owned(Gear, character.id)
        actions = dict.fromkeys(each.action for each in owned if each.action)
        yield cards.points_held(PointsSheet.of(books, character))
        yield cards.equipment_owned(modifiers_for(books, character, actions))
        if treasure := [each.counted for each in owned if each.worth]:
            yield Section("Treasure", treasure)

    def glance(self, books: Books, character: Character) -> str:
        return capitalised(POINTS.show_held(books, character))
