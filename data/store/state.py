"""A campaign as it is in memory, which changes only once the disk has."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import aiosqlite

from data import slow_work
from data.catalogues.bundled import open_books
from data.mail.outbox import Outbox
from data.sqlite.writer import Writer
from data.store.commits import Judged, rows_together, writes_of
from data.store.moves import Caller
from data.tables import offers, people, records
from data.tables.ledger import Ledger
from data.tables.people import People
from rules.engine import Books
from rules.engine.turn import Dice
from rules.records.actors import THE_TABLE, Actor
from rules.records.index import RecordIndex

MOST_WRITES_ON_LOOP = 200


class Database(NamedTuple):
    """What every campaign shares: the file, its two connections, the outbox and the dice."""

    path: Path
    reader: aiosqlite.Connection
    writer: Writer
    outbox: Outbox
    dice: Dice
    staged: set[int]
    """The campaigns that this process has begun to build aside, and has not given up on."""


class CampaignState:
    """Its records can stay in memory, because one process owns the database."""

    def __init__(self, database: Database, number: int) -> None:
        self.database = database
        self.id = number
        self.records = RecordIndex()
        self.people = People()
        self.offers = offers.Offers(database.reader, number)
        self.last_entry = 0

    @property
    def books(self) -> Books:
        """What anyone may see."""
        return self.books_for(THE_TABLE)

    def books_for(self, viewer: Actor) -> Books:
        return open_books(self.records, viewer)

    def actor_of(self, call: Caller) -> Actor:
        return Actor(self.people.number(call.user.id), call.gm)

    def numbers_of(self, call: Caller) -> list[int]:
        return [self.people.number(user.id) for user in (call.user, *call.named)]

    def load_from(self, ledger: Ledger) -> int:
        """Fill the memory, and give the version that wrote the last entry."""
        known = People(ledger.select(people.LOAD))
        for offer_id, encoded in ledger.select(offers.PENDING_PEOPLE):
            known.hold_pending(offer_id, offers.decode_pending_people(encoded))
        self.people = known
        self.records = RecordIndex(records.load(ledger))
        self.last_entry, version = ledger.last_written()
        return version

    async def commit(self, *moves: Judged) -> None:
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
