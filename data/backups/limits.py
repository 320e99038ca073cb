"""How long a backup may be. Writing keeps the same limits, so the bot restores what it sends."""

import msgspec

from rules.engine import Refusal
from rules.engine.entries import Part
from rules.records.patches import Fields

MOST_UPLOADED = 25_000_000
MOST_UNPACKED_UPLOAD = 250_000_000
MOST_UNPACKED_FILE = 4_000_000_000

ASK_THE_HOST = "The bot's host can restore it, with: ledgerdemain restore FILE --server ID"

_TEXT_IN_A_VALUE = 16
_VALUES_IN_A_PLACE = 10
"""What it costs to hold a record at all, however little is in it."""


class TooLong(Refusal):
    """A file, or a piece of it, would pass its limit."""


def values_in(text: bytes) -> int:
    """Count JSON's values by its punctuation, without decoding. A long text counts as several."""
    punctuation = len(text) - len(text.translate(None, b",[{}"))
    return max(punctuation, len(text) // _TEXT_IN_A_VALUE)


class Limits:
    """The cap on one file's unpacked size, and the shares of it that are ever decoded at once."""

    def __init__(self, most_unpacked: int) -> None:
        self._most_unpacked = most_unpacked
        self._values_in_records = 0

    def require_short(self, length: int) -> None:
        if length > self._most_unpacked:
            megabytes = self._most_unpacked // 10**6
            raise TooLong(f"That backup unpacks to over {megabytes:,} MB. {ASK_THE_HOST}")

    def require_small_piece(self, values: int) -> None:
        """A piece is one entry, one record, or the file's head."""
        _require_at_most(values, self._most_unpacked // 80)

    def require_short_list(self, pieces: int) -> None:
        _require_at_most(pieces, self._most_unpacked // 100)

    def count_records(self, parts: list[Part]) -> None:
        """Follow what an entry adds to the records, or takes from them."""
        for part in parts:
            for patch in part.patches:
                if not patch.changes_nothing:
                    self._values_in_records += _values_of(patch.key, patch.after)
                    self._values_in_records -= _values_of(patch.key, patch.before)
        _require_at_most(self._values_in_records, self._most_unpacked // 50)


def _values_of(key: str, fields: Fields | None) -> int:
    if fields is None:
        return 0
    return _VALUES_IN_A_PLACE + values_in(msgspec.json.encode([key, fields]))


def _require_at_most(count: int, most: int) -> None:
    if count > most:
        raise TooLong(f"That backup holds too much to restore here. {ASK_THE_HOST}")
