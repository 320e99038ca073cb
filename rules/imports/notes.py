"""An export's note: the last cell of each row, which tells what the others held.

It reads like `seal=…-… name=#4f0c… level=3 coins=#9a1e…`. A whole number or a switch is kept as it
is, and any other cell as a digest. Each is under its column's name, so rows and columns can move.
"""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from hashlib import blake2s
from typing import NamedTuple

from rules.engine import Refusal
from rules.features.registers import Cells
from rules.imports.figures import with_point
from rules.imports.kinds import Kind
from rules.text.amounts import read_number
from rules.text.names import loose_key

PERSON = "person"
"""What a note calls the number of the player, which is how the books know them."""

_SEAL = "seal"
_DIGEST = "#"
_KEPT_AS_IT_IS = re.compile(r"-?\d{1,15}|yes|no")
_DAMAGED = "It changed after the download. Download again, or empty it to set the whole row."


class ExportNote(NamedTuple):
    """A note as it was read."""

    marks: dict[str, str]
    """By column, for each cell that was not empty."""
    is_from_here: bool
    """It is of this campaign, and of this kind of list."""

    def edits(self, kind: Kind, cells: Cells) -> dict[str, str]:
        """Give the cells that are not as they were exported."""
        changed = changed_since(self.marks, marks_of(kind, cells))
        return {column: cells[column] for column in changed}

    def values_of(self, columns: Collection[str]) -> dict[str, str]:
        """Give what these columns held, where that was kept as it is."""
        noted = {name: mark for name, mark in self.marks.items() if name in columns}
        return {name: mark for name, mark in noted.items() if not mark.startswith(_DIGEST)}


def write_note(campaign: int, kind: Kind, cells: Cells) -> str:
    pairs = [f"{column}={mark}" for column, mark in marks_of(kind, cells).items() if mark]
    return " ".join([f"{_SEAL}={_origin(campaign, kind)}-{_digest(' '.join(pairs))}", *pairs])


def read_note(campaign: int, kind: Kind, text: str) -> ExportNote:
    """One with no seal is from version 0.2, which noted only a few columns."""
    pairs = text.split()
    marks = {column: mark for column, _, mark in (each.partition("=") for each in pairs)}
    if not all(marks.values()):
        raise Refusal(_DAMAGED)
    origin, _, check = marks.pop(_SEAL, "").partition("-")
    if origin and check != _digest(" ".join(pairs[1:])):
        raise Refusal(_DAMAGED)
    return ExportNote(marks, origin == _origin(campaign, kind))


def columns_noted(text: str) -> set[str]:
    """Name the columns that a note tells of, even if it is cut short."""
    return {pair.partition("=")[0] for pair in text.split() if "=" in pair} - {_SEAL}


def marks_of(kind: Kind, cells: Cells) -> dict[str, str]:
    return {
        column: _mark(text, is_name=column in kind.identified_by) for column, text in cells.items()
    }


def changed_since(exported: Cells, marks: Cells) -> list[str]:
    return [column for column, mark in marks.items() if mark != exported.get(column, "")]


def _mark(text: str, *, is_name: bool) -> str:
    if not text:
        return ""
    if is_name:
        return _DIGEST + _digest(loose_key(text))
    plain = _unformatted(text)
    return plain if _KEPT_AS_IT_IS.fullmatch(plain) else _DIGEST + _digest(plain)


def _unformatted(text: str) -> str:
    """Take off what a spreadsheet changes unasked, so that `$1,500.00` and `1500` are alike."""
    if text.isascii() and text.isalpha():
        return text
    plain = " ".join(unicodedata.normalize("NFKC", text).split())
    with suppress(Refusal):
        return str(read_number(with_point(plain.strip("$ ")), "A cell", ""))
    return plain


def _origin(campaign: int, kind: Kind) -> str:
    return _digest(f"{campaign} {kind.name}")


def _digest(text: str) -> str:
    return blake2s(text.encode(errors="replace"), digest_size=5).hexdigest()
