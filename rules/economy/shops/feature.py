"""What shops put in the registry."""

from rules.economy.shops.register import STOCK
from rules.economy.shops.restocking import restock
from rules.features.feature import Feature
from rules.features.time import CycleStep


class Shops(Feature):
    """Shops, the open market and the basket."""

    name = "shops"
    parts = (STOCK, CycleStep("restocking", restock))
