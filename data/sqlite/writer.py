"""The one writer. Whatever is waiting, from all campaigns, shares one durable commit."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import aiosqlite

from rules.engine import Refusal

log = logging.getLogger(__name__)

SqlRow = Sequence[object]
Statements = Mapping[str, Sequence[SqlRow]]
"""SQL, with the rows to run it for."""

LOCK_PATIENCE = 1.5
"""Seconds that a commit waits for another program's lock."""
SCRUB_RETRY = 1.0
"""Seconds between attempts to empty the write-ahead log, while a reader is in the way."""

_SCRUB_RETRY_AFTER_ERROR = 60.0
_CHECKPOINT_PATIENCE = 0.05  # Every commit waits meanwhile.
_TURNS_BETWEEN_COMMITS = 14
"""Of the event loop. In these a commit's replies leave, and the commands behind them arrive."""
_TRUNCATE_LOG = "PRAGMA wal_checkpoint(TRUNCATE)"
_DURABLE = """
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA wal_autocheckpoint = 8000;  -- Pages. A busy commit writes hundreds, mostly the same.
    PRAGMA journal_size_limit = 40000000;
"""
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "another program has locked the bot's database",
    sqlite3.SQLITE_FULL: "the bot's disk is full",
    sqlite3.SQLITE_IOERR: "the bot's disk is full or failing",
    sqlite3.SQLITE_READONLY: "the bot's database cannot be written",
}


class Duplicate(Exception):
    """This event has been applied already."""


class _Commit(NamedTuple):
    """One caller's statements, waiting for the next transaction."""

    statements: Sequence[Statements]
    in_order: bool
    erases: bool
    committed: asyncio.Future[None]

    def finish(self, error: Exception | None = None) -> None:
        if self.committed.cancelled():
            return  # Its caller has stopped waiting, which does not stop the commit.
        if error:
            self.committed.set_exception(error)
        else:
            self.committed.set_result(None)


