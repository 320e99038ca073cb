"""What running a campaign puts in the registry."""

from collections.abc import Sequence

from rules.campaign import characters, parties
from rules.campaign.awards import LEVELS, GiveAward
from rules.campaign.columns import SHARED_COLUMNS, SetValue
from rules.campaign.pings import PingsOff, SetPings
from rules.campaign.settings import (
    ChangeSetting,
    Rehouse,
    SetUpCampaign,
    SwitchSystem,
    shared_settings,
)
from rules.characters.character import InUse, Party
from rules.engine import Character
from rules.engine.denial import Deny
from rules.features.feature import Feature
from rules.features.system import System
from rules.values.settings import Settings


class Management(Feature):
    """Characters, parties, awards and settings."""

    name = "campaign"
    records = (Character, InUse, Party, Settings, PingsOff)
    actions = (
        characters.Create,
        characters.Use,
        characters.Rename,
        characters.SetStatus,
        characters.GainLevel,
        characters.Assign,
        parties.SaveParty,
        parties.Disband,
        GiveAward,
        SetValue,
        ChangeSetting,
        SwitchSystem,
        SetUpCampaign,
        Rehouse,
        Deny,
        SetPings,
    )
    awards = (LEVELS,)  # Before any system's, since a level may raise the cap on another award.
    columns = SHARED_COLUMNS
    leading_columns = ("level",)
    synonyms = (
        ("character", "name"),
        ("character_name", "name"),
        ("item_name", "name"),
        ("played_by", "player"),
        ("lvl", "level"),
    )

    def __init__(self, systems: Sequence[System]) -> None:
        self.settings = shared_settings([system.name for system in systems])
