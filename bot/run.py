"""Running the bot until it is told to stop."""

import asyncio
import logging
import signal
import sys
import time
from typing import Any

import aiohttp
import discord

from bot.client import Ledgerdemain
from bot.clock import Clock
from bot.settings import HostSettings, Misconfigured
from bot.upkeep import keep_up
from data import slow_work
from data.store.retention import discount_outage
from data.store.store import open_store

log = logging.getLogger(__name__)


async def run(settings: HostSettings) -> None:
    if not settings.token:
        raise Misconfigured(
            "DISCORD_TOKEN is not set. Put your bot's token in .env or the environment."
        )
    sys.setswitchinterval(slow_work.SWITCH_SECONDS)
    async with (
        open_store(settings.path) as store,
        Ledgerdemain(store, settings.rate_limit, privacy_policy=settings.privacy_policy) as client,
    ):
        log.info("Keeping the books in %s", settings.path)
        await discount_outage(store, int(time.time()))
        connection = asyncio.create_task(_connect(client, settings.token))
        upkeep = asyncio.create_task(keep_up(client, settings.backup_days))
        clock = Clock(client)
        ticking = asyncio.create_task(clock.keep_time())
        await until_stopped(connection)
        upkeep.cancel()
        await clock.stop()
        ticking.cancel()
        if connection.done():
            connection.result()
        connection.cancel()


async def until_stopped(work: asyncio.Future[Any]) -> None:
    """Wait for the work to end, or for SIGTERM or Ctrl-C, which leave it running."""
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # `loop.add_signal_handler` does not exist on Windows.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    work.add_done_callback(lambda _: stop.set())
    await stop.wait()


async def _connect(client: Ledgerdemain, token: str) -> None:
    try:
        await client.start(token)
    except discord.LoginFailure:
        raise Misconfigured(
            "Discord rejected DISCORD_TOKEN. Reset it in the developer portal."
        ) from None
    except (aiohttp.ClientError, discord.HTTPException, TimeoutError) as error:
        raise Misconfigured(f"Could not start a session with Discord: {error}") from None
