"""What a record tells a reader about itself, when an entry or an undo changes it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from rules.text.words import show_number

Facts = dict[str, object]
"""Values by the game's words for them. The label of a yes or no reads after "now"."""

BOOKKEEPING: Final = ""
"""What a record is called when it means nothing at the table, and so is never shown."""


class Labels(dict[str, str]):
    """The game's words for the fields that are shown just as they are stored."""


class Unsaid(NamedTuple):
    """An id that no reader could use. They are told only that it is there, or has changed."""

    value: object
    instead: str

    def __str__(self) -> str:
        return self.instead if self.value else "none"


def changed_facts(before: Facts, after: Facts) -> Iterator[str]:
    for label in before | after:
        old = before.get(label)
        new = after.get(label)
        if old != new and (old or new):
            yield _changed_fact(label, old, new)


def list_change(old: Sequence[object], new: Sequence[object]) -> str:
    """Word what left a list and what joined it, leaving out all that stayed."""
    gone = list((Counter(old) - Counter(new)).elements())
    come = list((Counter(new) - Counter(old)).elements())
    if not (gone or come):
        return "put in another order"
    if old and not gone:
        return f"{show_fact(come)} added"
    if new and not come:
        return f"{show_fact(gone)} removed"
    return f"{show_fact(gone)} → {show_fact(come)}"


def _changed_fact(label: str, old: object, new: object) -> str:
    if isinstance(new, bool):
        return f"now {label}" if new else f"no longer {label}"
    if isinstance(old, list) and isinstance(new, list):
        return f"{label} {list_change(old, new)}"
    if show_fact(old) == show_fact(new):
        return f"{label} changed"
    return f"{label} {show_fact(old)} → {show_fact(new)}"


def show_fact(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return show_number(value)
        case list():
            return ", ".join(map(show_fact, value)) or "none"
        case _:
            return str(value or "none")
