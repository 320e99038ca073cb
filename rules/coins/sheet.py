"""The Coins system's records."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.coins.coinage import MOST_COINS, STANDARD, Coinage, require_sound
from rules.core import Name, Record, Sheet
from rules.core.catalogue import Listing
from rules.core.inventory import Item
from rules.core.money import PositiveUnits, Units
from rules.core.reversal import Amount
from rules.core.stored import NameOrBlank, PositiveCount


class CoinsSettings(Record, frozen=True, tag="coins.settings"):
    """What a GM has chosen for Coins."""

    coins: Annotated[Coinage, Meta(min_length=1, max_length=MOST_COINS)] = STANDARD
    price_list: Literal["5e", "3.5", "none"] = "5e"

    def validate(self) -> None:
        require_sound(self.coins)


class CoinsSheet(Sheet, frozen=True, tag="coins.sheet"):
    """A character's money, which starts at nothing."""

    has_setup = False

    purse: Annotated[Units, Amount()] = 0
    """Counted in the smallest coin."""

    def facts(self) -> dict[str, object]:
        return {"purse, in the smallest coin": self.purse, "set up": self.set_up}


class Carried(Item, frozen=True, tag="coins.item"):
    """Things that a character owns."""

    name: Name
    quantity: Annotated[PositiveCount, Amount(things=True)] = 1


class Priced(Listing, frozen=True, tag="coins.ware"):
    """A row of the price list."""

    price: PositiveUnits
    """Counted in the smallest coin."""
    category: NameOrBlank = ""
