"""`ledgerdemain doctor`, on the stand-in."""

import os
import shlex
import time

import pytest

from data.sqlite.database import backup_folder, migrate
from data.sqlite.snapshots import take
from tests.support.disk import damage
from tests.support.loopback import ANA, TOKEN, Discord
from tests.support.process import Host

POLICY = {"LEDGERDEMAIN_PRIVACY_POLICY": "https://example.org/privacy"}
# View Channel, Send Messages, Attach Files, Mention Everyone and Send Messages in Threads.
NEEDED = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 17 | 1 << 38
ADMINISTRATOR = 1 << 3


def on_servers(permissions=NEEDED, scopes=("bot", "applications.commands")):
    defaults = {"scopes": list(scopes), "permissions": str(permissions)}
    return {"integration_types_config": {"0": {"oauth2_install_params": defaults}}}


def back_up(host, day):
    copy = backup_folder(host.database) / f"{day}.db"
    copy.parent.mkdir(exist_ok=True)
    take(host.database, copy)
    return copy


async def test_a_healthy_bot_passes_while_it_runs(discord, host):
    discord.application = on_servers()
    async with host.running():
        await discord.slash(ANA, "character create", name="Mara")
        await discord.until(lambda: list(backup_folder(host.database).glob("*.db")))
        status, output = await host.doctor(**POLICY)
        assert "Mara" in (await discord.slash(ANA, "character sheet")).text
    assert status == 0
    assert [line.split()[0] for line in output.splitlines()] == ["ok"] * 6, output
    assert f"permissions={NEEDED}" in output
    assert TOKEN not in output


async def test_before_the_first_start_it_changes_nothing(discord, host):
    status, output = await host.doctor()
    assert status == 0, output
    assert "none of the commands yet" in output
    assert "LEDGERDEMAIN_PRIVACY_POLICY" in output
    assert list(host.folder.iterdir()) == []
    assert discord.syncs == 0
    assert not discord.gateway.connected.is_set()


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("not-the-token", "rejected")])
async def test_without_a_good_token_it_still_checks_the_disk(host, token, cause):
    migrate(host.database)
    status, output = await host.doctor(DISCORD_TOKEN=token)
    assert status == 1
    assert cause in output
    assert "Reset Token" in output
    assert "is sound" in output
    assert "not-the-token" not in output


async def test_no_connection_is_not_blamed_on_the_token(tmp_path):
    async with Discord() as stopped:
        host = Host(stopped, tmp_path)
    status, output = await host.doctor()
    assert status == 1
    assert "Could not ask Discord" in output
    assert "Reset Token" not in output


@pytest.mark.parametrize(
    ("settings", "expected_status", "advice"),
    [
        ({"interactions_endpoint_url": "https://example.org"}, 1, "Clear Interactions Endpoint"),
        ({"bot_require_code_grant": True}, 1, "Turn off Requires OAuth2 Code Grant"),
        ({"integration_types_config": {"1": {}}}, 1, "Tick Guild Install"),
        ({"integration_types_config": {"0": {}, "1": {}}}, 0, "Untick User Install"),
        (on_servers(0, ["applications.commands"]), 0, "leaves out the scope bot, View Channel"),
        (on_servers(NEEDED - (1 << 15)), 0, "leaves out Attach Files."),
        (on_servers(NEEDED | ADMINISTRATOR), 0, "asks for Administrator, which"),
    ],
)
async def test_each_wrong_install_setting_is_named(
    discord, host, settings, expected_status, advice
):
    discord.application = settings
    status, output = await host.doctor()
    assert status == expected_status
    assert advice in output
    assert "install settings are right" not in output


async def test_commands_that_another_program_changed_are_mended_by_a_restart(discord, host):
    async with host.running():
        discord.commands["wealth"]["options"].pop()
    status, output = await host.doctor()
    assert status == 1
    assert "differ from this release's: /wealth." in output
    async with host.running():
        assert (await host.doctor())[0] == 0


@pytest.mark.parametrize("mishap", [damage, os.remove])
async def test_the_command_that_it_gives_brings_a_database_back(host, mishap):
    migrate(host.database)
    sound = back_up(host, "2026-01-01")
    mishap(host.database)
    status, output = await host.doctor()
    assert status == 1
    (remedy,) = (line for line in output.splitlines() if "run: ledgerdemain" in line)
    arguments = shlex.split(remedy.partition("run: ledgerdemain")[2])
    assert str(sound) in arguments
    assert (await host.command(*arguments))[0] == 0
    assert (await host.doctor())[0] == 0


async def test_a_place_that_cannot_hold_a_database(host):
    (host.folder / "file").touch()
    status, output = await host.doctor(LEDGERDEMAIN_DATABASE=str(host.folder / "file" / "books.db"))
    assert status == 1
    assert "cannot be written" in output


async def test_a_damaged_or_old_backup(host):
    migrate(host.database)
    older = back_up(host, "2026-01-01")
    newer = back_up(host, "2026-01-02")
    damage(newer)
    status, output = await host.doctor()
    assert status == 1
    assert f"{newer} is not sound. The newest sound one is {older}." in output

    newer.unlink()
    five_days_ago = time.time() - 5.5 * 24 * 60 * 60
    os.utime(older, (five_days_ago, five_days_ago))
    assert "is 5 days old" in (await host.doctor())[1]
