"""Ranking what the sweep measured, and accounting for every step that it found."""

import re
from typing import NamedTuple

from benchmarks.harness import Figure
from benchmarks.sweep.steps import COMMAND, PAGE, SUGGESTION

ORDINARY, TENTH, LIMITS = "ordinary", "a tenth", "the limits"
LONGEST_HOLD, MOST_GROWTH, MOST_CHECKS = 100, 12, 3

_PADDING = re.compile(r" \*\*_.*?🐉+")
"""What makes the crowded campaign's names awkward."""


class Outcome(NamedTuple):
    """One step on one campaign. Times are in ms."""

    cost: float = 0
    hold: float = 0
    refusal: str = ""
    fault: str = ""
    """Why it could not be run at all."""

    @property
    def ran(self):
        return not (self.refusal or self.fault)


def holds(results):
    for name, outcomes in results.items():
        size = max(outcomes, key=lambda each: outcomes[each].hold)
        work = f"Hold: `{name}`, {size}"
        yield Figure(work, outcomes[size].hold, LONGEST_HOLD, "ms", "the most allowed", 1)


def growths(results):
    for name, outcomes in results.items():
        small, large = outcomes[TENTH], outcomes[LIMITS]
        if small.ran and large.ran:
            yield Figure(f"Growth: `{name}`", large.cost, small.cost, "ms", TENTH, MOST_GROWTH)


def suggestions(results, check):
    for name, outcomes in results.items():
        if name.startswith(SUGGESTION) and not outcomes[LIMITS].fault:
            cost = outcomes[LIMITS].cost
            yield Figure(f"Keystroke: `{name}`", cost, check, "ms", "a check", MOST_CHECKS)


def worst(figures, count):
    return sorted(figures, key=lambda each: each.measured / each.baseline, reverse=True)[:count]


def misses(figures):
    return sum(each.measured > each.baseline * each.at_most for each in figures)


def account(results):
    """Count each kind of step, and name all that did not reach a result on every campaign."""
    for kind, start in (("Commands", COMMAND), ("Suggestions", SUGGESTION), ("Pages", PAGE)):
        found = [each.values() for name, each in results.items() if name.startswith(start)]
        ran = sum(all(each.ran for each in outcomes) for outcomes in found)
        broken = sum(any(each.fault for each in outcomes) for outcomes in found)
        refused = len(found) - ran - broken
        yield f"{kind}: {len(found)} found, {ran} ran, {refused} refused, {broken} could not run."
    for name, outcomes in results.items():
        if failed := {size: each for size, each in outcomes.items() if not each.ran}:
            *_, last = failed.values()
            why = f"COULD NOT RUN: {last.fault}" if last.fault else f"refused: {last.refusal}"
            yield f"- `{name}` ({', '.join(failed)}) {_in_short(why)}"


def _in_short(text):
    return " ".join(_PADDING.sub("", text).split())[:200]
