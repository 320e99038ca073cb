"""Naming items in text, and finding them whichever system they belong to."""

import re
from collections.abc import Iterable

from rules.core import Books, Character, Refusal, Typed, Value
from rules.core.amounts import read_whole
from rules.core.inventory import MOST_ALIKE, Inventory, Item, Quantity, item_called
from rules.core.registry import markets_on
from rules.core.words import read_line, read_list, unknown_name, with_quantity

MOST_LOTS = 50

_LONGEST_LOT = 200
_COUNTED = re.compile(r"(?P<quantity>\d[\d,]*) ?(?:×|x ) ?(?P<name>.+)", re.IGNORECASE)


class Lot(Value, frozen=True):
    """Some number of an item, by its name or by the `address` that a suggestion gave."""

    item: Typed
    quantity: Quantity = 1

    def __str__(self) -> str:
        return with_quantity(self.quantity, self.item)


def read_lots(text: str) -> tuple[Lot, ...]:
    """Read a list such as `Katana; 3 x Rope`."""
    pieces = read_list(text)
    if len(pieces) > MOST_LOTS:
        raise Refusal(f"List {MOST_LOTS} kinds of item at most.")
    return tuple(_read_lot(read_line(piece, "An item", _LONGEST_LOT)) for piece in pieces)


def inventories_on(books: Books) -> list[Inventory[Item]]:
    return [market.inventory for market in markets_on(books) if market.inventory]


def inventory_of(books: Books, item: Item) -> Inventory[Item]:
    inventory = books.registry.markets[item.group()].inventory
    assert inventory is not None
    return inventory


def items_of(books: Books, character: Character) -> list[Item]:
    return [item for each in inventories_on(books) for item in each.owned_by(books, character)]


def address(item: Item) -> str:
    """Tell a stack from any other of its holder's, even one with the same name."""
    return f"{item.group()}:{item.stack_key()}"


def find_among(stacks: Iterable[Item], text: str) -> Item | None:
    stacks = list(stacks)
    addressed = next((each for each in stacks if address(each) == text), None)
    return addressed or item_called(stacks, text)


def hand_over(books: Books, giver: Character, lot: Lot) -> Item:
    """Take a lot off a character's sheet, for someone else to have."""
    stacks = items_of(books, giver)
    stack = find_among(stacks, lot.item)
    if stack is None:
        what = f"item of {giver.name}'s called"
        titles = [each.title for each in stacks]
        raise unknown_name(what, lot.item, titles, "See /character sheet.")
    inventory = inventory_of(books, stack)
    inventory.refuse_passing(stack)
    return inventory.remove(books, stack, lot.quantity)


def _read_lot(text: str) -> Lot:
    if found := _COUNTED.fullmatch(text):
        return Lot(found["name"], read_whole(found["quantity"], 1, MOST_ALIKE, "A quantity"))
    return Lot(text)
