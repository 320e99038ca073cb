"""The one path that every change takes: lock, judge, commit, and only then remember."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite

from data.catalogues.bundled import BUNDLED
from data.sqlite.writer import Writer
from data.store.moves import Caller, Judged, Move, Result, write_up
from data.tables import offers, records
from data.tables.ledger import Ledger
from data.tables.people import People
from rules.campaign.judge import judge, press
from rules.core import Action, Books, Button, Refusal, Turn
from rules.core.characters import Actor
from rules.core.records import RecordIndex
from rules.core.turn import Dice

T = TypeVar("T")

MOST_REQUESTS_EACH = 50
MOST_RECORDS = 500_000


class Database(NamedTuple):
    path: Path
    reader: aiosqlite.Connection
    writer: Writer
    dice: Dice


class Campaign:
    """Keeps its records in memory, which is sound because one process owns the database."""

    def __init__(self, database: Database, number: int, name: str) -> None:
        self.database = database
        self.id = number
        self.name = name
        self._lock = asyncio.Lock()
        self._busy = asyncio.Lock()
        self.records = RecordIndex()
        self.people = People()
        self.last_entry = 0
        self.loaded = False
        self.deleted = False

    @property
    def books(self) -> Books:
        return Books(self.records, BUNDLED)

    async def ready(self) -> None:
        if not self.loaded:
            async with self._lock:
                if not self.loaded:
                    await self.load()

    async def load(self) -> None:
        self.records, self.people, self.last_entry = await asyncio.to_thread(self._read, _load)
        self.loaded = True

    async def in_thread(self, work: Callable[[], T]) -> T:
        """Run slow work in a thread, one job at a time, so that no campaign takes every thread."""
        async with self._busy:
            return await asyncio.to_thread(work)

    async def read_ledger(self, reading: Callable[[Ledger], T]) -> T:
        return await self.in_thread(lambda: self._read(reading))

    async def read_books(self, reading: Callable[[Books], T]) -> T:
        """Read all the books off the event loop, while they hold still."""
        return await self.locked(lambda: asyncio.to_thread(reading, self.books))

    async def locked(self, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Run under the lock, and to the end: stopping halfway would part memory from disk."""

        async def locked() -> T:
            async with self._lock:
                if self.deleted:
                    raise Refusal("That campaign has been deleted, or replaced by a backup.")
                return await work()

        return await asyncio.shield(locked())

    async def play(self, call: Caller, action: Action) -> Result:
        return await self.locked(lambda: self._run(Move(call, action, self._actor(call))))

    async def press(
        self, call: Caller, offer: int, control: int, picked: Sequence[str] = ()
    ) -> Result:
        return await self.locked(lambda: self._press(call, offer, control, picked))

    def _read(self, reading: Callable[[Ledger], T]) -> T:
        with Ledger(self.database.path, self.id) as opened:
            return reading(opened)

    async def _press(self, call: Caller, offer: int, index: int, picked: Sequence[str]) -> Result:
        pressed = await offers.find(self.database.reader, self.id, offer)
        control = pressed.offer.controls[index]
        action, actor, grants = press(self.books, pressed.offer, control, self._actor(call), picked)
        done = (control.done if isinstance(control, Button) else "") or "Answered"
        if action is None:
            await self.database.writer.commit(
                {offers.CLOSE: [(f"That is already done: {done.lower()}.", offer)]}
            )
            return Result(None, pressed=pressed, done=done)
        return await self._run(Move(call, action, actor, grants, pressed, done))

    async def _run(self, move: Move) -> Result:
        judged = (
            await asyncio.to_thread(self._judge, move) if move.action.bulk else self._judge(move)
        )
        result = judged.result
        await self._check_limits(move, judged)
        if result.entry or result.offer_id or move.pressed:
            await self.database.writer.commit(judged.rows)
            self.people.saved([move.call.user, *move.call.named])
        for ref, record in judged.writes.items():
            self.records.place(ref, record)
        self.last_entry = result.entry or self.last_entry
        return result

    def _judge(self, move: Move) -> Judged:
        follows = move.pressed.follows if move.pressed else None
        dice, number = self.database.dice, self.last_entry + 1
        with Ledger(self.database.path, self.id) as history:
            turn = Turn(
                move.action, self.books, move.actor, dice, number, history, move.grants, follows
            )
            return write_up(self.id, self.people, move, turn, judge(turn))

    async def _check_limits(self, move: Move, judged: Judged) -> None:
        if judged.growth > 0 and self.records.size + judged.growth > MOST_RECORDS:
            raise Refusal(f"This campaign is full: it holds {MOST_RECORDS:,} records at most.")
        offer = judged.result.offer
        if offer and offer.request and not (move.pressed and move.pressed.offer.request):
            asked = await offers.asked_by(self.database.reader, self.id, move.actor.person)
            if asked >= MOST_REQUESTS_EACH:
                raise Refusal(f"You have {asked} requests waiting. Withdraw some, or ask a GM.")

    def _actor(self, call: Caller) -> Actor:
        return Actor(self.people.number(call.user.id), call.gm)


def _load(opened: Ledger) -> tuple[RecordIndex, People, int]:
    known = People(opened.select("SELECT number, user, name FROM people WHERE campaign = ?"))
    (last,) = opened.select("SELECT max(number) FROM entries WHERE campaign = ?").fetchone()
    return RecordIndex(records.load(opened)), known, last or 0
