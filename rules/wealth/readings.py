"""Sums that a GM may not have meant as WBs: `50`, `12,50` and `-5`."""

import re
from collections.abc import Sequence

from rules.engine import Refusal
from rules.text.amounts import Reading, dollars, read_cents
from rules.text.lists import is_none
from rules.text.names import match_key
from rules.text.words import signed
from rules.wealth.purses import Sum, read_sum, show_bonuses, split_sums

_DECIMAL_COMMA = re.compile(r"\+?(\d+)[, ](\d\d?)")
_UNMARKED_OR_NEGATIVE = re.compile(r"(?:[-−–—] ?)?\d[^(]*")


def doubtful_sums(text: str) -> list[Reading]:
    """List the readings of text in which a WB has no sign, or a minus that looks like a fine."""
    if is_none(text):
        return []
    try:
        parts = split_sums(text)
        sums = [read_sum(part) for part in parts]
    except Refusal:
        return []  # Reading it in earnest will say what is wrong.
    if not any(map(_UNMARKED_OR_NEGATIVE.fullmatch, parts)):
        return []
    readings = [_as_bonuses(sums)]
    if purses := _as_dollars(text, sums):
        retyped = "; ".join(map(dollars, purses))
        readings.append(Reading(retyped, dollars(sum(purses)), "if it is in dollars"))
    return readings


def _as_bonuses(sums: Sequence[Sum]) -> Reading:
    purses = [each.cents for each in sums]
    because = "if it is a Wealth Bonus"
    if any((each.bonus or 0) < 0 for each in sums):
        because = "a WB below zero is a small sum to have, never a fine or a debt"
    pays = f"{dollars(sum(purses))} (WB {show_bonuses(purses)})"
    return Reading(";".join(map(_marked, sums)), pays, because)


def _marked(typed: Sum) -> str:
    if typed.exactly:
        return dollars(typed.exactly)
    return f"WB{signed(typed.bonus or 0)}"


def _as_dollars(text: str, sums: Sequence[Sum]) -> list[int]:
    if not any(each.bare and each.bonus for each in sums):
        return []
    if found := _DECIMAL_COMMA.fullmatch(match_key(text)):
        return [read_cents(f"{found[1]}.{found[2]}")]
    return [100 * each.bonus if each.bare and each.bonus else each.cents for each in sums]
