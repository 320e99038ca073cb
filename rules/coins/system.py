"""Coins, as the shared commands see it."""

from collections.abc import Iterable

from rules.coins.book import Coinage, in_place_of, read_coinage, show_coinage, show_sum
from rules.coins.economy import COINS, INVENTORY, PRICES, CoinsMarket, coinage_of
from rules.coins.sheet import CoinsSettings, CoinsSheet
from rules.economy.holdings import items_column, money_award, money_column
from rules.engine import Books, Character, Section
from rules.features.feature import item_titles
from rules.features.system import Fortune, System, Unit
from rules.values.fields import Field, Setting, choice
from rules.values.readers import Plain

_COINS_ABOUT = "Their names, largest first, and how many of each make one of the largest"
_PRICES_ABOUT = "Which edition's prices the market uses. Any that you set yourself stay"
_COINAGES = ("gp = 10 sp = 100 cp", "gp", "credits", "crown = 20 shilling = 240 penny")


class CoinageSetting(Setting):
    """Every sum keeps its units, so that money buys what it did. Only its writing changes."""

    def write(self, books: Books, text: str) -> None:
        books.put(books.get(CoinsSettings), coins=_chosen(books, text))

    def effects(self, books: Books, text: str) -> list[str]:
        old = coinage_of(books)
        new = _chosen(books, text)
        if new == old:
            return []
        lines = [f"Each 1 {coin.name} becomes {show_sum(new, coin.worth)}." for coin in old]
        return [*lines, "That goes for all money held or owed, and for every price."]

    def asks_first(self, books: Books) -> bool:
        return any(sheet.purse for sheet in books.every(CoinsSheet))


def _chosen(books: Books, text: str) -> Coinage:
    return in_place_of(coinage_of(books), read_coinage(text))


def _chart_unit(books: Books, peak: int) -> Unit:
    """Take the largest coin that the purse was ever worth."""
    coinage = coinage_of(books)
    coin = next((each for each in coinage if each.worth <= peak), coinage[-1])
    return Unit(coin.name, coin.worth)


class Coins(System):
    """Plain money: fixed prices, and no roll."""

    name = "coins"
    title = "Coins"
    about = "Plain money and an inventory, at fixed prices"
    sheet = CoinsSheet
    parts = (COINS, CoinsMarket(), INVENTORY, PRICES)
    fortune = Fortune("coins", lambda sheet: sheet.purse, "purse", COINS.show, _chart_unit)
    rulings = (
        "There is no set-up. A purse starts empty, and a GM awards the starting money.",
        "Change is made for you.",
    )
    settings = (
        CoinageSetting(
            CoinsSettings,
            Field("coins", _COINS_ABOUT, Plain(read_coinage, show_coinage, _COINAGES)),
            "The coins",
            "Money is now counted in {}",
        ),
        Setting(
            CoinsSettings,
            choice("price_list", _PRICES_ABOUT, "5e", "3.5", "none"),
            "Price list",
            {
                "5e": "The market now has 5e's prices",
                "3.5": "The market now has 3.5's prices",
                "none": "The market now has only the GM's own prices",
            },
        ),
    )
    awards = (money_award(COINS, "Coins, such as 150 gp"),)
    columns = (
        money_column(COINS, CoinsSheet, "Money, such as 12 gp 5 sp"),
        items_column(INVENTORY, "inventory", "Items in Coins, such as Dagger; 5 x Torch"),
    )
    leading_columns = ("coins",)
    synonyms = item_titles("inventory")

    def describe(self, books: Books, character: Character) -> Iterable[Section]:
        yield Section("Coins", [self.glance(books, character)])
        yield Section("Inventory", [str(each) for each in INVENTORY.owned_by(books, character)])

    def glance(self, books: Books, character: Character) -> str:
        return COINS.show_held(books, character)
