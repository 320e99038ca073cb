"""What items and catalogues put in the registry."""

from rules.economy.catalogue import OffMarket
from rules.economy.enlisting import OFF_MARKET, Delist, Enlist
from rules.economy.grants import Grant
from rules.economy.handover import Discard, GiveItem, GiveMoney, Spend
from rules.features.feature import Feature


class Economy(Feature):
    """What any game's items and catalogues can have done to them."""

    name = "economy"
    records = (OffMarket,)
    actions = (Enlist, Delist, Grant, GiveMoney, Spend, GiveItem, Discard)
    parts = (OFF_MARKET,)
