"""The rulebook's tables and sums, under its headings. What it leaves open is marked as a ruling.

Money is in cents. A WB is a purse of them, and its bonus is only the purse's `label`. Whole-number
WBs would print money: six printed folds and splits turn +17 into +17 and a free −3.
So WB +10 is a purse of $10,000: `cents` and `label` convert a WB, and `price` and `pdc_of` a PDC.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from heapq import nlargest
from itertools import permutations
from math import ceil
from typing import Literal, NamedTuple

# Occupation

OCCUPATION_DIE = 4
FEATS = (
    "Aircraft Operation", "Archaic Weapons Proficiency", "Armor Proficiency (light)", "Brawl",
    "Combat Martial Arts", "Personal Firearms Proficiency", "Planetary Adaptation", "Spacer",
    "Toughness", "Vehicle Expert", "Zero-G Training",
)  # fmt: skip
SKILLS = (
    "Balance", "Bluff", "Climb", "Computer Use", "Concentration", "Craft", "Decipher Script",
    "Demolitions", "Diplomacy", "Disable Device", "Disguise", "Drive", "Escape Artist", "Forgery",
    "Gamble", "Gather Information", "Handle Animal", "Hide", "Intimidate", "Investigate", "Jump",
    "Knowledge (business)", "Knowledge (other)", "Listen", "Move Silently", "Navigate", "Perform",
    "Pilot", "Read/Write Language", "Repair", "Research", "Ride", "Search", "Sense Motive",
    "Sleight of Hand", "Speak Language", "Spot", "Survival", "Swim", "Treat Injury", "Tumble",
)  # fmt: skip
FEAT_COST = 3
FEWEST_SKILLS = 1
MOST_SKILLS = 3
PROFESSION_CHANGES = (2, 1, -1, -2, -3)
MOST_REPUTATION = 1


def occupation_cost(skills: int, profession: int, reputation: int, *, feat: bool) -> int:
    """All but the feat cost a point each, so a penalty to Profession gives points back."""
    return FEAT_COST * feat + skills + profession + reputation


# Finding an Item for Sale: The Wealth Check

Take = Literal[10, 20] | None
"""What stands in for the d20. With None, it is rolled.

