"""A thing being bought: as it is asked for, and as it is priced."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from rules.economy.inventory import Quantity
from rules.engine import Name, Typed, Value, checks
from rules.records.records import Key
from rules.wealth import book
from rules.wealth.possessions import Possession
from rules.wealth.readers import UPGRADE, Cents, Pdc


class Wanted(Value, frozen=True, omit_defaults=True):
    """What a player asks for."""

    item: Typed | None = None
    pdc: Pdc | None = None
    cents: Cents | None = None
    """The price of one, given instead of a PDC."""
    quantity: Quantity = 1
    uncommon: bool = False
    """Each try at finding it takes its PDC in hours."""
    upgrade_by: Annotated[int, Meta(ge=0, le=UPGRADE.high)] = 0
    """The PDC to add to a possession, or 0 to buy something new."""


class PricedGoods(Value, frozen=True, omit_defaults=True):
    """What that comes to. `becomes` is what is owned after; `upgrades` the stack it came from."""

    name: Name
    cost: Cents
    becomes: Possession
    uncommon: bool = False
    upgrades: Key | None = None

    @property
    def pdc(self) -> int:
        return book.pdc_of(self.cost)

    def chance(self, purse: int, take: book.Take) -> Fraction:
        """Give the chance that one check with this purse finds a seller."""
        return checks.chance(book.label(purse), self.pdc, take)

    def hours(self, take: book.Take) -> int:
        return book.search_hours(self.pdc, take) if self.uncommon else 0
