"""What a table's own rules put in the registry."""

from rules.features.feature import Feature
from rules.house.activities import REPEATING
from rules.house.counters import COUNTERS
from rules.house.levels import LEVELLING, LEVELS_SETTING
from rules.house.records import HOUSE


class HouseRules(Feature):
    """Counters, activities and tables, in whichever games are played."""

    name = HOUSE
    settings = (LEVELS_SETTING,)
    parts = (LEVELLING, COUNTERS, REPEATING)
