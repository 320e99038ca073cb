"""The commands that wait for a campaign's lock. Those that are plain share one commit."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from data.store.commits import Judged, prepare_commit
from data.store.judging import as_they_fell, require_room, roll, rule_on
from data.store.moves import Caller, Move, Result
from data.store.state import CampaignState
from rules.engine import Action, Record, Refusal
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


def is_plain(judged: Judged) -> bool:
    """Tell whether it is an entry that neither asks anyone nor bears on what has been asked."""
    result = judged.result
    asks = result.offer and (result.offer.asker or result.offer.slot)
    return bool(result.entry) and not asks and judged.reach.is_empty


def judge_behind(
    state: CampaignState, first: Judged, line: Sequence[InLine]
) -> dict[InLine, Judged]:
    """Judge each on the books as the last will leave them, as far as the first that is not plain.

    That one, and any that fails, is judged again in its own turn, with the same dice.
    """
    followers: dict[InLine, Judged] = {}
    time_is_up = time.monotonic() + _SECONDS_OF_JUDGING
    last = first
    with _put_back_after(state.records) as write:
        for waiting in line:
            if waiting.action.bulk or time.monotonic() > time_is_up:
                break
            assert last.result.entry
            write(last)
            try:
                last = _judge_ahead(state, waiting, last.result.entry + 1)
            except Exception:  # noqa: BLE001 (Its own turn reports that.)
                break
            if not is_plain(last):
                break
            followers[waiting] = last
    return followers


def move_for(state: CampaignState, waiting: InLine) -> Move:
    if state.numbers_of(waiting.call) != waiting.people:
        raise Refusal("Someone that this names was erased a moment ago. Try again.")
    return Move(waiting.call, waiting.action, state.actor_of(waiting.call), rolled=waiting.rolled)


def _judge_ahead(state: CampaignState, waiting: InLine, entry: int) -> Judged:
    move = move_for(state, waiting)
    dice = as_they_fell(move.rolled, waiting.noting(partial(roll, state)))
    ruling = rule_on(state, move, dice, entry)
    judged = prepare_commit(state.id, state.people, move, *ruling)
    require_room(state, judged)
    return judged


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
