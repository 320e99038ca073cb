"""Starting bots, timing commands, and wording a figure."""

import asyncio
import sys
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.support.loopback import GUILD, Discord, Person

SERVERS = tuple(GUILD + (number << 22) for number in range(50))
IDLE = "benchmarks.idle_bot"


class Figure(NamedTuple):
    work: str
    measured: float
    baseline: float
    unit: str
    against: str
    at_most: float | None = None
    at_least: float = 0

    def __str__(self):
        ratio = self.measured / self.baseline
        met = self.at_least <= ratio <= (self.at_most or ratio)
        target = f"≤ {self.at_most:g}" if self.at_most else f"≥ {self.at_least:.2g}"
        measured, baseline = (
            f"{each:,.{2 if each < 10 else 0}f} {self.unit}" for each in self[1:3]
        )
        cells = [self.work, measured, f"{baseline}, {self.against}", f"{ratio:.2f}", target]
        return f"| {' | '.join(cells)} | {'met' if met else 'MISSED'} |"


@asynccontextmanager
async def running(module, database=None, seated=()):
    """Yield a Discord with the bot connected to it, and the bot's process.

    `seated` are people whose servers and channels it has, in place of the usual servers.
    """
    stand_in = Discord(tuple(person.guild for person in seated) or SERVERS)
    for person in seated:
        stand_in.channels.add(person)
    env = {
        "LEDGERDEMAIN_DATABASE": str(database),
        "LEDGERDEMAIN_RATE_LIMIT": "0",
        "LEDGERDEMAIN_BACKUP_DAYS": "0",
        "PYTHONPATH": str(Path(__file__).parents[1]),
    }
    quiet = {"stderr": asyncio.subprocess.DEVNULL}
    async with (
        stand_in as discord,
        discord.bot(sys.executable, module, env, **quiet) as process,
    ):
        yield discord, process
        assert not discord.faults, discord.faults


def member(number, server=0, *, admin=False):
    return Person((5000 + number) << 22, f"member{number}", admin, SERVERS[server])


async def seat_players(discord, count, first_server=0):
    """Give each of these players, spread over the servers, a character with a WB."""
    players = [member(number, (first_server + number) % len(SERVERS)) for number in range(count)]
    for player in players:
        await discord.slash(player, "character create", name=player.name)
        as_gm = replace(player, admin=True)  # So high a modifier would otherwise wait for one.
        await discord.slash(as_gm, "wealth setup", ranks=4, wisdom=13)
    return players


async def check(discord, player, pdc=31):
    """At +17, PDC 31 is found 35% of the time. A find also stores and sends three buttons."""
    reply = await discord.slash(player, "wealth check", pdc=pdc)
    while "needed" not in reply.text:  # A deferred reply's placeholder comes just before its card.
        assert reply.text == "Done.", reply.text
        await asyncio.sleep(0.001)
    return reply


async def commands_a_second(discord, players, each, pdc=31):
    async def keep_checking(player):
        for _ in range(each):
            await check(discord, player, pdc)

    seconds = await timed(asyncio.gather(*map(keep_checking, players)))
    discord.messages.forget()
    return len(players) * each / seconds


async def timed(work):
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def median_ms(*contenders, rounds):
    """Time each in turn, again and again, so that the machine's moods fall on all alike."""
    times = [[await timed(each()) for each in contenders] for _ in range(rounds)]
    return [1000 * median(column) for column in zip(*times, strict=True)]
