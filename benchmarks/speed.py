"""A Wealth check, against a bot that does nothing but answer."""

import os
import time
from statistics import median

from benchmarks.harness import (
    IDLE,
    Figure,
    check,
    commands_a_second,
    median_ms,
    running,
    seat_players,
)


async def measure(folder):
    async with running("bot", folder / "books.db") as (ours, _), running(IDLE) as (idle, _):
        players = await seat_players(ours, 100)
        for pdc, found in ((31, "35%"), (18, "all")):
            rounds = [
                [await commands_a_second(each, players, 30, pdc) for each in (ours, idle)]
                for _ in range(7)
            ]
            rates = map(median, zip(*rounds, strict=True))
            work = f"Checks, 100 callers on 50 servers, {found} found"
            yield Figure(work, *rates, "a second", "idle bot", at_least=0.5)

        one, idle_one = await median_ms(
            lambda: check(ours, players[0]), lambda: check(idle, players[0]), rounds=1000
        )
        sync = _sync_ms(folder)
        against = f"3 × idle bot's {idle_one:.2f} + a sync's {sync:.2f}"
        yield Figure(
            "Check, one caller, median", one, 3 * idle_one + sync, "ms", against, at_most=1
        )


def _sync_ms(folder):
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(300):
            file.write(bytes(4096))
            start = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return 1000 * median(times)
