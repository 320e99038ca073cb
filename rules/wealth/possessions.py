"""What a character owns. Things that are alike in every way share one stack."""

from collections.abc import Iterable
from hashlib import blake2s
from typing import Annotated

from msgspec import Meta, json, to_builtins
from msgspec.structs import replace

from rules.core import Books, Character, Name, Refusal, Stack
from rules.core.amounts import dollars
from rules.core.refusal import require_range
from rules.core.reversal import Amount, Tally
from rules.core.words import (
    join_words,
    loose_key,
    match_key,
    true_phrases,
    unknown_name,
    with_quantity,
)
from rules.wealth.market import LICENCE, RESTRICTIONS, RestrictionName, short_name
from rules.wealth.scale import Pdc

MOST_STACKS = 1000
MOST_ALIKE = 100_000
TOP_MASTERCRAFT = 3

Quantity = Annotated[int, Meta(ge=1, le=MOST_ALIKE)]


class Possession(Stack, frozen=True, tag="wealth.possession"):
    """A stack of things that are alike. Its key is a hash of all that they share."""

    name: Name
    pdc: Pdc
    quantity: Annotated[Quantity, Amount(things=True)] = 1
    paid: Annotated[int, Meta(ge=0), Tally()] = 0
    """The cents really paid for the whole stack. A sale for more needs a GM.

    It has no top, since a full stack at the highest price passes the largest that can be declared.
    """
    category: Annotated[str, Meta(max_length=400)] = ""
    """Empty for what the catalogue lacks."""
    restriction: RestrictionName = "none"
    unlicensed: bool = False
    """It came without a licence, which counts when it is sold."""
    stolen: bool = False
    mastercraft: Annotated[int, Meta(ge=0, le=TOP_MASTERCRAFT)] = 0
    granted: Annotated[int, Meta(ge=0, le=MOST_ALIKE), Tally()] = 0
    """How many of them a GM granted. Those cost nothing, sell freely, and are the first to go."""

    @property
    def rating(self) -> int:
        return RESTRICTIONS[self.restriction].rating

    @property
    def counted(self) -> str:
        return with_quantity(self.quantity, self.name)

    @property
    def marks(self) -> list[str]:
        marks = {
            f"mastercraft +{self.mastercraft}": self.mastercraft,
            "unlicensed": self.unlicensed,
            "stolen": self.stolen,
        }
        return [f"PDC {self.pdc}", *true_phrases(marks)]

    def __str__(self) -> str:
        return f"{self.counted} · {', '.join(self.marks)}"

    def facts(self) -> dict[str, object]:
        return {"item": str(self), "paid": dollars(self.paid)}


def possessions_of(books: Books, character: Character) -> list[Possession]:
    return sorted(books.owned(Possession, character.id), key=lambda each: match_key(each.name))


def find_possession(books: Books, character: Character, text: str) -> Possession | None:
    """Find a stack by the key that autocomplete gives, or by name."""
    if found := books.find(Possession, character.id, text):
        return found
    stacks = possessions_of(books, character)
    wanted = match_key(text)
    fits = [each for each in stacks if wanted in (match_key(each.name), match_key(str(each)))]
    fits = fits or [each for each in stacks if short_name(each.name) == loose_key(text)]
    fits = fits or [each for each in stacks if loose_key(text) in _loose_names(each)]
    if len(fits) > 1:
        kinds = join_words((f"“{each}”" for each in fits[:5]), "or")
        raise Refusal(f"That could be {kinds}. Pick one of the suggestions.")
    return fits[0] if fits else None


def _loose_names(stack: Possession) -> Iterable[str]:
    return map(loose_key, (stack.name, short_name(stack.name), str(stack)))


def must_hold(books: Books, character: Character, text: str) -> Possession:
    if found := find_possession(books, character, text):
        return found
    names = [each.name for each in possessions_of(books, character)]
    raise unknown_name(f"possession of {character.name}'s called", text, names, "See /wealth show.")


def add_possession(books: Books, character: Character, goods: Possession) -> Possession:
    key = _stack_key(goods)
    stack = books.find(Possession, character.id, key)
    if stack is None:
        if books.count(Possession, character.id) >= MOST_STACKS:
            raise Refusal(
                f"{character.name} has {MOST_STACKS:,} kinds of item. /wealth discard some."
            )
        stack = replace(goods, owner=character.id, key=key, quantity=0, paid=0, granted=0)
    quantity = require_range(stack.quantity + goods.quantity, 1, MOST_ALIKE, "The number held")
    granted = min(quantity, stack.granted + goods.granted)
    return books.put(stack, quantity=quantity, paid=stack.paid + goods.paid, granted=granted)


def _stack_key(goods: Possession) -> str:
    """Stored stacks are found by this hash, so the fields in it must never change."""
    one = replace(goods, owner=0, key="", name=match_key(goods.name), quantity=0, paid=0)
    likeness = to_builtins(one)
    del likeness["granted"]
    return blake2s(json.encode(likeness), digest_size=8).hexdigest()


def part_with(books: Books, stack: Possession, quantity: int) -> Possession:
    """Take some from a stack, with their share of what was paid."""
    require_range(quantity, 1, stack.quantity, f"With {stack.counted} held, the quantity")
    granted = min(stack.granted, quantity)
    bought = max(1, stack.quantity - stack.granted)
    paid = stack.paid * (quantity - granted) // bought
    if quantity == stack.quantity:
        books.drop(stack)
    else:
        left = stack.quantity - quantity
        books.put(stack, quantity=left, paid=stack.paid - paid, granted=stack.granted - granted)
    return replace(stack, quantity=quantity, paid=paid, granted=granted)


def has_licence(books: Books, character: Character, rating: int) -> bool:
    stacks = books.owned(Possession, character.id)
    return any(each.category == LICENCE and each.rating >= rating for each in stacks)
