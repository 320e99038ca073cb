"""Folding and splitting, which never change the cents."""

from rules.core import UNCHECKED, Action, Refusal, Report, Turn
from rules.core.amounts import dollars
from rules.core.words import signed
from rules.wealth.purses import Sum, labels, pick, pick_each
from rules.wealth.scale import SPLITS, bonus, label, short_of_next, split, worth
from rules.wealth.sheet import WealthSheet, exchange


class Split(Action, frozen=True, tag="wealth.split"):
    policy = UNCHECKED

    character: int
    purse: Sum
    into: str

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        sheet = WealthSheet.of(turn.books, character)
        if self.into not in SPLITS:
            raise Refusal(f"A WB splits into one of: {'; '.join(SPLITS)}.")
        purse = pick(character, sheet.purses, self.purse)
        parts = split(purse, self.into)
        if not all(parts):
            raise Refusal(f"{worth(purse)} is too small: a part would be under a cent.")
        exchange(turn.books, sheet, [purse], parts)
        lines = [f"{bonus(purse)} → {labels(parts)}", *map(worth, parts)]
        return Report(f"{character.name} splits a WB", lines)


class Fold(Action, frozen=True, tag="wealth.fold"):
    policy = UNCHECKED

    character: int
    purses: tuple[Sum, ...] = ()

    def run(self, turn: Turn) -> Report:
        character = turn.acting(self.character)
        sheet = WealthSheet.of(turn.books, character)
        purses = pick_each(character, sheet.purses, self.purses) or sheet.purses
        if len(purses) < 2:
            raise Refusal(
                f"A fold takes two WBs or more. {character.name} has {labels(sheet.purses)}."
            )
        folded = sum(purses)
        exchange(turn.books, sheet, purses, [folded])
        lines = [f"{labels(purses)} → {worth(folded)}", next_label(folded)]
        return Report(f"{character.name} folds {len(purses)} WBs", lines)


def next_label(purse: int) -> str:
    gap = short_of_next(purse)
    return f"{dollars(gap)} short of {signed(label(purse + gap))}"
