"""What the titles in a header mean."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from rules.features.feature import Feature, TitleSet
from rules.imports.footnotes import SIGNS
from rules.imports.kinds import NAME, PRICE, Kind, kinds_in
from rules.imports.table import IGNORED, Grid
from rules.records.registry import Registry
from rules.text.names import loose_key

_LONGEST_TITLE = 100
_UNTITLED = "untitled"
_FOOTNOTE_MARK = re.compile(r"(?<=[^\W\d])[\d*†‡]{1,3}$|(?<=\))\d$")
_PRICE = re.compile(
    r"(?:base|market|unit)?(?:price|cost)(?:in)?(?P<unit>[pgesc]p|gold|silver|copper|credits|\$|)"
)
_BARE_NUMBER = re.compile(r"[\d.,．，]+(?:[\s']\d{3})*(?:[.,]\d\d?)?")
_DECIMAL_COMMA = re.compile(r"(\$?(?:\d+|\d{1,3}(?:[.\s]\d{3})+)),(\d\d?\D*)")
_NO_NAME = re.compile(r"[\d\W]+|\d+d\d+\b.*|[\d\W]+(?:lb|ft|feet|kg)\W*")


def meanings_of(registry: Registry, kind: Kind, grid: Grid, *, by_title: bool = False) -> list[str]:
    """Name the column that each of a file's own means, going by its values too unless told."""
    keys = [_key_at(grid, index) for index in range(len(grid.titles))]
    in_sets: dict[int, str] = {}
    for together in title_sets(registry):
        found = _in_set(registry, kind, together, keys)
        suited = [index for index in found if by_title or together.suits(grid.sample(index))]
        in_sets |= {index: found[index] for index in suited}
    return _meanings(registry, kind, keys, in_sets, lambda index: _could_be_names(grid, index))


def header_strength(registry: Registry, titles: Sequence[str]) -> int:
    """Count the columns that a row would name as a header, or 0 if none would hold the names."""
    keys = [title_key(title) for title in titles]
    readings = (_meanings(registry, kind, keys, {}) for kind in kinds_in(registry).values())
    counts = (len(set(each) - {IGNORED}) for each in readings if NAME in each)
    return max(counts, default=0)


def title_key(title: str) -> str:
    key = loose_key(title[:_LONGEST_TITLE].rstrip(SIGNS))
    return _FOOTNOTE_MARK.sub("", key)


def unit_in(title: str) -> str:
    """Give the money that a title such as `costGp` names."""
    found = _PRICE.fullmatch(title_key(title))
    return found["unit"] if found else ""


def is_bare(price: str) -> bool:
    return len(price) <= _LONGEST_TITLE and bool(_BARE_NUMBER.fullmatch(price))


def with_point(price: str) -> str:
    """Read `1.250,25`. With under three digits after it, a comma cannot mark thousands."""
    if found := _DECIMAL_COMMA.fullmatch(price):
        whole = re.sub(r"[.\s]", "", found[1])
        return f"{whole}.{found[2]}"
    return price


def with_unit(price: str, unit: str) -> str:
    if not (unit and is_bare(price)):
        return price
    if unit.isalpha():
        return f"{price} {unit}"
    return f"{unit}{price}"


def _could_be_names(grid: Grid, index: int) -> bool:
    """Rule out a column that is mostly figures, dice or weights."""
    values = grid.sample(index)
    figures = [each for each in values if _NO_NAME.fullmatch(each[:_LONGEST_TITLE])]
    return 2 * len(figures) <= len(values)


def _key_at(grid: Grid, index: int) -> str:
    """Give a key even to a column of words with no title, since books put names in one."""
    if key := title_key(grid.titles[index]):
        return key
    has_words = any(map(str.isalpha, "".join(grid.sample(index, 1))))
    return _UNTITLED if has_words else ""


def _meanings(
    registry: Registry,
    kind: Kind,
    keys: list[str],
    in_sets: dict[int, str],
    could_be_names: Callable[[int], bool] = lambda _: True,
) -> list[str]:
    """A column that is named outright has the first claim, and then the leftmost."""
    own = _own_names(registry, kind.name)
    synonyms = _synonyms(registry, kind.name)
    meanings = [in_sets.get(index) or own.get(key, IGNORED) for index, key in enumerate(keys)]
    for index, key in enumerate(keys):
        guess = synonyms.get(key, IGNORED)
        if kind.priced_by and _PRICE.fullmatch(key):
            guess = PRICE
        if guess and not meanings[index] and guess not in meanings:
            meanings[index] = guess
    _settle_price_list(kind, keys, meanings, could_be_names)
    return meanings


def _in_set(registry: Registry, kind: Kind, together: TitleSet, keys: list[str]) -> dict[int, str]:
    """Give the column for each title in a set, if one of them could mean nothing else."""
    own = _own_names(registry, kind.name)
    if not any(key in together.columns and key not in own for key in keys):
        return {}
    free = set(kind.columns) - {own.get(key) for key in keys}
    columns = {index: together.columns.get(key, IGNORED) for index, key in enumerate(keys)}
    return {index: column for index, column in columns.items() if column in free}


def _settle_price_list(
    kind: Kind, keys: list[str], meanings: list[str], could_be_names: Callable[[int], bool]
) -> None:
    """Keep one price, and take the names from a first column such as `Weapon`."""
    if not kind.priced_by:
        return
    if kind.priced_by != PRICE and kind.priced_by in meanings and PRICE in meanings:
        meanings[meanings.index(PRICE)] = IGNORED
    if NAME not in meanings and {PRICE, kind.priced_by} & set(meanings):
        unread = (index for index, key in enumerate(keys) if key and not meanings[index])
        first = next(filter(could_be_names, unread), None)
        if first is not None:
            meanings[first] = NAME


@cache
def _own_names(registry: Registry, kind: str) -> dict[str, str]:
    return {loose_key(name): name for name in kinds_in(registry)[kind].columns}


@cache
def _synonyms(registry: Registry, kind: str) -> dict[str, str]:
    columns = kinds_in(registry)[kind].columns
    pairs = (pair for each in registry.all(Feature).values() for pair in each.synonyms)
    return {loose_key(title): name for title, name in dict(pairs).items() if name in columns}


def title_sets(registry: Registry) -> list[TitleSet]:
    return [titles for each in registry.all(Feature).values() for titles in each.title_sets]
