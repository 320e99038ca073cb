"""The rulebook's tables and sums, in its order and under its headings.

A docstring that starts "Ruling:" settles something that the rulebook leaves open.
"""

from collections.abc import Sequence
from math import ceil
from typing import Final, NamedTuple

# Balance

STEP = 5
"""Balance is earned, given, lent and spent only in multiples of this."""


# Gifts & Loans


def free_to_pass_on(balance: int, received_this_cycle: int) -> int:
    """Ruling: a gift or a loan beyond this needs a GM.

    Recovery would otherwise repay it for free, and one Balance could shop for a whole party.
    """
    return max(0, balance - received_this_cycle)


# Resource Cycle


def recovery(balance: int) -> int:
    """A cycle lifts a Balance that is below zero by 5, and leaves any other alone."""
    return 5 if balance < 0 else 0


DECAY = 5
"""Ruling: a GM may choose to have each cycle take this off a Balance that is above zero."""


# Resources (Cha)

TRAINED_BONUS = 5
FOCUS_BONUS = 5
TAKE_TEN: Final = 10
"""The one face that may be taken instead of rolling: there is no taking 20."""


def level_bonus(level: int) -> int:
    return level // 2


def skill(level: int, ability: int, other: int = 0, *, trained: bool, focus: bool) -> int:
    """Add up a skill as Saga Edition does any."""
    return level_bonus(level) + ability + TRAINED_BONUS * trained + FOCUS_BONUS * focus + other


def best_ability(level: int) -> int:
    """Ruling: a first set-up needs a GM for any higher modifier.

    The score is an 18, with a species' +2, and a point for every four levels.
    """
    score = 18 + 2 + level // 4
    return (score - 10) // 2


# Purchase

BUYING_ANYWAY = 5
"""What comes off Balance each time that something is bought after a failed check."""
HAGGLE_BONUS = 5
"""On the one check that follows a haggle won. It never reaches Balance."""
HAGGLE_DCS = {"unfriendly": 30, "indifferent": 25, "friendly": 20, "helpful": 15}
"""Ruling: a haggle is Persuasion against the seller's attitude."""


class ResourcesBonus(NamedTuple):
    """All that is added to the d20. The check succeeds if their sum reaches the DC."""

    skill: int
    balance: int
    asceticism: int
    haggle: int
    overspend: int


def check_bonus(
    skill: int, balance: int, overspend: int, *, ascetic: bool, haggled: bool
) -> ResourcesBonus:
    asceticism = -ASCETIC_PENALTY if ascetic else 0
    haggle = HAGGLE_BONUS if haggled else 0
    return ResourcesBonus(skill, balance, asceticism, haggle, overspend)


def purchases_stop(skill: int, balance: int) -> bool:
    """Nothing can be bought while a debt is larger than the skill. An equal one is allowed."""
    return balance < 0 and -balance > skill


def balance_to_resume(skill: int, balance: int) -> int:
    """Give the least Balance, in fives, that would let stopped purchases begin again."""
    debt_allowed = max(skill, 0) // STEP * STEP
    return max(0, -balance - debt_allowed)


FAILURES_TO_CLOSE_A_DC = 4
"""Ruling: a failed die stands for its item, and from this failure in a cycle for its whole DC.

Fresh rolls, under one name or many, would be the take 20 that the skill forbids.
"""


def is_hopeless(bonus: int, dc: int) -> bool:
    """Ruling: where even a 20 would have failed, buying anyway is up to a GM."""
    return 20 + bonus < dc


# Overspend
#
# With skill 22 and Balance 0, Overspend 10 makes the check d20 + 32 (`check_bonus`). Against DC 40,
# an 8 buys and leaves Balance at -10. A 7 fails and leaves it at -20, or -25 after buying anyway.


