"""What running a campaign puts in the registry."""

from collections.abc import Sequence

from rules.calendar.undoing import UNDOING_TIME
from rules.campaign.awards import LEVELS
from rules.campaign.columns import SHARED_COLUMNS
from rules.campaign.settings import (
    shared_settings,
)
from rules.campaign.upgrading import UNDOING_AN_UPGRADE
from rules.features.feature import Feature
from rules.features.system import System


class Management(Feature):
    """Characters, parties, awards, settings and the calendar."""

    name = "campaign"
    awards = (LEVELS,)  # Before any system's, since a level may raise the cap on another award.
    columns = SHARED_COLUMNS
    parts = (UNDOING_TIME, UNDOING_AN_UPGRADE)
    leading_columns = ("level",)
    synonyms = (
        ("player_name", "player"),
        ("played_by", "player"),
        ("lvl", "level"),
        ("lv", "level"),
        ("class_level", "level"),
        ("total_level", "level"),
        ("type", "category"),
        ("equipment_category", "category"),
        *((title, "stock") for title in ("in_stock", "quantity", "qty", "on_hand")),
        ("shop_name", "shop"),
    )

    def __init__(self, systems: Sequence[System]) -> None:
        self.settings = shared_settings([system.name for system in systems])
