"""A campaign's records as a rule sees them."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from rules.core.records import CAMPAIGN, Change, Record, RecordIndex, Ref

R = TypeVar("R", bound=Record)


class Books:
    """Reads through to the shelf, and keeps every write in a draft that a refusal throws away."""

    def __init__(self, shelf: RecordIndex, bundled: RecordIndex) -> None:
        self._shelf = shelf
        self._draft = RecordIndex()
        self._touched: dict[Ref, bool] = {}  # True where the rule relied on the record.
        self._replaced: list[tuple[Ref, Record | None]] = []
        self.bundled = bundled

    def find(self, kind: type[R], owner: int = CAMPAIGN, key: str = "") -> R | None:
        return cast("R | None", self.at(Ref(kind.tag(), owner, key)))

    def get(self, kind: type[R], owner: int = CAMPAIGN, key: str = "") -> R:
        """Find a record of a kind whose fields all have defaults, or start a blank one."""
        return self.find(kind, owner, key) or kind(owner=owner, key=key)

    def at(self, ref: Ref) -> Record | None:
        return (self._draft if ref in self._touched else self._shelf).get(ref)

    def owned(self, kind: type[R], owner: int = CAMPAIGN) -> list[R]:
        name = kind.tag()
        return self._merge(self._shelf.owned(name, owner), self._draft.owned(name, owner))

    def count(self, kind: type[Record], owner: int) -> int:
        shelved, drafted = (each.owned(kind.tag(), owner) for each in (self._shelf, self._draft))
        return len(drafted) + sum(record.ref not in self._touched for record in shelved)

    def every(self, kind: type[R]) -> list[R]:
        return self._merge(self._shelf.every(kind.tag()), self._draft.every(kind.tag()))

    def having(self, kind: type[R], term: str) -> list[R]:
        """Find the records that have exactly this among their `terms`."""
        name = kind.tag()
        return self._merge(self._shelf.having(name, term), self._draft.having(name, term))

    def starting(self, kind: type[R], prefix: str) -> Iterator[R]:
        """Yield records with a term that starts so. It is lazy, for autocomplete's sake."""
        shelved, drafted = (
            each.starting(kind.tag(), prefix) for each in (self._shelf, self._draft)
        )
        untouched = (record for record in shelved if record.ref not in self._touched)
        return cast("Iterator[R]", chain(untouched, drafted))

    def put(self, record: R, /, **changes: Any) -> R:
        """Write a record, with any fields changed, and return what was written."""
        record = replace(record, **changes)
        self.place(record.ref, record)
        return record

    def take(self, record: Record, count: str, amount: int) -> None:
        """Lower one of a record's counts, and drop the record when nothing is left."""
        left = getattr(record, count) - amount
        self.place(record.ref, replace(record, **{count: left}) if left else None)

    def drop(self, record: Record) -> None:
        self.place(record.ref, None)

    def drop_all(self, kind: type[Record], owner: int) -> None:
        for record in self.owned(kind, owner):
            self.drop(record)

    def place(self, ref: Ref, record: Record | None) -> None:
        self._replaced.append((ref, self.at(ref)))
        self._touched.setdefault(ref, False)
        self._draft.place(ref, record)

    def rely_on(self, record: Record) -> None:
        """Note that the result rests on a record, so that undoing its past names this entry."""
        self.place(record.ref, self.at(record.ref))
        self._touched[record.ref] = True

    def mark(self) -> int:
        return len(self._replaced)

    def rewind(self, mark: int) -> None:
        """Take back what was written since a mark, so that bulk work can skip a step and go on."""
        while len(self._replaced) > mark:
            self._draft.place(*self._replaced.pop())

    def changes(self) -> Iterator[Change]:
        for ref, relied_on in self._touched.items():
            change = Change(self._shelf.get(ref), self._draft.get(ref))
            if change.before != change.after or (relied_on and change.after):
                yield change

    def scratch(self) -> "Books":
        """Open a second, empty draft over the same shelf."""
        return Books(self._shelf, self.bundled)

    def _merge(self, shelved: Iterable[Record], drafted: Iterable[Record]) -> list[Any]:
        if self._touched:
            shelved = (record for record in shelved if record.ref not in self._touched)
        return sorted(chain(shelved, drafted), key=lambda record: (record.owner, record.key))
