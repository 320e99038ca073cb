"""Folding and splitting a character's WBs."""

from typing import Annotated

from msgspec import Meta

from rules.engine import UNCHECKED, Action, Id, Refusal, Report, Turn
from rules.wealth.book import WIDEST_FOLD, SplitName
from rules.wealth.cards import purses as cards
from rules.wealth.notation import show_bonuses, show_worth
from rules.wealth.purses import pick_each, pick_purse
from rules.wealth.readers import MOST_PURSES, Sum
from rules.wealth.sheet import WealthSettings, WealthSheet, exchange_purses


class Split(Action, frozen=True, tag="wealth.split"):
    """Breaks one WB into smaller ones."""

    policy = UNCHECKED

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

    character: Id
    purses: Annotated[tuple[Sum, ...], Meta(max_length=MOST_PURSES)] = ()
    """With none, all of them."""

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        sheet = WealthSheet.of(turn.books, character)
        purses = pick_each(character, sheet.purses, self.purses) or sheet.purses
        if len(purses) < 2:
            held = show_bonuses(sheet.purses)
            raise Refusal(f"A fold takes two WBs or more. {character.name} has {held}.")
        settings = turn.books.get(WealthSettings)
        folded = settings.fold(purses)
        if len(folded) == len(purses):
            higher = f"at most {WIDEST_FOLD} points higher"
            raise Refusal(f"As printed, a WB folds only into one that is {higher}.")
        exchange_purses(turn.books, sheet, purses, folded)
        return cards.folded(character.name, purses, folded, settings)
