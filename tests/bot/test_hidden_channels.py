"""Channels that the bot may not view, which Discord sends without their names."""

from dataclasses import replace

import pytest

from tests.support.loopback import GM

VAULT = 960 << 22


def hide(discord):
    everyone_shut_out = {"id": str(GM.guild), "type": 0, "allow": "0", "deny": str(1 << 10)}
    discord.channels.places[VAULT] |= {
        "name": "___hidden___",
        "flags": 1 << 17,
        "permission_overwrites": [everyone_shut_out],
    }
    discord.channels.states[VAULT] = "forbidden"


@pytest.fixture(autouse=True)
def vault(discord):
    discord.channels.add(replace(GM, channel=VAULT))


async def test_one_is_neither_suggested_nor_tried(discord, host):
    hide(discord)
    async with host.running():
        suggested = await discord.autocomplete(GM, "campaign set", setting="log_channel", value="")
        assert "table" in str(suggested)
        assert "hidden" not in str(suggested)
        for typed in ("vault", "hiden", f"<#{VAULT}>"):
            refusal = await discord.slash(GM, "campaign set", setting="log_channel", value=typed)
            assert "View Channel" in refusal.text
            assert "hidden" not in refusal.text
    assert not discord.channels.refused


async def test_one_that_was_chosen_earlier_is_described(discord, host):
    async with host.running():
        await discord.slash(GM, "campaign set", setting="log_channel", value=VAULT)
    hide(discord)
    async with host.running():
        shown = await discord.slash(GM, "campaign show")
    assert f"a channel that the bot cannot see (id {VAULT})" in shown.text