def most_overspend(skill: int) -> int:
    """Half the skill, rounded down to a multiple of five: 10 for a skill of 22.

    It is the skill alone that is halved. Balance, asceticism and a haggle do not move the limit.
    """
    return max(0, skill // 2 // STEP * STEP)


def overspends_allowed(skill: int) -> range:
    """List the bonuses that may be added to a check, rolled or taken: 0, 5, 10 and so on."""
    return range(0, most_overspend(skill) + 1, STEP)


def overspend_penalty(bonus: int, *, succeeded: bool) -> int:
    """The bonus comes off Balance, twice over on a failure.

    Ruling: it is chosen before the roll and charged at once, even if the buyer then walks away.
    Buying anyway costs its own 5 on top.
    """
    return bonus if succeeded else 2 * bonus


def is_overspend_wasted(bonus: int, total: int, dc: int) -> bool:
    """Ruling: a die that failed stands, so the total of a second try is known.

    An Overspend that would still leave that short is refused, and costs nothing.
    """
    return bonus > 0 and total < dc


# Invest (Trained Only)

LEAST_BALANCE_TO_INVEST = 0
GAMBLER_BONUS = 2
"""On the pot's roll, which is d20 + Wisdom, for each Gambler talent."""
GAMBLING_TABLE = ((10, 1), (15, 4), (20, 10), (25, 20))
"""Each row's lowest total, and its multiplier in halves. Below the first row, the pot is lost.

Ruling: the rulebook only points to this table. These rows are a fan wiki's.
"""


def most_investment(skill: int) -> int:
    """One deposit has the same limit as Overspend."""
    return most_overspend(skill)


def pot_after(pot: int, total: int, table: Sequence[tuple[int, int]]) -> int:
    """Ruling: what the table pays is rounded down to a multiple of five."""
    halves = next((halves for least, halves in reversed(table) if total >= least), 0)
    return pot * halves // 2 // STEP * STEP


# Jedi Asceticism

ASCETIC_PENALTY = 5
"""On every check. It is no part of Balance, so nothing recovers it."""


def is_ascetic(level: int, jedi_levels: int) -> bool:
    """Tell whether more than half of the levels are in Jedi or Sith classes."""
    return 2 * jedi_levels > level


# Cost of Goods & Services

DC_CHART = {10: 5, 50: 10, 100: 15, 500: 20, 1000: 25, 5000: 30, 10_000: 35, 50_000: 40}
FIRST_TWO_DIGITS = {range(1, 26): 10, range(26, 76): 50, range(76, 100): 100}
"""What replaces them."""


def round_cost(cost: int) -> int:
    """Ruling: a cost of one digit counts as 10."""
    scale: int = 10 ** max(0, len(str(cost)) - 2)
    return scale * next(new for old, new in FIRST_TWO_DIGITS.items() if cost // scale in old)


def dc_of(cost: int) -> int:
    """Ruling: past its last row the chart goes on as it began, by 10 for each further digit."""
    rounded = round_cost(cost)
    return DC_CHART.get(rounded) or dc_of(rounded // 10) + 10


def cost_within(total: int) -> int:
    """Read the chart backwards: the highest cost whose DC a check's total reaches, or else 0."""
    row = total // STEP
    if row < 1:
        return 0
    power_of_ten: int = 10 ** ((row + 1) // 2)
    return power_of_ten if row % 2 else 5 * power_of_ten


# Organization Resources

EMPIRE_SKILL = 100
REBELLION_SKILL = 60


# Starting Credits


def starting_credits(level: int, *, trained: bool, ascetic: bool) -> int:
    """Ruling: an ascetic gets the Jedi's sum even if trained."""
    if ascetic:
        return 500 * level
    return 5000 * level if trained else 1000 * level


def outfitting_cost(cost: int, quantity: int) -> int:
    """Ruling: starting credits pay each good's rounded cost, where a check rounds the total."""
    return round_cost(cost) * quantity


# Wealth Talent


def talent_bonus(level: int) -> int:
    """Give the Balance that comes with reaching a level."""
    return ceil(level / 5) * 5
