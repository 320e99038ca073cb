"""The only connection that writes or checkpoints."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from rules.engine import Refusal

SqlRow = Sequence[object]
Batch = tuple[str, Sequence[SqlRow]]
"""SQL, with the rows to run it for."""

LOCK_PATIENCE = 1.5
"""Seconds that a commit waits for another program's lock."""

_CHECKPOINT_PATIENCE = 0.05  # Every commit waits meanwhile.
_TRUNCATE_LOG = "PRAGMA wal_checkpoint(TRUNCATE)"
_DURABLE = """
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 8000000;
"""


class WriteConnection:
    """Commits whole transactions durably, and empties the write-ahead log."""

    def __init__(self, path: Path, connection: aiosqlite.Connection) -> None:
        self._path = path
        self._connection = connection

    async def transact(self, batches: Iterable[Batch]) -> None:
        if not self._path.exists():  # SQLite would go on writing to the deleted file.
            raise Refusal("Nothing was changed, because the bot's database is gone. Tell its host.")
        try:
            await self._connection.execute("BEGIN IMMEDIATE")
            for sql, rows in batches:
                await self._connection.executemany(sql, rows)
            await self._connection.commit()
        except BaseException:
            await self._connection.rollback()
            raise

    async def truncate_log(self) -> bool:
        """Empty the write-ahead log, and tell whether that worked. A reader can be in the way."""
        await self._wait_for_locks(_CHECKPOINT_PATIENCE)
        try:
            ((busy, _, _),) = await self._connection.execute_fetchall(_TRUNCATE_LOG)
        finally:
            await self._wait_for_locks(LOCK_PATIENCE)
        return not busy

    async def _wait_for_locks(self, seconds: float) -> None:
        await self._connection.execute_fetchall(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")


@asynccontextmanager
async def open_for_writing(path: Path) -> AsyncIterator[WriteConnection]:
    async with aiosqlite.connect(path, timeout=LOCK_PATIENCE, isolation_level=None) as connection:
        await connection.executescript(_DURABLE)
        yield WriteConnection(path, connection)
