"""Records in memory."""

import re
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator

from rules.records.records import CAMPAIGN, Record, Ref

_LIKE_A_COMMAND = re.compile(r"(?<![^ (])/[a-z]")


class RecordIndex:
    """Finds records by kind and owner, or by one of their `lookups` or the start of one."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._kinds: defaultdict[str, dict[int, dict[str, Record]]] = defaultdict(dict)
        self._lookups: list[tuple[str, str, int, str]] = []  # Sorted: kind, lookup, owner, key.
        self.size = 0
        self.slashed_names: defaultdict[str, int] = defaultdict(int)
        """The few names that could be taken for a command, so that no card makes a link of one."""
        self.cache: dict[Hashable, object] = {}
        """What has been worked out from the campaign's own records, until one of them changes."""
        for record in records:
            self.place(record.ref, record)

    def get(self, ref: Ref) -> Record | None:
        return self._kinds[ref.kind].get(ref.owner, {}).get(ref.key)

    def owned(self, kind: str, owner: int) -> Collection[Record]:
        return self._kinds[kind].get(owner, {}).values()

    def every(self, kind: str) -> Iterator[Record]:
        for owned in self._kinds[kind].values():
            yield from owned.values()

    def having(self, kind: str, lookup: str) -> list[Record]:
        first = bisect_left(self._lookups, (kind, lookup))
        last = bisect_left(self._lookups, (kind, f"{lookup}\0"))
        return [self._kinds[kind][owner][key] for _, _, owner, key in self._lookups[first:last]]

    def starting(self, kind: str, prefix: str, skip: int = 0) -> Iterator[Record]:
        """Yield a record for each lookup that starts with the prefix, in the lookups' order."""
        first = bisect_left(self._lookups, (kind, prefix)) + skip
        for row in range(first, len(self._lookups)):
            found_kind, lookup, owner, key = self._lookups[row]
            if found_kind != kind or not lookup.startswith(prefix):
                return
            yield self._kinds[kind][owner][key]

    def count_starting(self, kind: str, prefix: str) -> int:
        """Count what `starting` would yield, without walking it."""

        def start_of(row: tuple[str, str, int, str]) -> tuple[str, str]:
            return row[0], row[1][: len(prefix)]

        first = bisect_left(self._lookups, (kind, prefix))
        return bisect_right(self._lookups, (kind, prefix), first, key=start_of) - first

    def place(self, ref: Ref, record: Record | None) -> None:
        """Put a record at its place or, given None, empty that place."""
        owned = self._kinds[ref.kind].setdefault(ref.owner, {})
        old = owned.pop(ref.key, None)
        if record:
            owned[ref.key] = record
        self.size += bool(record) - bool(old)
        self._reindex(ref, _lookups_of(old), _lookups_of(record))
        if ref.owner == CAMPAIGN:
            self.cache = {}  # A new one, since a thread may be about to add to the old.
        self._recount_slashed_names(old, record)

    def _recount_slashed_names(self, old: Record | None, new: Record | None) -> None:
        if name := _slashed_name(old):
            self.slashed_names[name] -= 1
            if not self.slashed_names[name]:
                del self.slashed_names[name]
        if name := _slashed_name(new):
            self.slashed_names[name] += 1

    def _reindex(self, ref: Ref, old: set[str], new: set[str]) -> None:
        for lookup in old - new:
            del self._lookups[bisect_left(self._lookups, (ref.kind, lookup, ref.owner, ref.key))]
        for lookup in new - old:
            insort(self._lookups, (ref.kind, lookup, ref.owner, ref.key))


def _lookups_of(record: Record | None) -> set[str]:
    return set(record.lookups()) if record else set()


def _slashed_name(record: Record | None) -> str:
    name = getattr(record, "name", None)
    if isinstance(name, str) and "/" in name and _LIKE_A_COMMAND.search(name):
        return name
    return ""
