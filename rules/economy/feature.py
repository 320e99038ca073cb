"""What items and catalogues put in the registry."""

from rules.economy.enlisting import OFF_MARKET
from rules.features.feature import Feature


class Economy(Feature):
    """What any game's items and catalogues can have done to them."""

    name = "economy"
    parts = (OFF_MARKET,)