The check is the shared d20 check: it finds a seller if the die plus one WB is at least the PDC.
"""


def search_hours(pdc: int, take: Take) -> int:
    """Give the time of one check for an uncommon item. Ruling: taking 20 is twenty tries."""
    tries = 20 if take == 20 else 1
    return tries * max(1, pdc)


# Losing Wealth

PDC_ABOVE_WB = 20

DECREASES = {0: 0, 7: 1, 13: 1, 16: 2, 17: 3, 18: 5, 19: 7, 20: 20}
"""The table. Each row has the most that the PDC is above the WB, and how far the WB then falls."""
STARRED_ROW = 7
"""Its decrease is the one that a GM may waive."""

Way = Literal["exactly", "by the table"]


class WayToPay(NamedTuple):
    """What one way of paying takes, and from which purses."""

    way: Way
    opened: Sequence[int]
    """The purses that are paid from."""
    change: int
    """The cents that come back, as one purse."""

    @property
    def cost(self) -> int:
        return sum(self.opened) - self.change


def pay_exactly(cost: int, purse: int, purses: Sequence[int]) -> WayToPay | None:
    """Give up a WB of at least PDC − 20. `purse` is that WB, and is one of the `purses` held.

    `cost` is a PDC's own price, or any sum where there is a price in dollars or a quantity.
    Rulings: what is over comes back as change. A WB that is too small is made up from the smallest
    others.
    """
    if _is_enough(purse, cost):
        return _give_up(purse, cost)
    others = sorted(purses)
    others.remove(purse)
    opened, change = draw_from([purse, *others], cost)
    return WayToPay("exactly", opened, change) if change >= 0 else None


def wbs_to_give_up(cost: int, purses: Iterable[int]) -> list[WayToPay]:
    """Any WB of at least PDC − 20 will do, whether or not it made the check. Smallest first."""
    enough = sorted({purse for purse in purses if _is_enough(purse, cost)})
    return [_give_up(purse, cost) for purse in enough]


def _is_enough(purse: int, cost: int) -> bool:
    """A purse can be a percent short of its label, and then pays as the rulebook promises."""
    if purse >= cost:
        return True
    pdc = pdc_of(cost)
    return cost == price(pdc) and label(purse) >= pdc - PDC_ABOVE_WB


def _give_up(purse: int, cost: int) -> WayToPay:
    return WayToPay("exactly", [purse], change=max(0, purse - cost))


def pay_by_table(pdc: int, purse: int, *, waive_small: bool = False) -> WayToPay | None:
    """Decrease the WB that made the check, if the table has a row. It may fall below 0.

    Ruling: the purse shrinks by the decrease's factor, so +10 less 20 leaves $100 of $10,000.
    """
    above = pdc - label(purse)
    for most_above, decrease in DECREASES.items():
        if above <= most_above:
            is_waived = waive_small and most_above == STARRED_ROW
            left = purse if is_waived else round(purse * price_factor(-decrease))
            return WayToPay("by the table", [purse], change=left)
    return None


def ways_to_pay(
    cost: int, checked: Sequence[int], purses: Sequence[int], *, by_table: bool, waive_small: bool
) -> list[WayToPay]:
    """List a buyer's choices, of which there may be none. A GM's settings give the two switches.

    `checked` is the purse that made the check, or its parts if it has been split since.
    Rulings: any part may pay by the table, and the smallest that suffices pays exactly. If nothing
    of that purse is left, the best of the `purses` held pays exactly.
    """
    payers = checked or nlargest(1, purses)
    exact = filter(None, (pay_exactly(cost, purse, purses) for purse in payers))
    ways = [min(exact, key=lambda way: (len(way.opened), way.opened), default=None)]
    if by_table:
        ways += [pay_by_table(pdc_of(cost), purse, waive_small=waive_small) for purse in checked]
    return [way for way in ways if way]


def draw_from(purses: Iterable[int], cost: int) -> tuple[list[int], int]:
    """Open purses in order until they cover a cost. The change is negative if they fall short."""
    opened = []
    gathered = 0
    for purse in purses:
        if gathered >= cost:
            break
        opened.append(purse)
        gathered += purse
    return opened, gathered - cost


def left_after(purses: Iterable[int], cost: int) -> list[int]:
    """Take back as much of a sum as there is. The smallest purses go first, to spare the best."""
    smallest_first = sorted(purses)
    opened, change = draw_from(smallest_first, cost)
    return [*smallest_first[len(opened) :], max(0, change)]


# Selling Items


class Bargain(NamedTuple):
    """The sale of one item: two modifiers to its PDC, and the hours spent finding a buyer."""

    pdc: int
    from_pdc: int
    from_rating: int
    hours: int

    @property
    def wb(self) -> int:
        return self.pdc + self.from_pdc + self.from_rating


def bargain(pdc: int, rating: int, *, buyer_came: bool) -> Bargain:
    """Whoever seeks the deal has the worse of it. `rating` is 0 unless stolen or unlicensed."""
    if buyer_came:
        return Bargain(pdc, -20, +rating, hours=0)
    return Bargain(pdc, -23, -rating, hours=max(1, pdc))


# Wealth Bonuses and Purchase DCs: A Logarithmic Scale

LOWEST_WB = -30
HIGHEST_WB = 100
"""Ruling: the scale runs from $1 to $10 trillion."""
LOWEST_PDC = LOWEST_WB + PDC_ABOVE_WB
HIGHEST_PDC = HIGHEST_WB + PDC_ABOVE_WB

_ONE_CENT = -50
"""As a WB: 10^((−50 + 30) / 10) is $0.01."""
_SLACK = Decimal("0.05")


@cache
def price_factor(steps: int | Decimal) -> Decimal:
    """Ten steps are a factor of ten."""
    return 10 ** (Decimal(steps) / 10)


# The fewest cents that bear each label, with room above the top for a pool.
_THRESHOLDS = [ceil(price_factor(steps - _SLACK)) for steps in range(HIGHEST_WB - _ONE_CENT + 50)]


def cents(wb: int) -> int:
    """A WB is worth 10^((WB + 30) / 10) dollars."""
    return round(price_factor(wb - _ONE_CENT))


def price(pdc: int) -> int:
    return cents(pdc - PDC_ABOVE_WB)


def label(purse: int) -> int:
    """Give the WB of some cents, which is 10 × log(dollars) − 30.

    Ruling: add 0.05 and round down, so that each printed fold and split comes out as printed.
    """
    return bisect_right(_THRESHOLDS, purse) - 1 + _ONE_CENT


def pdc_of(cost: int) -> int:
    return label(cost) + PDC_ABOVE_WB


def short_of_next(purse: int) -> int:
    return _THRESHOLDS[bisect_right(_THRESHOLDS, purse)] - purse


# Folding and Splitting Wealth Bonuses
#
# Ruling: a fold adds up the cents and a split shares them out, unless a campaign plays as printed.

WIDEST_FOLD = 6
FOLDS = ((1, (WIDEST_FOLD,)), (2, (2,)), (2, (3, 11)), (3, (0,)))
"""How much a WB rises, and how far below it each WB that is folded in may be."""
MOST_FOLDED = 6
"""The order of printed folds matters, and trying every order is only quick for a few WBs."""

UPGRADE_DISCOUNTS = {1: 6, 2: 2, 3: 0}
"""For each rise in an item's PDC, how far below its present PDC the upgrade costs."""
MASTERCRAFT_STEP = 3

