"""The clock, which runs each campaign's schedule when its time comes."""

import asyncio
import logging
import time
from collections.abc import Iterator

from bot.client import Ledgerdemain
from cogs.dispatch.dispatcher import report_bug
from data.store.campaign import Campaign
from data.store.moves import Caller
from data.tables import schedules
from data.tables.people import User
from data.tables.schedules import Due
from rules.calendar.running import GiveUp, work_due
from rules.calendar.schedule import table_channel
from rules.engine import Action, Refusal

log = logging.getLogger(__name__)

THE_SCHEDULE = User(2, "the schedule")
"""No Discord account has so low an id."""
RETRY_SECONDS = 5 * 60

_TICK_SECONDS = 10
_AT_ONCE = 3
_LONGEST_EXPLANATION = 500


class Clock:
    """Keeps nothing that matters: what has run is known from the books alone."""

    def __init__(self, client: Ledgerdemain) -> None:
        self._client = client
        self._store = client.store
        self._failed_at: dict[Due, int] = {}
        self._ticking = asyncio.Lock()
        self._stopped = False

    async def keep_time(self) -> None:
        await self._client.wait_until_ready()
        while True:
            try:
                await self.tick(int(time.time()))
            except Exception:
                log.exception("The schedules could not be read")
            await asyncio.sleep(_TICK_SECONDS)

    async def stop(self) -> None:
        """Wait for the campaigns in hand. The rest are still due at the next start."""
        self._stopped = True
        async with self._ticking:
            pass

    async def tick(self, now: int) -> None:
        async with self._ticking:
            due = await schedules.due(self._store.database.reader, now)
            self._failed_at = {each: self._failed_at[each] for each in self._failed_at.keys() & due}
            queue = (each for each in due if self._has_rested(each, now))
            await asyncio.gather(*(self._work_through(queue, now) for _ in range(_AT_ONCE)))

    def _has_rested(self, due: Due, now: int) -> bool:
        return due not in self._failed_at or now - self._failed_at[due] >= RETRY_SECONDS

    async def _work_through(self, queue: Iterator[Due], now: int) -> None:
        for due in queue:
            if self._stopped:
                return
            try:
                await self._attend(due, now)
            except Refusal as refusal:
                log.warning("The schedule of campaign %d was refused: %s", due.campaign, refusal)
                self._failed_at[due] = now
            except Exception:
                log.exception("The schedule of campaign %d failed", due.campaign)
                self._failed_at[due] = now
            else:
                self._failed_at.pop(due, None)

    async def _attend(self, due: Due, now: int) -> None:
        """A first failure may pass, as a busy disk does. After a second, the GMs are told."""
        server = await self._store.load_server(due.server)
        campaign = server.campaigns.get(due.campaign)
        if campaign is None:
            return
        await campaign.ready()
        work = work_due(campaign.books, now)
        if work is None:
            return
        try:
            await self._play(campaign, work)
        except Exception as error:
            if work_due(campaign.books, now) != work:
                return  # A GM got there first.
            if due not in self._failed_at:
                raise
            await self._play(campaign, GiveUp(work.due, now, _explain(error)))

    async def _play(self, campaign: Campaign, action: Action) -> None:
        channel = table_channel(campaign.books)
        call = Caller(THE_SCHEDULE, gm=True, event=None, channels=[channel] if channel else [])
        await campaign.play(call, action)
        self._client.postman.wake(campaign.id)


def _explain(error: Exception) -> str:
    if isinstance(error, Refusal):
        return str(error)[:_LONGEST_EXPLANATION]
    return report_bug(error)
