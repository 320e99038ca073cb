"""The one path that every change takes: lock, judge, commit, and only then remember."""

import asyncio
import dataclasses
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite

from data import slow_work
from data.catalogues.bundled import open_books
from data.formats.spares import spares_that_counted
from data.mail.outbox import Outbox
from data.mail.player_pings import UnansweredPings
from data.sqlite.writer import Writer
from data.store import lapsing, notices, requests
from data.store.commits import Judged, prepare_closing, prepare_commit, rows_together, writes_of
from data.store.lapsing import Lapsed
from data.store.line import InLine, as_they_fell, is_plain, judge_behind
from data.store.moves import HOST, Caller, HoldsUpload, Move, Result
from data.tables import offers, people, records
from data.tables.ledger import Ledger
from data.tables.people import People
from rules.campaign.admission import KeepApproved, LastForgetting
from rules.engine import Action, Books, Refusal, Turn
from rules.engine.judge import Outcome, judge
from rules.engine.offers import APPROVE, Offer
from rules.engine.presses import outcome_word, press
from rules.engine.turn import Dice
from rules.records.actors import THE_TABLE, Actor
from rules.records.index import RecordIndex

T = TypeVar("T")
Ruling = tuple[Turn, Outcome]

MOST_RECORDS = 500_000
MOST_WRITES_ON_LOOP = 200


class CampaignDeleted(Refusal):
    """The campaign went while some work was waiting for its lock."""


class Database(NamedTuple):
    """What every campaign shares: the file, its two connections, the outbox and the dice."""

    path: Path
    reader: aiosqlite.Connection
    writer: Writer
    outbox: Outbox
    dice: Dice
    staged: set[int]
    """The campaigns that this process has begun to build aside, and has not given up on."""


