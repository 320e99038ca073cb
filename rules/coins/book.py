"""A campaign's denominations, and sums written in them. A sum is a whole number of units."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from rules.economy.money import MOST_UNITS
from rules.engine import Name, Refusal, Value
from rules.text.amounts import read_number, read_whole
from rules.text.names import match_key, quoted
from rules.text.words import join_words

MOST_COINS = 6
MOST_WORTH = 10**9
LONGEST_COIN = 20
LONGEST_SUM = 300

_LETTER = r"[^\W\d_]"
_COIN_NAME = re.compile(rf"{_LETTER}+(?:[ '-]{_LETTER}+)*")
_COUNT_AND_NAME = re.compile(r"([\d,.]*) ?(.*)")
_JOINER = re.compile(r"\A[ ,;+]*(and )?")


class Coin(Value, frozen=True):
    """One denomination. Its worth is in units, of which a standard copper piece is one."""

    name: Name
    worth: Annotated[int, Meta(ge=1, le=MOST_WORTH)]


Coinage = tuple[Coin, ...]
"""Largest first. Where the last is worth several units, those are its decimals."""

STANDARD: Coinage = (Coin("gp", 100), Coin("sp", 10), Coin("cp", 1))

_STANDARD_WORTHS = {
    "pp": 1000,
    "gp": 100,
    "ep": 50,
    "sp": 10,
    "cp": 1,
    "platinum": 1000,
    "gold": 100,
    "electrum": 50,
    "silver": 10,
    "copper": 1,
}
"""All are read wherever the coins are some of these. Only the chosen ones are given as change."""

_PLACES = 9
_PIECES = re.compile(r" (?:piece|coin)s?\Z")


def read_coinage(text: str) -> Coinage:
    """Read one name, or a chain of equal sums such as `crown = 20 shilling = 240 penny`."""
    links = text.split("=")
    if len(links) > MOST_COINS:
        raise Refusal(f"A campaign can have {MOST_COINS} coins at most.")
    chain = [_read_link(link) for link in links]
    smallest_count, smallest = chain[-1]
    if chain[0][0] != 1:
        raise _malformed(text)
    for count, name in chain:
        if smallest_count % count:
            advice = "Give each figure as how many make one of the first coin."
            raise Refusal(f"One {name} must be a whole number of {smallest}. {advice}")
    coinage = tuple(Coin(name, smallest_count // count) for count, name in chain)
    require_sound(coinage)
    return coinage


def in_place_of(old: Coinage, new: Coinage) -> Coinage:
    """Value new coins so that the largest which was known before keeps its worth.

    If none can, the smallest is one unit.
    """
    for coin in new:
        was = _worth_of(old, coin)
        if was and was % coin.worth == 0:
            valued = tuple(Coin(each.name, each.worth * was // coin.worth) for each in new)
            require_sound(valued)
            return valued
    return new


def show_coinage(coinage: Coinage) -> str:
    largest, *others = coinage
    links = [f"{largest.worth // coin.worth:,} {coin.name}" for coin in others]
    return " = ".join([largest.name, *links])


def require_sound(coinage: Coinage) -> None:
    falls = all(larger.worth > smaller.worth for larger, smaller in pairwise(coinage))
    if not falls:
        raise Refusal("List the coins from the largest to the smallest, each worth less.")
    if coinage[0].worth > MOST_WORTH:
        raise Refusal(f"One {coinage[0].name} can be {MOST_WORTH:,} of the least sum at most.")
    if 10**_PLACES % coinage[-1].worth:
        problem = f"The least sum is 1/{coinage[-1].worth} {coinage[-1].name}, which is no decimal"
        raise Refusal(f"{problem}. Keep a coin for it.")
    if len({match_key(coin.name) for coin in coinage}) < len(coinage):
        raise Refusal("Each coin needs a name of its own.")


def names_a_coin(coinage: Coinage, text: str) -> bool:
    return bool(_coin_pattern(coinage).search(match_key(text[:LONGEST_SUM])))


@lru_cache(maxsize=1024)
def read_sum(coinage: Coinage, text: str) -> int:
    """Read `150 gp`, `2gp 5sp` or `0.1 gp`. A bare number will do where there is only one coin."""
    total = sum(count * worth for count, worth in _terms(coinage, text))
    if total.denominator != 1:
        raise _too_fine(coinage, text)
    if total > MOST_UNITS:
        raise Refusal(f"A sum can be {show_sum(coinage, MOST_UNITS)} at most.")
    return int(total)


def show_sum(coinage: Coinage, units: int) -> str:
    """Write a sum in the largest coins that make it, with decimals of the last."""
    *larger, smallest = coinage
    parts = []
    for coin in larger:
        count, units = divmod(units, coin.worth)
        if count:
            parts.append(f"{count:,} {coin.name}")
    if units:
        parts.append(f"{_show_decimal(units, smallest.worth)} {smallest.name}")
    return " ".join(parts) or f"0 {coinage[0].name}"


@lru_cache(maxsize=256)
def example_sum(coinage: Coinage) -> str:
    counted = zip((12, 5), coinage, strict=False)
    return " ".join(f"{count} {coin.name}" for count, coin in counted)


def _show_decimal(units: int, worth: int) -> str:
    whole, rest = divmod(units, worth)
    places = f"{rest * 10**_PLACES // worth:0{_PLACES}}".rstrip("0")
    if whole and len(places) == 3:
        places += "0"  # `1.234` could be read as thousands.
    return f"{whole:,}.{places}" if places else f"{whole:,}"


def _too_fine(coinage: Coinage, text: str) -> Refusal:
    smallest = coinage[-1]
    if smallest.worth > 1:
        return Refusal(f"{quoted(text)} is finer than {show_sum(coinage, 1)}, the least sum.")
    return Refusal(f"{quoted(text)} is not a whole number of {smallest.name}, the smallest coin.")


def _terms(coinage: Coinage, text: str) -> list[tuple[Fraction, int]]:
    """Give each count in a sum, with the worth of its coin."""
    if len(text) > LONGEST_SUM:
        raise Refusal(f"A sum can be {LONGEST_SUM} characters long at most.")
    *pieces, rest = _coin_pattern(coinage).split(match_key(text))
    if not pieces and len(coinage) == 1:
        return [(_read_count(coinage, rest), coinage[0].worth)]
    if rest or not pieces:
        coins = join_words((coin.name for coin in coinage), "or")
        raise Refusal(f"Write {quoted(text)} in {coins}, as in {example_sum(coinage)}.")
    worths = _spellings(coinage)
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    return [(_read_count(coinage, count), worths[coin]) for count, coin in pairs]


def _read_count(coinage: Coinage, text: str) -> Fraction:
    count = read_number(_JOINER.sub("", text).strip(), "A count of coins", example_sum(coinage))
    if count < 0:
        raise Refusal("A sum of coins cannot be below zero.")
    return count


@lru_cache(maxsize=256)
def _spellings(coinage: Coinage) -> dict[str, int]:
    """Give the worth of each way to write a coin. A coin's own name wins over another's plural."""
    named = {match_key(coin.name): coin.worth for coin in coinage}
    if all(_STANDARD_WORTHS.get(_PIECES.sub("", name)) == named[name] for name in named):
        named |= _STANDARD_WORTHS
    inflected = {form: worth for name, worth in named.items() for form in _inflections(name)}
    return inflected | named


def _worth_of(coinage: Coinage, namesake: Coin) -> int | None:
    worths, name = _spellings(coinage), match_key(namesake.name)
    return worths.get(name) or worths.get(_PIECES.sub("", name))


def _inflections(name: str) -> tuple[str, ...]:
    return f"{name}s", re.sub(r"y\Z", "ies", name), name.removesuffix("s") or name


@lru_cache(maxsize=256)
def _coin_pattern(coinage: Coinage) -> re.Pattern[str]:
    longest_first = sorted(_spellings(coinage), key=len, reverse=True)
    names = "|".join(map(re.escape, longest_first))
    return re.compile(rf"(?<=[\d ])({names})(?: pieces?| coins?)?(?!{_LETTER})")


def _read_link(text: str) -> tuple[int, str]:
    found = _COUNT_AND_NAME.fullmatch(" ".join(text.split()))
    assert found
    count, name = found.groups()
    if len(name) > LONGEST_COIN or not _COIN_NAME.fullmatch(match_key(name)):
        raise _malformed(text)
    return read_whole(count or "1", 1, MOST_WORTH, "A count of coins"), name


def _malformed(text: str) -> Refusal:
    return Refusal(
        f"Write the coins as one name, such as “credits”, or as in "
        f"“crown = 20 shilling = 240 penny”, not {quoted(text)}. "
        f"A coin's name is {LONGEST_COIN} letters at most."
    )
