"""Closing the requests and proposals that events have made moot. Each one's own rule says so."""

from collections.abc import Callable, Iterable

from data.sqlite.writer import Statements
from data.tables import offers, records
from rules.core import Character, Refusal
from rules.core.refusal import Moot
from rules.core.settings import Calendar, Settings


def may_follow(writes: records.Writes) -> bool:
    """Tell whether an entry changed what `Moot` is raised over. Few do, so play pays nothing."""
    for ref, record in writes.items():
        if ref.kind in (Calendar.tag(), Settings.tag()):
            return True
        if ref.kind == Character.tag() and not _is_in_play(record):
            return True
    return False


def closing_rows(waiting: Iterable[offers.Open], run: Callable[[offers.Open], None]) -> Statements:
    closed = []
    for question in waiting:
        try:
            run(question)
        except Moot as moot:
            closed.append((f"Lapsed: {moot.why}.", question.id))
        except Refusal:
            continue  # Such as too little money, which may yet be mended.
    return {offers.CLOSE: closed}


def _is_in_play(record: object) -> bool:
    return isinstance(record, Character) and record.status != "retired"
