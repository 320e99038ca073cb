"""Scheduled cycles against the real process."""

import asyncio
from collections import Counter

from tests.support.schedules import gms_of_servers, seed_overdue

ENDS = "SELECT count(*), count(DISTINCT campaign) FROM entries WHERE kind LIKE 'cycle.end%'"


async def overdue_servers(discord, host, count):
    gms = gms_of_servers(count)
    discord.gateway.guilds = tuple(gm.guild for gm in gms)
    for gm in gms:
        discord.channels.add(gm)
    await seed_overdue(host.database, gms)
    return gms


async def assert_each_closes_once(discord, host, gms):
    await discord.until(lambda: len(discord.posts) >= len(gms), patience=120)
    await discord.until(lambda: not host.sql("SELECT 1 FROM outbox"))
    assert host.sql(ENDS) == [(len(gms), len(gms))]
    posted = Counter(int(each["channel_id"]) for each in discord.posts)
    assert posted == {gm.channel: 1 for gm in gms}
    assert all("Cycle 1 has ended" in discord.card(each).text for each in discord.posts)
    assert "Traceback" not in host.log


async def test_hundreds_of_servers_close_once_while_commands_are_answered(discord, host):
    """The stand-in faults above 50 requests a second, and on an answer that comes too late."""
    gms = await overdue_servers(discord, host, 250)
    async with host.running():
        await discord.until(lambda: discord.posts)
        for gm in gms[::-25]:
            assert "Cycle" in (await discord.slash(gm, "cycle status")).text
        assert len(discord.posts) < len(gms)
        await assert_each_closes_once(discord, host, gms)


async def test_kills_around_the_run_neither_lose_nor_repeat_it(discord, host):
    gms = await overdue_servers(discord, host, 120)
    async with host.running():
        pass  # Killed before the clock has started.
    async with host.running():
        await discord.until(lambda: host.sql(ENDS) != [(0, 0)])
    unanswered = asyncio.Event()
    discord.channels.stalls.update({gm.channel: unanswered for gm in gms})
    async with host.running():
        await discord.until(unanswered.is_set)  # Discord has a digest, and the bot does not know.
    discord.channels.stalls.clear()
    async with host.running():
        await assert_each_closes_once(discord, host, gms)
