"""Assets, Property and refunds due, which together are all that a character has gained."""

from typing import Annotated

from msgspec import Meta

from rules.assets.catalogues import MOST_ASSETS, Holding, Model
from rules.engine import Books, Character, Id, Name, Record, Refusal, Sheet, Stack
from rules.records.reversal import Amount, Members, Tally
from rules.text.facts import Labels
from rules.text.names import all_named, find_named, match_key, unknown_name

CAPS = (0, 1, 2, 3, 4, 5, 7, 9, 11, 13, 15)
MOST_PROPERTY = 100
MOST_VALUABLES = 1_000_000
MOST_ROLES = 10
MOST_NOTES = 25
MOST_BOOKED = 100 * MOST_ASSETS
"""The largest figure that a roster may give for Assets."""
MOST_COUNTED = 10**12
"""No campaign plays its way to this. Unspent Assets stop there, so that a cycle can always end."""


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
        unspent="unspent",
        valuables="Valuables",
        injuries="Injuries",
        roles="Roles",
        backstory="backstory Property",
        forfeited="lost on sales",
    )

    unspent: Annotated[int, Meta(ge=0, le=MOST_COUNTED), Amount()] = 0
    valuables: Annotated[int, Meta(ge=0, le=MOST_VALUABLES), Amount()] = 0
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
    row: Holding | Model
    """The catalogue's row, as it was when bought."""
    paid: Annotated[int, Meta(ge=0, le=MOST_BOOKED)]
    """The Assets booked against it, which a sale or a loss gives back."""
    locked_below: Annotated[int, Meta(ge=0, le=MOST_COUNTED)] = 0
    """Granted Property cannot be sold while the cap is below this."""
    secret_grant: Id | None = None
    """The entry that granted it, if that was a secret."""

    def rival(self, books: Books) -> str | None:
        for other in books.owned(Property, self.owner):
            same_name = match_key(other.name) == match_key(self.name)
            same_holding = isinstance(self.row, Holding) and other.row.ref == self.row.ref
            if other.key != self.key and (same_name or same_holding):
                return self.name
        return None


class Refund(Stack, frozen=True, tag="assets.refund"):
    """Assets that are still to come back for lost Property."""

    called = "Refund for {0.name}"
    labels = Labels(due="Assets still due", per_cycle="Assets each cycle")
    counted_by = "due"

    name: Name
    """Of the Property."""
    due: Annotated[int, Meta(ge=1, le=MOST_BOOKED), Amount()]
    per_cycle: Annotated[int, Meta(ge=0, le=MOST_BOOKED)] = 0
    """What each cycle's end pays. With 0, it waits for the GM."""


def asset_cap(level: int) -> int:
    """Give the most that a character should have gained by the end of a level."""
    return CAPS[min(level, len(CAPS) - 1)]


def assets_gained(books: Books, character: Character) -> int:
    booked = sum(each.paid for each in books.owned(Property, character.id))
    due = sum(each.due for each in books.owned(Refund, character.id))
    sheet = AssetsSheet.opened(books, character)
    return sheet.unspent + sheet.forfeited + booked + due


def assets_owed(books: Books, character: Character) -> int:
    """Give what earlier levels should have paid by now, and have not."""
    early = books.get(AssetsSettings).starting_asset
    return max(0, max(asset_cap(character.level - 1), early) - assets_gained(books, character))


def adjust_unspent(books: Books, character: Character, by: int) -> str:
    """Move unspent Assets, and say so. This is the one door to them."""
    sheet = AssetsSheet.opened(books, character)
    if sheet.unspent + by < 0:
        raise Refusal(
            f"That takes {-by} of {character.name}'s Assets, and they have {sheet.unspent}."
        )
    unspent = min(MOST_COUNTED, sheet.unspent + by)
    books.put(sheet, unspent=unspent)
    return f"Unspent Assets {sheet.unspent} → {unspent}"


def adjust_valuables(books: Books, character: Character, by: int) -> str:
    sheet = AssetsSheet.opened(books, character)
    if sheet.valuables + by < 0:
        raise Refusal(
            f"That takes {-by} of {character.name}'s Valuables, and they have {sheet.valuables}."
        )
    if sheet.valuables + by > MOST_VALUABLES:
        raise Refusal(f"A character can hold {MOST_VALUABLES:,} Valuables at most.")
    books.put(sheet, valuables=sheet.valuables + by)
    return f"Valuables {sheet.valuables:,} → {sheet.valuables + by:,}"


def property_of(books: Books, character: Character, name: str) -> Property:
    owned = books.owned(Property, character.id)
    if found := find_named(name, owned, lambda each: each.name):
        return found
    if all_named(name, AssetsSheet.opened(books, character).backstory):
        raise Refusal("That is backstory Property, which has no value.")
    raise unknown_name(
        f"Property of {character.name}'s called", name, [each.name for each in owned]
    )


def holding_benefit(sheet: AssetsSheet, holding: Holding) -> str:
    """A Holding gives its Role's Hybrid or, to one who has that Role, its Training."""
    benefits = []
    has_role = bool(all_named(holding.role, sheet.roles))
    if holding.role and not has_role:
        benefits.append(f"Hybrid: {holding.role} {holding.hybrid}")
    elif holding.role and holding.training:
        benefits.append(f"Training: {holding.training}")
    if holding.benefit:
        benefits.append(holding.benefit)
    return " · ".join(benefits) or "No benefit"
