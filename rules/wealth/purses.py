"""Finding the purses that someone names, and moving dollars in and out of them."""

import re
from collections.abc import Iterable, Sequence

from rules.economy.money import Currency
from rules.engine import Books, Character, Refusal
from rules.text.amounts import dollars
from rules.text.names import match_key, quoted
from rules.wealth.book import draw_from
from rules.wealth.notation import show_bonuses, show_shrinking, show_sum
from rules.wealth.readers import MOST_PURSES, Sum, read_sum
from rules.wealth.sheet import WealthSheet, exchange_purses

_MARKED = re.compile(r"wb.*|\+ ?\d+|.*\$.*")


def find_purse(purses: Sequence[int], named: Sum | None) -> int | None:
    """Find the purse that was named, or else the best. Of two with one label, the larger."""
    return next((purse for purse in purses if named is None or named.fits(purse)), None)


def pick_purse(holder: Character, purses: Sequence[int], named: Sum | None) -> int:
    if purse := find_purse(purses, named):
        return purse
    if not purses:
        raise Refusal(f"{holder.name} has no WB left. Levels, sales and awards bring more.")
    raise Refusal(f"{holder.name} has no WB of {named}, only {show_bonuses(purses[:25])}.")


def pick_each(holder: Character, purses: Sequence[int], named: Iterable[Sum]) -> list[int]:
    left = list(purses)
    picked = []
    for each in named:
        pick_purse(holder, purses, each)
        if not (purse := find_purse(left, each)):
            raise Refusal(f"{holder.name} has no further WB of {each}. Each can be used once.")
        left.remove(purse)
        picked.append(purse)
    return picked


class Dollars(Currency):
    """Cents, which a character holds as WBs."""

    name = system = "wealth"
    spendable = False

    def example(self, books: Books) -> str:
        return "$200"

    def is_marked(self, books: Books, text: str) -> bool:
        return bool(_MARKED.fullmatch(match_key(text)))

    def read(self, books: Books, text: str) -> int:
        _refuse_bare(text)
        if not self.is_marked(books, text):
            raise Refusal(f"{quoted(text)} could be a WB or dollars. Write +17, WB -5 or $200.")
        return read_sum(text).cents

    def read_payment(self, books: Books, payer: Character, text: str) -> int:
        """`+17` is the payer's own WB of that size, to the cent. From them, `−3` is no fine."""
        _refuse_bare(text)
        named = read_sum(text)
        return find_purse(WealthSheet.opened(books, payer).purses, named) or named.cents

    def show(self, books: Books, units: int) -> str:
        return dollars(units)

    def held(self, books: Books, character: Character) -> int:
        return sum(WealthSheet.opened(books, character).purses)

    def change(self, books: Books, character: Character, by: int) -> str:
        sheet = WealthSheet.opened(books, character)
        if by < 0:
            # The smallest purse that covers it is broken, to spare the best one.
            covering = [purse for purse in sheet.purses if purse >= -by]
            opened, change = draw_from(covering[-1:] or sheet.purses, -by)
        elif len(sheet.purses) < MOST_PURSES:
            exchange_purses(books, sheet, gained=[by])
            return f"Gains {show_sum(by)}"
        else:
            opened = [sheet.purses[-1]]
            change = opened[0] + by
        exchange_purses(books, sheet, opened, [change])
        return f"WB {show_shrinking(opened, change)}"


DOLLARS = Dollars()


def _refuse_bare(text: str) -> None:
    if (bare := text.strip()).isdecimal():
        raise Refusal(f"{quoted(bare)} could be a WB or dollars. Write +{bare} or ${bare}.")
