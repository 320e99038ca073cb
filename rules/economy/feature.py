"""What items and catalogues put in the registry."""

from rules.economy.catalogue import OffMarket
from rules.economy.enlisting import OFF_MARKET, Delist, Enlist
from rules.economy.grants import Grant
from rules.features.feature import Feature


class Economy(Feature):
    """What any game's items and catalogues can have done to them."""

    name = "economy"
    records = (OffMarket,)
    actions = (Enlist, Delist, Grant)
    parts = (OFF_MARKET,)
