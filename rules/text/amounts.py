"""Amounts as people type them: `+17`, `−3`, `$1,200.50`, `71k`, `71 000`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.text.names import find_named, match_key, quoted
from rules.text.refusal import Refusal, require_range
from rules.text.words import join_words

MOST_CENTS = 10**15

_LONGEST = 40
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_MINUS = str.maketrans("−‐‒–—", "-----")
_AMOUNT = re.compile(
    r"""(?P<sign>[+-]?)\ ?
    (?P<whole>[1-9]\d{0,2}(?P<gap>[,\ '])\d{3}(?:(?P=gap)\d{3})* | \d+ | (?=\.\d))
    (?:\.(?P<fraction>\d+))?\ ?(?P<scale>[kmb]?)""",
    re.VERBOSE | re.ASCII,
)
_YES = {"yes", "y", "on", "true", "x", "1"}
_NO = {"no", "n", "off", "false", "0"}


class Reading(NamedTuple):
    """One way to take a sum that could be meant in another."""

    text: str
    """The sum written so that it leaves no doubt."""
    pays: str
    because: str


def never_in_doubt(_: str) -> Sequence[Reading]:
    return ()


@lru_cache(maxsize=1024)
def read_whole(text: str, low: int, high: int, what: str) -> int:
    example = min(high, max(low, 3))
    amount = read_number(text, what, str(example))
    if amount.denominator != 1:
        raise Refusal(f"{what} must be a whole number, and {quoted(text)} is not.")
    return require_range(int(amount), low, high, what)


def read_cents(text: str, what: str = "A sum of dollars") -> int:
    cents = 100 * read_number(text.replace("$", "", 1), what, "$1,200.50 or $71k")
    if cents.denominator != 1 or not 1 <= cents <= MOST_CENTS:
        raise Refusal(f"{what} must be whole cents, from $0.01 to {dollars(MOST_CENTS)}.")
    return int(cents)


def dollars(cents: int) -> str:
    return f"${cents // 100:,}.{cents % 100:02}"


def read_switch(text: str) -> bool:
    if match_key(text) not in _YES | _NO:
        raise Refusal(f"{quoted(text)} is neither yes nor no. Write yes or no, or on or off.")
    return match_key(text) in _YES


def read_choice(text: str, choices: tuple[str, ...]) -> str:
    if choice := find_named(text, choices):
        return choice
    raise Refusal(f"{quoted(text)} is not one of {join_words(choices, 'or')}.")


def read_number(text: str, what: str, example: str) -> Fraction:
    found = len(text) <= _LONGEST and _AMOUNT.fullmatch(match_key(text).translate(_MINUS))
    if not found:
        problem = f"{quoted(text)} is not one" if text.strip() else "It was left empty"
        raise Refusal(f"{what} must be a number, such as {example}. {problem}.")
    whole = re.sub(r"\D", "", found["whole"])
    fraction = found["fraction"] or ""
    could_be_thousands = len(fraction) == 3 and 1 <= len(whole.lstrip("0")) <= 3
    if could_be_thousands and not found["scale"]:
        raise Refusal(f"{quoted(text)} could be thousands or a fraction. Leave the point out.")
    digits = int(f"{found['sign']}0{whole}{fraction}")
    return Fraction(digits * _SCALES[found["scale"]], 10 ** len(fraction))
