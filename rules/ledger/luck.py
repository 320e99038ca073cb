"""The campaign's dice, against what fair ones would give."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist

from rules.text.words import plural

ENOUGH_TO_JUDGE = 30

FaceCounts = Mapping[int, Counter[int]]
"""For each size of die, how often each face came up."""


def summary(sides: int, faces: Counter[int]) -> list[str]:
    rolls = faces.total()
    fair = (sides + 1) / 2
    mean = sum(face * times for face, times in faces.items()) / rolls
    lines = [f"{plural(rolls, 'roll')}, averaging {mean:.2f}; fair dice average {fair:g}."]
    if rolls < ENOUGH_TO_JUDGE or sides == 1:
        return [*lines, "That is too few to judge."]
    spread = sqrt((sides**2 - 1) / 12 / rolls)
    chance = 2 * NormalDist().cdf(-abs(mean - fair) / spread)
    often = "less than 1%" if chance < 0.01 else f"about {chance:.0%}"
    return [*lines, f"Fair dice stray at least this far {often} of the time."]
