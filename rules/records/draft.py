"""What a rule has written, and is not yet saved."""

from collections import defaultdict
from collections.abc import Mapping

from rules.records.index import RecordIndex
from rules.records.records import Record, Ref

_NOTHING_INDEXED = RecordIndex()


class Draft:
    """Most writes are only ever read back by their place, so a kind is indexed when it is asked."""

    def __init__(self) -> None:
        self.written: dict[Ref, Record | None] = {}
        self._index = _NOTHING_INDEXED
        self._growth: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self._unindexed: defaultdict[str, dict[Ref, Record | None]] = defaultdict(dict)
        """By kind, what each place held before its writes since that kind was last indexed."""

    def write(self, ref: Ref, old: Record | None, new: Record | None) -> None:
        self.written[ref] = new
        self._unindexed[ref.kind].setdefault(ref, old)

    def index(self, kind: str) -> RecordIndex:
        """Give the written records, of which this kind's are up to date."""
        if kind in self._unindexed:
            self._catch_up(kind)
        return self._index

    def growth(self, kind: str) -> Mapping[int, int]:
        """Give how many more records of a kind there are, for each owner that was written to."""
        if kind in self._unindexed:
            self._catch_up(kind)
        return self._growth[kind]

    def _catch_up(self, kind: str) -> None:
        if self._index is _NOTHING_INDEXED:
            self._index = RecordIndex(searchable=False)
        growth = self._growth[kind]
        for ref, old in self._unindexed.pop(kind).items():
            new = self.written[ref]
            self._index.place(ref, new)
            growth[ref.owner] = growth.get(ref.owner, 0) + bool(new) - bool(old)
