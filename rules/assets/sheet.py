"""Assets, Property and refunds due, which together are all that a character has gained."""

from typing import Annotated

from msgspec import Meta

from rules.assets import book
from rules.assets.catalogues import MOST_ASSETS, Holding, PropertyRow
from rules.economy.money import MOST_COUNTED
from rules.engine import Books, Character, Id, Name, Record, Sheet, Stack
from rules.records.reversal import Amount, Members, Tally
from rules.text.facts import Labels
from rules.text.names import match_key
from rules.text.words import plural
from rules.values.readers import Names, NumberOf

MOST_VALUABLES = 1_000_000
MOST_ROLES = 10
MOST_NOTES = 25

BOOKED = NumberOf("Assets", 0, 100 * MOST_ASSETS, "Asset")
"""Any figure that a roster gives for Assets."""
DUE = NumberOf("The mark due", 1, BOOKED.high, "Asset")
VALUABLES_HELD = NumberOf("Valuables", 0, MOST_VALUABLES, "Valuable")
ROLES = Names(MOST_ROLES)


class AssetsSettings(Record, frozen=True, tag="assets.settings"):
    """The GM's choices for Assets."""

    called = "Assets settings"

    starting_asset: bool = False
    """Whether level 1's Asset is paid at the start of that level."""


class AssetsSheet(Sheet, frozen=True, tag="assets.sheet"):
    """What a character has, besides Property and refunds."""

    called = "Assets"
    labels = Labels(
        set_up="set up",
        unspent="unspent Assets",
        valuables="Valuables",
        injuries="Injuries",
        roles="Roles",
        backstory="backstory Property",
        forfeited="lost on sales",
    )

    unspent: Annotated[int, Meta(ge=0, le=MOST_COUNTED), Amount()] = 0
    valuables: Annotated[int, VALUABLES_HELD.bounds, Amount()] = 0
    """They pay for repairs."""
    injuries: Annotated[int, Meta(ge=0, le=MOST_COUNTED), Tally()] = 0
    """One for each defeat of a vehicle in which they were a Passenger."""
    roles: Annotated[tuple[Name, ...], Meta(max_length=MOST_ROLES), Members()] = ()
    """They decide whether a Holding gives its Hybrid or its Training."""
    backstory: Annotated[tuple[Name, ...], Meta(max_length=MOST_NOTES), Members()] = ()
    """Property from their past, which has no value and no benefit."""
    forfeited: Annotated[int, Meta(ge=0, le=MOST_COUNTED), Amount()] = 0
    """Lost by selling for less than was paid. They count as gained, so no level pays them again."""


class Property(Record, frozen=True, tag="assets.property"):
    """A Holding or a Vehicle that a character owns."""

    called = "{0.name}"
    labels = Labels(name="name", paid="Assets paid", locked_below="locked until the cap is")
    shown_on_sheet = True

    name: Name
    row: PropertyRow
    """The catalogue's row, as it was when bought."""
    paid: Annotated[int, BOOKED.bounds]
    """The Assets booked against it, which a sale or a loss gives back."""
    locked_below: Annotated[int, Meta(ge=0, le=MOST_COUNTED)] = 0
    """Granted Property cannot be sold while the cap is below this."""
    secret_grant: Id | None = None
    """The entry that granted it, if that was a secret."""

    def is_locked_for(self, owner: Character) -> bool:
        return book.is_locked(owner.level, self.locked_below)

    def is_same_holding(self, row: PropertyRow) -> bool:
        """A second Holding of one kind would give nothing, so no one may have two."""
        return isinstance(row, Holding) and row.ref == self.row.ref

    def rival(self, books: Books) -> str | None:
        for other in books.owned(Property, self.owner):
            same_name = match_key(other.name) == match_key(self.name)
            if other.key != self.key and (same_name or other.is_same_holding(self.row)):
                return self.name
        return None


class Refund(Stack, frozen=True, tag="assets.refund"):
    """Assets that are still to come back for lost Property."""

    called = "Refund for {0.name}"
    labels = Labels(due="Assets still due", per_cycle="Assets each cycle")
    counted_by = "due"

    name: Name
    """Of the Property."""
    due: Annotated[int, DUE.bounds, Amount()]
    per_cycle: Annotated[int, BOOKED.bounds] = 0
    """What each cycle's end pays. With 0, it waits for the GM."""

    def undone_to(self, books: Books, restored: Record | None) -> tuple[str, str]:
        due = restored.due if isinstance(restored, Refund) else 0
        return "is due", f"{plural(due, 'Asset') if due else 'no refund'} for {self.name}"


def assets_gained(books: Books, character: Character) -> int:
    booked = sum(each.paid for each in books.owned(Property, character.id))
    sheet = AssetsSheet.opened(books, character)
    return sheet.unspent + sheet.forfeited + booked + refunds_due(books, character)


def refunds_due(books: Books, character: Character) -> int:
    return sum(each.due for each in books.owned(Refund, character.id))


def assets_owed(books: Books, character: Character) -> int:
    gained = assets_gained(books, character)
    starting_asset = books.get(AssetsSettings).starting_asset
    return book.assets_owed(character.level, gained, starting_asset=starting_asset)
