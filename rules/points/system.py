"""Points, as the shared commands see it."""

from collections.abc import Iterable

from rules.economy.holdings import names_known
from rules.engine import Books, Character, Report, Section, Turn
from rules.features.awards import Award
from rules.features.columns import Column, columns_of
from rules.features.fortune import Fortune
from rules.features.system import System
from rules.points.economy import POINTS, PointsMarket
from rules.points.equipment import (
    EQUIPMENT,
    GEAR,
    Buy,
    Equipment,
    Gear,
    equipment_modifier,
    price_list,
)
from rules.points.points import (
    LEVELS,
    Points,
    dollar_band,
    doubtful_points,
    read_points,
    show_count,
    show_points,
    total_worth,
)
from rules.points.sheet import MOST_XP, PointsSettings, PointsSheet, credit_points, set_points
from rules.points.spending import Convert, SetUp
from rules.text.amounts import read_whole
from rules.text.counts import read_counted
from rules.text.lists import NONE, is_none, show_list
from rules.text.names import match_key
from rules.text.words import signed
from rules.values.fields import Field, switch
from rules.values.readers import Plain
from rules.values.setting import settings_of

_ANY = "any"


def points_tables(books: Books) -> Report:
    levels = [f"R{level}: {dollar_band(level)} · {LEVELS[level].xp:,} XP" for level in LEVELS]
    return Report("Points and equipment", [], [Section("Levels", levels), *price_list(books)])


def _read_xp(text: str) -> int | None:
    if match_key(text) in (_ANY, NONE):
        return None
    return read_whole(text, 0, MOST_XP, "Starting XP")


def _show_xp(most: int | None) -> str:
    return _ANY if most is None else str(most)


def _award(turn: Turn, character: Character, text: str) -> str:
    return f"Points: {credit_points(turn.books, character, read_points(text))}"


def _points(books: Books, character: Character) -> str:
    sheet = books.find(PointsSheet, character.id)
    if sheet is None:
        return ""
    if not sheet.counts:
        return NONE
    return show_points(sheet.points).replace(",", ";")


def _write_points(turn: Turn, character: Character, text: str) -> None:
    points = Points() if is_none(text) else read_points(text)
    set_points(turn.books, turn.books.get(PointsSheet, character.id), points)


def _equipment(books: Books, character: Character) -> str:
    return show_list(map(str, books.owned(Gear, character.id)))


def _write_equipment(turn: Turn, character: Character, text: str) -> None:
    turn.books.put(turn.books.get(PointsSheet, character.id))
    turn.books.drop_all(Gear, character.id)
    for quantity, part in read_counted(text, names_known(turn.books, GEAR, character)):
        GEAR.add(turn.books, character, GEAR.make(turn.books, part, quantity))


def _gear_by_action(books: Books, character: Character) -> Iterable[str]:
    gear = books.owned(Gear, character.id)
    for action in dict.fromkeys(each.action for each in gear):
        helping = ", ".join(str(each) for each in gear if each.action == action)
        yield f"{action} {signed(equipment_modifier(books, character, action))}: {helping}"


class PointsSystem(System):
    """Points of sixteen levels, and the equipment that they buy."""

    name = "points"
    title = "Points"
    about = "Resource points and equipment, from Lunos"
    sheet = PointsSheet
    records = (
        Equipment,
        Gear,
        PointsSettings,
        PointsSheet,
    )
    actions = (
        Buy,
        SetUp,
        Convert,
    )
    parts = (POINTS, PointsMarket(), GEAR, EQUIPMENT)
    fortune = Fortune("worth in R1", lambda sheet: total_worth(sheet.points), "counts", POINTS.show)
    rulings = (
        "Points are the money; dollars are only a label. $80 reads as 2xR2.",
        "XP buys points at creation only.",
        "Paying makes change by itself, either way, without loss.",
        "Bonuses stack, even two of one kind, to +3 in all.",
        "An action that needs tools is at −2 with no tool or boost.",
    )
    settings = settings_of(
        PointsSettings,
        Field(
            "starting_xp",
            "The most XP spent on points without a GM",
            Plain(_read_xp, _show_xp, (_ANY,)),
        ),
    )
    awards = (Award("points", "Points, such as 2xR3 or $80", _award, doubtful_points),)
    columns = (
        Column("points", "Points, such as 2xR2; 1xR4", _points, _write_points, doubtful_points),
        Column("equipment", "Such as Ropes +1; Telescope +2", _equipment, _write_equipment),
        *columns_of(
            PointsSheet,
            switch("points_set_up", "Whether starting points were bought", stored_as="set_up"),
        ),
    )
    leading_columns = ("points",)

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        sheet = PointsSheet.of(books, character)
        lines = [
            f"{show_count(count, level)} · {dollar_band(level)} each"
            for level, count in reversed(sheet.counts)
        ]
        if not sheet.set_up:
            lines.append("Starting points are still to come: use /points setup.")
        yield Section("Points", lines or ["No points."])
        yield Section("Equipment", list(_gear_by_action(books, character)))

    def glance(self, books: Books, character: Character) -> str:
        return show_points(PointsSheet.of(books, character).points)
