"""Records, the one shape of all campaign state, and the shelf that holds them."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Final, NamedTuple

from msgspec import Struct, structs

if TYPE_CHECKING:
    from rules.core.books import Books

CAMPAIGN: Final = 0
"""The owner of a record that belongs to no character."""


class Stored(Struct, frozen=True, tag_field="is"):
    """A value that is saved under its class's tag, `group.name`. A released tag never changes."""

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)


class Ref(NamedTuple):
    kind: str
    owner: int
    key: str


class Record(Stored, frozen=True, kw_only=True):
    """One piece of state. `owner` is a character's id; `key` tells records of one kind apart."""

    owner: int = CAMPAIGN
    key: str = ""

    @property
    def ref(self) -> Ref:
        return Ref(self.tag(), self.owner, self.key)

    def lookups(self) -> Iterable[str]:
        """Name what else this record is looked up by."""
        return ()

    def rival(self, books: "Books") -> str | None:
        """Name what this would duplicate, were an undo to bring it back."""
        return None

    def refers_to(self) -> Iterable[int]:
        """Name the other characters without whom this record makes no sense."""
        return ()

    def facts(self) -> dict[str, object]:
        """Give the values that the ledger shows. Override to word cents, and to hide ids."""
        fields = structs.asdict(self).items()
        return {name.replace("_", " "): v for name, v in fields if name not in ("owner", "key")}


class Change(NamedTuple):
    """A record before and after. The two are equal where an entry only relied on it."""

    before: Record | None
    after: Record | None

    @property
    def record(self) -> Record:
        record = self.after or self.before
        assert record is not None
        return record


class RecordIndex:
    """Records in memory, found by kind and owner or by the start of a term."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._kinds: defaultdict[str, dict[int, dict[str, Record]]] = defaultdict(dict)
        self._index: list[tuple[str, str, int, str]] = []
        self.size = 0
        for record in records:
            self.place(record.ref, record)

    def get(self, ref: Ref) -> Record | None:
        return self._kinds[ref.kind].get(ref.owner, {}).get(ref.key)

    def owned(self, kind: str, owner: int) -> Collection[Record]:
        return self._kinds[kind].get(owner, {}).values()

    def every(self, kind: str) -> Iterator[Record]:
        return (record for owned in self._kinds[kind].values() for record in owned.values())

    def having(self, kind: str, term: str) -> list[Record]:
        first, last = (bisect_left(self._index, (kind, each)) for each in (term, f"{term}\0"))
        return [self._kinds[kind][owner][key] for _, _, owner, key in self._index[first:last]]

    def starting(self, kind: str, prefix: str) -> Iterator[Record]:
        """Yield a record for each term that starts with the prefix, in the terms' order."""
        for row in range(bisect_left(self._index, (kind, prefix)), len(self._index)):
            found, term, owner, key = self._index[row]
            if found != kind or not term.startswith(prefix):
                return
            yield self._kinds[kind][owner][key]

    def place(self, ref: Ref, record: Record | None) -> None:
        owned = self._kinds[ref.kind].setdefault(ref.owner, {})
        old = owned.pop(ref.key, None)
        if record:
            owned[ref.key] = record
        self.size += bool(record) - bool(old)
        self._reindex(
            ref, set(old.lookups() if old else ()), set(record.lookups() if record else ())
        )

    def _reindex(self, ref: Ref, old: set[str], new: set[str]) -> None:
        for term in old - new:
            del self._index[bisect_left(self._index, (ref.kind, term, ref.owner, ref.key))]
        for term in new - old:
            insort(self._index, (ref.kind, term, ref.owner, ref.key))
