"""The one path that every change takes: lock, judge, commit, and only then remember."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite

from data import codec, ledger, offers, people, records
from data.bundled import BUNDLED
from data.ledger import Ledger
from data.people import People, User
from data.writer import Row, Statements, Writer
from rules.campaign.judge import Outcome, judge, press
from rules.core import Action, Books, Button, Check, Refusal, Report, Turn
from rules.core.characters import Actor
from rules.core.entries import Entry
from rules.core.offers import Grant, Offer
from rules.core.records import Shelf
from rules.core.turn import Dice

T = TypeVar("T")

MOST_REQUESTS_EACH = 50
MOST_RECORDS = 500_000

_NOTE_EVENT = "INSERT INTO events VALUES (?, ?)"


class Database(NamedTuple):
    path: Path
    reader: aiosqlite.Connection
    writer: Writer
    dice: Dice


class Call(NamedTuple):
    """Who typed or clicked. `named` are other users that the action refers to."""

    user: User
    gm: bool
    event: int | None
    reason: str = ""
    named: Sequence[User] = ()


class Result(NamedTuple):
    report: Report | None
    entry: int | None = None
    offer: Offer | None = None
    offer_id: int = 0
    pressed: offers.Open | None = None
    done: str = ""


@dataclass
class _Move:
    """An action on its way down the path."""

    call: Call
    action: Action
    actor: Actor
    grants: frozenset[Grant] = frozenset()
    pressed: offers.Open | None = None
    done: str = ""
    writes: records.Writes = field(default_factory=dict)


class Campaign:
    """Keeps its records in memory, which is sound because one process owns the database."""

    def __init__(self, database: Database, number: int, name: str) -> None:
        self.database = database
        self.id = number
        self.name = name
        self._lock = asyncio.Lock()
        self._busy = asyncio.Lock()
        self.shelf = Shelf()
        self.people = People()
        self.last_entry = 0
        self.loaded = False
        self.deleted = False

    @property
    def books(self) -> Books:
        return Books(self.shelf, BUNDLED)

    async def ready(self) -> None:
        if not self.loaded:
            async with self._lock:
                if not self.loaded:
                    await self.load()

    async def load(self) -> None:
        self.shelf, self.people, self.last_entry = await asyncio.to_thread(self._read, _load)
        self.loaded = True

    async def aside(self, work: Callable[[], T]) -> T:
        """Run slow work in a thread, one job at a time, so that no campaign takes every thread."""
        async with self._busy:
            return await asyncio.to_thread(work)

    async def read(self, reading: Callable[[Ledger], T]) -> T:
        return await self.aside(lambda: self._read(reading))

    async def survey(self, reading: Callable[[Books], T]) -> T:
        """Read all the books off the event loop, while they hold still."""
        return await self.alone(lambda: asyncio.to_thread(reading, self.books))

    async def alone(self, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Run under the lock, and to the end: stopping halfway would part memory from disk."""

        async def locked() -> T:
            async with self._lock:
                if self.deleted:
                    raise Refusal("That campaign has been deleted, or replaced by a backup.")
                return await work()

        return await asyncio.shield(locked())

    async def play(self, call: Call, action: Action) -> Result:
        return await self.alone(lambda: self._run(_Move(call, action, self._actor(call))))

    async def press(
        self, call: Call, offer: int, control: int, picked: Sequence[str] = ()
    ) -> Result:
        return await self.alone(lambda: self._press(call, offer, control, picked))

    def _read(self, reading: Callable[[Ledger], T]) -> T:
        with Ledger(self.database.path, self.id) as opened:
            return reading(opened)

    async def _press(self, call: Call, offer: int, index: int, picked: Sequence[str]) -> Result:
        pressed = await offers.find(self.database.reader, self.id, offer)
        control = pressed.offer.controls[index]
        action, actor, grants = press(self.books, pressed.offer, control, self._actor(call), picked)
        done = (control.done if isinstance(control, Button) else "") or "Answered"
        if action is None:
            await self.database.writer.commit(
                {offers.CLOSE: [(f"That is already done: {done.lower()}.", offer)]}
            )
            return Result(None, pressed=pressed, done=done)
        return await self._run(_Move(call, action, actor, grants, pressed, done))

    async def _run(self, move: _Move) -> Result:
        bulk = move.action.bulk
        result, rows = await asyncio.to_thread(self._judge, move) if bulk else self._judge(move)
        if result.offer and result.offer.request:
            await self._limit_requests(move)
        if result.entry or result.offer_id or move.pressed:
            await self.database.writer.commit(rows)
            self.people.saved([move.call.user, *move.call.named])
        for ref, record in move.writes.items():
            self.shelf.place(ref, record)
        self.last_entry = result.entry or self.last_entry
        return result

    def _judge(self, move: _Move) -> tuple[Result, Statements]:
        follows = move.pressed.follows if move.pressed else None
        with Ledger(self.database.path, self.id) as history:
            dice, number = self.database.dice, self.last_entry + 1
            turn = Turn(
                move.action, self.books, move.actor, dice, number, history, move.grants, follows
            )
            outcome = judge(turn)
        result = _result(move, outcome, number)
        rows = {**self._call_rows(move.call), **self._offer_rows(move, turn, result)}
        return result, {**rows, **self._entry_rows(move, outcome, number)}

    def _call_rows(self, call: Call) -> Statements:
        return {
            _NOTE_EVENT: [(call.event, int(time.time()))] if call.event else [],
            people.SAVE: self.people.unsaved(self.id, [call.user, *call.named]),
        }

    def _offer_rows(self, move: _Move, turn: Turn, result: Result) -> Statements:
        saved: list[Row] = []
        if result.offer and result.offer_id:
            # A live card's buttons are everyday play, not the sequel to the entry that posted it.
            follows = (result.entry or turn.follows) if not result.offer.live else None
            who = (result.offer_id, self.id, int(time.time()), move.actor.person)
            saved.append((*who, follows, bool(result.offer.request), codec.encode(result.offer)))
        closes = move.pressed and move.pressed.id != result.offer_id
        done = f"That is already done: {move.done.lower()} in entry {result.entry}."
        if not result.entry or (result.offer and result.offer.live):
            done = "That card has just changed. Look at it again."
        return {
            offers.CLOSE: [(done, move.pressed.id)] if move.pressed and closes else [],
            offers.WITHDRAW: [(self.id, entry) for entry in turn.withdraws] * bool(result.entry),
            offers.SAVE: saved,
        }

    def _entry_rows(self, move: _Move, outcome: Outcome, number: int) -> Statements:
        if outcome.parts is None:
            return {}
        changes = [c for part in outcome.parts for c in part.changes if c.before != c.after]
        growth = sum(bool(change.after) - bool(change.before) for change in changes)
        if growth > 0 and self.shelf.size + growth > MOST_RECORDS:
            raise Refusal(
                f"A campaign holds {MOST_RECORDS:,} records at most, and this one is full."
            )
        move.writes = {change.record.ref: change.after for change in changes}
        action, person, presser = move.action, move.actor.person, self._actor(move.call).person
        who = (number, int(time.time()), person, presser if presser != person else None)
        entry = Entry(*who, action.tag(), outcome.report, move.call.reason, action.separable)
        check = action if isinstance(action, Check) else None
        return {
            **ledger.rows(self.id, entry, check, outcome.parts),
            **records.rows(self.id, move.writes),
        }

    async def _limit_requests(self, move: _Move) -> None:
        asked = await offers.asked_by(self.database.reader, self.id, move.actor.person)
        if asked >= MOST_REQUESTS_EACH and not (move.pressed and move.pressed.offer.request):
            raise Refusal(f"You have {asked} requests waiting. Withdraw some, or ask a GM to look.")

    def _actor(self, call: Call) -> Actor:
        return Actor(self.people.number(call.user.id), call.gm)


def _result(move: _Move, outcome: Outcome, number: int) -> Result:
    offer, pressed = outcome.offer, move.pressed
    offer_id = offers.new_id() if offer and offer.controls else 0
    if offer and pressed and offer.terms and offer.terms == pressed.offer.terms:
        offer_id = pressed.id  # Others may be pressing Accept on this very card.
    entry = None if outcome.parts is None else number
    return Result(outcome.report, entry, offer, offer_id, pressed, move.done)


def _load(opened: Ledger) -> tuple[Shelf, People, int]:
    known = People(opened.select("SELECT number, user, name FROM people WHERE campaign = ?"))
    (last,) = opened.select("SELECT max(number) FROM entries WHERE campaign = ?").fetchone()
    return Shelf(records.load(opened)), known, last or 0
