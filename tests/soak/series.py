"""Rounds on one database: start the bot, play, kill it, and see that nothing answered is lost."""

import asyncio
import random
import signal
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from data.sqlite import snapshots
from tests.soak.play import SERVERS, Table

LONGEST_PLAY = 0.15
"""Seconds between a round's first answer and its kill."""


class Failure(Exception):
    """Says what a kill lost or broke."""


async def _until_cut_off(playing):
    with suppress(ConnectionError):  # Someone typed just after the kill.
        await playing


class Series:
    """The seed fixes the moves and the delays. The dice and the overlap differ in every run."""

    def __init__(self, host, seed):
        self.host = host
        self.answers = []
        self._chance = random.Random(seed)
        self._tables = [Table(host.discord, server, self.answers) for server in SERVERS]

    async def set_up(self):
        async with self._bot_until_killed():
            await asyncio.gather(*(table.set_up() for table in self._tables))

    async def play_and_kill(self):
        before = len(self.answers)
        async with asyncio.TaskGroup() as group:
            async with self._bot_until_killed():
                playing = [
                    group.create_task(
                        _until_cut_off(table.keep_playing(person, self._new_chance()))
                    )
                    for table in self._tables
                    for person in (table.gm, *table.players)
                ]
                await self.host.discord.until(lambda: len(self.answers) > before)
                await asyncio.sleep(self._chance.uniform(0, LONGEST_PLAY))
            await asyncio.sleep(0.01)  # Replies that were already on their way count too.
            for task in playing:
                task.cancel()

    async def audit(self):
        """Only read, so that the next start finds the files as the kill left them."""
        if lost := self._lost_answers():
            raise Failure(f"{len(lost)} answered commands were lost. The first: {lost[0]}")
        status, output = await self.host.command("verify")
        if status != 0:
            raise Failure(f"verify failed:\n{output[-1000:]}")
        if "Traceback" in self.host.log:
            raise Failure("The bot logged an exception.")
        if self.host.discord.faults:
            raise Failure(f"The bot broke a rule of Discord's: {self.host.discord.faults[0]}")

    def _lost_answers(self):
        with snapshots.opened(self.host.database) as connection:
            events = {event for (event,) in connection.execute("SELECT id FROM events")}
            sql = "SELECT server, number FROM entries JOIN campaigns ON campaign = id"
            entries = set(connection.execute(sql))
        # A lost entry's number would be given out again, so each must have been shown just once.
        shown = Counter((each.server, each.entry) for each in self.answers)

        def is_kept(answer):
            place = (answer.server, answer.entry)
            in_ledger = place in entries and shown[place] == 1
            return answer.event in events and (answer.entry is None or in_ledger)

        return [each for each in self.answers if not is_kept(each)]

    def _new_chance(self):
        return random.Random(self._chance.random())

    @asynccontextmanager
    async def _bot_until_killed(self):
        async with AsyncExitStack() as stack:
            try:
                process = await stack.enter_async_context(self.host.running())
            except RuntimeError:
                raise Failure(f"The bot did not start:\n{self.host.log[-1000:]}") from None
            yield
        if (status := process.returncode) != -signal.SIGKILL:
            raise Failure(f"The bot had already stopped, with status {status}.")
