"""What shops put in the registry."""

from rules.economy.shops import basket, buying, keeping, selling
from rules.economy.shops.records import Shop, Stock
from rules.economy.shops.register import STOCK
from rules.economy.shops.restocking import restock
from rules.features.feature import Feature
from rules.features.time import CycleStep


class Shops(Feature):
    """Shops, the open market and the basket."""

    name = "shops"
    records = (Shop, Stock)
    actions = (
        keeping.OpenShop,
        keeping.StockShop,
        keeping.CloseShop,
        buying.Buy,
        buying.BuyOneOf,
        basket.EditBasket,
        basket.BuyBasket,
        selling.Sell,
    )
    parts = (STOCK, CycleStep("restocking", restock))
