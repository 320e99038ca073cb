"""Names as people type them, and figures as cards show them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Literal, TypeVar

from rapidfuzz import process

from rules.text.minus import with_minus
from rules.text.refusal import Refusal

T = TypeVar("T")

LONGEST_NAME = 80

MOMENT = re.compile(r"\x1e(?P<seconds>\d{1,11})(?P<style>[dfR])\x1e")
"""A time within plain text. No one can type one, since names hold no control characters."""

_STRAIGHT_QUOTES = str.maketrans("“”", '""')
_ALIKE = str.maketrans("’‘ʼ`´øłđ", "'''''old")
_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")
_SEPARATORS = re.compile(r"""[\s!"'(),./:;?[\]_«»·‐-‟−、。・-]+""")
_LIST_COMMA = re.compile(
    r"""
    (?! (?<=\d) (?<!\d{4}) ,\d{3} (?!\d|\+?\ ?[:=]) )  # Not in 1,000; but 2,100: x5 is two rows
    ,
    (?! [^][()]{0,200} [])] )  # Not within brackets
    """,
    re.VERBOSE,
)
_BREAKS_AND_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def match_key(name: str) -> str:
    """Reduce a name to what is compared: no case, accents or kind of apostrophe."""
    decomposed = unicodedata.normalize("NFKD", name.casefold().translate(_ALIKE))
    return " ".join(_ACCENTS_AND_INVISIBLES.sub("", decomposed).casefold().split())


def loose_key(name: str) -> str:
    """Reduce a name further, to its letters and digits. No stored key is made from this."""
    key = match_key(name)
    return _SEPARATORS.sub(_gap_between_digits, key) or key


def _gap_between_digits(separator: re.Match[str]) -> str:
    """Keep `1-1` apart from `11`."""
    around = separator.string[separator.start() - 1 : separator.end() + 1]
    return " " if around[:1].isdigit() and around[-1:].isdigit() else ""


def all_named(typed: str, things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
    """List the things with this name or, failing that, with one that differs in punctuation."""
    things = list(things)
    for key in (match_key, loose_key):
        wanted = key(typed)
        if fits := [each for each in things if key(name(each)) == wanted]:
            return fits
    return []


def find_named(typed: str, things: Iterable[T], name: Callable[[T], str] = str) -> T | None:
    """Find the one thing that a typed name fits."""
    fits = all_named(typed, things, name)
    return fits[0] if len(fits) == 1 else None


def spelled_as(typed: str, known: Iterable[str]) -> str:
    """Give a name its known spelling, if it has just one. `known` may hold repeats."""
    distinct = {match_key(name): name for name in known}
    return find_named(typed, distinct.values()) or typed


def read_name(text: str, what: str = "A name", longest: int = LONGEST_NAME) -> str:
    if ";" in text:
        raise Refusal(f"{what} cannot hold a semicolon, since that separates names in a list.")
    return read_line(text, what, longest)


def read_line(text: str, what: str, longest: int) -> str:
    """Accept one short line of a user's text."""
    if _BREAKS_AND_CONTROLS.search(text.strip()):
        raise Refusal(f"{what} must be one line, with no control characters.")
    name = " ".join(text.split())
    if len(name) > longest or not match_key(name):
        raise Refusal(f"{what} must be 1 to {longest} characters long.")
    return name


def read_list(text: str) -> list[str]:
    """Split at semicolons or, where there are none, at commas outside brackets and numbers."""
    parts = text.split(";") if ";" in text else _LIST_COMMA.split(text)
    return [part.strip() for part in parts if part.strip()]


def show_list(parts: Iterable[str]) -> str:
    """Write what `read_list` reads. A lone part with a comma needs a semicolon to stay whole."""
    text = "; ".join(parts)
    return text if ";" in text or len(read_list(text)) < 2 else f"{text};"


def quoted(text: str) -> str:
    """Echo what was typed, short enough for a refusal."""
    line = " ".join(_BREAKS_AND_CONTROLS.sub(" ", text[: LONGEST_NAME + 1]).split())
    ellipsis = "…" if len(text) > LONGEST_NAME else ""
    return in_quotes(line[:LONGEST_NAME] + ellipsis)


def in_quotes(line: str) -> str:
    """Mark someone's own words, in which a card makes no links. They cannot end the quotation."""
    return f"“{line.translate(_STRAIGHT_QUOTES)}”"


def unknown_name(what: str, typed: str, known: Iterable[str], advice: str = "") -> Refusal:
    """Refuse a name that matches nothing, pointing to the nearest one."""
    nearest = process.extractOne(
        typed[:LONGEST_NAME], list(known), processor=match_key, score_cutoff=70
    )
    guess = f"Did you mean {nearest[0]}?" if nearest else ""
    return Refusal(" ".join(filter(None, [f"There is no {what} {quoted(typed)}.", guess, advice])))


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
    if number <= len(words):
        return words[number - 1]
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    endings = {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def join_words(parts: Iterable[str], last: str = "and") -> str:
    *most, final = list(parts) or ["none"]
    return f"{', '.join(most)} {last} {final}" if most else final


def true_phrases(phrases: Mapping[str, object]) -> list[str]:
    """Keep each phrase whose condition holds."""
    return [phrase for phrase, applies in phrases.items() if applies]


def percent(chance: Fraction) -> str:
    return f"{float(chance) * 100:.4g}%"


def bar(filled: int, full: int, width: int = 10) -> str:
    """Draw a gauge that looks empty only at nothing and full only when full."""
    if filled >= full:
        return "▰" * width
    cells = max(filled > 0, filled * width // full)
    return "▰" * cells + "▱" * (width - cells)
