"""Commands, while the cycles of a thousand servers end on schedule."""

import asyncio

from benchmarks.harness import Figure, running, timed
from tests.support.schedules import gms_of_servers, seed_overdue

SERVERS = 1000
DISCORDS_PATIENCE_MS = 3000


async def measure(folder):
    gms = gms_of_servers(SERVERS)
    await seed_overdue(folder / "due.db", gms)
    seconds = []
    async with running("bot", folder / "due.db", gms) as (discord, _):
        while len(discord.posts) < SERVERS:
            gm = gms[len(seconds) % SERVERS]
            seconds.append(await timed(discord.slash(gm, "character create", name="Newcomer")))
            await asyncio.sleep(0.05)
    work = "Slowest command while 1,000 servers end a cycle"
    yield Figure(work, 1000 * max(seconds), DISCORDS_PATIENCE_MS, "ms", "Discord's limit", 1)
