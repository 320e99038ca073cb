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
    Column(
        "wealth",
        "Their purses, in dollars or as Wealth Bonuses, such as $500 or +16",
        _purses,
        _write_purses,
        doubtful_sums,
    ),
    *columns_of(
        WealthSheet,
        Field(
            "profession_ranks",
            "Ranks in Profession, the skill that sets their pay",
            readers.RANKS,
            "ranks",
        ),
        Field("profession_wisdom", "Wisdom modifier, for Profession", readers.WISDOM, "wisdom"),
        Field("profession_other", "Other modifiers to Profession", readers.OTHER, "other"),
        switch("business", "Whether they have five ranks of Knowledge (business)"),
        Field("windfalls", "How many times they took the Windfall feat", readers.WINDFALLS),
        optional(Field("region", "Where they shop, if not with the rest", A_NAME)),
        switch("wealth_set_up", "Whether the starting money has been paid", stored_as="set_up"),
    ),
    items_column(POSSESSIONS, "possessions", "What they own, such as Katana; 2 x Radio"),
    *columns_of(Legwork, number("hours", "Hours spent finding and selling", 0, 10**12)),
    *columns_of(
        Occupation,
        Field(
            "occupation_points",
            "The points that they rolled for their job's perks",
            readers.OCCUPATION_POINTS,
            "points",
        ),
        switch(
            "occupation_chosen", "Whether they have chosen their job's perks", stored_as="chosen"
        ),
        optional(Field("occupation_feat", "The feat that their job gives", A_NAME, "feat")),
        Field(
            "occupation_skills", "The skills that their job favours", Names(MOST_SKILLS), "skills"
        ),
        Field(
            "occupation_profession",
            "What their job adds to the Profession skill",
            readers.PROFESSION_CHANGE,
            "profession",
        ),
        Field("reputation", "The Reputation that their job gives", readers.REPUTATION),
    ),
)
