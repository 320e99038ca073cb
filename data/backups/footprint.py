"""How much memory a backup would take to restore, worked out before any of it is spent.

Writing a backup keeps the same tally as reading one, so the bot restores whatever it sends.
"""

import msgspec
from msgspec import Raw

from rules.engine import Refusal
from rules.engine.entries import Part
from rules.records.patches import Fields

ASK_THE_HOST = "The bot's host can restore it, with: ledgerdemain restore FILE --server ID"

# Bytes of memory, a little above what CPython takes. `make bench` holds them to the real process.
_PER_BYTE = 4
_PER_MARK = {b"{": 160, b"[": 60, b",": 40}
_PER_RECORD = 200
_PER_LISTED_RECORD = 60
_PER_LISTED_ENTRY = 240

_CHUNK = 1 << 20

Text = bytes | bytearray | Raw


class TooLong(Refusal):
    """A file would pass the limit on its length, or on the memory that it takes."""


def count_in(text: Text, mark: bytes) -> int:
    """Count without copying more than a little at a time."""
    if len(text) <= _CHUNK:
        return bytes(text).count(mark)
    view = memoryview(text)
    overlap = len(mark) - 1
    starts = range(0, len(view), _CHUNK)
    return sum(bytes(view[start : start + _CHUNK + overlap]).count(mark) for start in starts)


def decoded_size(text: Text) -> int:
    """Estimate the memory that JSON takes as Python's objects."""
    size = _PER_BYTE * len(text)
    for mark, cost in _PER_MARK.items():
        size += cost * count_in(text, mark)
    return size


class Footprint:
    """The file's text stays in memory, with the records so far, and one entry is decoded."""

    def __init__(self, most_unpacked: int) -> None:
        self._most = most_unpacked * 3 // 2
        self._most_decoded = most_unpacked * 4 // 5
        self._held = 0
        self._largest_decoded = 0
        self._records = 0
        self._most_records = 0

    def hold(self, size: int = 0, *, records: int = 0, entries: int = 0) -> None:
        """Count what stays throughout: text, and the place in it of each record and entry."""
        self._held += size + records * _PER_LISTED_RECORD + entries * _PER_LISTED_ENTRY
        self._require_room()

    def require_room_to_list(self, values: int) -> None:
        self._require_room(values * _PER_LISTED_RECORD)

    def require_room_for_records(self, count: int) -> None:
        """Refuse before the replay what it could only find too long."""
        self._require_room(count * _PER_RECORD)

    def decode(self, *texts: bytes | Raw) -> None:
        """Count what is decoded together, and dropped before the next."""
        self._largest_decoded = max(self._largest_decoded, sum(map(decoded_size, texts)))
        self._require_room()

    def replay(self, parts: list[Part]) -> None:
        """Count what an entry adds to the records, or takes from them."""
        for part in parts:
            for patch in part.patches:
                if not patch.changes_nothing:
                    self._records += _record_size(patch.key, patch.after)
                    self._records -= _record_size(patch.key, patch.before)
        self._most_records = max(self._most_records, self._records)
        self._require_room()

    def _require_room(self, more: int = 0) -> None:
        total = self._held + self._largest_decoded + self._most_records + more
        if total > self._most or self._largest_decoded > self._most_decoded:
            raise TooLong(f"That backup holds too much to restore here. {ASK_THE_HOST}")


def _record_size(key: str, fields: Fields | None) -> int:
    if fields is None:
        return 0
    # A record keeps no names of fields, and a number or a flag takes little more than its slot.
    large = [value for value in fields.values() if not isinstance(value, int | None)]
    slots = 16 * len(fields)
    return _PER_RECORD + slots + decoded_size(msgspec.json.encode([key, *large]))
