"""Stacks from before bundles arrived as their count, and before treasure had a worth."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from rules.economy.inventory import Inventory, Item, add_to_stack
from rules.economy.lots import inventory_of
from rules.economy.market import Market
from rules.economy.shops.records import Shop, find_stock
from rules.engine import Books, Refusal
from rules.ledger.undo.steps import Rollback, UndoStep
from rules.records.stored import require_valid
from rules.text.counts import is_bundle


def older_stacks(books: Books) -> Iterator[Item]:
    """Yield those on any sheet or in any stash, whether or not their game is on."""
    for inventory in books.declared(Inventory).values():
        yield from (each for each in books.every(inventory.kind) if _renewed(books, each) != each)


def renew(books: Books, stack: Item) -> None:
    """Put what a stack would be today in its place. One that would overflow stays as it is."""
    new = _renewed(books, stack)
    if new == stack:
        return
    new = replace(new, key=stack.place.key_start + new.stack_key())
    with suppress(Refusal), books.all_or_nothing():
        books.drop(stack)
        add_to_stack(books, new)
        require_valid(books.at(new.ref) or new)


def _renewed(books: Books, stack: Item) -> Item:
    """What was bought may bear its buyer's own name for it, so it never becomes treasure."""
    inventory = inventory_of(books, stack)
    could_be_treasure = not (stack.treasure_worth or stack.outlay.bought)
    if could_be_treasure and (worth := inventory.worth_in(books, stack.title)):
        return replace(stack, worth=worth)
    if is_bundle(stack.name) and not _is_sold(books, stack):
        return stack  # It may be a `Room key (12)`.
    return inventory.unpack(books, stack)


def _is_sold(books: Books, stack: Item) -> bool:
    market = books.declared(Market).get(stack.group())
    if market and market.listed_ware(books, stack.name):
        return True
    shops = (each for each in books.owned(Shop) if each.system == stack.group())
    return any(find_stock(books, shop, stack.name) for shop in shops)


def _renew_what_comes_back(undo: Rollback) -> None:
    for _, after in undo.changes:
        if isinstance(after, Item) and isinstance(stack := undo.books.at(after.ref), Item):
            renew(undo.books, stack)


UNDOING_INTO_OLDER_STACKS = UndoStep("older stacks", _renew_what_comes_back)
