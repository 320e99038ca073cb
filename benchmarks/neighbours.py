"""What a server's neighbours can do to its replies."""

import asyncio
import random

from benchmarks.harness import (
    SERVERS,
    Figure,
    check,
    median_ms,
    member,
    running,
    seat_players,
    timed,
)
from benchmarks.seeding import GM, seed

PATIENCE = 1000
"""A third of Discord's three seconds."""
BUSY = range(1, 9)
COLD = range(9, 19)


async def measure(folder):
    beside_eight = await _beside_eight(folder / "eight.db")
    for work, waits in beside_eight.items():
        yield _slowest(f"{work}, beside eight servers passing ten years and asking odds", waits)
    for work, waits in (await _beside_a_deletion(folder / "deletion.db")).items():
        yield _slowest(f"{work}, while 220,000 entries are deleted", waits)
    yield await _planner(folder / "planner.db")


def _slowest(work, waits):
    return Figure(work, 1000 * max(waits), PATIENCE, "ms", "a third of Discord's limit", 1)


async def _give_500_purses(discord, gm):
    chance = random.Random(1)
    purses = ", ".join(f"${chance.randrange(1000, 99_999)}" for _ in range(500))
    await discord.slash(gm, "gm set", character="Hero 0", field="wealth", value=purses)


async def _odds(discord, gm):
    reply = await discord.slash(gm, "wealth odds", pdc=38, character="Hero 0")
    assert "cheapest way" in reply.text, reply.text


async def _seed_cold_servers(database):
    for server in COLD:
        await seed(database, 100, server=server)


async def _while(discord, work):
    """Check on one server all the while, and ask for suggestions on others that are not loaded."""
    (neighbour,) = await seat_players(discord, 1, first_server=len(SERVERS) - 1)
    cold = iter(COLD)
    replies, suggestions = [], []
    busy = asyncio.ensure_future(work)
    while not busy.done():
        await asyncio.sleep(0.2)
        replies.append(await timed(check(discord, neighbour)))
        if server := next(cold, None):
            gm = member(900, server, admin=True)
            suggestions.append(
                await timed(discord.autocomplete(gm, "character sheet", character="he"))
            )
    await busy
    return {
        "Another server's slowest reply": replies,
        "Its slowest autocomplete from cold": suggestions,
    }


async def _beside_eight(database):
    await _seed_cold_servers(database)
    for server in BUSY:
        await seed(database, 40, server=server)
    async with running("bot", database) as (discord, _):
        discord.patience = 600
        gms = [member(900, server, admin=True) for server in BUSY]
        for gm in gms:
            await _give_500_purses(discord, gm)
        previews = [await discord.slash(gm, "cycle advance", days=3600) for gm in gms]

        async def keep_busy(gm, preview):
            passing = asyncio.ensure_future(discord.click(gm, preview, "Advance"))
            await _odds(discord, gm)
            assert "3,600 days passed" in (await passing).text

        return await _while(discord, _all(map(keep_busy, gms, previews)))


async def _all(jobs):
    await asyncio.gather(*jobs)


async def _beside_a_deletion(database):
    await seed(database, 1000, entries=220_000)
    await _seed_cold_servers(database)
    async with running("bot", database) as (discord, _):
        discord.patience = 600
        backup = await discord.slash(GM, "campaign delete")
        return await _while(discord, discord.click(GM, backup, "Delete"))


async def _planner(database):
    await seed(database, 1)
    async with running("bot", database) as (discord, _):
        await _give_500_purses(discord, GM)
        (player,) = await seat_players(discord, 1)
        times = await median_ms(
            lambda: _odds(discord, GM), lambda: check(discord, player), rounds=50
        )
    return Figure("The planner with 500 WBs", *times, "ms", "a check", 25)
