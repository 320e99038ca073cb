"""The only connection that writes or checkpoints, on a thread of its own."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from rules.core import Refusal

T = TypeVar("T")
SqlRow = Sequence[object]
Batch = tuple[str, Sequence[SqlRow]]
"""SQL, with the rows to run it for."""

LOCK_PATIENCE = 1.5
"""Seconds that a commit waits for another program's lock."""

_CHECKPOINT_PATIENCE = 0.05  # Every commit waits meanwhile.
_DURABLE = """
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 8000000;
"""


class WriteConnection:
    """Runs a whole transaction in one trip to its thread.

    aiosqlite makes a trip for each statement, and each trip waits for a turn of a busy event loop.
    """

    def __init__(
        self, path: Path, connection: sqlite3.Connection, thread: ThreadPoolExecutor
    ) -> None:
        self._path = path
        self._connection = connection
        self._thread = thread

    async def transact(self, batches: Iterable[Batch]) -> None:
        await self._on_thread(lambda: self._transact(batches))

    async def truncate_log(self) -> bool:
        """Empty the write-ahead log, and tell whether that worked. A reader can be in the way."""
        return await self._on_thread(self._truncate_log)

    async def _on_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _transact(self, batches: Iterable[Batch]) -> None:
        if not self._path.exists():  # SQLite would go on writing to the deleted file.
            raise Refusal("Nothing was changed, because the bot's database is gone. Tell its host.")
        with self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            for sql, rows in batches:
                self._connection.executemany(sql, rows)

    def _truncate_log(self) -> bool:
        self._wait_for_locks(_CHECKPOINT_PATIENCE)
        try:
            ((busy, _, _),) = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self._wait_for_locks(LOCK_PATIENCE)
        return not busy

    def _wait_for_locks(self, seconds: float) -> None:
        self._connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}").fetchall()


@contextmanager
def open_for_writing(path: Path) -> Iterator[WriteConnection]:
    connection = sqlite3.connect(
        path, timeout=LOCK_PATIENCE, isolation_level=None, check_same_thread=False
    )
    with closing(connection), ThreadPoolExecutor(1, "writer") as thread:
        connection.executescript(_DURABLE)
        yield WriteConnection(path, connection, thread)
