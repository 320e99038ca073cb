"""Naming items in text, and finding them whichever system they belong to."""

from collections.abc import Callable, Iterable

from rules.economy.inventory import MOST_ALIKE, Inventory, Item, Quantity, item_called
from rules.economy.market import Market, markets_on
from rules.engine import Books, Character, Refusal, Typed, Value
from rules.text.fields import read_counted
from rules.text.refusal import require_range
from rules.text.words import read_line, unknown_name, with_quantity

MOST_LOTS = 50

_LONGEST_LOT = 200


class Lot(Value, frozen=True):
    """Some number of an item, by its name or by the `address` that a suggestion gave."""

    item: Typed
    quantity: Quantity = 1

    def __str__(self) -> str:
        return with_quantity(self.quantity, self.item)


def read_lots(text: str, is_known: Callable[[str], bool]) -> tuple[Lot, ...]:
    """Read a list such as `Katana; 3 x Rope`. Commas part it too, unless it is one known name."""
    if "," in text and ";" not in text:
        ((quantity, name),) = read_counted(f"{text};")
        if is_known(name):
            return (_lot(name, quantity),)
    counted = list(read_counted(text))
    if len(counted) > MOST_LOTS:
        raise Refusal(f"List {MOST_LOTS} kinds of item at most.")
    return tuple(_lot(name, quantity) for quantity, name in counted)


def read_items(books: Books, text: str) -> tuple[Lot, ...]:
    """Read a list by the names that the catalogues know, which tells nothing of anyone's sheet."""
    markets = markets_on(books)
    return read_lots(text, lambda name: any(each.listed_ware(books, name) for each in markets))


def inventories_on(books: Books) -> list[Inventory[Item]]:
    return [market.inventory for market in markets_on(books) if market.inventory]


def inventory_of(books: Books, item: Item) -> Inventory[Item]:
    inventory = books.declared(Market)[item.group()].inventory
    assert inventory is not None
    return inventory


def items_of(books: Books, character: Character) -> list[Item]:
    return [item for each in inventories_on(books) for item in each.owned_by(books, character)]


def items_on_show(books: Books, character: Character) -> list[Item]:
    """List a character's items if the viewer may see their sheet, and otherwise none."""
    return items_of(books, character) if books.viewer.may_act_for(character) else []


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


def _lot(name: str, quantity: int) -> Lot:
    require_range(quantity, 1, MOST_ALIKE, "A quantity")
    return Lot(read_line(name, "An item", _LONGEST_LOT), quantity)
