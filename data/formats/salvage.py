"""Keeping what can be kept of a stored record that breaks today's bounds."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import structs

from data.formats import codec
from rules.engine import Record, Refusal
from rules.records.stored import require_valid
from rules.systems import REGISTRY

Document = dict[str, Any]


def as_record(document: Document) -> Record:
    return codec.decode_record(codec.encode(document))


def salvaged(record: Document) -> Document:
    """Leave out each value that is refused, so that its default applies.

    A record that is sound comes back as it is. So does one that this cannot make sound.
    """
    if _is_readable(record):
        return record
    try:
        kept = _readable_fields(record)
        require_valid(as_record(kept))  # A stack's default is not valid.
    except Refusal:
        return record
    return kept


def _readable_fields(record: Document) -> Document:
    kept = _essentials(record)
    defaults = msgspec.to_builtins(as_record(kept))
    for name, value in record.items():
        for attempt in _attempts(kept, name, value, defaults.get(name)):
            if _is_readable(kept | {name: attempt}):
                kept[name] = attempt
                break
    return kept


def _essentials(record: Document) -> Document:
    """Give what says which record this is, and the fields that have no default."""
    kind = REGISTRY.tagged(Record).get(str(record.get("is")))
    required = [field.name for field in structs.fields(kind) if field.required] if kind else []
    return {name: record[name] for name in ("is", "owner", "key", *required) if name in record}


def _attempts(record: Document, name: str, value: Any, default: Any) -> Iterator[Any]:
    """Yield a field's value, and then what is left of it without the items that are refused."""

    def fits(items: object) -> bool:
        return _is_readable(record | {name: items})

    yield value
    if isinstance(value, dict) and isinstance(default, dict):
        yield default | {key: item for key, item in value.items() if fits(default | {key: item})}
    if isinstance(value, list):
        items = [item for item in value if fits([item])]
        yield items
        with suppress(TypeError):  # Only some items have an order, such as purses and points.
            yield sorted(items)
            yield sorted(items, reverse=True)


def _is_readable(record: Document) -> bool:
    try:
        as_record(record)
    except Refusal:
        return False
    return True
