"""The Property that is for sale."""

from typing import Annotated

from msgspec import Meta

from rules.economy.catalogue import Catalogue, Listing
from rules.engine import Books, Name, Report, Section
from rules.records.stored import NameOrBlank
from rules.text.names import all_named, read_name, unknown_name
from rules.text.words import plural
from rules.values.fields import Field, number, switch
from rules.values.readers import A_NAME, Plain

MOST_ASSETS = 1000
MOST_POINTS = 100_000
MOST_PASSENGERS = 1000
DEAREST_REPAIR = 1000
TOP_HYBRID = 10

Price = Annotated[int, Meta(ge=0, le=MOST_ASSETS)]
"""In Assets."""

_PRICE = number("assets", "Its price in Assets", 0, MOST_ASSETS)
_ADVICE = (
    "Buying and selling take downtime, and a GM's approval. Property sells for what was paid.",
    "A Holding breaks even: it earns no money.",
    "Before you buy a Vehicle, ask the GM whether the coming adventures will have room for it.",
    "A GM may rule that its price includes a device to shrink or summon it between scenarios.",
)


class Holding(Listing, frozen=True, tag="assets.holding"):
    """A kind of Property that stays put, such as a Smithy."""

    assets: Price
    role: NameOrBlank = ""
    """The Role of the Hybrid that it gives."""
    hybrid: Annotated[int, Meta(ge=1, le=TOP_HYBRID)] = 1
    """That Hybrid's level."""
    training: NameOrBlank = ""
    """What it gives instead to one who has that Role already."""
    benefit: NameOrBlank = ""
    """Any other effect."""


class Model(Listing, frozen=True, tag="assets.model"):
    """A kind of Vehicle."""

    assets: Price
    capacity: Annotated[int, Meta(ge=1, le=MOST_PASSENGERS)]
    """In Passengers. Crew take no seat."""
    hp: Annotated[int, Meta(ge=1, le=MOST_POINTS)]
    """What it can take in combat."""
    ep: Annotated[int, Meta(ge=1, le=MOST_POINTS)]
    """What it can take in any other scenario."""
    repair: Annotated[int, Meta(ge=0, le=DEAREST_REPAIR)]
    """In Valuables."""
    type: Name = "Vehicle"
    """Such as Wagon or Boat. A scenario can allow vehicles by it."""
    aquatic: bool = False


HOLDINGS = Catalogue(
    "holding",
    "a Holding, such as a Smithy",
    Holding,
    (
        _PRICE,
        Field("role", "The Role of the Hybrid that it gives", A_NAME),
        number("hybrid", "That Hybrid's level", 1, TOP_HYBRID),
        Field("training", "What it gives to one who has that Role already", A_NAME),
        Field("benefit", "Any other effect", Plain(lambda text: read_name(text, "A benefit", 300))),
    ),
)
MODELS = Catalogue(
    "vehicle",
    "a kind of Vehicle, such as a Wagon",
    Model,
    (
        _PRICE,
        number("capacity", "Passengers that it takes", 1, MOST_PASSENGERS),
        number("hp", "Its HP, for combat", 1, MOST_POINTS),
        number("ep", "Its EP, for exploration", 1, MOST_POINTS),
        number("repair", "Valuables to repair it", 0, DEAREST_REPAIR),
        Field("type", "Such as Wagon or Boat", A_NAME),
        switch("aquatic", "Yes if it travels on water"),
    ),
)


def for_sale(books: Books) -> list[Holding | Model]:
    return [*HOLDINGS.on_sale(books), *MODELS.on_sale(books)]


def listing_called(books: Books, name: str) -> Holding | Model:
    found: list[Holding | Model | None] = [HOLDINGS.find(books, name), MODELS.find(books, name)]
    if fits := all_named(name, filter(None, found), lambda row: row.name):
        return fits[0]
    names = [each.name for each in for_sale(books)]
    raise unknown_name("Property called", name, names, "/assets catalogue lists what there is.")


def listing_summary(row: Holding | Model) -> str:
    if isinstance(row, Model):
        return f"{row.type} for {row.capacity} · HP {row.hp}, EP {row.ep}, repair {row.repair}"
    if not row.role:
        return row.benefit or "No benefit"
    line = f"{row.role} {row.hybrid}"
    if row.training:
        line += f", or {row.training}"
    if row.benefit:
        line += f" · {row.benefit}"
    return line


def catalogue_card(books: Books, kind: str) -> Report:
    rows = HOLDINGS.on_sale(books) if kind == "Holdings" else MODELS.on_sale(books)
    sections = []
    for price in sorted({row.assets for row in rows}):
        lines = [f"{row.name}: {listing_summary(row)}" for row in rows if row.assets == price]
        sections.append(Section(plural(price, "Asset"), lines))
    return Report(kind, ["by price"], sections, figure=f"{len(rows):,} for sale", working=_ADVICE)
