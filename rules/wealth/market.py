"""What is for sale, and at what PDC: the catalogue, restrictions and regional prices."""

from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules.economy.catalogue import Catalogue, Listing
from rules.engine import (
    GM_ONLY,
    Action,
    Books,
    Character,
    Id,
    Name,
    Record,
    Refusal,
    Report,
    Section,
    Turn,
    Typed,
)
from rules.text.amounts import read_cents, read_choice, read_whole
from rules.text.facts import Labels
from rules.text.lists import NONE, is_none
from rules.text.names import all_named, find_named, match_key, read_name
from rules.text.refusal import require_range
from rules.text.words import join_words, signed
from rules.values.fields import Field, choice
from rules.values.readers import Plain
from rules.wealth.boxes import uncounted
from rules.wealth.scale import HIGHEST_PDC, LOWEST_PDC, Pdc, pdc_of
from rules.wealth.sheet import WealthSettings, WealthSheet


class Restriction(NamedTuple):
    """How closely a kind of item is controlled."""

    rating: int
    """What the black market adds to its PDC."""
    days_for_licence: int


RestrictionName = Literal["none", "licensed", "restricted", "military", "illegal"]

RESTRICTIONS: dict[RestrictionName, Restriction] = {
    "none": Restriction(0, 0),
    "licensed": Restriction(1, 1),
    "restricted": Restriction(2, 2),
    "military": Restriction(3, 3),
    "illegal": Restriction(4, 4),
}
LICENCE = "licence"
"""The category of an item that covers its restriction rather than falling under it."""
VEHICLE = "vehicle"
SERVICES = ("lodging", "entertainment", "meals", "service")
"""The categories that leave no possession."""
WIDEST_SHIFT = 20

PdcShift = Annotated[int, Meta(ge=-WIDEST_SHIFT, le=WIDEST_SHIFT)]


class Item(Listing, frozen=True, tag="wealth.item"):
    """Something for sale in the catalogue."""

    pdc: Pdc
    category: Name = "gear"
    restriction: RestrictionName = "none"


class _ItemCatalogue(Catalogue[Item]):
    """A campaign's change to `Dynamite` is a change to `Dynamite (12)`."""

    def price_unit(self, books: Books) -> str:
        return "$"

    def key_for(self, name: str) -> str:
        return match_key(uncounted(name))


def _read_pdc_or_dollars(text: str) -> int:
    if "$" in text:
        what = f"The Purchase DC of {text}"
        return require_range(pdc_of(read_cents(text)), LOWEST_PDC, HIGHEST_PDC, what)
    return read_whole(text, LOWEST_PDC, HIGHEST_PDC, "Pdc")


def _read_restriction(text: str) -> str:
    """Take it as tables print it too: `Lic (+1)`."""
    word = match_key(text).partition("(")[0].rstrip(". ")
    in_full = {name[:3]: name for name in RESTRICTIONS}
    return read_choice(in_full.get(word, word or text), tuple(RESTRICTIONS))


_RESTRICTION = choice("restriction", "The licence that it needs", *RESTRICTIONS)

ITEMS = _ItemCatalogue(
    "item",
    "something bought with Wealth",
    Item,
    (
        Field("pdc", "Its Purchase DC", Plain(_read_pdc_or_dollars)),
        Field("category", "Such as gear or vehicle", Plain(lambda text: read_name(text).lower())),
        replace(_RESTRICTION, reader=Plain(_read_restriction, suggested=(NONE,))),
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
    by: PdcShift


def region_of(books: Books, sheet: WealthSheet) -> str | None:
    return sheet.region or books.get(WealthSettings).region


def regional_shift(books: Books, sheet: WealthSheet, name: str, category: str) -> Shift | None:
    """Find the shift where the character is. One for the item wins over one for its category."""
    if (region := region_of(books, sheet)) is None:
        return None
    region = _find_region(books, region) or region
    shifts = (books.find(Shift, key=_key(region, goods)) for goods in (name, category))
    return next(filter(None, shifts), None)


class ShiftPrice(Action, frozen=True, tag="wealth.shift_price"):
    """Sets a region's change to the PDC of an item or a category."""

    policy = GM_ONLY

    region: Typed
    goods: Typed
    by: PdcShift
    """Zero removes the shift."""

    def run(self, turn: Turn) -> Report:
        region = _find_region(turn.books, self.region) or read_name(self.region, "A region")
        goods = self._goods(turn.books)
        shift = Shift(region, goods, self.by, key=_key(region, goods))
        turn.books.place(shift.ref, shift if self.by else None)
        advice = ["/gm region move says who is there."]
        figure = f"{goods}: PDC {signed(self.by)}"
        return Report(f"Prices in {region}", figure=figure, working=advice)

    def _goods(self, books: Books) -> str:
        categories = sorted({item.category for item in ITEMS.rows(books)})
        if fits := all_named(self.goods, categories):
            return fits[0].lower()
        advice = f"The categories are {join_words(categories[:30])}."
        return (ITEMS.meant_by(books, self.goods) or ITEMS.get(books, self.goods, advice)).name


class Travel(Action, frozen=True, tag="wealth.travel"):
    """Says in which region some characters shop."""

    policy = GM_ONLY
    bulk = True

    region: Typed
    characters: tuple[Id, ...] = ()
    """With none, everyone moves."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        region = None if is_none(self.region) else _known_region(books, self.region)
        travellers: list[Character] = [turn.character(each) for each in self.characters]
        for traveller in travellers:
            books.put(WealthSheet.opened(books, traveller), region=region)
        if not travellers:
            books.put(books.get(WealthSettings), region=region)
            for sheet in books.every(WealthSheet):
                books.put(sheet, region=None)
        who = join_words(each.name for each in travellers) if travellers else "everyone"
        title = f"Shopping in {region}" if region else "Shopping at the campaign's usual prices"
        return Report(title, [f"For {who}."])


def describe_regions(books: Books) -> Report:
    prices = [f"{each.region}: {each.goods}, PDC {signed(each.by)}" for each in books.owned(Shift)]
    region = books.get(WealthSettings).region
    usual = f"in {region}" if region else "at the usual prices"
    where = f"Everyone shops {usual}, unless they were moved elsewhere."
    return Report("Regions", [where], [Section("Prices", prices)])


def _find_region(books: Books, name: str) -> str | None:
    regions = {match_key(shift.region): shift.region for shift in books.owned(Shift)}
    return find_named(name, regions.values())


def _known_region(books: Books, name: str) -> str:
    if region := _find_region(books, name):
        return region
    raise Refusal(f"No prices are set for {read_name(name)}. Start with /gm region price.")


def _key(region: str, goods: str) -> str:
    return f"{match_key(region)}\n{match_key(uncounted(goods))}"