class Writer:
    """Gathers commits into transactions, and scrubs the log after those that erase."""

    def __init__(
        self, path: Path, connection: aiosqlite.Connection, cursor: aiosqlite.Cursor
    ) -> None:
        self._path = path
        self._connection = connection
        self._cursor = cursor
        """The only one. Another, when collected, would reset a statement that is in use again."""
        self._waiting: list[_Commit] = []
        self._riders: list[Statements] = []
        self._task: asyncio.Task[None] | None = None
        self._is_free = asyncio.Event()
        self._is_free.set()
        self._scrub_due = False
        self._scrub_retry: asyncio.TimerHandle | None = None

    async def commit(
        self, *statements: Statements, in_order: bool = False, erases: bool = False
    ) -> None:
        """Return once all of this is on disk, or raise with none of it there.

        Rows for the same SQL are run together, in any order, unless `in_order` is set.
        With `erases`, what the statements remove is also scrubbed from the write-ahead log:
        before this returns or, if a reader is in the way, as soon as that has finished.
        """
        job = _Commit(statements, in_order, erases, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        self._wake()
        await job.committed

    async def wait_until_free(self) -> None:
        """Wait for the last moment at which a commit still joins the next transaction."""
        await self._is_free.wait()

    def ride_along(self, statements: Statements) -> None:
        """Save these with the next commit that succeeds, ahead of its own rows."""
        self._riders.append(statements)

    async def flush(self) -> None:
        """Save whatever is waiting for a ride."""
        if self._riders:
            await self.commit()

    def request_scrub(self) -> None:
        self._scrub_due = True
        self._wake()

    async def wait_until_idle(self) -> None:
        while self._task and not self._task.done():
            await self._task

    async def finish(self) -> None:
        with suppress(Refusal):
            await self.flush()
        await self.wait_until_idle()
        self._cancel_scrub_retry()

    def _wake(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        while self._waiting or self._scrub_due:
            self._is_free.clear()
            try:
                await self._write_waiting()
                await _let_the_loop_turn(_TURNS_BETWEEN_COMMITS)
            finally:
                self._is_free.set()
            await _let_the_loop_turn(1)  # Those who waited for this now commit.

    async def _write_waiting(self) -> None:
        jobs = self._waiting
        self._waiting = []
        if jobs:
            await self._attempt(jobs)
        if self._scrub_due:
            await self._scrub()

    async def _attempt(self, jobs: list[_Commit]) -> None:
        try:
            await self._transact(jobs)
        except Exception as error:  # noqa: BLE001 (Each caller gets its own.)
            # One job's fault must not fail the others. A lock is no one's, and slow to wait out.
            if len(jobs) > 1 and _sqlite_code(error) != sqlite3.SQLITE_BUSY:
                for job in jobs:
                    await self._attempt([job])
            else:
                for job in jobs:
                    job.finish(_explained(error))
        else:
            if any(job.erases for job in jobs):
                await self._scrub()
            for job in jobs:
                job.finish()

    async def _transact(self, jobs: list[_Commit]) -> None:
        if not self._path.exists():  # SQLite would go on writing to the deleted file.
            raise Refusal("Nothing was changed, because the bot's database is gone. Tell its host.")
        riders = list(self._riders)
        try:
            await self._cursor.execute("BEGIN IMMEDIATE")
            for sql, rows in _merge([riders, *_groups(jobs)]):
                await self._cursor.executemany(sql, rows)
            await self._connection.commit()
        except BaseException:
            await self._connection.rollback()
            raise
        del self._riders[: len(riders)]

    async def _scrub(self) -> None:
        """Empty the write-ahead log, where erased data lingers, or arrange to try again."""
        self._scrub_due = False
        self._cancel_scrub_retry()
        try:
            if not await self._truncate_log():
                self._retry_scrub_after(SCRUB_RETRY)
        except sqlite3.Error as error:
            log.warning("Erased data may still be in the write-ahead log: %s", error)
            self._retry_scrub_after(_SCRUB_RETRY_AFTER_ERROR)

    async def _truncate_log(self) -> bool:
        """Tell whether that worked, since a reader can be in the way."""
        await self._wait_for_locks(_CHECKPOINT_PATIENCE)
        try:
            ((busy, _, _),) = await self._connection.execute_fetchall(_TRUNCATE_LOG)
        finally:
            await self._wait_for_locks(LOCK_PATIENCE)
        return not busy

    async def _wait_for_locks(self, seconds: float) -> None:
        await self._connection.execute_fetchall(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")

    def _retry_scrub_after(self, seconds: float) -> None:
        self._scrub_retry = asyncio.get_running_loop().call_later(seconds, self.request_scrub)

    def _cancel_scrub_retry(self) -> None:
        if self._scrub_retry:
            self._scrub_retry.cancel()


@asynccontextmanager
async def open_writer(path: Path) -> AsyncIterator[Writer]:
    """Open the only connection that writes or checkpoints."""
    async with (
        aiosqlite.connect(path, timeout=LOCK_PATIENCE, isolation_level=None) as connection,
        connection.cursor() as cursor,  # Left open, it would keep the file from being closed.
    ):
        await connection.executescript(_DURABLE)
        writer = Writer(path, connection, cursor)
        try:
            writer.request_scrub()  # The last process may have left one owing.
            await writer.wait_until_idle()
            yield writer
        finally:
            await writer.finish()


async def _let_the_loop_turn(times: int) -> None:
    for _ in range(times):
        await asyncio.sleep(0)


def _groups(jobs: list[_Commit]) -> list[Sequence[Statements]]:
    """A job that must run in order is a group of its own."""
    together = [each for job in jobs if not job.in_order for each in job.statements]
    return [together, *(job.statements for job in jobs if job.in_order)]


def _merge(groups: list[Sequence[Statements]]) -> Iterator[tuple[str, list[SqlRow]]]:
    """Gather each group's rows for each SQL."""
    for group in groups:
        merged: defaultdict[str, list[SqlRow]] = defaultdict(list)
        for statements in group:
            for sql, rows in statements.items():
                if rows:
                    merged[sql] += rows
        yield from merged.items()


def _sqlite_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explained(error: Exception) -> Exception:
    if isinstance(error, sqlite3.IntegrityError) and "events.id" in str(error):
        return Duplicate()
    if trouble := _TROUBLES.get(_sqlite_code(error)):
        log.error("A change was not saved: %s", error)
        return Refusal(f"Nothing was changed, because {trouble}. Tell its host, then try again.")
    return error
