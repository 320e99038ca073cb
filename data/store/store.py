"""The store: the open database, and the servers that are in memory."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from weakref import WeakValueDictionary

import aiosqlite
from cachetools import LRUCache

from data.sqlite.database import claim, migrate
from data.sqlite.writer import LOCK_PATIENCE, Writer
from data.store.campaign import Database
from data.store.server import Server
from rules.core.turn import Dice

RECORDS_IN_MEMORY = 200_000

_SERVER_WEIGHT = 50
_DURABLE = """
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 8000000;
"""


def fair_dice(sides: int) -> int:
    return 1 + secrets.randbelow(sides)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        # The weak map keeps a server unique for as long as any command holds it.
        self._servers: WeakValueDictionary[int, Server] = WeakValueDictionary()
        self._recent: LRUCache[int, Server] = LRUCache(RECORDS_IN_MEMORY, _weight)

    async def server(self, server_id: int) -> Server:
        server = self._servers.get(server_id)
        if server is None:
            server = self._servers[server_id] = Server(self.database, server_id)
        self._recent[server_id] = server
        await server.ready()
        return server

    async def note(self, name: str) -> str | None:
        sql = "SELECT value FROM notes WHERE name = ?"
        return next(
            (row[0] for row in await self.database.reader.execute_fetchall(sql, (name,))), None
        )

    async def set_note(self, name: str, value: str) -> None:
        await self.database.writer.commit({"REPLACE INTO notes VALUES (?, ?)": [(name, value)]})


@asynccontextmanager
async def open_store(path: Path, dice: Dice = fair_dice) -> AsyncIterator[Store]:
    with claim(path):
        await asyncio.to_thread(migrate, path)
        async with _connect(path) as writing, _connect(path) as reading:
            await writing.executescript(_DURABLE)
            await reading.executescript("PRAGMA query_only = ON")
            writer = Writer(writing, path)
            try:
                yield Store(Database(path, reading, writer, dice))
            finally:
                await writer.finish()


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level=None, timeout=LOCK_PATIENCE)


def _weight(server: Server) -> int:
    return min(RECORDS_IN_MEMORY, _SERVER_WEIGHT + server.size)
