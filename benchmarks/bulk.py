"""Passing time for many characters, and what that does to everyone else's commands."""

import asyncio
from statistics import median

from benchmarks.harness import Figure, check, running, seat_players, timed
from benchmarks.seeding import GM, PLAYER, seed

DISCORDS_LIMIT = 3000


async def measure(folder):
    small, _ = await _confirm(folder / "small.db", 1000, "cycle end", "End cycle")
    large, waits = await _confirm(folder / "large.db", 10_000, "cycle end", "End cycle")
    yield Figure("End of cycle, 10,000 characters", large, small, "s", "1,000 characters", 12)
    yield _slowest("Meanwhile, on another server", waits["other"])
    yield _slowest("Meanwhile, in the same campaign", waits["same"])
    _, waits = await _confirm(folder / "year.db", 200, "cycle advance", "Advance", days=360)
    yield _slowest("While a year passes for 200 characters", waits["same"] + waits["other"])


def _slowest(when, waits):
    work = f"{when}, slowest first response"
    return Figure(work, 1000 * max(waits), DISCORDS_LIMIT, "ms", "Discord's limit", 1)


async def _confirm(database, characters, command, label, **options):
    """Time the GM's press three times, while players keep checking on this server and another."""
    await seed(database, characters)
    async with running("bot", database) as (discord, _):
        _, neighbour = await seat_players(discord, 2)
        waits, seconds, done = {"same": [], "other": []}, [], asyncio.Event()

        async def keep_checking(player, where):
            while not done.is_set():
                waits[where].append((await check(discord, player)).latency)
                await asyncio.sleep(0.05)

        others = asyncio.gather(keep_checking(neighbour, "other"), keep_checking(PLAYER, "same"))
        for _ in range(3):
            preview = await discord.slash(GM, command, **options)
            seconds.append(await timed(discord.click(GM, preview, label)))
        done.set()
        await others
    return median(seconds), waits
