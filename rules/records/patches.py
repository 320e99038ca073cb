"""What the ledger stores of a change: only the values that differ."""

from collections import Counter
from typing import Any

import msgspec

from rules.records.records import Change, Key, Record, Ref
from rules.records.registry import Registry
from rules.records.stored import Name, Value, misfit
from rules.text.refusal import Refusal

Fields = dict[str, Any]


class Mismatch(Refusal):
    """A patch does not start from the record that it is applied to."""


class Patch(Value, frozen=True, array_like=True):
    """One record's change, as JSON.

    A new record has no `before`, and a removed one no `after`. Otherwise both hold just the fields
    that differ, and within those just the keys, or a list's items by position. Both are empty
    where the entry only relied on the record.
    """

    kind: Name
    key: Key
    before: Fields | None
    after: Fields | None

    @property
    def changes_nothing(self) -> bool:
        return self.before == self.after

    def ref(self, owner: int) -> Ref:
        return Ref(self.kind, owner, self.key)

    def reversed(self) -> "Patch":
        return Patch(self.kind, self.key, self.after, self.before)

    def apply(self, registry: Registry, owner: int, record: Record | None) -> Record | None:
        """Give the record as it is after this patch."""
        if self.before is None or self.after is None:
            if record != self.build(registry, owner, self.before):
                raise Mismatch("the record is not as the entry found it")
            return self.build(registry, owner, self.after)
        if record is None:
            raise Mismatch("the record does not exist")
        if self.changes_nothing:
            return record
        return self.build(registry, owner, _patched(_fields(record), self.before, self.after))

    def build(self, registry: Registry, owner: int, fields: Fields | None) -> Record | None:
        """Make a record of this patch's kind from all of its fields."""
        if fields is None:
            return None
        if self.kind not in registry.tagged(Record):
            raise Refusal(f"There is no kind of record called {self.kind}.")
        whole = fields | {"owner": owner, "key": self.key}
        try:
            record = msgspec.convert(whole, registry.tagged(Record)[self.kind])
        except msgspec.ValidationError as error:
            raise Refusal(misfit(error)) from None
        record.validate()
        return record


def patch_for(change: Change) -> Patch:
    kind, _, key = change.record.ref
    if change.before == change.after:
        return Patch(kind, key, {}, {})
    if change.before is None:
        return Patch(kind, key, None, _fields(change.record))
    if change.after is None:
        return Patch(kind, key, _fields(change.record), None)
    return Patch(kind, key, *_difference(_fields(change.before), _fields(change.after)))


def _fields(record: Record) -> Fields:
    fields: Fields = msgspec.json.decode(msgspec.json.encode(record))
    del fields["is"], fields["owner"], fields["key"]
    return fields


def _difference(old: Any, new: Any) -> tuple[Any, Any]:
    """Cut two unequal values down to what differs."""
    if isinstance(old, dict) and isinstance(new, dict):
        return _differing_keys(old, new)
    if isinstance(old, list) and isinstance(new, list):
        return _differing_items(old, new)
    return old, new


def _differing_keys(old: Fields, new: Fields) -> tuple[Fields, Fields]:
    before = {key: value for key, value in old.items() if key not in new}
    after = {key: value for key, value in new.items() if key not in old}
    for key, value in old.items():
        if key in new and value != new[key]:
            before[key], after[key] = _difference(value, new[key])
    return before, after


def _differing_items(old: list[Any], new: list[Any]) -> tuple[Any, Any]:
    """Give the items that left and those that came, each by its position in its own list."""
    removed = _surplus(old, new)
    added = _surplus(new, old)
    if _spliced(old, removed, added) != new:  # The items that stayed are in another order.
        return old, new
    return removed, added


def _surplus(items: list[Any], others: list[Any]) -> Fields:
    unmatched = Counter(map(msgspec.json.encode, others))
    surplus = {}
    for position, item in enumerate(items):
        text = msgspec.json.encode(item)
        unmatched[text] -= 1
        if unmatched[text] < 0:
            surplus[str(position)] = item
    return surplus


def _patched(value: Any, before: Any, after: Any) -> Any:
    is_partial = isinstance(before, dict) and isinstance(after, dict)
    if is_partial and isinstance(value, dict):
        return _patched_keys(value, before, after)
    if is_partial and isinstance(value, list):
        return _spliced(value, before, after)
    if value != before:
        raise Mismatch(f"{value!r:.60} is not {before!r:.60}")
    return after


def _patched_keys(mapping: Fields, before: Fields, after: Fields) -> Fields:
    patched = mapping | after
    for key in before | after:
        if (key in mapping) != (key in before):
            raise Mismatch(f"{key:.60} is not as the entry found it")
        if key not in after:
            _patched(patched.pop(key), before[key], None)
        elif key in before:
            patched[key] = _patched(mapping[key], before[key], after[key])
    return patched


def _spliced(items: list[Any], removed: Fields, added: Fields) -> list[Any]:
    by_position = {str(position): item for position, item in enumerate(items)}
    kept = iter(_patched_keys(by_position, removed, {}).values())
    positions = list(map(str, range(len(items) - len(removed) + len(added))))
    if not added.keys() <= set(positions):
        raise Mismatch("a list is not as long as the entry found it")
    return [added[position] if position in added else next(kept) for position in positions]
