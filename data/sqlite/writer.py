"""The one writer. Whatever is waiting, from all campaigns, shares one durable commit."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import aiosqlite

from rules.core import Refusal

log = logging.getLogger(__name__)

Row = Sequence[object]
Statements = Mapping[str, Sequence[Row]]
"""SQL, with the rows to run it for."""

_TROUBLES = {
    sqlite3.SQLITE_BUSY: "another program has locked the bot's database",
    sqlite3.SQLITE_FULL: "the bot's disk is full",
    sqlite3.SQLITE_IOERR: "the bot's disk is full or failing",
    sqlite3.SQLITE_READONLY: "the bot's database cannot be written",
}


class Duplicate(Exception):
    """This event has been applied already."""


class _Job(NamedTuple):
    statements: Statements
    in_order: bool
    committed: asyncio.Future[None]


class Writer:
    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self._path = path
        self._connection = connection
        self._waiting: list[_Job] = []
        self._task: asyncio.Task[None] | None = None

    async def commit(self, statements: Statements, *, in_order: bool = False) -> None:
        """Return once all of this is on disk, or raise with none of it there.

        Rows for the same SQL are run together, in any order, unless `in_order` is set.
        """
        job = _Job(statements, in_order, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await asyncio.shield(job.committed)

    async def finish(self) -> None:
        if self._task and not self._task.done():
            await self._task

    async def _drain(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting, []
            await self._attempt(jobs)

    async def _attempt(self, jobs: list[_Job]) -> None:
        try:
            await self._transact(jobs)
        except Exception as error:  # noqa: BLE001 (Each caller gets its own.)
            # One job's fault must not fail the others. A lock is no one's, and slow to wait out.
            if len(jobs) > 1 and _code(error) != sqlite3.SQLITE_BUSY:
                for job in jobs:
                    await self._attempt([job])
            else:
                for job in jobs:
                    job.committed.set_exception(_explained(error))
        else:
            for job in jobs:
                job.committed.set_result(None)

    async def _transact(self, jobs: list[_Job]) -> None:
        if not self._path.exists():  # SQLite would go on writing to the deleted file.
            raise Refusal("Nothing was changed, because the bot's database is gone. Tell its host.")
        merged: defaultdict[tuple[str, int], list[Row]] = defaultdict(list)
        for number, job in enumerate(jobs, start=1):
            for sql, rows in job.statements.items():
                if rows:
                    merged[sql, number * job.in_order] += rows
        try:
            await self._connection.execute("BEGIN IMMEDIATE")
            for (sql, _), rows in merged.items():
                await self._connection.executemany(sql, rows)
            await self._connection.commit()
        except BaseException:
            await self._connection.rollback()
            raise


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explained(error: Exception) -> Exception:
    if isinstance(error, sqlite3.IntegrityError) and "events.id" in str(error):
        return Duplicate()
    if trouble := _TROUBLES.get(_code(error)):
        log.error("A change was not saved: %s", error)
        return Refusal(f"Nothing was changed, because {trouble}. Tell its host, then try again.")
    return error
