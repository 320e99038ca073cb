"""Wealth, as the shared commands see it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from rules.engine import Books, Character, Section, Turn
from rules.features.feature import Award, item_titles
from rules.features.system import CommandOption, Fortune, System, Unit
from rules.text.amounts import dollars
from rules.text.words import join_words, plural
from rules.values.fields import OFF_ON, Field, Setting, switch
from rules.values.readers import OneOf
from rules.wealth.cards.profession import (
    WHAT_FAVOURED_MEANS,
    describe_occupation,
    explain_profession,
)
from rules.wealth.cards.purses import WHAT_A_WB_IS
from rules.wealth.catalogue import ITEMS, region_of
from rules.wealth.columns import COLUMNS
from rules.wealth.notation import show_alike, show_next_label, show_sum
from rules.wealth.possessions import POSSESSIONS
from rules.wealth.profession.actions import pay_level
from rules.wealth.purses import DOLLARS
from rules.wealth.readers import Sum, doubtful_sums, read_sums
from rules.wealth.sheet import (
    Legwork,
    Occupation,
    WealthSettings,
    WealthSheet,
    exchange_purses,
    profession_figures,
)
from rules.wealth.trade.market import WealthMarket


def _award(turn: Turn, character: Character, text: str) -> str:
    sums = read_sums(text)
    purses = [each.cents for each in sums]
    exchange_purses(turn.books, WealthSheet.opened(turn.books, character), gained=purses)
    return f"Gains {join_words(map(_as_awarded, sums))}"


def _as_awarded(gain: Sum) -> str:
    """Name a bonus only if the GM did, since one below zero looks like a penalty."""
    return dollars(gain.cents) if gain.bonus is None else show_sum(gain.cents)


def _possession_lines(books: Books, character: Character) -> Iterator[str]:
    owned = POSSESSIONS.owned_by(books, character)
    for each in owned:
        yield ", ".join([f"{each.counted} · {each.price} · PDC {each.pdc}", *each.oddities])
    if owned:
        yield "PDC is the total that a roll must reach to find one for sale."


_PAYMENTS = OneOf({"choice": "The buyer chooses", "exact": "Always the exact price"})
_SUMS = OneOf({"dollars": "Keep every cent", "printed": "Round, as in the rulebook"})
_BY_THE_TABLE = "The exact price, or a share of their purse, which may be more or less"
_WAIVED = "When paying a share, prices up to 1% of the purse are free. If on, up to 5%."
_SETTINGS = (
    Setting(
        WealthSettings,
        Field("wealth_payment", _BY_THE_TABLE, _PAYMENTS),
        "How buyers pay",
        {
            "choice": "Buyers may now pay a share of their purse",
            "exact": "Buyers now pay the exact price",
        },
    ),
    Setting(
        WealthSettings,
        switch("waive_small", _WAIVED, OFF_ON),
        "More things are free",
        {"on": "More cheap things are now free", "off": "Only the cheapest things are now free"},
    ),
    Setting(
        WealthSettings,
        switch("black_market", "If on, restricted items cost more without a licence", OFF_ON),
        "Black market",
        {"on": "Buying with no licence now costs more", "off": "Buyers no longer need licences"},
    ),
    Setting(
        WealthSettings,
        Field(
            "wealth_math",
            "The rulebook rounds to a whole bonus, which can make or lose money",
            _SUMS,
        ),
        "Merging purses",
        {
            "dollars": "Purses now merge and split by their worth in dollars",
            "printed": "Purses now merge and split as the rulebook prints it",
        },
    ),
)


class Wealth(System):
    """Purses of cents, shown as Wealth Bonuses and spent against Purchase DCs."""

    name = "wealth"
    title = "Wealth"
    about = "Dollars, and a roll to find what you buy, for d20 Modern"
    sheet = WealthSheet
    parts = (DOLLARS, WealthMarket(), POSSESSIONS, ITEMS)
    fortune = Fortune(
        "dollars",
        lambda sheet: sum(sheet.purses),
        "purses",
        written=DOLLARS.show,
        drawn_in=lambda _books, _peak: Unit("dollars", 100),
    )
    rulings = (
        "A WB is a purse of cents, which folds and splits keep, unless wealth_math is printed.",
        "Pay exactly, or by the table, which can cost from nothing to some 20 times the price.",
        "Natural 1 and 20 are not special. An uncommon item takes its PDC in hours a try.",
        "A restricted item needs a licence only where black_market is on.",
        "Lowering a Profession figure takes back what it paid.",
        "A sale needs a GM if the buyer came to you, or if it brings more than you paid.",
        "What a GM granted sells at the rulebook's price, with no request.",
    )
    settings = _SETTINGS
    awards = (Award("wealth", "Such as $500, or a Wealth Bonus of +17", _award, doubtful_sums),)
    columns = COLUMNS
    leading_columns = ("wealth",)
    synonyms = (
        ("purchase_dc", "pdc"),
        ("wealth_bonus", "wealth"),
        ("wb", "wealth"),
        *item_titles("possessions"),
    )
    level_options = (CommandOption("ranks", "Wealth: ranks in Profession at the new level"),)

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        sheet = WealthSheet.of(books, character)
        hours = books.get(Legwork, character.id).hours
        alike = Counter(sheet.purses).items()
        purses = [show_alike(count, purse) for purse, count in alike]
        if purses:
            nearly = f"In the largest purse, {show_next_label(sheet.purses[0])}."
            purses = [WHAT_A_WB_IS, *purses, nearly]
        yield Section(f"Wealth: {dollars(sum(sheet.purses))}", purses or ["No money."])
        if sheet.set_up:
            work = [explain_profession(profession_figures(books, sheet, character.level))]
        else:
            work = ["Not set up yet."]
        if hours:
            work.append(f"{plural(hours, 'hour')} spent finding and selling")
        if region := region_of(books, sheet):
            work.append(f"Shopping in {region}")
        yield Section("Profession, which sets each level's pay", work)
        occupation = books.get(Occupation, character.id)
        reminder = [WHAT_FAVOURED_MEANS] if occupation.skills else []
        yield Section("Occupation", [*describe_occupation(occupation), *reminder])
        yield Section("Possessions", list(_possession_lines(books, character)))

    def glance(self, books: Books, character: Character) -> str:
        return DOLLARS.show_held(books, character)

    def gain_level(
        self, turn: Turn, character: Character, options: Mapping[str, str]
    ) -> Iterable[str]:
        return [pay_level(turn, character, options.get("ranks"))]
