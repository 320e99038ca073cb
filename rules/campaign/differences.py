"""Wording a change: only what differs, in the game's words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rules.core import Books, Record, Sheet
from rules.core.facts import Facts
from rules.core.inventory import Item
from rules.core.minus import show_number
from rules.core.records import CAMPAIGN, Change


def describe_changes(books: Books, changes: Iterable[Change]) -> list[str]:
    return [line for change in changes if (line := difference(change, books))]


def difference(change: Change, books: Books) -> str:
    """Word what changed in one record, or give nothing if none of it is ever shown."""
    record = change.record
    heading = record.heading(books)
    if not heading or change.before == change.after:
        return ""
    if isinstance(record, Item) and record.owner == CAMPAIGN:
        heading += " in a party's stash"
    before = change.before or _stand_in(record)
    after = change.after or _stand_in(record)
    if before is None:
        return _whole("New", record, books)
    if after is None:
        return _whole("Removed", record, books)
    old = before.facts_in(books)
    new = after.facts_in(books)
    if not (old or new):
        return f"{heading}: changed"
    changes = "; ".join(_changed_facts(old, new))
    return f"{heading}: {changes}" if changes else ""


def list_change(old: Sequence[object], new: Sequence[object]) -> str:
    """Word what left a list and what joined it, leaving out all that stayed."""
    gone = list((Counter(old) - Counter(new)).elements())
    come = list((Counter(new) - Counter(old)).elements())
    if not (gone or come):
        return "put in another order"
    if old and not gone:
        return f"{_show(come)} added"
    if new and not come:
        return f"{_show(gone)} removed"
    return f"{_show(gone)} → {_show(come)}"


def _stand_in(record: Record) -> Record | None:
    """Give what having no such record reads as. A set-up has no "before" worth showing."""
    if isinstance(record, Sheet) and record.has_setup and record.set_up:
        return None
    if isinstance(record, Sheet):
        return type(record)(owner=record.owner, set_up=record.set_up)
    return record.blank()


def _whole(event: str, record: Record, books: Books) -> str:
    """Describe something that came or went by what sets it apart from a blank one."""
    blank = record.blank()
    usual = blank.facts_in(books) if blank else {}
    facts = [
        _fact(label, value)
        for label, value in record.facts_in(books).items()
        if _is_remarkable(label, value, usual)
    ]
    line = f"{event}: {record.heading(books)}"
    return f"{line} ({'; '.join(facts)})" if facts else line


def _is_remarkable(label: str, value: object, usual: Facts) -> bool:
    if label in usual:
        return value != usual[label]
    return label != "name" and _show(value) not in ("none", "no", "0")


def _fact(label: str, value: object) -> str:
    if isinstance(value, bool):
        return label if value else f"not {label}"
    return f"{label} {_show(value)}"


def _changed_facts(before: Facts, after: Facts) -> Iterator[str]:
    for label in before | after:
        old = before.get(label)
        new = after.get(label)
        if old != new and (old or new):
            yield _changed_fact(label, old, new)


def _changed_fact(label: str, old: object, new: object) -> str:
    if isinstance(new, bool):
        return f"now {label}" if new else f"no longer {label}"
    if isinstance(old, list) and isinstance(new, list):
        return f"{label} {list_change(old, new)}"
    if _show(old) == _show(new):
        return f"{label} changed"
    return f"{label} {_show(old)} → {_show(new)}"


def _show(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return show_number(value)
        case list():
            return ", ".join(map(_show, value)) or "none"
        case _:
            return str(value or "none")
