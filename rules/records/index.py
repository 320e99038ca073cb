"""Records in memory."""

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import chain, islice

from sortedcontainers import SortedList

from rules.records.records import Record, Ref

_LIKE_A_COMMAND = re.compile(r"(?<![^ (])/[a-z]")
_LAST_CHARACTER = "\U0010ffff"
_MOST_SORTED_AT_ONCE = 20_000
"""One call to `sorted` holds up every thread, so each is kept short."""

_Place = tuple[int, str]
"""A record's owner and key."""


class _Shelf:
    """The records of one kind."""

    def __init__(self) -> None:
        self.by_owner: dict[int, dict[str, Record]] = {}
        self.by_lookup: dict[str, list[_Place] | tuple[_Place]] = {}
        """In order, and never empty. The lookups that only one record has share a tuple."""
        self._lookups = SortedList()
        self._unsorted: list[str] = []

    def copy(self) -> "_Shelf":
        twin = _Shelf()
        twin.by_owner = {owner: owned.copy() for owner, owned in self.by_owner.items()}
        twin.by_lookup = {lookup: copy(places) for lookup, places in self.by_lookup.items()}
        twin._lookups = self._lookups.copy()
        return twin

    def sort(self) -> None:
        """Put the new lookups in order, which is far quicker together than one by one."""
        if self._unsorted:
            self._lookups.update(self._unsorted)
            self._unsorted = []

    def places_between(self, first: str, beyond: str) -> Iterator[Sequence[_Place]]:
        # Never by position: for that the list builds a table as it is read, and threads read it.
        return map(self.by_lookup.__getitem__, self._lookups.irange(first, beyond))

    def records_at(self, places: Iterable[_Place]) -> Iterator[Record]:
        return (self.by_owner[owner][key] for owner, key in places)

    def swap(
        self, owner: int, key: str, record: Record | None, *, searchable: bool
    ) -> Record | None:
        """Put a record at its place, and give the one that was there."""
        owned = self.by_owner.setdefault(owner, {})
        old = owned.get(key)
        if record:
            owned[key] = record
        elif old:
            del owned[key]
        if old is None:
            self._file((owner, key), _lookups_of(record, searchable=searchable))
        elif old != record:
            had = _lookups_of(old, searchable=searchable)
            has = _lookups_of(record, searchable=searchable)
            self._unfile((owner, key), had - has)
            self._file((owner, key), has - had)
        return old

    def _file(self, place: _Place, lookups: set[str]) -> None:
        alone = (place,)
        for lookup in lookups:
            places = self.by_lookup.setdefault(lookup, alone)
            if places is alone:
                self._unsorted.append(lookup)
            elif isinstance(places, tuple):
                self.by_lookup[lookup] = sorted(places + alone)
            elif places[-1] < place:  # A campaign is loaded in this order.
                places.append(place)
            else:
                insort(places, place)
        if len(self._unsorted) >= _MOST_SORTED_AT_ONCE:
            self.sort()

    def _unfile(self, place: _Place, lookups: set[str]) -> None:
        for lookup in lookups:
            places = self.by_lookup[lookup]
            if isinstance(places, list) and len(places) > 1:
                del places[bisect_left(places, place)]
            else:
                self.sort()
                self._lookups.remove(lookup)
                del self.by_lookup[lookup]


_BARE_SHELF = _Shelf()


class RecordIndex:
    """Finds records by kind and owner, or by one of their `lookups` or the start of one."""

    def __init__(self, records: Iterable[Record] = (), *, searchable: bool = True) -> None:
        self._searchable = searchable
        """Whether it files their `search_lookups` too."""
        self._shelves: dict[str, _Shelf] = {}
        self.size = 0
        self.slashed_names: defaultdict[str, int] = defaultdict(int)
        """The few names that could be taken for a command, so that no card makes a link of one."""
        if records:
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
        shelf = self._shelves.get(kind, _BARE_SHELF)
        places = shelf.by_lookup.get(lookup)
        return list(shelf.records_at(places)) if places else []

    def starting(self, kind: str, prefix: str, skip: int = 0) -> Iterator[Record]:
        """Yield a record for each lookup that starts with the prefix, in the lookups' order."""
        shelf = self._shelves.get(kind, _BARE_SHELF)
        places = chain.from_iterable(shelf.places_between(prefix, prefix + _LAST_CHARACTER))
        return shelf.records_at(islice(places, skip, None))

    def first_beyond(self, kind: str, prefix: str, passed: str) -> Record | None:
        """Give the first that `starting` would yield after all that start with `passed`."""
        shelf = self._shelves.get(kind, _BARE_SHELF)
        places = shelf.places_between(passed + _LAST_CHARACTER, prefix + _LAST_CHARACTER)
        return next(shelf.records_at(chain.from_iterable(places)), None)

    def count_starting(self, kind: str, prefix: str) -> int:
        """Count what `starting` would yield, without fetching it."""
        shelf = self._shelves.get(kind, _BARE_SHELF)
        return sum(map(len, shelf.places_between(prefix, prefix + _LAST_CHARACTER)))

    def place(self, ref: Ref, record: Record | None) -> None:
        """Put a record at its place or, given None, empty that place."""
        self._shelve(ref, record).sort()

    def place_all(self, writes: Mapping[Ref, Record | None]) -> None:
        if writes:
            self._place_each(writes.items())

    def _place_each(self, writes: Iterable[tuple[Ref, Record | None]]) -> None:
        for shelf in {self._shelve(ref, record) for ref, record in writes}:
            shelf.sort()

    def _shelve(self, ref: Ref, record: Record | None) -> _Shelf:
        kind, owner, key = ref
        if kind not in self._shelves:
            self._shelves[kind] = _Shelf()
        old = self._shelves[kind].swap(owner, key, record, searchable=self._searchable)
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


def _lookups_of(record: Record | None, *, searchable: bool) -> set[str]:
    if record is None:
        return set()
    return {*record.lookups(), *(record.search_lookups() if searchable else ())}


def _slashed_name(record: Record | None) -> str:
    name = getattr(record, "name", None)
    if isinstance(name, str) and "/" in name and _LIKE_A_COMMAND.search(name):
        return name
    return ""
