"""The current records' rows, which replaying the ledger would also give."""

from collections.abc import Iterator

from data.formats import codec
from data.sqlite.writer import Statements
from data.tables.ledger import Ledger
from rules.engine import Record
from rules.records.records import Ref

_SAVE = "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)"
_DROP = "DELETE FROM records WHERE (campaign, kind, owner, key) = (?, ?, ?, ?)"

Writes = dict[Ref, Record | None]
"""What each place now holds."""


def rows(campaign: int, writes: Writes) -> Statements:
    return {
        _SAVE: [(campaign, *ref, codec.encode(new)) for ref, new in writes.items() if new],
        _DROP: [(campaign, *ref) for ref, new in writes.items() if new is None],
    }


def load(ledger: Ledger) -> Iterator[Record]:
    """Read a kind at a time, since a thread queues for the interpreter after every row."""
    sql = "SELECT group_concat(value, char(10)) FROM records WHERE campaign = ? GROUP BY kind"
    for (values,) in ledger.select(sql):
        yield from map(codec.decode_record, values.split("\n"))
