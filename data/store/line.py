"""The commands that wait for a campaign's lock. Those that are plain share one commit."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from data.store.commits import Judged
from data.store.moves import Caller, Result
from rules.engine import Action, Record
from rules.records.index import RecordIndex
from rules.records.records import Ref

_SECONDS_OF_JUDGING = 0.02


@dataclass(eq=False)
class InLine:
    """A command that waits for the lock."""

    call: Caller
    action: Action
    people: Sequence[int]
    """The numbers by which its action knows the users that it names."""
    result: Result | None = None
    """Set if it has been committed along with one that was ahead of it."""


def is_plain(judged: Judged) -> bool:
    """Tell whether it is an entry that neither asks anyone nor bears on what has been asked."""
    result = judged.result
    asks = result.offer and (result.offer.asker or result.offer.slot)
    return bool(result.entry) and not asks and judged.reach.is_empty


def judge_behind(
    first: Judged,
    line: Sequence[InLine],
    records: RecordIndex,
    judge: Callable[[InLine, int], Judged],
) -> dict[InLine, Judged]:
    """Judge each on the books as the last will leave them, as far as the first that is not plain.

    That one, and any that fails, is judged again in its own turn.
    """
    followers: dict[InLine, Judged] = {}
    time_is_up = time.monotonic() + _SECONDS_OF_JUDGING
    last = first
    with _put_back_after(records) as write:
        for waiting in line:
            if waiting.action.bulk or time.monotonic() > time_is_up:
                break
            assert last.result.entry
            write(last)
            try:
                last = judge(waiting, last.result.entry + 1)
            except Exception:  # noqa: BLE001 (Its own turn reports that.)
                break
            if not is_plain(last):
                break
            followers[waiting] = last
    return followers


@contextmanager
def _put_back_after(records: RecordIndex) -> Iterator[Callable[[Judged], None]]:
    """Lend memory to writes that are not on disk yet. Nothing else may run meanwhile."""
    replaced: dict[Ref, Record | None] = {}

    def write(judged: Judged) -> None:
        for ref, record in judged.writes.items():
            replaced.setdefault(ref, records.get(ref))
            records.place(ref, record)

    try:
        yield write
    finally:
        records.place_all(replaced)
