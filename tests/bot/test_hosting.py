"""What a host owes to players: erasure, a privacy policy, and noticing a removal."""

from dataclasses import replace

import pytest

from tests.support.limits import nodes
from tests.support.loopback import ANA, BEN, GUILD

OTHER = GUILD + (1 << 22)
COUNTING_DOWN = "SELECT server FROM campaigns WHERE removed_at"


async def test_forget_erases_one_person_from_every_server(discord, host):
    leaver = replace(ANA, name="quillfeather")
    async with host.running():
        await discord.slash(leaver, "character create", name="Mara")
        await discord.slash(replace(leaver, guild=OTHER), "character create", name="Kit")
        await discord.slash(BEN, "character create", name="Dex")
        status, output = await host.command("forget", leaver.id)
        assert status == 1
        assert "Stop it first" in output
    status, output = await host.command("forget", leaver.id)
    assert status == 0
    assert f"server {GUILD}" in output
    assert f"server {OTHER}" in output
    assert not any(b"quillfeather" in each.read_bytes() for each in host.folder.glob("*.db"))
    assert not host.database.with_name("books.db-wal").exists()
    assert host.sql("SELECT user FROM people WHERE user") == [(BEN.id,)]
    assert "5 entries replayed" in (await host.command("verify"))[1]
    status, output = await host.command("forget", leaver.id)
    assert status == 1
    assert "hold nothing about" in output


@pytest.mark.parametrize(("user", "cause"), [(5, "no database at"), (1 << 70, "A user's id")])
async def test_a_refused_forget_makes_no_database(host, user, cause):
    status, output = await host.command("forget", user)
    assert status == 1
    assert cause in output
    assert not host.database.exists()


@pytest.mark.parametrize("policy", ["", "https://example.org/our_bot#privacy"])
async def test_help_links_to_the_hosts_privacy_policy(discord, host, policy):
    async with host.running(LEDGERDEMAIN_PRIVACY_POLICY=policy):
        reply = await discord.slash(ANA, "help")
    links = [node["url"] for node in nodes(reply.original["components"]) if "url" in node]
    assert links == list(filter(None, [policy]))


@pytest.mark.parametrize("policy", ["example.org", "https://a b.org", f"https://a.org/{'x' * 500}"])
async def test_a_policy_that_would_break_help_is_refused(host, policy):
    status, output = await host.command(LEDGERDEMAIN_PRIVACY_POLICY=policy)
    assert (status, output.count("\n")) == (1, 1)
    assert "LEDGERDEMAIN_PRIVACY_POLICY must be a web address" in output


async def test_a_removal_between_two_connections_starts_that_servers_countdown(discord, host):
    discord.gateway.guilds = (GUILD, OTHER)
    async with host.running():
        await discord.slash(ANA, "character create", name="Mara")
        await discord.slash(replace(ANA, guild=OTHER), "character create", name="Kit")
        await discord.until(lambda: "daily backup" in host.log)  # This hour's chores are done.
        assert host.sql(COUNTING_DOWN) == []
        discord.gateway.guilds = (GUILD,)
        await discord.gateway.start_new_session()
        await discord.until(lambda: host.sql(COUNTING_DOWN), patience=10)
        await discord.settle()
        assert host.sql(COUNTING_DOWN) == [(OTHER,)]
    assert "Traceback" not in host.log
