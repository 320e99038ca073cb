"""The Property that is for sale."""

from collections.abc import Mapping
from typing import Annotated, Literal

from rules.economy.catalogue import Catalogue, Listing
from rules.engine import Books, Name
from rules.records.stored import NameOrBlank
from rules.text.names import all_named, read_name, unknown_name
from rules.text.words import plural
from rules.values.fields import Field, switch
from rules.values.readers import A_NAME, NumberOf, Plain, Whole

ABOUT_ASSETS = "Assets are points that buy vehicles and businesses."
ABOUT_VALUABLES = "Valuables are treasure that pays for repairs."
MOST_ASSETS = 1000
MOST_POINTS = 100_000

PRICE = NumberOf("The price", 0, MOST_ASSETS, "Asset")
SOME_ASSETS = NumberOf("Assets", 1, MOST_ASSETS, "Asset")
_HYBRID = Whole("Hybrid", 1, 10)
_CAPACITY = Whole("Capacity", 1, 1000)
_HP = Whole("HP", 1, MOST_POINTS)
_EP = Whole("EP", 1, MOST_POINTS)
_REPAIR = NumberOf("Repair", 0, 1000, "Valuable")

AssetPrice = Annotated[int, PRICE.bounds]


class _PropertyListing(Listing, frozen=True):
    """What the rows of both catalogues have."""

    legend = "Prices are in Assets, which characters earn as they level."

    assets: AssetPrice

    @property
    def shelf_place(self) -> str:
        """The cheapest come first, since a new character can afford only a few."""
        return f"{self.assets:020} {self.key}"


class Holding(_PropertyListing, frozen=True, tag="assets.holding"):
    """A kind of Property that stays put, such as a Smithy."""

    role: NameOrBlank = ""
    """The Role of the Hybrid that it gives."""
    hybrid: Annotated[int, _HYBRID.bounds] = 1
    """That Hybrid's level."""
    training: NameOrBlank = ""
    """What it gives instead to one who has that Role already."""
    benefit: NameOrBlank = ""
    """Any other effect."""

    @property
    def in_words(self) -> Mapping[str, str]:
        return {
            "assets": f"Costs {plural(self.assets, 'Asset')}",
            "role": self.role and f"Adds the {self.role} class, at level {self.hybrid}",
            "hybrid": "",
            "training": self.training
            and f"An owner who has that class gets training in {self.training} instead",
        }

    @property
    def filed_under(self) -> str:
        return "holding"


class Model(_PropertyListing, frozen=True, tag="assets.model"):
    """A kind of Vehicle."""

    capacity: Annotated[int, _CAPACITY.bounds]
    """In Passengers. Crew take no seat."""
    hp: Annotated[int, _HP.bounds]
    """What it can take in combat."""
    ep: Annotated[int, _EP.bounds]
    """What it can take in any other scenario."""
    repair: Annotated[int, _REPAIR.bounds]
    """In Valuables."""
    type: Name = "Vehicle"
    """Such as Wagon or Boat. A scenario can allow vehicles by it."""
    aquatic: bool = False

    @property
    def in_words(self) -> Mapping[str, str]:
        return {
            "assets": f"Costs {plural(self.assets, 'Asset')}",
            "capacity": f"Seats {self.capacity:,}",
            "hp": f"{self.hp:,} HP in combat, {self.ep:,} when exploring",
            "ep": "",
            "repair": f"A repair costs {plural(self.repair, 'Valuable')} (treasure)",
            "type": self.type,
            "aquatic": "Travels on water",
        }

    @property
    def filed_under(self) -> str:
        return "vehicle"


PropertyRow = Holding | Model
PropertyKind = Literal["Holdings", "Vehicles"]

_PRICE_FIELD = Field("assets", "Its price in Assets", PRICE)

HOLDINGS = Catalogue(
    "holding",
    "a Holding, such as a Smithy",
    Holding,
    (
        _PRICE_FIELD,
        Field("role", "The Role of the Hybrid that it gives", A_NAME),
        Field("hybrid", "That Hybrid's level", _HYBRID),
        Field("training", "What it gives to one who has that Role already", A_NAME),
        Field("benefit", "Any other effect", Plain(lambda text: read_name(text, "A benefit", 300))),
    ),
)
MODELS = Catalogue(
    "vehicle",
    "a kind of Vehicle, such as a Wagon",
    Model,
    (
        _PRICE_FIELD,
        Field("capacity", "Passengers that it takes", _CAPACITY),
        Field("hp", "Its HP, for combat", _HP),
        Field("ep", "Its EP, for exploration", _EP),
        Field("repair", "Valuables to repair it", _REPAIR),
        Field("type", "Such as Wagon or Boat", A_NAME),
        switch("aquatic", "Yes if it travels on water"),
    ),
)
CATALOGUES: dict[PropertyKind, Catalogue[PropertyRow]] = {"Holdings": HOLDINGS, "Vehicles": MODELS}


def for_sale(books: Books) -> list[PropertyRow]:
    return [row for each in CATALOGUES.values() for row in each.on_sale(books)]


def listing_called(books: Books, name: str) -> PropertyRow:
    """Find a row as people say it. If both catalogues have one, take the closer name."""
    meant = [row for each in CATALOGUES.values() if (row := each.meant_by(books, name))]
    if fits := all_named(name, meant, lambda row: row.name) or meant:
        return fits[0]
    names = [each.name for each in for_sale(books)]
    raise unknown_name(
        "Property called", name, names, "Name a vehicle or business that is for sale."
    )
