"""Figures and phrases, as cards show them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal

MOMENT = re.compile(r"\x1e(?P<seconds>\d{1,11})(?P<style>[dfR])\x1e")
"""A time within plain text. No one can type one, since names hold no control characters."""


def with_minus(figures: str) -> str:
    """Write `-3` as `−3`. Give it figures only, since a name's hyphen must stay."""
    return figures.replace("-", "−")


def show_number(number: int) -> str:
    return with_minus(f"{number:,}")


def moment(seconds: int, style: Literal["d", "f", "R"] = "f") -> str:
    """Write a time that each reader sees in their own zone: a date, in full, or as from now."""
    return f"\x1e{seconds}{style}\x1e"


def capitalised(words: str) -> str:
    """Raise the first letter. Unlike `str.capitalize`, it leaves names and `GM` as they are."""
    return words[:1].upper() + words[1:]


def signed(number: int) -> str:
    return with_minus(f"{number:+,}")


def show_modifiers(*modifiers: tuple[int, str]) -> str:
    """Write the modifiers that follow a die: ` + 14 skill − 5 Balance`. Zeroes are left out."""
    text = ""
    for number, name in modifiers:
        if number:
            sign = "+" if number > 0 else "−"
            text += f" {sign} {abs(number):,} {name}".rstrip()
    return text


def plural(count: int, noun: str, many: str = "") -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {many or noun + 's'}"


def with_quantity(quantity: int, name: str) -> str:
    return name if quantity == 1 else f"{quantity:,} × {name}"


def ordinal(number: int) -> str:
    words = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
    return words[number - 1] if number <= len(words) else ordinal_figure(number)


def ordinal_figure(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    endings = {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def join_words(parts: Iterable[str], last: str = "and") -> str:
    *most, final = list(parts) or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final


def dotted(*parts: str | None) -> str:
    """Put those that are not empty on one line."""
    return " · ".join(filter(None, parts))


def join_first(parts: Sequence[str], most: int) -> str:
    """Name the first few, and count the rest: `Rope, Torch and 3 more`."""
    if len(parts) <= most:
        return join_words(parts)
    return join_words([*parts[:most], f"{len(parts) - most:,} more"])


def true_phrases(phrases: Mapping[str, object]) -> list[str]:
    """Keep each phrase whose condition holds."""
    return [phrase for phrase, applies in phrases.items() if applies]


_SLIM = Fraction(1, 10_000)


def percent(chance: Fraction) -> str:
    """Write one that is in doubt as neither 0% nor 100%."""
    if 0 < chance < _SLIM:
        return "under 0.01%"
    if 0 < 1 - chance < _SLIM:
        return "over 99.99%"
    return f"{float(chance) * 100:.4g}%"


def bar(filled: int, full: int, width: int = 10) -> str:
    """Draw a gauge that looks empty only at nothing and full only when full."""
    if filled >= full:
        return "▰" * width
    cells = max(filled > 0, filled * width // full)
    return "▰" * cells + "▱" * (width - cells)


_ABBREVIATIONS = ("xp", "imp", "npc", "pdc", "hp", "ep")


def column_words(name: str) -> str:
    """Write a stored name as words."""
    return " ".join(each.upper() if each in _ABBREVIATIONS else each for each in name.split("_"))
