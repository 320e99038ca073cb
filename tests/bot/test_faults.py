"""The real process under crashes, contention, a full disk and a flood."""

import asyncio
import itertools
import random
import re
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.support.disk import UNSENT
from tests.support.loopback import ANA, BEN, CHANNEL, GM, GUILD, TOKEN, Person

GIVERS = [Person((2000 + n) << 22, f"p{n}", guild=GUILD + n // 4) for n in range(8)]
CENTS = """
    SELECT campaign, sum(purse.value) FROM records, json_each(records.value, '$.purses') AS purse
    GROUP BY campaign
"""


async def seat_givers(discord):
    for giver in GIVERS:
        await discord.slash(giver, "character create", name=giver.name)
        await discord.slash(giver, "wealth setup", ranks=0)  # +0 is $1,000.


async def give(discord, giver, amount):
    table = [each for each in GIVERS if each.guild == giver.guild and each != giver]
    return await discord.slash(
        giver, "wealth give", to=table[amount % 3].name, amount=f"${amount / 100:.2f}"
    )


async def test_thirty_kills_under_load_lose_no_answered_command(discord, host):
    async with host.running():
        await seat_givers(discord)
    answered, amounts, chance = [], itertools.count(1), random.Random(7)

    async def keep_giving(giver):
        while True:
            reply = await give(discord, giver, next(amounts))
            if entry := re.search(r"Entry (\d+)", reply.text):
                title = re.search(r"### \W*(.*)", reply.text)[1]
                answered.append((giver.guild, int(entry[1]), title))
            await discord.slash(giver, "wealth fold")

    for _ in range(30):
        async with host.running() as process:
            load, before = (
                [asyncio.create_task(keep_giving(each)) for each in GIVERS],
                len(answered),
            )
            while len(answered) < before + 5:  # noqa: ASYNC110
                await asyncio.sleep(chance.uniform(0.005, 0.05))
            process.kill()
            await process.wait()
            for task in load:
                task.cancel()
            await asyncio.gather(*load, return_exceptions=True)

    ledger = host.sql("SELECT server, number, title FROM entries JOIN campaigns ON campaign = id")
    assert set(answered) - set(ledger) == set()
    assert [cents for _, cents in host.sql(CENTS)] == [4000_00, 4000_00]
    status, output = await host.command("verify")
    assert status == 0, output


async def test_concurrent_gifts_conserve_money_exactly(discord, host):
    async with host.running():
        await seat_givers(discord)
        gifts = (give(discord, giver, 30_000 + n) for n in range(25) for giver in GIVERS)
        replies = await asyncio.gather(*gifts)
    assert sum(not reply.private for reply in replies) > 100
    assert [cents for _, cents in host.sql(CENTS)] == [4000_00, 4000_00]


async def award(discord):
    return await discord.slash(GM, "gm award", to="Mara", balance="5")


on_linux = pytest.mark.skipif(
    not hasattr(resource, "prlimit"), reason="needs Linux, to cap a running process"
)


def fill_disk(host, process):
    size = host.database.with_name("books.db-wal").stat().st_size
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size + 100, -1))


def make_room(process):
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (-1, -1))


@on_linux
async def test_a_full_disk_gives_a_clear_message_and_needs_no_restart(discord, host):
    async with host.running() as process:
        await discord.slash(ANA, "character create", name="Mara")
        fill_disk(host, process)
        refusal = await award(discord)
        assert refusal.private
        assert "Nothing was changed, because the bot's disk is full" in refusal.text
        assert "Mara" in (await discord.slash(ANA, "character sheet")).text
        make_room(process)
        assert "+5 Balance" in (await award(discord)).text
    assert (await host.command("verify"))[0] == 0


@on_linux
async def test_letters_held_by_a_full_disk_go_out_once_it_has_room(discord, host):
    staff = Person(GM.id, GM.name, channel=951 << 22)
    discord.channels.add(staff)
    async with host.running() as process:
        await discord.slash(ANA, "character create", name="Mara")
        await discord.slash(GM, "campaign set", setting="gm_channel", value=staff.channel)
        await discord.until(lambda: not host.sql(UNSENT))
        discord.posts.clear()
        discord.messages.on_reply = lambda: fill_disk(host, process)
        asked = await discord.slash(ANA, "character level")
        await discord.until(lambda: "was not saved" in host.log)
        discord.messages.on_reply = lambda: None
        make_room(process)
        await discord.until(lambda: discord.posts, patience=15)
        await discord.click(GM, discord.card(discord.posts[0]), "Approve")
        await discord.until(lambda: "Approved" in asked.text)
        await discord.until(lambda: not host.sql(UNSENT))
    (answer,) = discord.posts_in(CHANNEL)
    assert "Sent late" not in discord.card(answer).text


async def test_a_locked_database_gives_a_clear_message_and_needs_no_restart(discord, host):
    async with host.running():
        await discord.slash(ANA, "character create", name="Mara")
        with closing(sqlite3.connect(host.database, isolation_level=None)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            for refusal in await asyncio.gather(award(discord), award(discord)):
                assert refusal.private
                assert "another program has locked" in refusal.text
        assert "+5 Balance" in (await award(discord)).text


async def test_a_flood_is_slowed_without_hurting_others(discord, host):
    async with host.running(LEDGERDEMAIN_RATE_LIMIT=""):
        flood = await asyncio.gather(*(discord.slash(ANA, "cycle status") for _ in range(200)))
        assert sum("120 commands a minute" in reply.text for reply in flood) == 80
        assert not (await discord.slash(BEN, "character create", name="Dex")).private


async def test_logs_hold_no_token(discord, host):
    async with host.running():
        reply = await discord.slash(ANA, "character create", name="Mara")
    async with host.running():
        await discord.deliver_again(reply)  # Its refusal comes second, so Discord rejects it.
    assert "reply was lost" in host.log
    assert TOKEN not in host.log
    assert reply.event["token"] not in host.log
