"""The Wealth sheet as roster columns."""

from rules.economy.holdings import items_column
from rules.engine import Books, Character, Turn
from rules.features.columns import Column, columns_of
from rules.text.lists import NONE, is_none
from rules.values.fields import Field, number, optional, switch
from rules.values.readers import A_NAME, Names
from rules.wealth import readers
from rules.wealth.book import MOST_SKILLS
from rules.wealth.notation import show_worth
from rules.wealth.possessions import POSSESSIONS
from rules.wealth.readers import doubtful_sums, read_sums
from rules.wealth.sheet import Legwork, Occupation, WealthSheet, exchange_purses


def _purses(books: Books, character: Character) -> str:
    sheet = books.find(WealthSheet, character.id)
    if sheet is None:
        return ""
    return "; ".join(f"WB {show_worth(each)}" for each in sheet.purses) or NONE


def _write_purses(turn: Turn, character: Character, text: str) -> None:
    sheet = turn.books.get(WealthSheet, character.id)
    purses = [] if is_none(text) else [each.cents for each in read_sums(text)]
    exchange_purses(turn.books, sheet, sheet.purses, purses)


COLUMNS = (
    Column("wealth", "WBs, such as +16, +10 or $500", _purses, _write_purses, doubtful_sums),
    *columns_of(
        WealthSheet,
        Field("profession_ranks", "Ranks in Profession", readers.RANKS, "ranks"),
        Field("profession_wisdom", "Wisdom modifier, for Profession", readers.WISDOM, "wisdom"),
        Field("profession_other", "Other modifiers to Profession", readers.OTHER, "other"),
        switch("business", "Five ranks of Knowledge (business)"),
        Field("windfalls", "Times that Windfall was taken", readers.WINDFALLS),
        optional(Field("region", "Where they shop, if not with the rest", A_NAME)),
        switch("wealth_set_up", "Whether the starting WBs have been paid", stored_as="set_up"),
    ),
    items_column(POSSESSIONS, "possessions", "Such as Katana; 2 x Radio [PDC 12]"),
    *columns_of(Legwork, number("hours", "Hours spent finding and selling", 0, 10**12)),
    *columns_of(
        Occupation,
        Field("occupation_points", "Occupation Points rolled", readers.OCCUPATION_POINTS, "points"),
        switch("occupation_chosen", "Whether those points are spent", stored_as="chosen"),
        optional(Field("occupation_feat", "The Occupation's feat", A_NAME, "feat")),
        Field("occupation_skills", "The Occupation's skills", Names(MOST_SKILLS), "skills"),
        Field(
            "occupation_profession",
            "The Occupation's Profession modifier",
            readers.PROFESSION_CHANGE,
            "profession",
        ),
        Field("reputation", "The Occupation's Reputation", readers.REPUTATION),
    ),
)
