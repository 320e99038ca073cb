"""What a character must have for an activity, and what it takes from them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction

from rules.economy.arrears import owed_by
from rules.economy.inventory import Place
from rules.economy.lots import Lot, find_item, hand_over
from rules.economy.money import currency_called
from rules.engine import Books, Character, Refusal, Turn
from rules.engine.turn import top_face
from rules.house.amounts.gains import roll_amounts
from rules.house.amounts.prospects import prospect_of
from rules.house.amounts.reading import Thing, pieces_of, read_amount
from rules.house.amounts.situation import Situation
from rules.text.words import with_quantity

_COMPARES = re.compile(r"[<>=≤≥≠]")


def is_condition(need: str) -> bool:
    """Any other need is an item."""
    return bool(_COMPARES.search(need))


def unmet_needs(character: Character, needs: str, situation: Situation) -> list[str]:
    return [need for need in pieces_of(needs) if not _is_met(character, need, situation)]


def most_it_can_cost(cost: str, situation: Situation) -> Mapping[Thing, int]:
    """This much must be held, or a refusal would be a free roll."""
    thrown = []

    def highest(sides: int) -> int:
        thrown.append(sides)
        return sides

    most = +roll_amounts(cost, situation, highest).totals
    if thrown:  # A die can lower a cost, and an estimate can miss the highest faces.
        spans = prospect_of(cost, situation).gives
        most |= Counter({thing: int(span.greatest) for thing, span in spans.items()})
    return most


def can_pay(books: Books, payer: Character, thing: Thing, count: int) -> bool:
    """Tell a screen whether enough is held. Arrears have first call on a player's money."""
    if thing.kind != "money":
        return _owned(books, payer, thing.name) >= count
    owed = 0 if books.viewer.gm else owed_by(books, payer, thing.name)
    return currency_called(books, thing.name).held(books, payer) - owed >= count


def pay(turn: Turn, payer: Character, cost: Mapping[Thing, int]) -> Iterator[str]:
    """Take it all or refuse, and name each thing that was taken."""
    books = turn.books
    for thing, count in cost.items():
        if thing.kind == "money":
            currency = currency_called(books, thing.name)
            currency.guard_arrears(turn, payer, count)
            currency.take(books, payer, count)
            yield currency.show(books, count)
        elif thing.kind == "item":
            _require_items(books, payer, thing.name, count)
            yield hand_over(turn, payer, Lot(thing.name, count)).counted
        else:
            raise Refusal(f"A cost is made of money, counters and items, and not {thing.name}.")


def _is_met(character: Character, need: str, situation: Situation) -> bool:
    if is_condition(need):
        return bool(situation.work_out(need))
    name, count = _item_needed(need, situation)
    return _owned(situation.books, character, name) >= count


def _item_needed(need: str, situation: Situation) -> tuple[str, Fraction | int]:
    """A need has no unit to mistake, so it can be any name."""
    try:
        amount = read_amount(situation.books, need)
    except Refusal:
        return need, 1
    if amount.thing.kind != "item":
        return need, 1
    ((thing, count),) = roll_amounts(need, situation, top_face).totals.items()
    return thing.name, count


def _require_items(books: Books, character: Character, name: str, count: int) -> None:
    if _owned(books, character, name) < count:
        raise Refusal(f"It uses up {with_quantity(count, name)}, which {character.name} lacks.")


def _owned(books: Books, character: Character, name: str) -> int:
    stack = find_item(books, Place(character.id), name)
    return stack.quantity if stack else 0
