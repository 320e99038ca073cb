"""The store: the open database, and the servers that are in memory."""

import asyncio
import secrets
import time
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

import aiosqlite

from data.mail.outbox import Outbox
from data.sqlite.database import claim, migrate
from data.sqlite.writer import LOCK_PATIENCE, open_writer
from data.store.server import Server
from data.store.state import Database
from data.store.uploads import UploadQueue
from rules.engine import Refusal
from rules.engine.turn import Dice

RECORDS_WHEN_IDLE = 200_000
"""Above this many records in all, the servers that have been idle longest are dropped."""
MOST_RECORDS_IN_MEMORY = 1_000_000
"""Above this many, so are servers in use. It leaves room for two of the largest campaigns."""
IDLE_SECONDS = 10 * 60
SET_NOTE = "REPLACE INTO notes VALUES (?, ?)"

_SERVER_WEIGHT = 50
_SET_COUNTDOWN = "UPDATE campaigns SET removed_at = ? WHERE server = ?"
_COUNTING_DOWN = "SELECT server FROM campaigns WHERE server AND removed_at IS NOT NULL"


def fair_dice(sides: int) -> int:
    return 1 + secrets.randbelow(sides)


class RecentServers:
    """Holds on to servers. They are weighed afresh each time, since they load after they arrive."""

    def __init__(self) -> None:
        self._last_used: OrderedDict[Server, float] = OrderedDict()

    def __contains__(self, server: Server) -> bool:
        return server in self._last_used

    def use(self, server: Server, now: float) -> None:
        if server not in self:
            self._make_room(now)
        self._last_used[server] = now
        self._last_used.move_to_end(server)

    def _make_room(self, now: float) -> None:
        weights = {server: _SERVER_WEIGHT + server.size for server in self._last_used}
        total = sum(weights.values())
        for server, last_used in list(self._last_used.items()):
            is_idle = now - last_used >= IDLE_SECONDS
            if total <= (RECORDS_WHEN_IDLE if is_idle else MOST_RECORDS_IN_MEMORY):
                return
            total -= weights[server]
            del self._last_used[server]


class Store:
    """Hands out servers, and knows which of them are counting down to being purged."""

    def __init__(self, database: Database, counting_down: set[int]) -> None:
        self.database = database
        self.uploads = UploadQueue()
        self._counting_down = counting_down
        # The weak map keeps a server unique for as long as any command holds it.
        self._servers: WeakValueDictionary[int, Server] = WeakValueDictionary()
        self.recent = RecentServers()

    async def server(self, server_id: int) -> Server:
        """Get a server for someone who is using it, which stops its countdown."""
        if server_id in self._counting_down:
            with suppress(Refusal):  # The books can still be read while the disk is full.
                await self.stop_countdown(server_id)
        return await self.load_server(server_id)

    async def load_server(self, server_id: int) -> Server:
        """Get a server for a chore, which does not count as using it."""
        server = self._servers.get(server_id)
        if server is None:
            server = Server(self.database, server_id)
            self._servers[server_id] = server
        self.recent.use(server, time.monotonic())
        await server.ready()
        return server

    async def start_countdown(self, server_id: int, now: int) -> None:
        self._counting_down.add(server_id)
        await self.database.writer.commit({_SET_COUNTDOWN: [(now, server_id)]})

    async def stop_countdown(self, server_id: int) -> None:
        self._counting_down.discard(server_id)
        try:
            await self.database.writer.commit({_SET_COUNTDOWN: [(None, server_id)]})
        except Refusal:
            self._counting_down.add(server_id)  # So that its next use tries again.
            raise

    async def erase_unless_used(self, server_id: int) -> bool:
        """Erase an overdue server, unless it has come back to life since it was found to be."""
        server = await self.load_server(server_id)
        if server_id not in self._counting_down:
            return False
        await server.erase()
        self._counting_down.discard(server_id)
        return True

    async def note(self, name: str) -> str | None:
        sql = "SELECT value FROM notes WHERE name = ?"
        for (value,) in await self.database.reader.execute_fetchall(sql, (name,)):
            return str(value)
        return None

    async def set_note(self, name: str, value: str) -> None:
        await self.database.writer.commit({SET_NOTE: [(name, value)]})


@asynccontextmanager
async def open_store(path: Path, dice: Dice = fair_dice) -> AsyncIterator[Store]:
    with claim(path):
        await asyncio.to_thread(migrate, path)
        async with (
            open_writer(path) as writer,
            aiosqlite.connect(path, isolation_level=None, timeout=LOCK_PATIENCE) as reader,
        ):
            await reader.executescript("PRAGMA query_only = ON")
            outbox = Outbox(reader, writer)
            await outbox.release_all()
            counting_down = {server for (server,) in await reader.execute_fetchall(_COUNTING_DOWN)}
            yield Store(Database(path, reader, writer, outbox, dice, set()), counting_down)
