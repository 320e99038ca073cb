"""Folding and splitting by the rulebook's whole numbers, for `wealth_math: printed`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations

from rules.wealth.scale import SPLITS, SplitName, cents, label

# The order of the folds matters, and trying every order is only quick for a few WBs.
MOST_FOLDED = 6

# How much a WB rises, and how far below it each WB that is folded in may be.
_FOLDS = ((1, (6,)), (2, (2,)), (2, (3, 11)), (3, (0,)))

Purses = tuple[int, ...]


def split_as_printed(purse: int, into: SplitName) -> list[int]:
    return [cents(label(purse) - drop) for drop in SPLITS[into]]


def fold_as_printed(purses: Sequence[int]) -> list[int]:
    """Make the highest WB that the largest few allow. What would add nothing stays apart."""
    ranked = sorted(purses, reverse=True)
    return sorted([*_best(tuple(ranked[:MOST_FOLDED])), *ranked[MOST_FOLDED:]], reverse=True)


@lru_cache(maxsize=1024)
def _best(purses: Purses) -> Purses:
    return max([purses, *map(_best, _after_one_fold(purses))])


def _after_one_fold(purses: Purses) -> Iterator[Purses]:
    for rise, gaps in _FOLDS:
        for target, *others in permutations(purses, 1 + len(gaps)):
            below = [label(target) - label(other) for other in others]
            if all(0 <= by <= gap for by, gap in zip(below, gaps, strict=True)):
                left = list(purses)
                for purse in (target, *others):
                    left.remove(purse)
                yield tuple(sorted([*left, cents(label(target) + rise)], reverse=True))
