"""Items: one interface over what characters own in every system."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Generic, NamedTuple, Self, TypeVar, final

from msgspec import Meta
from msgspec.structs import replace

from rules.economy.money import Units, currencies_of, read_money
from rules.engine import Books, Character, Refusal, Sheet, Stack
from rules.records.records import CAMPAIGN, amount_fields
from rules.records.registry import Declared
from rules.records.reversal import Amount, Tally
from rules.records.stored import Count
from rules.text.counts import bundle_in, is_bundle, piece_of
from rules.text.facts import Labels
from rules.text.names import (
    LONGEST_NAME,
    all_meant,
    loose_key,
    match_key,
    name_keys,
    read_name,
    short_name,
    unknown_name,
    words_key,
)
from rules.text.refusal import require_range
from rules.text.words import join_words, with_quantity
from rules.values.readers import Whole

MOST_KINDS = 1000
MOST_ALIKE = 100_000
SEPARATOR = "\t"
"""Between the parts of a key. No name holds one."""

_WORTH = re.compile(r".+ \((?:worth )?(?P<sum>[^()]+?)(?: each)?\)", re.IGNORECASE)

QUANTITY = Whole("The quantity", 1, MOST_ALIKE)
Quantity = Annotated[int, QUANTITY.bounds]


class Outlay(NamedTuple):
    """How many of a stack were bought, and what was really paid for all of those."""

    bought: int = 0
    paid: int = 0

    def on(self, count: int) -> "Outlay":
        """Give the share of so many of them, or the whole if there are no more than that."""
        return self if count >= self.bought else Outlay(count, self.paid * count // self.bought)


class Place(NamedTuple):
    """Where items are kept: a character's sheet, or a stash, whose keys share a start."""

    owner: int
    key_start: str = ""

    def lookup(self, ending: str = "") -> str:
        return f"at {self.owner} {self.key_start}{ending}"

    def lookups_for(self, name: str) -> set[str]:
        """Two names that share any of their `name_keys` share one of these."""
        return {self.lookup(f"={key(name)}") for key in (loose_key, words_key)}


class Item(Stack, frozen=True, kw_only=True):
    """Some number of one thing that can change hands. A subclass has a `name` and a `quantity`."""

    called = "{0.name}"
    labels = Labels(quantity="quantity")

    if TYPE_CHECKING:

        @property
        def name(self) -> str: ...

        @property
        def quantity(self) -> int: ...

    @property
    def treasure_worth(self) -> int:
        """Give what any shop that buys must pay for one, or 0 if it is no treasure."""
        return 0

    @property
    def title(self) -> str:
        """Name one of them."""
        return self.name

    @property
    def counted(self) -> str:
        return with_quantity(self.quantity, self.title)

    @property
    def marks(self) -> list[str]:
        """List what sets it apart from others of its name."""
        return []

    @property
    def why_personal(self) -> str:
        """Say why it cannot be given or sold, or nothing if it can."""
        return ""

    @property
    def outlay(self) -> Outlay:
        """Only what can be sold need remember it."""
        return Outlay()

    def with_outlay(self, outlay: Outlay) -> Self:
        return self

    @property
    def place(self) -> Place:
        if self.owner == CAMPAIGN:
            return Place(CAMPAIGN, self.key.partition(SEPARATOR)[0] + SEPARATOR)
        return Place(self.owner)

    def in_pieces(self, name: str, size: int) -> Self:
        bought, paid = self.outlay
        pieces = replace(self, name=name, quantity=self.quantity * size)
        return pieces.with_outlay(Outlay(bought * size, paid))

    def profits_from(self, proceeds: int) -> bool:
        """Tell whether those that were bought would bring more than was paid for them."""
        return proceeds * self.outlay.bought > self.outlay.paid * self.quantity

    def __str__(self) -> str:
        return f"{self.counted} · {', '.join(self.marks)}" if self.marks else self.counted

    def whereabouts(self) -> str:
        return " in a party's stash" if self.owner == CAMPAIGN else ""

    def stack_key(self) -> str:
        """Give the key that all things like this one share. It must never change."""
        return match_key(self.name)

    def lookups(self) -> Iterator[str]:
        """File it under its holder and each way to say it. A stash is also listed whole."""
        place = self.place
        if self.owner == CAMPAIGN:
            yield place.lookup()
        for name in {self.name, self.title, str(self), short_name(self.name)}:
            yield from place.lookups_for(name)


class Merchandise(Item, frozen=True, kw_only=True):
    """An item that a shop may buy. Those not `bought` came from a GM, and sell at any price."""

    bought: Annotated[Count, Tally(things=True)] = 0
    paid: Annotated[int, Meta(ge=0), Amount()] = 0
    """In its currency's smallest unit, for all that were bought."""
    worth: Units = 0
    """Of one, if it is treasure."""

    @property
    def treasure_worth(self) -> int:
        return self.worth

    @property
    def outlay(self) -> Outlay:
        return Outlay(self.bought, self.paid).on(self.quantity)

    def with_outlay(self, outlay: Outlay) -> Self:
        return replace(self, bought=outlay.bought, paid=outlay.paid)


I_co = TypeVar("I_co", bound=Item, covariant=True)


