"""The real process, over loopback, in a Python of its own."""

import asyncio
import signal
import sqlite3
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version

import pytest

from tests.support.loopback import ANA, BEN, GM
from tests.support.process import ColdHost


@pytest.fixture
def host(discord, tmp_path):
    return ColdHost(discord, tmp_path)


async def with_mara(discord):
    await discord.slash(ANA, "character create", name="Mara")
    await discord.slash(GM, "gm award", to="Mara", wealth="+17")


async def sheets(discord):
    return [(await discord.slash(who, "character sheet")).text for who in (ANA, BEN)]


async def test_the_main_job_and_a_restart(discord, host):
    async with host.running() as process:
        await with_mara(discord)
        split = await discord.slash(ANA, "wealth split", bonus="+17", into="-2 -5 -13")
        assert "$31,708.28, $15,891.77 and $2,518.67" in split.text
        assert "$50,118.72" in (await discord.slash(ANA, "wealth fold")).text
        found = await discord.slash(ANA, "wealth check", pdc=31, take=20)
        assert "$12,589.25" in (await discord.click(ANA, found, "Pay exactly")).text

        await discord.slash(BEN, "character create", name="Dex", level=8)
        await discord.slash(GM, "resources setup", charisma=3, trained=True, character="Dex")
        failed = await discord.slash(BEN, "resources check", cost="5000", take=10)
        assert "−5 Balance" in (await discord.click(BEN, failed, "Buy anyway")).text
        preview = await discord.slash(BEN, "cycle end")
        assert "has ended" in (await discord.click(GM, preview, "Approve")).text
        assert "Balance +0" in (await discord.slash(BEN, "resources show")).text

        old = await discord.slash(ANA, "wealth check", pdc=20, take=10)
        before = await sheets(discord)
        process.terminate()
        assert await process.wait() == 0
    async with host.running():
        assert await sheets(discord) == before
        assert "$1,000.00" in (await discord.click(ANA, old, "Pay exactly")).text
        assert "$36,529.47" in (await discord.slash(ANA, "wealth show")).text
    assert discord.syncs == 1
    assert "https://discord.com/oauth2/authorize?client_id=" in host.log
    assert "Traceback" not in host.log


async def test_fifty_clicks_on_pay_charge_once(discord, host):
    async with host.running(LEDGERDEMAIN_RATE_LIMIT=""):
        await with_mara(discord)
        found = await discord.slash(ANA, "wealth check", pdc=31, take=20)
        replies = await asyncio.gather(
            *(discord.click(ANA, found, "Pay exactly") for _ in range(50))
        )
        assert sum(reply.private and "too late" in reply.text for reply in replies) == 49
        assert "$37,529.47" in (await discord.slash(ANA, "wealth show")).text


@pytest.mark.parametrize(
    ("command", "label"), [("character level", "Approve"), ("cycle end", "Approve")]
)
async def test_two_gms_clicking_at_once_apply_once(discord, host, command, label):
    async with host.running():
        await with_mara(discord)
        card, other = await discord.slash(ANA, command), replace(BEN, admin=True)
        await asyncio.gather(discord.click(GM, card, label), discord.click(other, card, label))
        assert host.sql("SELECT count(*) FROM entries") == [(3,)]


async def test_an_event_delivered_twice_applies_once_even_across_a_restart(discord, host):
    async with host.running():
        await with_mara(discord)
        award = await discord.slash(GM, "gm award", to="Mara", balance="5")
        await discord.deliver_again(award)
    async with host.running():
        await discord.deliver_again(award)
        assert "Balance +5" in (await discord.slash(ANA, "resources show")).text
    assert len(award.messages) == 1


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_stopping_finishes_running_commands(discord, host, stop):
    async with host.running() as process:
        await with_mara(discord)
        with closing(sqlite3.connect(host.database, isolation_level=None)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            running = asyncio.create_task(discord.slash(GM, "gm award", to="Mara", balance="5"))
            await discord.slash(ANA, "help")  # Events are taken in order, so the award has begun.
            await asyncio.sleep(0.05)
            process.send_signal(stop)
            await asyncio.sleep(0.2)
        assert "+5 Balance" in (await running).text
        assert await process.wait() == 0
    assert "Traceback" not in host.log
    assert not host.database.with_name("books.db-wal").exists()


async def test_a_rejected_token_gives_one_message(discord, host):
    with pytest.raises(RuntimeError, match="exit status 1"):
        async with host.running(DISCORD_TOKEN="not-the-token"):
            pass
    assert host.log.splitlines()[-1].startswith("ledgerdemain: Discord rejected DISCORD_TOKEN")
    assert "Traceback" not in host.log
    assert "not-the-token" not in host.log


async def test_a_database_that_cannot_be_written_gives_one_message(host):
    (host.folder / "file").touch()
    with pytest.raises(RuntimeError, match="exit status 1"):
        async with host.running(LEDGERDEMAIN_DATABASE=str(host.folder / "file" / "books.db")):
            pass
    (line,) = host.log.splitlines()
    assert "Cannot write the database" in line


async def test_a_missing_token_or_a_bad_setting_gives_one_message(host):
    status, output = await host.command()
    assert (status, output.count("\n")) == (1, 1)
    assert "DISCORD_TOKEN is not set" in output
    (host.folder / ".env").write_text("LEDGERDEMAIN_RATE_LIMIT=lots\n")
    status, output = await host.command(LEDGERDEMAIN_RATE_LIMIT="")
    assert (status, output.count("\n")) == (1, 1)
    assert "LEDGERDEMAIN_RATE_LIMIT" in output


async def test_version(host):
    assert await host.command("--version") == (0, f"ledgerdemain {version('ledgerdemain')}\n")


async def test_an_import_goes_on_without_a_player_who_is_no_member(discord, host):
    discord.members.people = [ANA]
    roster = f"name,player\nMara,<@{ANA.id}>\nDex,someone\n".encode()
    async with host.running():
        preview = await discord.slash(GM, "gm import", file=("roster.csv", roster))
        assert "not assigned\n" in preview.text.replace("**", "")
        await discord.click(GM, preview, "Import")
        assert "Mara" in (await discord.slash(ANA, "character sheet")).text
