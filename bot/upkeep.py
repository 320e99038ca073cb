"""The hourly chores: deleting what has outlived its use, reminding GMs, and the daily backup."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.client import Ledgerdemain
from data.mail import gm_pings
from data.sqlite import daily_backups
from data.sqlite.database import Unusable
from data.store import retention
from rules.engine import Refusal

log = logging.getLogger(__name__)


async def keep_up(client: Ledgerdemain, backup_days: int) -> None:
    # Until it is ready, the client does not know which servers it is in.
    await client.wait_until_ready()
    while True:
        await do_chores(client, backup_days, int(time.time()))
        await asyncio.sleep(retention.HOUR)


async def do_chores(client: Ledgerdemain, backup_days: int, now: int) -> None:
    """Do each chore, whatever became of the others."""
    store = client.store
    with _logging_failure("Purging servers"):
        await retention.note_presence(store, {guild.id for guild in client.guilds}, now)
        for server in await retention.purge_servers(store, now):
            log.info("Purged server %d, which no longer has or uses the bot", server)
    with _logging_failure("Deleting old uploads and cards"):
        await retention.delete_expired(store, now)
    with _logging_failure("Reminding GMs"):
        for reminder in await gm_pings.reminders_due(store.database.reader, now):
            await store.database.writer.commit(reminder)
    client.postman.wake()
    client.dispatcher.drop_expired()
    with _logging_failure("The daily backup"):
        await asyncio.to_thread(_back_up, store.database.path, backup_days, now)


def _back_up(database: Path, backup_days: int, now: int) -> None:
    try:
        daily_backups.back_up_and_expire(database, backup_days, now)
    except Unusable as problem:
        newest = daily_backups.newest_sound_backup(database)
        fallback = daily_backups.fallback_note(newest)
        raise Unusable(f"{problem} No backup expires until this is mended. {fallback}") from None


@contextmanager
def _logging_failure(chore: str) -> Iterator[None]:
    try:
        yield
    except (Unusable, Refusal, OSError) as problem:
        log.error("%s failed, and will be tried again in an hour. %s", chore, problem)
    except Exception:
        log.exception("%s failed, and will be tried again in an hour", chore)
