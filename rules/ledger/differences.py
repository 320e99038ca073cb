"""Wording a change: only what differs, in the game's words."""

from collections.abc import Iterable

from rules.engine import Books, Record, Sheet
from rules.records.records import Change
from rules.text.facts import Facts, changed_facts, show_fact
from rules.text.words import with_quantity
from rules.values.describing import Countable, facts_of, heading_of


def describe_changes(books: Books, changes: Iterable[Change]) -> list[str]:
    return [line for change in changes if (line := difference(change, books))]


def difference(change: Change, books: Books) -> str:
    """Word what changed in one record, or give nothing if none of it is ever shown."""
    record = change.record
    heading = heading_of(books, record)
    if not heading or change.before == change.after:
        return ""
    if isinstance(record, Countable):
        heading += record.whereabouts()
        if not (change.before and change.after):
            event = "New" if change.after else "Removed"
            return f"{event}: {with_quantity(record.quantity, heading)}"
    before = change.before or stand_in_for(record)
    after = change.after or stand_in_for(record)
    if before is None:
        return _whole("New", record, books)
    if after is None:
        return _whole("Removed", record, books)
    old = facts_of(books, before)
    new = facts_of(books, after)
    if not (old or new):
        return f"{heading}: changed"
    changes = "; ".join(changed_facts(old, new))
    return f"{heading}: {changes}" if changes else ""


def stand_in_for(record: Record) -> Record | None:
    """Give what having no such record reads as. A set-up has no "before" worth showing."""
    if isinstance(record, Sheet) and record.has_setup and record.set_up:
        return None
    if isinstance(record, Sheet):
        return type(record)(owner=record.owner, set_up=record.set_up)
    return record.blank()


def _whole(event: str, record: Record, books: Books) -> str:
    """Describe something that came or went by what sets it apart from a blank one."""
    blank = record.blank()
    usual = facts_of(books, blank) if blank else {}
    facts = [
        _fact(label, value)
        for label, value in facts_of(books, record).items()
        if _is_remarkable(label, value, usual)
    ]
    line = f"{event}: {heading_of(books, record)}"
    return f"{line} ({'; '.join(facts)})" if facts else line


def _is_remarkable(label: str, value: object, usual: Facts) -> bool:
    if label in usual:
        return value != usual[label]
    return label != "name" and show_fact(value) not in ("none", "no", "0")


def _fact(label: str, value: object) -> str:
    if isinstance(value, bool):
        return label if value else f"not {label}"
    return f"{label} {show_fact(value)}"