class Inventory(Declared, ABC, Generic[I_co]):
    """What a system tells the core about its items. Most need only `describe` one."""

    system: str
    kind: type[I_co]
    sheet: type[Sheet]
    noun = "item"
    takes_any_name = True
    """Whether a name is all that a GM need give, for something that no catalogue lists."""
    unlisted_example = "Silver key"
    """What a GM might type to give an item, with a hint below if a name alone will not do."""
    unlisted_hint = ""
    marks_key: str = ""
    """What the marks beside its items mean, if a newcomer could not guess."""
    has_treasure = False
    """Whether its shops pay money. Its items then have a `worth`."""

    @property
    def name(self) -> str:
        return self.system

    @abstractmethod
    def describe(self, books: Books, name: str, quantity: int) -> I_co:
        """Give some of the thing that a name means, or refuse a name that means nothing."""

    def describe_treasure(self, books: Books, name: str, worth: int, quantity: int) -> I_co:
        return replace(self.describe(books, name, quantity), worth=worth)

    @final
    def make(self, books: Books, name: str, quantity: int) -> I_co:
        """Give what a GM hands out under a name. It can be treasure, so pass no player's words."""
        if worth := self.worth_in(books, name):
            return self.describe_treasure(books, read_name(name), worth, quantity)
        return self.unpack(books, self.describe(books, name, quantity))

    def worth_in(self, books: Books, name: str) -> int:
        """Read the sum in a name such as `Ruby (50 gp)`, or give 0 if it has none."""
        found = _WORTH.fullmatch(name.strip()) if len(name) <= LONGEST_NAME else None
        if not (found and self.has_treasure):
            return 0
        marked = [
            each
            for each in currencies_of(books, self.system)
            if each.is_marked(books, found["sum"])
        ]
        with suppress(Refusal):  # It is no sum, as in `Chain (10 gold links)`.
            return read_money(books, found["sum"], marked).units
        return 0

    def unpack(self, books: Books, item: Any) -> I_co:
        """Turn bundles into their pieces, which share what was paid. Anything else stays whole."""
        pieces: I_co = item
        if bundle := bundle_in(item.name):
            name = self.describe(books, bundle.piece, 1).name
            pieces = item.in_pieces(name, bundle.size)
        return pieces

    def write(self, item: Any) -> str:
        """Name a stack for a spreadsheet, with whatever sets it apart, but not its quantity."""
        return str(item.title)

    def read(self, books: Books, text: str, quantity: int) -> I_co:
        """Read what `write` gave, or a bare name as `make` does."""
        return self.make(books, text, quantity)

    def owned_by(self, books: Books, character: Character) -> list[I_co]:
        return sorted(books.owned(self.kind, character.id), key=lambda each: match_key(each.name))

    def find(self, books: Books, character: Character, text: str) -> I_co | None:
        """Find a character's stack by its key, which suggestions give, its name or its bundle's."""
        called = partial(item_called, books, [self.kind], Place(character.id))
        found = books.find(self.kind, character.id, text) or called(text)
        return found or (called(piece_of(text)) if is_bundle(text) else None)

    def get(self, books: Books, character: Character, text: str) -> I_co:
        if found := self.find(books, character, text):
            return found
        names = [each.title for each in self.owned_by(books, character)]
        what = f"{self.noun} of {character.name}'s called"
        raise unknown_name(what, text, names)

    def add(self, books: Books, character: Character, item: Item) -> None:
        """Put things on a character's sheet, making that if it is missing."""
        key = item.stack_key()
        is_new = books.find(self.kind, character.id, key) is None
        if is_new and books.count(self.kind, character.id) >= MOST_KINDS:
            raise Refusal(f"{character.name} has {MOST_KINDS:,} kinds of item. Discard some.")
        books.put(self.sheet.opened(books, character))
        add_to_stack(books, replace(item, owner=character.id, key=key))

    def pass_on(self, books: Books, stack: Item, quantity: int) -> I_co:
        """Like `remove`, for things that someone else is to have."""
        if stack.why_personal:
            raise Refusal(stack.why_personal)
        return self.remove(books, stack, quantity)

    def remove(self, books: Books, stack: Any, quantity: int) -> I_co:
        """Take some from a stack, whoever's it is, and give them with their share of its outlay.

        Those that no one paid for are the first to go. Odd units of the outlay stay, or using
        cheap things one by one would soon leave the rest with none.
        """
        require_range(quantity, 1, stack.quantity, f"With {stack.counted} held, the quantity")
        whole = stack.outlay
        share = whole.on(max(0, quantity - (stack.quantity - whole.bought)))
        kept = Outlay(whole.bought - share.bought, whole.paid - share.paid)
        books.take(stack, quantity)
        if left := books.find(self.kind, stack.owner, stack.key):
            books.put(left.with_outlay(kept))
        taken: I_co = replace(stack, quantity=quantity).with_outlay(share)
        return taken


def add_to_stack(books: Books, item: Item) -> None:
    """Write things at their place, adding each of their counts to what is there already."""
    held = books.at(item.ref)
    if held is None:
        books.put(item)
        return
    counts = amount_fields(type(item))
    books.put(held, **{name: getattr(held, name) + getattr(item, name) for name in counts})


def item_called(books: Books, kinds: Iterable[type[I_co]], place: Place, text: str) -> I_co | None:
    """Find the stack that is meant, and refuse a name that could be several."""
    stacks = [each for kind in kinds for each in _stacks_like(books, kind, place, text)]
    fits = all_meant(text, stacks, _keys_of)
    if len(fits) > 1:
        choices = join_words((f"“{each}”" for each in fits[:5]), "or")
        raise Refusal(f"That could be {choices}. Pick one of the suggestions.")
    return fits[0] if fits else None


def _stacks_like(books: Books, kind: type[I_co], place: Place, text: str) -> list[I_co]:
    found = {each for lookup in place.lookups_for(text) for each in books.having(kind, lookup)}
    return sorted(found, key=lambda each: (match_key(each.name), each.key))


def _keys_of(item: Item) -> set[str]:
    names = (item.name, item.title, str(item))
    return {key for name in names for key in name_keys(name, short_name(item.name))}
