"""The hourly chores: the daily backup, and purging what has outlived its use."""

import asyncio
import logging
import time

from bot.client import Ledgerdemain
from data.sqlite import snapshots
from data.sqlite.database import Unusable
from data.store import privacy
from rules.core import Refusal

log = logging.getLogger(__name__)

_HOUR = 60 * 60


async def keep_up(client: Ledgerdemain, backup_days: int) -> None:
    # Until it is ready, the client does not know which servers it is in.
    await client.wait_until_ready()
    while True:
        try:
            await do_chores(client, backup_days, int(time.time()))
        except (Unusable, Refusal) as problem:
            log.error("The hourly upkeep failed, and will be tried again. %s", problem)
        except Exception:
            log.exception("The hourly upkeep failed, and will be tried again")
        await asyncio.sleep(_HOUR)


async def do_chores(client: Ledgerdemain, backup_days: int, now: int) -> None:
    await privacy.note_presence(client.store, {guild.id for guild in client.guilds}, now)
    for server in await privacy.purge(client.store, now):
        log.info("Purged server %d, which removed the bot", server)
    await asyncio.to_thread(snapshots.rotate, client.store.database.path, backup_days, now)
