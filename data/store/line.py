"""The commands that wait for a campaign's lock. Those that are plain share one commit."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from data.store.commits import Judged
from data.store.moves import Caller, Result
from rules.engine import Action, Record
from rules.engine.turn import Dice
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
    rolled: list[tuple[int, int]] = field(default_factory=list)
    """The sides and face of each die that it has rolled while it waited."""

    def noting(self, dice: Dice) -> Dice:
        def roll(sides: int) -> int:
            face = dice(sides)
            self.rolled.append((sides, face))
            return face

        return roll


def as_they_fell(rolled: Sequence[tuple[int, int]], dice: Dice) -> Dice:
    """Use up these faces first. Only some outcomes are judged again, so a new roll is unfair."""
    left = list(rolled)

    def roll(sides: int) -> int:
        return left.pop(0)[1] if left and left[0][0] == sides else dice(sides)

    return roll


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

    That one, and any that fails, is judged again in its own turn, with the same dice.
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
