"""What people type in Wealth, each with its bounds: figures, PDCs, prices and sums."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from rules.engine import Books, Refusal, Value
from rules.text.amounts import MOST_CENTS, Reading, dollars, read_cents, read_whole
from rules.text.lists import is_none
from rules.text.names import match_key, quoted
from rules.text.refusal import require_range
from rules.text.words import plural, signed
from rules.values.readers import Plain, Whole
from rules.values.settings import TOP_LEVEL
from rules.wealth import book
from rules.wealth.notation import show_bonuses

MOST_PURSES = 500

RANKS = Whole("Ranks in Profession", 0, book.most_ranks(TOP_LEVEL))
WISDOM = Whole("The Wisdom modifier", -5, 20)
OTHER = Whole("Other modifiers", -20, 20)
WINDFALLS = Whole("Windfalls", 0, 100)
OCCUPATION_POINTS = Whole("Occupation Points", 0, book.OCCUPATION_DIE)
PROFESSION_CHANGE = Whole(
    "The change to Profession", min(book.PROFESSION_CHANGES), max(book.PROFESSION_CHANGES)
)
REPUTATION = Whole("Reputation", 0, book.MOST_REPUTATION)
DC = Whole("The DC", 0, 200)
SHIFT = Whole("The change", -20, 20)
UPGRADE = Whole("The upgrade", 1, book.MASTERCRAFT_STEP)

_PDC_MARK = re.compile(r"\A(?:p|purchase )?dc ?")
_LABELLED = re.compile(r"(?:wb ?)?(?P<bonus>[^($]*?) ?(?:\((?P<dollars>\$[^)]*)\))?")
# Digits that a comma or a space only groups stay together: `1,000` must not read as +1 and +0.
_PURSE = re.compile(
    r"""\$\ ?[\d.]+(?:,\d+|\ \d{3})*[^\s,;&]*
    | [-+−–]?\d{1,3}(?:[,\ ]\d{3})+[^\s,;&]*
    | (?:wb\ ?)?(?:[-+−–]\ )?[^\s,;&(]+(?:\ ?\([^()]{0,40}\))?
    | \(""",
    re.VERBOSE,
)
_DECIMAL_COMMA = re.compile(r"\+?(\d+)[, ](\d\d?)")
_UNMARKED_OR_NEGATIVE = re.compile(r"(?:[-−–—] ?)?\d[^(]*")


class _PurchaseDc(Whole):
    """`12`, `PDC 12`, or the dollars that have that PDC."""

    def is_marked(self, text: str) -> bool:
        return bool(_PDC_MARK.match(match_key(text)))

    def read(self, books: Books, text: str) -> int:
        if "$" not in text:
            return super().read(books, _PDC_MARK.sub("", match_key(text)))
        pdc = book.pdc_of(read_cents(text))
        return require_range(pdc, self.low, self.high, f"The Purchase DC of {text}")


PDC = _PurchaseDc("A PDC", book.LOWEST_PDC, book.HIGHEST_PDC)

Pdc = Annotated[int, PDC.bounds]
Cents = Annotated[int, Meta(ge=1, le=MOST_CENTS)]
"""A purse, or a price."""


class Sum(Value, frozen=True, omit_defaults=True):
    """Money as it was typed: `+17`, `$500`, or both, as in `WB +17 ($50,118.72)`."""

    bonus: Annotated[int, Meta(ge=book.LOWEST_WB, le=book.HIGHEST_WB)] | None = None
    exactly: Cents | None = None
    bare: bool = False
    """It had neither a sign nor a dollar mark."""

    @property
    def cents(self) -> int:
        return self.exactly or book.cents(self.bonus or 0)

    def fits(self, purse: int) -> bool:
        return purse == self.exactly if self.exactly else book.label(purse) == self.bonus

    def __str__(self) -> str:
        return dollars(self.exactly) if self.exactly else signed(self.bonus or 0)


def read_sum(text: str) -> Sum:
    if not text.strip():
        raise Refusal("Name a sum, such as $500.")
    found = _LABELLED.fullmatch(match_key(text[:200]))
    if not found:
        return Sum(exactly=read_cents(text))
    if not found["dollars"]:
        return Sum(_read_bonus(found["bonus"]), bare=text.strip().isdigit())
    exactly = read_cents(found["dollars"])
    # An edited spreadsheet cell may change one half and leave the other.
    if read_whole(
        found["bonus"], -book.HIGHEST_WB, book.HIGHEST_WB, "A Wealth Bonus"
    ) != book.label(exactly):
        raise Refusal(f"{quoted(text)} disagrees with itself. Give the WB or the dollars alone.")
    return Sum(exactly=exactly)


def read_purse(text: str | None) -> Sum | None:
    """Read which WB to use, where leaving it out means the best."""
    return read_sum(text) if text else None


def read_sums(text: str) -> list[Sum]:
    parts = [part for part in _PURSE.findall(match_key(text)) if part != "and"]
    if not 1 <= len(parts) <= MOST_PURSES:
        raise Refusal(f"Give from 1 to {MOST_PURSES} sums, such as +14, +8 or $500.")
    return [read_sum(part) for part in parts]


def doubtful_sums(text: str) -> list[Reading]:
    """List the readings of text in which a WB has no sign, or a minus that looks like a fine."""
    if is_none(text):
        return []
    try:
        sums = read_sums(text)
    except Refusal:
        return []  # Reading it in earnest will say what is wrong.
    if not any(map(_UNMARKED_OR_NEGATIVE.fullmatch, _PURSE.findall(match_key(text)))):
        return []
    readings = [_as_bonuses(sums)]
    if purses := _as_dollars(text, sums):
        retyped = "; ".join(map(dollars, purses))
        readings.append(Reading(retyped, dollars(sum(purses)), "if it is in dollars"))
    return readings


def read_ranks(text: str, level: int) -> list[int]:
    """Give the ranks in Profession at each level, from one figure or from one for each."""
    figures = [figure for figure in re.split(r"[\s,;]+", text) if figure]
    if len(figures) == 1:
        return book.ranks_at_each_level(_read_ranks_at(figures[0], level), level)
    if len(figures) != level:
        raise Refusal(f"Give one figure for ranks, or one for each of {plural(level, 'level')}.")
    ranks = [_read_ranks_at(figure, past) for past, figure in enumerate(figures, start=1)]
    if ranks != sorted(ranks):
        raise Refusal("Ranks never fall. Give the total at each level, first level first.")
    return ranks


def _read_ranks_at(text: str, level: int) -> int:
    return read_whole(text, 0, book.most_ranks(level), f"At level {level}, ranks")


def _read_bonus(text: str) -> int:
    try:
        return read_whole(text, book.LOWEST_WB, book.HIGHEST_WB, "A Wealth Bonus")
    except Refusal as refusal:
        raise Refusal(f"{refusal} For dollars, write $500.") from None


def _read_wb_or_dollars(text: str) -> int:
    if match_key(text).isdigit():
        raise Refusal(f"{quoted(text)} could be any of the three. Write +17, PDC 31 or $500.")
    return read_sum(text).cents


def _as_bonuses(sums: Sequence[Sum]) -> Reading:
    purses = [each.cents for each in sums]
    because = "if it is a Wealth Bonus"
    if any((each.bonus or 0) < 0 for each in sums):
        because = "a Wealth Bonus below zero is a small sum to have, never a fine or a debt"
    retyped = ";".join(str(each) if each.exactly else f"WB{each}" for each in sums)
    return Reading(
        retyped, f"{dollars(sum(purses))} (Wealth Bonus {show_bonuses(purses)})", because
    )


def _as_dollars(text: str, sums: Sequence[Sum]) -> list[int]:
    if not any(each.bare and each.bonus for each in sums):
        return []
    if found := _DECIMAL_COMMA.fullmatch(match_key(text)):
        return [read_cents(f"{found[1]}.{found[2]}")]
    return [100 * each.bonus if each.bare and each.bonus else each.cents for each in sums]


@dataclass(frozen=True)
class _CentsOrPdc(Plain[int]):
    """Cents, which may also be given as the price of a PDC that is marked as one."""

    def read(self, books: Books, text: str) -> int:
        return book.price(PDC.read(books, text)) if PDC.is_marked(text) else self.from_text(text)


PRICE = _CentsOrPdc(lambda text: read_cents(text, "A price"), dollars, ["$1,200", "PDC 19"])
ANY_SCALE = _CentsOrPdc(_read_wb_or_dollars, dollars, ["$500", "+17", "PDC 31"])
