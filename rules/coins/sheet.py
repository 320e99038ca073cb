"""The Coins system's records."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.coins.book import MOST_COINS, STANDARD, Coinage, require_sound, show_sum
from rules.economy.catalogue import ItemListing
from rules.economy.inventory import Merchandise
from rules.economy.money import Units
from rules.engine import Books, Name, Record, Sheet
from rules.records.reversal import Amount
from rules.records.stored import NameOrBlank, PositiveCount
from rules.text.facts import Facts


class CoinsSettings(Record, frozen=True, tag="coins.settings"):
    """What a GM has chosen for Coins."""

    called = "Coins settings"

    coins: Annotated[Coinage, Meta(min_length=1, max_length=MOST_COINS)] = STANDARD
    price_list: Literal["5e", "3.5", "none"] = "5e"

    def validate(self) -> None:
        require_sound(self.coins)


class CoinsSheet(Sheet, frozen=True, tag="coins.sheet"):
    """A character's money, which starts at nothing."""

    called = "Coins"
    has_setup = False

    purse: Annotated[Units, Amount()] = 0
    """In the units by which each `Coin` is valued."""

    def facts_in(self, books: Books) -> Facts:
        return {"purse": show_sum(books.get(CoinsSettings).coins, self.purse)}


class Carried(Merchandise, frozen=True, tag="coins.item"):
    """Things that a character owns."""

    name: Name
    quantity: Annotated[PositiveCount, Amount(things=True)] = 1


class Priced(ItemListing, frozen=True, tag="coins.ware"):
    """A row of the price list."""

    price: Units
    """In the units by which each `Coin` is valued."""
    category: NameOrBlank = ""
