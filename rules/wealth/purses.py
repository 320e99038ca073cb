"""A character's purses: finding those named, folding and splitting them, and paying in dollars."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from rules.economy.money import Currency
from rules.engine import UNCHECKED, Action, Books, Character, Id, Refusal, Report, Turn
from rules.text.amounts import dollars
from rules.text.icons import Icon
from rules.text.names import match_key, quoted
from rules.wealth.book import WIDEST_FOLD, SplitName, draw_from
from rules.wealth.cards import purses as cards
from rules.wealth.notation import show_bonuses, show_worth
from rules.wealth.readers import MOST_PURSES, Sum, read_sum
from rules.wealth.sheet import WealthSettings, WealthSheet, exchange_purses

_UNCLEAR = "could be a Wealth Bonus or dollars"
_MARKED = re.compile(r"wb.*|\+ ?\d+|.*\$.*")


def find_purse(purses: Sequence[int], named: Sum | None) -> int | None:
    """Find the purse that was named, or else the best. Of two with one label, the larger."""
    return next((purse for purse in purses if named is None or named.fits(purse)), None)


def pick_purse(holder: Character, purses: Sequence[int], named: Sum | None) -> int:
    if purse := find_purse(purses, named):
        return purse
    if not purses:
        raise Refusal(f"{holder.name} has no money left. Levels, sales and awards bring more.")
    raise Refusal(f"{holder.name} has no purse of {named}, only {show_bonuses(purses[:25])}.")


def pick_each(holder: Character, purses: Sequence[int], named: Iterable[Sum]) -> list[int]:
    left = list(purses)
    picked = []
    for each in named:
        pick_purse(holder, purses, each)
        if not (purse := find_purse(left, each)):
            raise Refusal(f"{holder.name} has no further purse of {each}. Each can be used once.")
        left.remove(purse)
        picked.append(purse)
    return picked


class Split(Action, frozen=True, tag="wealth.split"):
    """Breaks one WB into smaller ones."""

    policy = UNCHECKED
    icon = Icon.RESHAPED

    character: Id
    purse: Sum
    into: SplitName

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        sheet = WealthSheet.of(turn.books, character)
        purse = pick_purse(character, sheet.purses, self.purse)
        parts = turn.books.get(WealthSettings).splits(purse).get(self.into)
        if parts is None:
            raise Refusal(f"{show_worth(purse)} is too small: a part would be under a cent.")
        exchange_purses(turn.books, sheet, [purse], parts)
        return cards.split(character.name, purse, parts)


class Fold(Action, frozen=True, tag="wealth.fold"):
    """Joins several WBs into one."""

    policy = UNCHECKED
    icon = Icon.RESHAPED

    character: Id
    purses: Annotated[tuple[Sum, ...], Meta(max_length=MOST_PURSES)] = ()
    """With none, all of them."""

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        sheet = WealthSheet.of(turn.books, character)
        purses = pick_each(character, sheet.purses, self.purses) or sheet.purses
        if len(purses) < 2:
            held = show_bonuses(sheet.purses)
            raise Refusal(f"It takes two purses or more to merge. {character.name} has {held}.")
        settings = turn.books.get(WealthSettings)
        folded = settings.fold(purses)
        if len(folded) == len(purses):
            higher = f"at most {WIDEST_FOLD} points higher"
            raise Refusal(f"As printed, a bonus merges only into one that is {higher}.")
        exchange_purses(turn.books, sheet, purses, folded)
        return cards.folded(character.name, purses, folded, settings)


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
            raise Refusal(f"{quoted(text)} {_UNCLEAR}. Write +17, WB -5 or $200.")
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

    def adjust(self, books: Books, character: Character, by: int) -> None:
        sheet = WealthSheet.opened(books, character)
        if by < 0:
            # The smallest purse that covers it is broken, to spare the best one.
            covering = [purse for purse in sheet.purses if purse >= -by]
            opened, change = draw_from(covering[-1:] or sheet.purses, -by)
        elif len(sheet.purses) < MOST_PURSES:
            opened, change = [], by
        else:
            opened = [sheet.purses[-1]]
            change = opened[0] + by
        exchange_purses(books, sheet, opened, [change])


DOLLARS = Dollars()


def _refuse_bare(text: str) -> None:
    if (bare := text.strip()).isdecimal():
        raise Refusal(f"{quoted(bare)} {_UNCLEAR}. Write +{bare} or ${bare}.")
