"""Uploads: each waits for its turn to be read, and is held in the database between presses."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from data.store.campaign import Campaign
from data.tables import offers
from rules.engine import Refusal

MOST_IN_QUEUE = 20
MOST_FROM_A_SERVER = 5
LONGEST_WAIT_SECONDS = 240
"""A press may need two turns, and Discord takes its reply for only 15 minutes."""

_TOO_MANY = "Too many uploads are waiting to be read. Try again in a few minutes."
_SAVE = """
    REPLACE INTO uploads (id, campaign, time, content, user, draft, offer)
    VALUES (?, ?, ?, ?, ?, ?, ?)
"""
_DELETE = "DELETE FROM uploads WHERE (id, campaign) = (?, ?)"
_DELETE_BEHIND_OFFER = "DELETE FROM uploads WHERE (offer, campaign) = (?, ?)"


class UploadQueue:
    """Reading an upload can take hundreds of megabytes, so the process reads one at a time."""

    def __init__(self) -> None:
        self._reading = asyncio.Lock()
        self._front_of_server: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._queued: Counter[int] = Counter()

    @asynccontextmanager
    async def turn(self, server: int) -> AsyncIterator[None]:
        """Servers take turns, since only the first of each one's uploads stands in the line."""
        if self._queued[server] >= MOST_FROM_A_SERVER:
            raise Refusal(f"This server has {MOST_FROM_A_SERVER} uploads waiting. Let them finish.")
        if self._queued.total() >= MOST_IN_QUEUE:
            raise Refusal(_TOO_MANY)
        self._queued[server] += 1
        try:
            async with AsyncExitStack() as locks:
                await self._wait_for_front(server, locks)
                yield
        finally:
            self._queued[server] -= 1
            if not self._queued[server]:
                del self._queued[server]
                del self._front_of_server[server]

    async def _wait_for_front(self, server: int, locks: AsyncExitStack) -> None:
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                await locks.enter_async_context(self._front_of_server[server])
                await locks.enter_async_context(self._reading)
        except TimeoutError:
            raise Refusal(_TOO_MANY) from None


async def hold(
    campaign: Campaign, content: bytes, user: int, draft: str | None = None, offer: int = 0
) -> int:
    """Keep an upload in place of the campaign's last, and return its id.

    A spreadsheet has a `draft`, which says how to read it, and may have an Import button's `offer`.
    """
    upload = offers.new_id()
    row = (upload, campaign.id, int(time.time()), content, user, draft, offer)
    await campaign.database.writer.commit({_SAVE: [row]}, erases=True)
    return upload


async def content_of(campaign: Campaign, upload: int) -> bytes:
    return bytes(await _fetch(campaign, upload, "content"))


async def draft_of(campaign: Campaign, upload: int) -> str:
    return str(await _fetch(campaign, upload, "draft"))


async def discard(campaign: Campaign, upload: int) -> None:
    await campaign.database.writer.commit({_DELETE: [(upload, campaign.id)]}, erases=True)


async def discard_behind(campaign: Campaign, offer: int) -> None:
    rows = {_DELETE_BEHIND_OFFER: [(offer, campaign.id)]}
    await campaign.database.writer.commit(rows, erases=True)


async def _fetch(campaign: Campaign, upload: int, column: str) -> Any:
    sql = f"SELECT {column} FROM uploads WHERE (id, campaign) = (?, ?) AND {column} IS NOT NULL"
    for (value,) in await campaign.database.reader.execute_fetchall(sql, (upload, campaign.id)):
        return value
    raise Refusal("That upload has expired, and is no longer held. Use /gm import again.")
