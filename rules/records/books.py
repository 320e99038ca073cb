"""A campaign's records as a rule sees them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from rules.records.actors import Actor
from rules.records.draft import Draft
from rules.records.index import RecordIndex
from rules.records.records import CAMPAIGN, Change, Record, Ref, Stack
from rules.records.registry import Declared, Registry
from rules.text.refusal import Refusal

R = TypeVar("R", bound=Record)
D = TypeVar("D", bound=Declared)

_BY_KEY = attrgetter("key")
_BY_PLACE = attrgetter("owner", "key")


@dataclass(frozen=True)
class Defined(Declared):
    """Lets a campaign's own records declare things of a kind, as each counter is a currency."""

    name: str
    kind: type[Declared]
    by: type[Record]
    in_books: Callable[["Books"], Mapping[str, Any]]


@cache
def _ways_to_define(registry: Registry, kind: type[Declared]) -> list[Defined]:
    return [each for each in registry.all(Defined).values() if issubclass(each.kind, kind)]


class Books:
    """Reads through to the saved records, and keeps writes in a draft that a refusal discards."""

    def __init__(
        self,
        saved: RecordIndex,
        bundled: Mapping[str, RecordIndex],
        registry: Registry,
        viewer: Actor,
    ) -> None:
        self.viewer = viewer
        """Who is looking. Names, lists and suggestions keep to what they may know."""
        self.bundled = bundled
        """The catalogue rows that come with the bot, by edition."""
        self.registry = registry
        self._saved = saved
        self._draft = Draft()
        self._written = self._draft.written
        self._relied_on: set[Ref] = set()
        self._replaced: list[tuple[Ref, Record | None]] = []

    def declared(self, kind: type[D]) -> Mapping[str, D]:
        """Give all there are of a kind by name, such as every currency, the campaign's own last."""
        own = self.defined(kind)
        return {**self.registry.all(kind), **own} if own else self.registry.all(kind)

    def defined(self, kind: type[D]) -> Mapping[str, D]:
        """Give only those that are the campaign's own."""
        found: dict[str, D] = {}
        wanted: type = kind  # mypy does not see that a `type[D]` can be a cache's key.
        for each in _ways_to_define(self.registry, wanted):
            if self.count(each.by, CAMPAIGN):
                found |= each.in_books(self)
        return found

    def find(self, kind: type[R], owner: int = CAMPAIGN, key: str = "") -> R | None:
        place: Any = (kind.tag(), owner, key)  # It finds what a Ref would, and is quicker to make.
        found = self._written[place] if place in self._written else self._saved.get(place)
        return cast("R | None", found)

    def get(self, kind: type[R], owner: int = CAMPAIGN, key: str = "") -> R:
        """Find a record of a kind whose fields all have defaults, or start a blank one."""
        return self.find(kind, owner, key) or kind(owner=owner, key=key)

    def at(self, ref: Ref) -> Record | None:
        return self._written[ref] if ref in self._written else self._saved.get(ref)

    def owned(self, kind: type[R], owner: int = CAMPAIGN) -> list[R]:
        tag = kind.tag()
        records: Iterable[Any] = self._saved.owned(tag, owner)
        if owner in self._draft.growth(tag):
            records = chain(self._untouched(tag, records), self._draft.index(tag).owned(tag, owner))
        return sorted(records, key=_BY_KEY)

    def all_owned_by(self, owner: int) -> list[Record]:
        kinds = self.registry.tagged(Record).values()
        return [record for kind in kinds for record in self.owned(kind, owner)]

    def count(self, kind: type[Record], owner: int) -> int:
        tag = kind.tag()
        return len(self._saved.owned(tag, owner)) + self._draft.growth(tag).get(owner, 0)

    def every(self, kind: type[R]) -> list[R]:
        tag = kind.tag()
        return self._merge(tag, self._saved.every(tag), self._draft.index(tag).every(tag))

    def has_any(self, kind: type[Record]) -> bool:
        tag = kind.tag()
        return any(
            chain(self._untouched(tag, self._saved.every(tag)), self._draft.index(tag).every(tag))
        )

    def having(self, kind: type[R], lookup: str) -> list[R]:
        """Find the records that have exactly this among their `lookups`."""
        tag = kind.tag()
        saved, drafted = self._saved.having(tag, lookup), self._draft.index(tag).having(tag, lookup)
        return self._merge(tag, saved, drafted) if saved else cast("list[R]", drafted)

    def starting(self, kind: type[R], prefix: str) -> Iterator[R]:
        """Yield records with a lookup that starts so. It is lazy, for autocomplete's sake."""
        tag = kind.tag()
        saved = self._untouched(tag, self._saved.starting(tag, prefix))
        return cast("Iterator[R]", chain(saved, self._draft.index(tag).starting(tag, prefix)))

    def saved_starting(self, kind: type[R], prefix: str, skip: int = 0) -> Iterator[R]:
        """Like `starting`, for paging: it passes over `skip` cheaply, and ignores the draft."""
        return cast("Iterator[R]", self._saved.starting(kind.tag(), prefix, skip))

    def saved_beyond(self, kind: type[R], prefix: str, passed: str) -> R | None:
        """Give the first that `saved_starting` would yield after all that start with `passed`."""
        return cast("R | None", self._saved.first_beyond(kind.tag(), prefix, passed))

    def count_saved(self, kind: type[Record], prefix: str) -> int:
        return self._saved.count_starting(kind.tag(), prefix)

    def put(self, record: R, /, **changes: Any) -> R:
        """Write a record, with any fields changed, and return what was written."""
        if changes:
            record = replace(record, **changes)
        self.place(record.ref, record)
        return record

    def take(self, stack: Stack, amount: int) -> None:
        """Lower a stack's count, and drop it when nothing is left."""
        left = getattr(stack, stack.counted_by) - amount
        if left:
            self.put(stack, **{stack.counted_by: left})
        else:
            self.drop(stack)

    def drop(self, record: Record) -> None:
        self.place(record.ref, None)

    def drop_all(self, kind: type[Record], owner: int) -> None:
        for record in self.owned(kind, owner):
            self.drop(record)

    def place(self, ref: Ref, record: Record | None) -> None:
        old = self.at(ref)
        self._replaced.append((ref, old))
        self._draft.write(ref, old, record)

    def rely_on(self, record: Record) -> None:
        """Note that the result rests on a record, for when its past is undone."""
        ref = record.ref
        self.place(ref, self.at(ref))
        self._relied_on.add(ref)

    def mark(self) -> int:
        """Note a point in the draft for `rewind`."""
        return len(self._replaced)

    def changed_since(self, mark: int) -> bool:
        before = dict(reversed(self._replaced[mark:]))
        return any(self.at(ref) != record for ref, record in before.items())

    def rewind(self, mark: int) -> None:
        """Take back what was written since a mark, so that bulk work can skip a step and go on."""
        while len(self._replaced) > mark:
            ref, record = self._replaced.pop()
            self._draft.write(ref, self.at(ref), record)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Take back what a step wrote if it is refused. The refusal goes on to the caller."""
        mark = self.mark()
        try:
            yield
        except Refusal:
            self.rewind(mark)
            raise

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Take back whatever a step writes, which is run only to see whether it is refused."""
        mark = self.mark()
        try:
            yield
        finally:
            self.rewind(mark)

    def changes(self) -> Iterator[Change]:
        """Yield what the draft has changed, and what it relied on."""
        for ref, after in self._written.items():
            before = self._saved.get(ref)
            if before != after or (after and ref in self._relied_on):
                yield Change(before, after)

    def scratch(self, viewer: Actor | None = None) -> "Books":
        """Open a second, empty draft over the same saved records, perhaps for someone else."""
        return Books(self._saved, self.bundled, self.registry, viewer or self.viewer)

    def _untouched(self, tag: str, saved: Iterable[Record]) -> Iterable[Record]:
        if not self._draft.growth(tag):
            return saved
        return (each for each in saved if (tag, each.owner, each.key) not in self._written)

    def _merge(self, tag: str, saved: Iterable[Record], drafted: Iterable[Record]) -> list[Any]:
        return sorted(chain(self._untouched(tag, saved), drafted), key=_BY_PLACE)
