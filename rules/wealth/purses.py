"""Naming a purse in text, finding it on a sheet, and taking cents from several."""

import re
from collections.abc import Iterable, Sequence

from rules.engine import Character, Refusal, Value
from rules.text.amounts import dollars, read_cents, read_whole
from rules.text.names import match_key, quoted
from rules.text.words import join_words, signed
from rules.wealth.scale import (
    HIGHEST_WB,
    LOWEST_WB,
    Cents,
    Wb,
    cents,
    label,
    show_bonus,
    show_worth,
)
from rules.wealth.sheet import MOST_PURSES

_LABELLED = re.compile(r"(?:wb ?)?(?P<bonus>[^($]*?) ?(?:\((?P<dollars>\$[^)]*)\))?")
# Digits that a comma or a space only groups stay together: `1,000` must not read as +1 and +0.
_PURSE = re.compile(
    r"""\$\ ?[\d.]+(?:,\d+|\ \d{3})*[^\s,;&]*
    | [-+−–]?\d{1,3}(?:[,\ ]\d{3})+[^\s,;&]*
    | (?:wb\ ?)?(?:[-+−–]\ )?[^\s,;&(]+(?:\ ?\([^()]{0,40}\))?
    | \(""",
    re.VERBOSE,
)


class Sum(Value, frozen=True, omit_defaults=True):
    """Money as it was typed: `+17`, `$500`, or both, as in `WB +17 ($50,118.72)`."""

    bonus: Wb | None = None
    exactly: Cents | None = None
    bare: bool = False
    """It had neither a sign nor a dollar mark."""

    @property
    def cents(self) -> int:
        return self.exactly or cents(self.bonus or 0)

    def fits(self, purse: int) -> bool:
        if self.exactly:
            return purse == self.exactly
        return label(purse) == self.bonus

    def __str__(self) -> str:
        if self.exactly:
            return dollars(self.exactly)
        return signed(self.bonus or 0)


def read_sum(text: str) -> Sum:
    found = _LABELLED.fullmatch(match_key(text[:200]))
    if not found:
        return Sum(exactly=read_cents(text))
    if not found["dollars"]:
        return Sum(_read_bonus(found["bonus"]), bare=text.strip().isdigit())
    exactly = read_cents(found["dollars"])
    # An edited spreadsheet cell may change one half and leave the other.
    if read_whole(found["bonus"], -HIGHEST_WB, HIGHEST_WB, "A WB") != label(exactly):
        raise Refusal(f"{quoted(text)} disagrees with itself. Give the WB or the dollars alone.")
    return Sum(exactly=exactly)


def read_sums(text: str) -> list[Sum]:
    return [read_sum(part) for part in split_sums(text)]


def split_sums(text: str) -> list[str]:
    parts = [part for part in _PURSE.findall(match_key(text)) if part != "and"]
    if not 1 <= len(parts) <= MOST_PURSES:
        raise Refusal(f"Give from 1 to {MOST_PURSES} WBs, such as +14, +8 or $500.")
    return parts


def _read_bonus(text: str) -> int:
    try:
        return read_whole(text, LOWEST_WB, HIGHEST_WB, "A WB")
    except Refusal as refusal:
        raise Refusal(f"{refusal} For dollars, write $500.") from None


def pick_purse(holder: Character, purses: Sequence[int], wanted: Sum | None) -> int:
    """Find the purse that was named, or else the best. Of two with one label, the larger."""
    if not purses:
        raise Refusal(f"{holder.name} has no WB left. Levels, sales and awards bring more.")
    for purse in purses:
        if wanted is None or wanted.fits(purse):
            return purse
    raise Refusal(f"{holder.name} has no WB of {wanted}, only {show_bonuses(purses[:25])}.")


def pick_each(holder: Character, purses: Sequence[int], wanted: Iterable[Sum]) -> list[int]:
    left = list(purses)
    picked = []
    for each in wanted:
        pick_purse(holder, purses, each)
        if not any(each.fits(purse) for purse in left):
            raise Refusal(f"{holder.name} has no further WB of {each}. Each can be used once.")
        picked.append(pick_purse(holder, left, each))
        left.remove(picked[-1])
    return picked


def draw_from(purses: Iterable[int], cost: int) -> tuple[list[int], int]:
    """Take a cost from purses in the order given. Return those opened, and the change."""
    opened = []
    gathered = 0
    for purse in purses:
        if gathered >= cost:
            break
        opened.append(purse)
        gathered += purse
    return opened, gathered - cost


def show_bonuses(purses: Iterable[int]) -> str:
    return join_words(map(show_bonus, purses))


def show_shrinking(opened: Sequence[int], change: int) -> str:
    return f"{show_bonuses(opened)} → {show_worth(change) if change else 'nothing left'}"
