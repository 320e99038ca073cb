"""The one path that every change takes: lock, judge, commit, and only then remember."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from data import slow_work
from data.formats.finishing import left_to_do
from data.mail.player_pings import UnansweredPings
from data.store import requests
from data.store.commits import Judged, prepare_closing, prepare_commit
from data.store.judging import Ruling, judge_move, require_room, roll, rule_on
from data.store.line import InLine, is_plain, judge_behind, move_for
from data.store.moves import HOST, Caller, HoldsUpload, Move, Result
from data.store.questions import (
    besides_pressed,
    close_moot_questions,
    find_room,
    rehearse,
    with_channel,
)
from data.store.state import CampaignState, Database
from data.tables import offers
from data.tables.ledger import Ledger
from rules.engine import Action, Books, Refusal
from rules.engine.offers import APPROVE
from rules.engine.presses import outcome_word, press
from rules.records.actors import Actor
from rules.text.refusal import FallsThrough

T = TypeVar("T")


class CampaignDeleted(Refusal):
    """The campaign went while some work was waiting for its lock."""


class Campaign(CampaignState):
    """One campaign, and the lock under which it changes."""

    def __init__(self, database: Database, number: int, name: str) -> None:
        super().__init__(database, number)
        self.name = name
        self._lock = asyncio.Lock()
        self._line: list[InLine] = []
        self._thread_lock = asyncio.Lock()
        self.pings = UnansweredPings()
        self.loaded = False
        self.deleted = False

    async def ready(self) -> None:
        if not self.loaded:
            async with self._lock:
                if not self.loaded:
                    version = await slow_work.run(lambda: self._with_ledger(self.load_from))
                    await self.finish_upgrade(version)
                    self.loaded = True

    async def finish_upgrade(self, version: int) -> None:
        """Finish the upgrade of books that this version was the last to write."""
        if rest := await slow_work.run(lambda: left_to_do(self.books, version)):
            await self.play_under_lock(replace(HOST, secret=True), rest)

    async def in_thread(self, work: Callable[[], T]) -> T:
        """Run slow work in a thread, one job at a time, so that no campaign takes every thread."""
        async with self._thread_lock:
            return await slow_work.run(work)

    async def read_ledger(self, reading: Callable[[Ledger], T]) -> T:
        return await self.in_thread(lambda: self._with_ledger(reading))

    async def read_books(self, viewer: Actor, reading: Callable[[Books], T]) -> T:
        """Read all the books off the event loop, while they hold still."""
        return await self.locked(lambda: slow_work.run(lambda: reading(self.books_for(viewer))))

    async def locked(self, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Run under the lock, and to the end: stopping halfway would part memory from disk."""

        async def work_under_lock() -> T:
            async with self._lock:
                if self.deleted:
                    raise CampaignDeleted(
                        "That campaign has been deleted, or replaced by a backup."
                    )
                return await work()

        return await asyncio.shield(work_under_lock())

    async def play(self, call: Caller, action: Action) -> Result:
        waiting = InLine(call, action, self.numbers_of(call))
        answer = await self._answer_unlocked(call, action)

        async def run() -> Result:
            if waiting.result:
                return waiting.result
            self._line.remove(waiting)
            return await self._run(move_for(self, waiting), answer, self._line)

        self._line.append(waiting)
        return await self.locked(run)

    async def play_under_lock(self, call: Caller, action: Action) -> Result:
        """Play as one step of some work that has the campaign to itself."""
        return await self._run(Move(call, action, self.actor_of(call)))

    async def press(
        self, call: Caller, offer: int, control: int, picked: Sequence[str] = ()
    ) -> Result:
        return await self.locked(lambda: self._press(call, offer, control, picked))

    def _with_ledger(self, reading: Callable[[Ledger], T]) -> T:
        with Ledger(self.database.path, self.id) as ledger:
            return reading(ledger)

    async def _press(self, call: Caller, offer: int, index: int, picked: Sequence[str]) -> Result:
        pressed = await self.offers.find(offer)
        if pressed.holds_upload and not call.may_read_upload:
            raise HoldsUpload
        if not call.on_offers_card:
            pressed = await with_channel(self, call, pressed)
        presser = self.actor_of(call)
        if index >= len(pressed.offer.controls):
            raise Refusal("Sorry, that button or menu no longer works. Run its command again.")
        control = pressed.offer.controls[index]
        action, actor, consents = press(self.books, pressed.offer, control, presser, picked)
        if pressed.offer.proposal:
            self.pings.note_answer(self.people.alias(pressed.person), presser.person)
        done = outcome_word(pressed.offer, control, presser)
        if action is None:
            return await self._close(call, pressed, done)
        call = replace(call, reason=call.reason or pressed.offer.reason)
        move = Move(call, action, actor, consents, pressed, done)
        try:
            if pressed.offer.request and index == APPROVE:
                return await self._approve(move)
            return await self._run(move)
        except FallsThrough as failure:
            return await self._close(call, pressed, f"Fell through, as {failure.why}", failed=True)

    async def _close(
        self, call: Caller, pressed: offers.Open, done: str, *, failed: bool = False
    ) -> Result:
        """End an offer with nothing changed, and tell whoever was waiting for it."""
        result = Result(
            None, pressed=pressed, done=done, secret=pressed.offer.secret, failed=failed
        )
        await self.commit(prepare_closing(self.id, self.people, call, result))
        return result

    async def _approve(self, move: Move) -> Result:
        """Run a request, and keep the same person's others good for one press."""
        try_out = partial(rehearse, self, move.call)
        asked = await self.offers.requests_by(move.actor.person)
        others = besides_pressed(move, asked)
        if not others:
            return await self._run(move)
        were_ready = await slow_work.run(lambda: requests.ready(others, try_out))
        result = await self._run(move)
        if not result.entry:
            return result
        if rows := await slow_work.run(lambda: requests.restated(were_ready, try_out)):
            await self.database.writer.commit(rows)
        return result

    async def _answer_unlocked(self, call: Caller, action: Action) -> Ruling | None:
        """Work out a slow enquiry without the lock. It changes nothing, so play can go on."""
        if not (action.bulk and action.policy.seen_by == "caller"):
            return None
        move = Move(call, action, self.actor_of(call))
        last_entry = self.last_entry
        try:
            return await self.in_thread(lambda: rule_on(self, move, partial(roll, self)))
        except Exception:
            if self.last_entry == last_entry:
                raise
            return None  # The books moved under it, so it is asked again while they hold still.

    async def _run(
        self, move: Move, ruling: Ruling | None = None, line: Sequence[InLine] = ()
    ) -> Result:
        if ruling:
            judged = prepare_commit(self.id, self.people, move, *ruling)
        else:
            judged = await judge_move(self, move)
        if (offer := judged.result.offer) and offer.asker:
            judged = await find_room(self, move, offer) or judged
        require_room(self, judged)
        result = judged.result
        if result.entry or result.offer_id or result.slot or move.pressed:
            await self._commit_with_followers(move, judged, line)
            if not judged.reach.is_empty:
                told = await close_moot_questions(self, move.call, move.actor, judged.reach)
                result = replace(result, told_of_lapse=told)
        else:
            self.people.release(judged.people.pending)
        return result

    async def _commit_with_followers(
        self, move: Move, judged: Judged, line: Sequence[InLine]
    ) -> None:
        """Save a move with the plain ones that wait behind it or, if that fails, alone."""
        await self.database.writer.wait_until_free()  # The line grows meanwhile.
        is_being_read = self._thread_lock.locked()
        followers = {}
        if line and is_plain(judged) and not (move.action.bulk or is_being_read):
            followers = judge_behind(self, judged, line)
        try:
            await self.commit(judged, *followers.values())
        except Exception as error:
            if not followers or isinstance(error, Refusal):  # Trouble with the disk is no one's.
                raise
            await self.commit(judged)
            return
        for waiting, its_own in followers.items():
            waiting.result = its_own.result
            self._line.remove(waiting)
