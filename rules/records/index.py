"""Records in memory."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import copy
from itertools import chain, islice, pairwise

from sortedcontainers import SortedList

from rules.records.records import Record, Ref

_LIKE_A_COMMAND = re.compile(r"(?<![^ (])/[a-z]")
_LAST_CHARACTER = "\U0010ffff"
_ROWS_IN_A_RUN = 10_000
"""One call to `sorted` holds up every thread, so each is kept short."""

_Row = tuple[str, int, str]
"""A lookup, and the owner and key of a record that has it."""


def _in_order(rows: list[_Row]) -> Iterator[_Row]:
    """Sort short runs, and then whatever they all hold between each two rows of a sample."""
    if len(rows) <= _ROWS_IN_A_RUN:
        yield from sorted(rows)
        return
    starts = range(0, len(rows), _ROWS_IN_A_RUN)
    runs = [sorted(rows[start : start + _ROWS_IN_A_RUN]) for start in starts]
    sample = sorted(rows[:: _ROWS_IN_A_RUN // 100])[100::100]
    cuts = [[0, *(bisect_left(run, row) for row in sample), len(run)] for run in runs]
    for ends in zip(*map(pairwise, cuts), strict=True):
        pieces = (run[start:end] for run, (start, end) in zip(runs, ends, strict=True))
        yield from sorted(chain.from_iterable(pieces))


class _Shelf:
    """The records of one kind."""

    def __init__(self, *, sorts_late: bool = False) -> None:
        self._sorts_late = sorts_late
        self.by_owner: dict[int, dict[str, Record]] = {}
        self._rows = SortedList()
        self._unsorted: list[_Row] = []
        self._uses: dict[str, int] = {}
        """How many rows each lookup has. Most searches find nothing, and end here."""

    def copy(self) -> "_Shelf":
        twin = _Shelf(sorts_late=self._sorts_late)
        twin.by_owner = {owner: owned.copy() for owner, owned in self.by_owner.items()}
        twin._rows = self._rows.copy()
        twin._unsorted = self._unsorted.copy()
        twin._uses = self._uses.copy()
        return twin

    def sort(self) -> None:
        """Add the new rows in order, since each then lands beside the last."""
        if not self._unsorted:
            return
        new, self._unsorted = self._unsorted, []
        for row in _in_order(new):
            self._rows.add(row)

    def rows_between(self, first: str, beyond: str) -> Iterator[_Row]:
        if self._sorts_late:
            self.sort()
        # Never by position: for that the list builds a table as it is read, and threads read it.
        rows: Iterator[_Row] = self._rows.irange((first,), (beyond,))
        return rows

    def having(self, lookup: str) -> list[Record]:
        if lookup not in self._uses:
            return []
        return list(self.records_at(self.rows_between(lookup, f"{lookup}\0")))

    def records_at(self, rows: Iterable[_Row]) -> Iterator[Record]:
        return (self.by_owner[owner][key] for _, owner, key in rows)

    def swap(self, owner: int, key: str, record: Record | None) -> Record | None:
        """Put a record at its place, and give the one that was there."""
        owned = self.by_owner.setdefault(owner, {})
        old = owned.get(key)
        if record:
            owned[key] = record
        elif old:
            del owned[key]
        if old != record:
            self._reindex(owner, key, _lookups_of(old), _lookups_of(record))
        return old

    def _reindex(self, owner: int, key: str, old: set[str], new: set[str]) -> None:
        for lookup in old - new:
            self.sort()
            self._rows.remove((lookup, owner, key))
            self._uses[lookup] -= 1
            if not self._uses[lookup]:
                del self._uses[lookup]
        for lookup in new - old:
            self._unsorted.append((lookup, owner, key))
            self._uses[lookup] = self._uses.get(lookup, 0) + 1


_BARE_SHELF = _Shelf()


class RecordIndex:
    """Finds records by kind and owner, or by one of their `lookups` or the start of one."""

    def __init__(self, records: Iterable[Record] = (), *, sorts_late: bool = False) -> None:
        self._sorts_late = sorts_late
        """Lookups are put in order only when a search needs it. Then no two threads may read."""
        self._shelves: dict[str, _Shelf] = {}
        self.size = 0
        self.slashed_names: defaultdict[str, int] = defaultdict(int)
        """The few names that could be taken for a command, so that no card makes a link of one."""
        self._place_each((record.ref, record) for record in records)

    def get(self, ref: Ref) -> Record | None:
        kind, owner, key = ref
        owned = self._shelves.get(kind, _BARE_SHELF).by_owner.get(owner)
        return owned.get(key) if owned else None

    def owned(self, kind: str, owner: int) -> Collection[Record]:
        return self._shelves.get(kind, _BARE_SHELF).by_owner.get(owner, {}).values()

    def every(self, kind: str) -> Iterator[Record]:
        by_owner = self._shelves.get(kind, _BARE_SHELF).by_owner
        return chain.from_iterable(map(dict.values, by_owner.values()))

    def having(self, kind: str, lookup: str) -> list[Record]:
        return self._shelves.get(kind, _BARE_SHELF).having(lookup)

    def starting(self, kind: str, prefix: str, skip: int = 0) -> Iterator[Record]:
        """Yield a record for each lookup that starts with the prefix, in the lookups' order."""
        shelf = self._shelves.get(kind, _BARE_SHELF)
        rows = shelf.rows_between(prefix, prefix + _LAST_CHARACTER)
        return shelf.records_at(islice(rows, skip, None))

    def first_beyond(self, kind: str, prefix: str, passed: str) -> Record | None:
        """Give the first that `starting` would yield after all that start with `passed`."""
        shelf = self._shelves.get(kind, _BARE_SHELF)
        rows = shelf.rows_between(passed + _LAST_CHARACTER, prefix + _LAST_CHARACTER)
        return next(shelf.records_at(rows), None)

    def count_starting(self, kind: str, prefix: str) -> int:
        """Count what `starting` would yield, without fetching it."""
        shelf = self._shelves.get(kind, _BARE_SHELF)
        return len(list(shelf.rows_between(prefix, prefix + _LAST_CHARACTER)))

    def place(self, ref: Ref, record: Record | None) -> None:
        """Put a record at its place or, given None, empty that place."""
        self._place_each([(ref, record)])

    def place_all(self, writes: Mapping[Ref, Record | None]) -> None:
        self._place_each(writes.items())

    def _place_each(self, writes: Iterable[tuple[Ref, Record | None]]) -> None:
        shelves = {self._shelve(ref, record) for ref, record in writes}
        if not self._sorts_late:
            for shelf in shelves:
                shelf.sort()

    def _shelve(self, ref: Ref, record: Record | None) -> _Shelf:
        kind, owner, key = ref
        if kind not in self._shelves:
            self._shelves[kind] = _Shelf(sorts_late=self._sorts_late)
        old = self._shelves[kind].swap(owner, key, record)
        self.size += bool(record) - bool(old)
        self._recount_slashed_names(old, record)
        return self._shelves[kind]

    def successor(self, writes: Mapping[Ref, Record | None]) -> "RecordIndex":
        """Work out, for `become`, what some writes would make of this. No reader sees them yet."""
        written = {ref.kind for ref in writes}
        successor: RecordIndex = copy(self)
        successor.slashed_names = self.slashed_names.copy()
        successor._shelves = {
            kind: shelf.copy() if kind in written else shelf
            for kind, shelf in self._shelves.items()
        }
        successor.place_all(writes)
        return successor

    def become(self, successor: "RecordIndex") -> None:
        """Take on all of a successor's writes in one step. Nothing may have been placed since."""
        vars(self).update(vars(successor))

    def _recount_slashed_names(self, old: Record | None, new: Record | None) -> None:
        if name := _slashed_name(old):
            self.slashed_names[name] -= 1
            if not self.slashed_names[name]:
                del self.slashed_names[name]
        if name := _slashed_name(new):
            self.slashed_names[name] += 1


def _lookups_of(record: Record | None) -> set[str]:
    return set(record.lookups()) if record else set()


def _slashed_name(record: Record | None) -> str:
    name = getattr(record, "name", None)
    if isinstance(name, str) and "/" in name and _LIKE_A_COMMAND.search(name):
        return name
    return ""
