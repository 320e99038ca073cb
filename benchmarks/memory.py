"""Resident memory at rest, and under a long load."""

import asyncio

import psutil

from benchmarks.harness import IDLE, Figure, commands_a_second, running, seat_players


def _megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


async def measure(folder):
    async with running("bot", folder / "books.db") as (ours, bot), running(IDLE) as (_, idle):
        await asyncio.sleep(3)  # discord.py waits two seconds for servers before it is ready.
        yield Figure(
            "Memory after start-up", _megabytes(bot), _megabytes(idle), "MB", "idle bot", 2
        )
        players, sizes = await seat_players(ours, 100), []
        for _ in range(10):
            await commands_a_second(ours, players, 100)
            sizes.append(_megabytes(bot))
        yield Figure(
            "Memory after 100,000 commands", sizes[-1], sizes[0], "MB", "after 10,000", 1.05
        )
