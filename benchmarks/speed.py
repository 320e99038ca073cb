"""A Wealth check and a gift, against a bot that does nothing but answer."""

import asyncio
import os
import time
from dataclasses import replace
from statistics import median

from benchmarks.harness import (
    IDLE,
    Figure,
    check,
    commands_a_second,
    median_ms,
    member,
    running,
    seat_players,
    timed,
)

ROUNDS = 15


async def measure(folder):
    async with running("bot", folder / "books.db") as (ours, _), running(IDLE) as (idle, _):
        players = await seat_players(ours, 100)
        for pdc, found in ((31, "35%"), (18, "all")):
            rounds = [
                [await commands_a_second(each, players, 30, pdc) for each in (ours, idle)]
                for _ in range(ROUNDS)
            ]
            rates = map(median, zip(*rounds, strict=True))
            work = f"Checks, 100 callers on 50 servers, {found} found"
            yield Figure(work, *rates, "a second", "idle bot", at_least=0.5)

        givers = await _seat_givers(ours)
        rounds = [
            [await _gifts_a_second(ours, givers), await commands_a_second(idle, givers, 30)]
            for _ in range(ROUNDS)
        ]
        rates = map(median, zip(*rounds, strict=True))
        work = "`/coins give`, 50 callers in one campaign"
        yield Figure(work, *rates, "a second", "idle bot", at_least=1 / 3)

        one, idle_one = await median_ms(
            lambda: check(ours, players[0]), lambda: check(idle, players[0]), rounds=1000
        )
        sync = _sync_ms(folder)
        against = f"3 × idle bot's {idle_one:.2f} + a sync's {sync:.2f}"
        yield Figure(
            "Check, one caller, median", one, 3 * idle_one + sync, "ms", against, at_most=1
        )


async def _seat_givers(discord):
    givers = [member(200 + number) for number in range(50)]
    for giver in givers:
        await discord.slash(giver, "character create", name=giver.name)
    await discord.slash(replace(givers[0], admin=True), "gm award", to="everyone", coins="999 gp")
    return givers


async def _gifts_a_second(discord, givers, each=30):
    async def keep_giving(giver, taker):
        for _ in range(each):
            gift = await discord.slash(giver, "coins give", to=taker.name, amount="1 gp")
            assert "gave" in gift.text, gift.text

    takers = [*givers[1:], givers[0]]
    seconds = await timed(asyncio.gather(*map(keep_giving, givers, takers)))
    discord.messages.forget()
    return len(givers) * each / seconds


def _sync_ms(folder):
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(300):
            file.write(bytes(4096))
            start = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return 1000 * median(times)
