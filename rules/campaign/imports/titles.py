"""What the titles in a header mean."""

import re
from collections.abc import Sequence
from functools import cache

from rules.campaign.imports.grid import IGNORED
from rules.campaign.imports.kinds import NAME, PRICE, Kind, kinds_in
from rules.core.registry import Registry
from rules.core.words import loose_key

_LONGEST_TITLE = 100
_FOOTNOTE_MARK = re.compile(r"(?<=[^\W\d])[\d*†‡]{1,3}$|(?<=\))\d$")
_PRICE = re.compile(
    r"(?:base|market|unit)?(?:price|cost)(?:in)?(?P<unit>[pgesc]p|gold|silver|copper|credits|\$|)"
)
_BARE_NUMBER = re.compile(r"[\d.,]+")


def meanings_of(registry: Registry, kind: Kind, titles: Sequence[str]) -> list[str]:
    """Name the column that each title means. One that is named outright has the first claim."""
    keys = [title_key(title) for title in titles]
    own = _own_names(registry, kind.name)
    synonyms = _synonyms(registry, kind.name)
    meanings = [own.get(key, IGNORED) for key in keys]
    for together in registry.title_sets:
        if any(key in together and key not in own for key in keys):
            _read_together(kind, together, keys, meanings)
    for index, key in enumerate(keys):
        guess = synonyms.get(key, IGNORED)
        if _PRICE.fullmatch(key) and kind.priced_by and kind.priced_by not in meanings:
            guess = PRICE
        if guess and not meanings[index] and guess not in meanings:
            meanings[index] = guess
    _settle_price_list(kind, keys, meanings)
    return meanings


def header_strength(registry: Registry, titles: Sequence[str]) -> int:
    """Count the columns that a row would name as a header, or 0 if none would hold the names."""
    readings = (meanings_of(registry, kind, titles) for kind in kinds_in(registry).values())
    counts = (len(set(each) - {IGNORED}) for each in readings if NAME in each)
    return max(counts, default=0)


def title_key(title: str) -> str:
    key = loose_key(title[:_LONGEST_TITLE])
    return _FOOTNOTE_MARK.sub("", key)


def unit_in(title: str) -> str:
    """Give the money that a title such as `costGp` names."""
    found = _PRICE.fullmatch(title_key(title))
    return found["unit"] if found else ""


def is_bare(price: str) -> bool:
    return bool(_BARE_NUMBER.fullmatch(price))


def with_unit(price: str, unit: str) -> str:
    if not (unit and is_bare(price)):
        return price
    if unit.isalpha():
        return f"{price} {unit}"
    return f"{unit}{price}"


def _read_together(
    kind: Kind, together: dict[str, str], keys: list[str], meanings: list[str]
) -> None:
    for index, key in enumerate(keys):
        column = together.get(key)
        if column and column in kind.columns and column not in meanings:
            meanings[index] = column


def _settle_price_list(kind: Kind, keys: list[str], meanings: list[str]) -> None:
    """Keep one price, and take the names from a first column such as `Weapon`."""
    if not kind.priced_by:
        return
    if kind.priced_by != PRICE and kind.priced_by in meanings and PRICE in meanings:
        meanings[meanings.index(PRICE)] = IGNORED
    if NAME not in meanings and {PRICE, kind.priced_by} & set(meanings):
        unread = (index for index, key in enumerate(keys) if key and not meanings[index])
        first = next(unread, None)
        if first is not None:
            meanings[first] = NAME


@cache
def _own_names(registry: Registry, kind: str) -> dict[str, str]:
    return {loose_key(name): name for name in kinds_in(registry)[kind].columns}


@cache
def _synonyms(registry: Registry, kind: str) -> dict[str, str]:
    columns = kinds_in(registry)[kind].columns
    return {loose_key(title): name for title, name in registry.synonyms.items() if name in columns}