SplitName = Literal["-1 -7", "-2 -5 -13", "-3 -3"]
SPLITS: dict[SplitName, tuple[int, ...]] = {
    "-1 -7": (1, 7),
    "-2 -5 -13": (2, 5, 13),
    "-3 -3": (3, 3),
}
"""How far below the WB each of its parts is."""


def fold_as_printed(purses: Sequence[int]) -> list[int]:
    """Make the highest WB that the largest few allow. What would add nothing stays apart."""
    ranked = sorted(purses, reverse=True)
    return sorted([*_best_folds(tuple(ranked[:MOST_FOLDED])), *ranked[MOST_FOLDED:]], reverse=True)


@lru_cache(maxsize=1024)
def _best_folds(purses: tuple[int, ...]) -> tuple[int, ...]:
    return max([purses, *map(_best_folds, _after_one_fold(purses))])


def _after_one_fold(purses: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for rise, gaps in FOLDS:
        for target, *others in permutations(purses, 1 + len(gaps)):
            below = [label(target) - label(other) for other in others]
            if all(0 <= by <= gap for by, gap in zip(below, gaps, strict=True)):
                left = list(purses)
                for purse in (target, *others):
                    left.remove(purse)
                yield tuple(sorted([*left, cents(label(target) + rise)], reverse=True))


def upgrade_cost(pdc: int, rise: int) -> int:
    return price(pdc - UPGRADE_DISCOUNTS[rise])


def split_as_printed(purse: int, into: SplitName) -> list[int]:
    return [cents(label(purse) - drop) for drop in SPLITS[into]]


def split_cents(purse: int, into: SplitName) -> list[int]:
    # With the decimal point moved past their last digit, the parts' proportions are exact.
    return _share(purse, [int(price_factor(-drop).scaleb(30)) for drop in SPLITS[into]])


def _share(total: int, weights: Sequence[int]) -> list[int]:
    """Divide cents in proportion, with the odd cents to the largest part."""
    whole = sum(weights)
    parts = [total * weight // whole for weight in weights]
    parts[weights.index(max(weights))] += total - sum(parts)
    return parts


# Pooling Money


def shares_of(payment: WayToPay, stakes: Sequence[int]) -> list[WayToPay]:
    """The stakes check and pay as one purse. Ruling: what is left goes back in proportion."""
    returned = _share(payment.change, stakes)
    pairs = zip(stakes, returned, strict=True)
    return [WayToPay(payment.way, [stake], change) for stake, change in pairs]


# Profession, and Windfall
#
# Each level, and each Windfall, pays a WB equal to the whole Profession modifier at that time.

SYNERGY_RANKS = 5
SYNERGY_BONUS = 2
WINDFALL_BONUS = 3


def synergy(level: int) -> int:
    """Give what Knowledge (business) adds. Ruling: nothing at a level too low for its ranks."""
    return SYNERGY_BONUS if most_ranks(level) >= SYNERGY_RANKS else 0


def ranks_at_each_level(ranks: int, level: int) -> list[int]:
    """Ruling: a character made above level 1 took their ranks as early as they could."""
    return [min(ranks, most_ranks(past)) for past in range(1, level + 1)]


# What the rulebook takes as known from d20 Modern

RestrictionName = Literal["none", "licensed", "restricted", "military", "illegal"]
RATINGS: dict[RestrictionName, int] = {
    "none": 0,
    "licensed": 1,
    "restricted": 2,
    "military": 3,
    "illegal": 4,
}
"""A rating is also what the black market adds to a PDC, and the days that a licence takes."""
TOP_MASTERCRAFT = 3


def most_ranks(level: int) -> int:
    return level + 3


def best_wisdom(level: int) -> int:
    """Give the modifier of a rolled 18, with 2 for race and a point every four levels."""
    score = 18 + 2 + level // 4
    return (score - 10) // 2
