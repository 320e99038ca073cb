"""What a table's own rules put in the registry."""

from collections.abc import Iterator

from rules.engine import Books, Character, Section
from rules.features.feature import Feature
from rules.house.activities.actions import REPEATING
from rules.house.counters import COUNTER_COLUMNS, COUNTER_GAUGES, COUNTERS, counts_of
from rules.house.levels import LEVELLING, LEVELS_SETTING
from rules.house.records import HOUSE
from rules.house.renewal import RENEWING
from rules.house.rewards.awarding import AMOUNT
from rules.house.sheets.registers import ACTIVITIES_SHEET, COUNTERS_SHEET, TABLES_SHEET
from rules.house.sheets.upkeep import UNDOING_RULES
from rules.house.shops.rolling import ROLLED_WARES, ROLLING_SHOPS


class HouseRules(Feature):
    """Counters, activities and tables, in whichever games are played."""

    name = HOUSE
    settings = (LEVELS_SETTING,)
    awards = (AMOUNT,)
    parts = (
        COUNTERS_SHEET,
        TABLES_SHEET,
        ACTIVITIES_SHEET,
        LEVELLING,
        COUNTERS,
        COUNTER_COLUMNS,
        COUNTER_GAUGES,
        REPEATING,
        RENEWING,  # After the repeats, which spend what this cycle had.
        UNDOING_RULES,
        ROLLING_SHOPS,
        ROLLED_WARES,
    )

    def describe(self, books: Books, character: Character) -> Iterator[Section]:
        if counts := counts_of(books, character):
            yield Section("Counters", [" · ".join(counts)], character.id)
