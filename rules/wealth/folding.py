"""Folding and splitting, which keep the cents unless the campaign plays them as printed."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from rules.engine import UNCHECKED, Action, Id, Refusal, Report, Turn
from rules.text.amounts import dollars
from rules.text.words import signed
from rules.wealth.printed import fold_as_printed, split_as_printed
from rules.wealth.purses import Sum, pick_each, pick_purse, show_bonuses
from rules.wealth.scale import SplitName, label, short_of_next, show_bonus, show_worth, split_purse
from rules.wealth.sheet import MOST_PURSES, WealthSettings, WealthSheet, exchange_purses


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
        parts = split_by_rule(turn.books.get(WealthSettings), purse, self.into)
        if not all(parts):
            raise Refusal(f"{show_worth(purse)} is too small: a part would be under a cent.")
        exchange_purses(turn.books, sheet, [purse], parts)
        return Report(
            f"{character.name} split a WB",
            figure=f"{show_bonus(purse)} → {show_bonuses(parts)}",
            working=[show_worth(part) for part in parts],
        )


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
            raise Refusal(
                f"A fold takes two WBs or more. {character.name} has {show_bonuses(sheet.purses)}."
            )
        settings = turn.books.get(WealthSettings)
        folded = fold_by_rule(settings, purses)
        if len(folded) == len(purses):
            raise Refusal("As printed, a WB folds only into one that is at most 6 points higher.")
        exchange_purses(turn.books, sheet, purses, folded)
        best, *apart = folded
        return Report(
            f"{character.name} folded {len(purses)} WBs",
            [f"Kept apart: {show_bonuses(apart)}"] if apart else [],
            figure=f"{show_bonuses(purses)} → {show_worth(best)}",
            working=[next_label(best)] if settings.wealth_math == "dollars" else [],
        )


def split_by_rule(settings: WealthSettings, purse: int, into: SplitName) -> list[int]:
    if settings.wealth_math == "printed":
        return split_as_printed(purse, into)
    return split_purse(purse, into)


def fold_by_rule(settings: WealthSettings, purses: Sequence[int]) -> list[int]:
    """Give what these purses become, largest first."""
    if settings.wealth_math == "printed":
        return fold_as_printed(purses)
    return [sum(purses)]


def next_label(purse: int) -> str:
    gap = short_of_next(purse)
    return f"{dollars(gap)} short of {signed(label(purse + gap))}"
