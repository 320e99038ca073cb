"""Naming items in text, finding them whichever system they belong to, and catching a slip."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NoReturn

from msgspec.structs import replace
from rapidfuzz import fuzz, process

from rules.economy.inventory import MOST_ALIKE, Inventory, Item, Place, Quantity, item_called
from rules.economy.market import Market, markets_on
from rules.economy.money import currencies_of
from rules.engine import Action, Books, Button, Character, Refusal, Report, Turn, Typed, Value
from rules.text.counts import Lookup, is_bundle, piece_of, read_counted
from rules.text.names import LONGEST_NAME, all_named, quoted, read_line, unknown_name
from rules.text.refusal import require_range
from rules.text.words import with_quantity
from rules.values.reader import Reader
from rules.values.settings import is_on

MOST_LOTS = 50


_LONGEST_LOT = 200
_NUMBER = re.compile(r"\d+")
_LEAST_LIKENESS = 80
"""In per cent. It admits a slip or two, but not a new name that only shares a word."""


class Lot(Value, frozen=True):
    """Some number of an item, by its name or by the `address` that a suggestion gave."""

    item: Typed
    quantity: Quantity = 1
    shown: Typed = ""
    """What the item was shown as, for someone who cannot look its address up."""

    def __str__(self) -> str:
        return with_quantity(self.quantity, self.shown or self.item)


def lot_of(item: Item, quantity: int) -> Lot:
    """Name some of this very item, and no namesake."""
    return Lot(address(item), quantity, str(replace(item, quantity=1)))


def read_lots(text: str, known: Lookup) -> tuple[Lot, ...]:
    counted = read_counted(text, known)
    if len(counted) > MOST_LOTS:
        raise Refusal(f"List {MOST_LOTS} kinds of item at most.")
    lots = []
    for quantity, name in counted:
        require_range(quantity, 1, MOST_ALIKE, "A quantity")
        lots.append(Lot(read_line(name, "An item", _LONGEST_LOT), quantity))
    return tuple(lots)


class ItemList(Reader[tuple[Lot, ...]]):
    """A list, read by the names that the catalogues know, which tells nothing of anyone's sheet."""

    def read(self, books: Books, text: str) -> tuple[Lot, ...]:
        return read_lots(text, partial(carried_name, books, markets_on(books)))

    def examples(self, books: Books) -> Sequence[str]:
        return ["Lantern; 3 x Rope"]


ITEMS = ItemList()


def listed_name(books: Books, markets: Iterable[Market], text: str) -> str | None:
    wares = (market.listed_ware(books, text) for market in markets)
    return next((ware.name for ware in wares if ware), None)


def carried_name(books: Books, markets: Iterable[Market], text: str) -> str | None:
    """Like `listed_name`, for what is handed over: `13 arrows` are pieces, and treasure is known.

    One game's `Whip` outranks another's `Whip (Simple)`, since either game can take it.
    """
    known = [name for each in markets if (name := _carried_in(books, each, text))]
    return next(iter(all_named(text, known) or known), None)


def _carried_in(books: Books, market: Market, text: str) -> str | None:
    """Treasure can have any name, so one that holds a count or a list is not taken whole."""
    if ware := market.listed_as(books, text):
        return ware.name if is_bundle(text) else piece_of(ware.name)
    is_one_name = not (text[:1].isdigit() or ", " in text)
    return text if is_one_name and market.recognises(books, text) else None


def inventories_on(books: Books) -> list[Inventory[Item]]:
    return [each for each in books.declared(Inventory).values() if is_on(books, each.system)]


def inventory_of(books: Books, item: Item) -> Inventory[Item]:
    return books.declared(Inventory)[item.group()]


def items_of(books: Books, character: Character) -> list[Item]:
    return [item for each in inventories_on(books) for item in each.owned_by(books, character)]


def items_on_show(books: Books, character: Character) -> list[Item]:
    """List a character's items if the viewer may see their sheet, and otherwise none."""
    return items_of(books, character) if books.viewer.may_act_for(character) else []


def address(item: Item) -> str:
    """Tell a stack from any other of its holder's, even one with the same name."""
    return f"{item.group()}:{item.stack_key()}"


def find_item(books: Books, place: Place, text: str) -> Item | None:
    """Find a stack of any system that is on, by its `address` or its name."""
    kinds = {each.system: each.kind for each in inventories_on(books)}
    system, _, key = text.partition(":")
    if system in kinds and (stack := books.find(kinds[system], place.owner, place.key_start + key)):
        return stack
    return item_called(books, kinds.values(), place, text)


def not_owned(books: Books, character: Character, text: str) -> Refusal:
    titles = [each.title for each in items_of(books, character)]
    return unknown_name(f"item of {character.name}'s called", text, titles)


def hand_over(turn: Turn, giver: Character, lot: Lot) -> Item:
    """Take a lot off a character's sheet, for someone else to have."""
    books = turn.books
    stack = find_item(books, Place(giver.id), lot.item)
    if stack is None:
        raise not_owned(books, giver, lot.item)
    return part_with(turn, giver, stack, lot.quantity)


def part_with(turn: Turn, giver: Character, stack: Item, quantity: int) -> Item:
    """Arrears that a game's money does not cover hold its items, which could be sold to pay."""
    for currency in currencies_of(turn.books, stack.group()):
        currency.require_cover(turn, giver)
    return inventory_of(turn.books, stack).pass_on(turn.books, stack, quantity)


def systems_listing(books: Books, name: str) -> list[str]:
    return [market.system for market in markets_on(books) if market.recognises(books, name)]


def is_plainly(books: Books, item: Item, name: str) -> bool:
    """Tell whether an item is just what a GM would hand out under a name, and no namesake."""
    listing = systems_listing(books, name)
    if listing and item.group() not in listing:
        return False
    try:
        return address(inventory_of(books, item).make(books, name, 1)) == address(item)
    except Refusal:
        return False


def slip_for(name: str, known: Sequence[str]) -> str | None:
    """Give the known name that is very like this one. A different number, as in `+1`, is meant."""
    nearest = process.extractOne(
        name[:LONGEST_NAME],
        known,
        scorer=fuzz.ratio,
        processor=str.casefold,
        score_cutoff=_LEAST_LIKENESS,
    )
    if nearest and _NUMBER.findall(nearest[0]) == _NUMBER.findall(name):
        return nearest[0]
    return None


def ask_about_spelling(
    turn: Turn, guesses: Mapping[str, str], corrected: Action, as_typed: Action
) -> NoReturn:
    """`guesses` holds each doubtful name, with the listed one that `corrected` has instead."""
    lines = [f"{quoted(typed)} is not listed, but {meant} is." for typed, meant in guesses.items()]
    turn.ask_which(
        Report("Is that a misspelling?", lines, status="Nothing is done yet."),
        Button("Correct it", turn.caller, corrected, "primary", "Corrected"),
        Button("Keep as typed", turn.caller, as_typed, done="Kept as typed"),
    )
