"""What is for sale, and at what PDC: the catalogue, and each region's changes to it."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from rules.economy.catalogue import ITEM_FIELDS, Catalogue, ItemListing
from rules.engine import Books, Name, Record
from rules.text.amounts import dollars, read_choice
from rules.text.facts import Labels
from rules.text.lists import NONE
from rules.text.names import find_named, match_key, read_name, short_name
from rules.values.fields import Field
from rules.values.readers import Plain
from rules.wealth.book import RATINGS, RestrictionName, price
from rules.wealth.readers import PDC, SHIFT, Pdc
from rules.wealth.sheet import WealthSettings, WealthSheet

LICENCE = "licence"
"""The category of an item that covers its restriction rather than falling under it."""
VEHICLE = "vehicle"
SERVICES = ("lodging", "entertainment", "meals", "service")
"""The categories that leave no possession."""

_STORED_WITHOUT_A_COUNT = {
    "40mm fragmentation grenade (6)", "c4/semtex (4)", "det cord (50 ft.)", "dynamite (12)",
    "fragmentation grenade (6)", "smoke grenade (6)", "tear gas grenade (6)",
    "thermite grenade (6)", "white phosphorus grenade (6)",
}  # fmt: skip


def uncounted(name: str) -> str:
    """Give the name under which an item's row, its regional prices and its stacks are stored."""
    if match_key(name) in _STORED_WITHOUT_A_COUNT:
        return name.rpartition("(")[0].rstrip() or name
    return name


class WealthItem(ItemListing, frozen=True, tag="wealth.item"):
    """Something for sale in the catalogue."""

    legend = "A Purchase DC is the roll needed to find a seller. It also sets the price."

    pdc: Pdc
    category: Name = "gear"
    restriction: RestrictionName = "none"

    @property
    def for_short(self) -> str:
        """The game prices only the box, so `Dynamite` is `Dynamite (12)`."""
        return short_name(self.name)

    @property
    def in_words(self) -> Mapping[str, str]:
        return {"pdc": f"{dollars(price(self.pdc))} (Purchase DC {self.pdc})"}


class _WealthCatalogue(Catalogue[WealthItem]):
    """A campaign's change to `Dynamite` is a change to `Dynamite (12)`."""

    def price_unit(self, books: Books) -> str:
        return "$"

    def key_for(self, name: str) -> str:
        return match_key(uncounted(name))


def _read_restriction(text: str) -> str:
    """Take it as tables print it too: `Lic (+1)`."""
    word = match_key(text).partition("(")[0].rstrip(". ")
    in_full = {name[:3]: name for name in RATINGS}
    return read_choice(in_full.get(word, word or text), tuple(RATINGS))


ITEMS = _WealthCatalogue(
    "item",
    "something bought with Wealth",
    WealthItem,
    (
        Field("pdc", "Its Purchase DC", PDC),
        Field("category", "Such as gear or vehicle", Plain(lambda text: read_name(text).lower())),
        Field("restriction", "The licence that it needs", Plain(_read_restriction, str, [NONE])),
        *ITEM_FIELDS,
    ),
    priced_by="pdc",
)


class Shift(Record, frozen=True, tag="wealth.shift"):
    """A region's change to the PDC of one item or one category."""

    called = "Prices of {0.goods} in {0.region}"
    labels = Labels(by="change to the PDC")

    region: Name
    goods: Annotated[str, Meta(min_length=1, max_length=12_000)]
    """An item's name, or a category as it was typed. Lower case can be the longer."""
    by: Annotated[int, SHIFT.bounds]


def shift_key(region: str, goods: str) -> str:
    return f"{match_key(region)}\n{match_key(uncounted(goods))}"


def categories(books: Books) -> list[str]:
    return sorted({item.category for item in ITEMS.rows(books)})


def regions(books: Books) -> list[str]:
    return list({match_key(shift.region): shift.region for shift in books.owned(Shift)}.values())


def region_of(books: Books, sheet: WealthSheet) -> str | None:
    return sheet.region or books.get(WealthSettings).region


def regional_shift(books: Books, sheet: WealthSheet, name: str, category: str) -> Shift | None:
    """Find the shift where the character is. One for the item wins over one for its category."""
    if (region := region_of(books, sheet)) is None:
        return None
    region = find_named(region, regions(books)) or region
    shifts = (books.find(Shift, key=shift_key(region, goods)) for goods in (name, category))
    return next(filter(None, shifts), None)
