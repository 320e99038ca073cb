"""Points, as the shared commands see it."""

from collections.abc import Iterable

from rules.core import Books, Character, Report, Section, Turn
from rules.core.fields import (
    NONE,
    Column,
    columns_of,
    is_none,
    number,
    optional,
    read_counted,
    settings_of,
    switch,
)
from rules.core.system import Award, Fortune, System
from rules.core.words import show_list, signed
from rules.points.equipment import (
    EQUIPMENT,
    Buy,
    Equipment,
    Gear,
    HandOver,
    equip,
    modifier,
    price_list,
    version,
)
from rules.points.points import LEVELS, Points, band, read_points, show, units
from rules.points.sheet import PointsSettings, PointsSheet, credit, hold
from rules.points.spending import MOST_XP, Convert, Give, SetUp, Spend


def tables(books: Books) -> Report:
    levels = [f"R{level}: {band(level)} · {LEVELS[level].xp:,} XP" for level in LEVELS]
    return Report("Points and equipment", [], [Section("Levels", levels), *price_list(books)])


def _award(turn: Turn, character: Character, text: str) -> str:
    return f"Points: {credit(turn.books, character, read_points(text))}"


def _points(books: Books, character: Character) -> str:
    sheet = books.find(PointsSheet, character.id)
    return (show(sheet.points).replace(",", ";") if sheet.counts else NONE) if sheet else ""


def _write_points(turn: Turn, character: Character, text: str) -> None:
    points = Points() if is_none(text) else read_points(text)
    hold(turn.books, turn.books.get(PointsSheet, character.id), points)


def _equipment(books: Books, character: Character) -> str:
    return show_list(map(str, books.owned(Gear, character.id)))


def _write_equipment(turn: Turn, character: Character, text: str) -> None:
    turn.books.put(turn.books.get(PointsSheet, character.id))
    turn.books.drop_all(Gear, character.id)
    for quantity, part in read_counted(text):
        row, bonus = version(turn.books, part)
        equip(turn.books, character, Gear(row.name, row.action, bonus, quantity))


class PointsSystem(System):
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
        HandOver,
        SetUp,
        Convert,
        Spend,
        Give,
    )
    fortune = Fortune("worth in R1", lambda sheet: units(sheet.points))
    rulings = (
        "Points are the money; dollars are only a label. $80 reads as 2xR2.",
        "XP buys points at creation only.",
        "Paying makes change by itself, either way, without loss.",
        "Only different kinds of item stack, to 3 in all.",
        "An action that needs tools is at −2 with no tool or boost.",
    )
    settings = settings_of(
        PointsSettings,
        optional(number("starting_xp", "The most XP spent on points without a GM", 0, MOST_XP)),
    )
    awards = (Award("points", "Points, such as 2xR3 or $80", _award),)
    columns = (
        Column("points", "Points, such as 2xR2; 1xR4", _points, _write_points),
        Column("equipment", "Such as Ropes +1; Telescope +2", _equipment, _write_equipment),
        *columns_of(
            PointsSheet,
            switch("points_set_up", "Whether starting points were bought", stored_as="set_up"),
        ),
    )
    leading_columns = ("points",)
    catalogues = (EQUIPMENT,)

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        sheet, gear = PointsSheet.of(books, character), books.owned(Gear, character.id)
        lines = [
            f"{count:,}xR{level} · {band(level)} each" for level, count in reversed(sheet.counts)
        ]
        if not sheet.set_up:
            lines.append("Starting points are still to come: use /points setup.")
        yield Section("Points", lines or ["No points."])
        yield Section(
            "Equipment",
            [
                f"{action} {signed(modifier(books, character, action))}: "
                + ", ".join(str(each) for each in gear if each.action == action)
                for action in dict.fromkeys(each.action for each in gear)
            ],
        )

    def glance(self, books: Books, character: Character) -> str:
        return show(PointsSheet.of(books, character).points)