class Campaign:
    """One campaign. Its records can stay in memory, because one process owns the database."""

    def __init__(self, database: Database, number: int, name: str) -> None:
        self.database = database
        self.id = number
        self.name = name
        self._lock = asyncio.Lock()
        self._line: list[InLine] = []
        self._thread_lock = asyncio.Lock()
        self.records = RecordIndex()
        self.people = People()
        self.offers = offers.Offers(database.reader, number)
        self.pings = UnansweredPings()
        self.last_entry = 0
        self.loaded = False
        self.deleted = False

    @property
    def books(self) -> Books:
        """What anyone may see."""
        return self.books_for(THE_TABLE)

    def books_for(self, viewer: Actor) -> Books:
        return open_books(self.records, viewer)

    async def ready(self) -> None:
        if not self.loaded:
            async with self._lock:
                if not self.loaded:
                    version = await slow_work.run(lambda: self._with_ledger(self._load_from))
                    await self.carry_over_standing(version)
                    self.loaded = True

    async def carry_over_standing(self, version: int) -> None:
        """Finish the upgrade of books that this version was the last to write."""
        if version == 2 and (kept := spares_that_counted(self.books)):
            await self.play_under_lock(HOST._replace(secret=True), KeepApproved(kept))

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
        waiting = InLine(call, action, self._numbers_of(call))
        answer = await self._answer_unlocked(call, action)

        async def run() -> Result:
            if waiting.result:
                return waiting.result
            self._line.remove(waiting)
            return await self._run(self._move_for(waiting), answer, self._line)

        self._line.append(waiting)
        return await self.locked(run)

    async def play_under_lock(self, call: Caller, action: Action) -> Result:
        """Play as one step of some work that has the campaign to itself."""
        return await self._run(Move(call, action, self._actor(call)))

    async def press(
        self, call: Caller, offer: int, control: int, picked: Sequence[str] = ()
    ) -> Result:
        return await self.locked(lambda: self._press(call, offer, control, picked))

    def _with_ledger(self, reading: Callable[[Ledger], T]) -> T:
        with Ledger(self.database.path, self.id) as ledger:
            return reading(ledger)

    def _load_from(self, ledger: Ledger) -> int:
        """Fill the memory, and give the version that wrote the last entry."""
        known = People(ledger.select(people.LOAD))
        for offer_id, encoded in ledger.select(offers.PENDING_PEOPLE):
            known.hold_pending(offer_id, offers.decode_pending_people(encoded))
        self.people = known
        self.records = RecordIndex(records.load(ledger))
        self.last_entry, version = ledger.last_written()
        return version

    async def _press(self, call: Caller, offer: int, index: int, picked: Sequence[str]) -> Result:
        pressed = await self.offers.find(offer)
        if pressed.holds_upload and not call.may_read_upload:
            raise HoldsUpload
        if not call.on_offers_card:
            pressed = await self._with_channel(call, pressed)
        presser = self._actor(call)
        if index >= len(pressed.offer.controls):
            raise Refusal("Sorry, that button or menu no longer works. Run its command again.")
        control = pressed.offer.controls[index]
        action, actor, consents = press(self.books, pressed.offer, control, presser, picked)
        if pressed.offer.proposal:
            self.pings.note_answer(self.people.alias(pressed.person), presser.person)
        done = outcome_word(pressed.offer, control, presser)
        if action is None:
            result = Result(None, pressed=pressed, done=done, secret=pressed.offer.secret)
            await self._commit(prepare_closing(self.id, self.people, call, result))
            return result
        call = call._replace(reason=call.reason or pressed.offer.reason)
        move = Move(call, action, actor, consents, pressed, done)
        if pressed.offer.request and index == APPROVE:
            return await self._approve(move)
        return await self._run(move)

    async def _with_channel(self, call: Caller, found: offers.Open) -> offers.Open:
        """Give a request with no known channel one in which to tell its player."""
        if found.channel or not found.offer.request:
            return found
        last_seen = await self.offers.last_channel_of(found.person)
        return dataclasses.replace(
            found, channel=last_seen or notices.stand_in_home(self.books, call)
        )

    async def _approve(self, move: Move) -> Result:
        """Run a request, and keep the same person's others good for one press."""
        rehearse = partial(self._rehearse, move.call)
        asked = await self.offers.requests_by(move.actor.person)
        others = _besides_pressed(move, asked)
        if not others:
            return await self._run(move)
        were_ready = await slow_work.run(lambda: requests.ready(others, rehearse))
        result = await self._run(move)
        if not result.entry:
            return result
        if rows := await slow_work.run(lambda: requests.restated(were_ready, rehearse)):
            await self.database.writer.commit(rows)
        return result

    def _rehearse(self, call: Caller, request: offers.Open) -> Outcome | None:
        offer = request.offer
        approve = offer.controls[APPROVE]
        with suppress(Refusal):
            action, actor, consents = press(self.books, offer, approve, self._actor(call), ())
            if action and not action.bulk:
                _, outcome = self._rule_on(Move(call, action, actor, consents, request), _top_face)
                return outcome
        return None

    async def _answer_unlocked(self, call: Caller, action: Action) -> Ruling | None:
        """Work out a slow enquiry without the lock. It changes nothing, so play can go on."""
        if not (action.bulk and action.policy.seen_by == "caller"):
            return None
        move = Move(call, action, self._actor(call))
        last_entry = self.last_entry
        try:
            return await self.in_thread(lambda: self._rule_on(move, self._roll))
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
            judged = await self._judge(move)
        if (offer := judged.result.offer) and offer.asker:
            judged = await self._queue(move, offer) or judged
        self._require_room(judged)
        result = judged.result
        if result.entry or result.offer_id or result.slot or move.pressed:
            await self._commit_with_followers(move, judged, line)
            if not judged.reach.is_empty:
                told = await self._close_moot_questions(move.call, move.actor, judged.reach)
                result = result._replace(told_of_lapse=told)
        else:
            self.people.release(judged.people.pending)
        return result

    def _require_room(self, judged: Judged) -> None:
        if judged.growth > 0 and self.records.size + judged.growth > MOST_RECORDS:
            raise Refusal(f"This campaign is full: it holds {MOST_RECORDS:,} records at most.")

    async def _commit_with_followers(
        self, move: Move, judged: Judged, line: Sequence[InLine]
    ) -> None:
        """Save a move with the plain ones that wait behind it or, if that fails, alone."""
        is_being_read = self._thread_lock.locked()
        followers = {}
        if line and is_plain(judged) and not (move.action.bulk or is_being_read):
            followers = judge_behind(judged, line, self.records, self._judge_ahead)
        try:
            await self._commit(judged, *followers.values())
        except Exception as error:
            if not followers or isinstance(error, Refusal):  # Trouble with the disk is no one's.
                raise
            await self._commit(judged)
            return
        for waiting, its_own in followers.items():
            waiting.result = its_own.result
            self._line.remove(waiting)

    def _judge_ahead(self, waiting: InLine, entry: int) -> Judged:
        move = self._move_for(waiting)
        dice = as_they_fell(move.rolled, waiting.noting(self._roll))
        ruling = self._rule_on(move, dice, entry)
        judged = prepare_commit(self.id, self.people, move, *ruling)
        self._require_room(judged)
        return judged

    def _move_for(self, waiting: InLine) -> Move:
        if self._numbers_of(waiting.call) != waiting.people:
            raise Refusal("Someone that this names was erased a moment ago. Try again.")
        return Move(waiting.call, waiting.action, self._actor(waiting.call), rolled=waiting.rolled)

    async def _close_moot_questions(
        self, call: Caller, actor: Actor, reach: lapsing.Reach
    ) -> frozenset[int]:
        """Close them, and give the askers who have now been told."""
        waiting = await lapsing.within(reach, self.offers)
        if not waiting:
            return frozenset()
        lapsed = await slow_work.run(lambda: lapsing.find_lapsed(waiting, partial(self._try, call)))
        if not lapsed:
            return frozenset()
        lapsed = [Lapsed(await self._with_channel(call, asked), why) for asked, why in lapsed]
        told = {self._actor(call).person, actor.person, *call.pinged}
        rows = lapsing.closing_rows(self.id, lapsed, call, told)
        with suppress(Refusal):  # The entry stands, and a moot request is refused if approved.
            await self.database.writer.commit(rows)
        if call.interaction:
            self.database.outbox.hold(call.interaction, self.id, has_more=True)
        return frozenset(each.asked.person for each in lapsed if each.asked.channel)

    def _try(self, call: Caller, question: offers.Open) -> None:
        """Run a question as far as its asker got with it, and save nothing."""
        action = question.offer.controls[0].action
        assert isinstance(action, Action)
        move = Move(call, action, Actor(question.person), question.offer.consents, question)
        self._rule_on(move, _top_face)

    async def _commit(self, *moves: Judged) -> None:
        closes_upload = any(each.closes_upload for each in moves)
        write_to_memory = await self._ready_for_memory(writes_of(moves))
        await self.database.writer.commit(*rows_together(self.id, moves), erases=closes_upload)
        write_to_memory()
        for judged in moves:
            self._remember(judged)
            if judged.interaction:
                self.database.outbox.hold(
                    judged.interaction,
                    self.id,
                    has_more=judged.has_mail,
                    any_held=judged.holds_mail,
                )

    async def _judge(self, move: Move) -> Judged:
        def prepare() -> Judged:
            ruling = self._rule_on(move, as_they_fell(move.rolled, self._roll))
            return prepare_commit(self.id, self.people, move, *ruling)

        return await slow_work.run(prepare) if move.action.bulk else prepare()

    def _rule_on(self, move: Move, dice: Dice, entry: int | None = None) -> Ruling:
        books = self.books_for(move.actor)
        with Ledger(self.database.path, self.id) as history:
            turn = Turn(
                action=move.action,
                books=books,
                actor=move.actor,
                dice=dice,
                entry=entry or self.last_entry + 1,
                history=history,
                lately_forgot=books.get(LastForgetting).is_recent(time.time()),
                consents=move.consents,
                follows=move.follows,
                secret=move.secret,
                channels=move.channels,
                is_known=lambda person: self.people.user(person) is not None,
            )
            return turn, judge(turn)

    def _roll(self, sides: int) -> int:
        slow_work.give_way()  # A rule that takes long is one that rolls many dice.
        return self.database.dice(sides)

    async def _queue(self, move: Move, question: Offer) -> Judged | None:
        """Find room for a question. One that repeats another is judged again as that one."""
        if earlier := _besides_pressed(move, await self.offers.repeated_by(question, move.follows)):
            return await self._judge(requests.as_repeat(move, earlier[0]))
        pressed = move.pressed.id if move.pressed else None
        requests.require_room(question, *await self.offers.ahead_of(question, besides=pressed))
        return None

    async def _ready_for_memory(self, writes: records.Writes) -> Callable[[], None]:
        """Give one quick step that makes all these writes, so that no reader sees just some."""
        if len(writes) <= MOST_WRITES_ON_LOOP:
            return partial(self.records.place_all, writes)
        successor = await slow_work.run(lambda: self.records.successor(writes))
        return partial(self.records.become, successor)

    def _remember(self, judged: Judged) -> None:
        """Make the rest of memory agree with what has just been committed."""
        result = judged.result
        self.last_entry = result.entry or self.last_entry
        self.people.mark_saved(judged.people.saved)
        if result.pressed:
            self.people.release_pending(result.pressed.id)
        if result.offer_id:
            self.people.hold_pending(result.offer_id, judged.people.pending)

    def _actor(self, call: Caller) -> Actor:
        return Actor(self.people.number(call.user.id), call.gm)

    def _numbers_of(self, call: Caller) -> list[int]:
        return [self.people.number(user.id) for user in (call.user, *call.named)]


def _besides_pressed(move: Move, waiting: list[offers.Open]) -> list[offers.Open]:
    return [each for each in waiting if not (move.pressed and move.pressed.id == each.id)]


def _top_face(sides: int) -> int:
    """Stand in for the dice where a move is only tried."""
    return sides
