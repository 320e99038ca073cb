"""Lists of counted things, such as `2 torches; Potion of healing x3`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.text.amounts import read_whole
from rules.text.lists import is_none, longest_runs, read_parts
from rules.text.names import match_key, quoted, short_name, words_key
from rules.text.refusal import Refusal

Lookup = Callable[[str], str | None]
"""Gives the known name that some text means, if there is one."""

_MOST = 10**12
_COUNT = r"(?P<count>\d[\d,]{0,19})"
_TIMES_BEFORE = re.compile(rf"{_COUNT}(?: ?[x×]| X) (?P<name>.+)")
_TIMES_AFTER = re.compile(rf"(?P<name>.+?) [x×] ?{_COUNT}")
_BARE_COUNT = re.compile(rf"{_COUNT} (?P<name>.+)")
_BUNDLE = re.compile(r"(?P<piece>.+) \((?:\w+ of )?(?P<size>[1-9][0-9]{0,2}|1,?000)\)")
"""It holds 1,000 at most, so that `Port (1963)` is one bottle."""


class Bundle(NamedTuple):
    """What a name such as `Arrows (20)` holds."""

    piece: str
    size: int


def read_counted(text: str, known: Lookup) -> list[tuple[int, str]]:
    """Give each quantity and name. A known name is matched whole, with its commas and numbers."""
    parts = read_parts(text)
    if ";" not in text:
        runs = longest_runs(parts, lambda pieces: _is_one_name(pieces, known))
        parts = [", ".join(run) for run in runs]
    return [_counted(part, known) for part in parts]


def show_counted(quantity: int, name: str) -> str:
    """Count even one of a thing whose name, like `2 x 4 plank`, could be read as more."""
    if quantity > 1 or name[0].isdigit() or is_none(name) or _TIMES_AFTER.fullmatch(name):
        return f"{quantity:,} × {name}"
    return name


def bundle_in(name: str) -> Bundle | None:
    found = _BUNDLE.fullmatch(name)
    if found is None or not match_key(found["piece"]):
        return None
    return Bundle(found["piece"], int(found["size"].replace(",", "")))


def bundle_size(name: str) -> int:
    bundle = bundle_in(name)
    return bundle.size if bundle else 1


def piece_of(name: str) -> str:
    """Name one of what a bundle holds. Anything else is its own piece."""
    bundle = bundle_in(name)
    return bundle.piece if bundle else name


def holding(piece: str) -> str:
    """Give the lookup under which the bundles of a thing are filed."""
    return f"bundle of {words_key(piece)}"


def is_bundle(name: str) -> bool:
    """Tell whether a name ends in a count, as `Arrows (20)` and `Caltrops (bag of 20)` do."""
    return bundle_in(name) is not None


def for_short(name: str) -> str:
    """A bundle keeps its count, or twenty of `Arrow` would be twenty of `Arrows (20)`."""
    return name if is_bundle(name) else short_name(name)


def _is_one_name(pieces: list[str], known: Lookup) -> bool:
    _, name = _counted(", ".join(pieces), known)
    return "," in (known(name) or "")


def _counted(part: str, known: Lookup) -> tuple[int, str]:
    times = _TIMES_BEFORE.fullmatch(part) or _TIMES_AFTER.fullmatch(part)
    found = times or _BARE_COUNT.fullmatch(part)
    if not found or known(part):
        return 1, part
    if not times:
        listed = known(found["name"])
        if listed is None:
            return 1, part  # A `10 foot pole` is one thing.
        if is_bundle(listed) and not is_bundle(part):
            raise Refusal(f"{quoted(part)} comes in bundles. Count those, as in 2 x {listed}.")
    return read_whole(found["count"], 1, _MOST, "A quantity"), found["name"]
