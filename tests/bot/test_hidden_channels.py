"""Channels that the bot may not view, which Discord sends without their names."""

from dataclasses import replace

import pytest

from tests.support.loopback import ANA, GM

VAULT = 960 << 22


def hide(discord):
    everyone_shut_out = {"id": str(GM.guild), "type": 0, "allow": "0", "deny": str(1 << 10)}
    discord.channels.hide(VAULT, GM.guild, position=0, permission_overwrites=[everyone_shut_out])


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


async def mending_page(discord):
    return await discord.click(GM, await discord.slash(GM, "gm desk"), "Mend")


async def test_the_desk_describes_one_that_is_in_use(discord, host):
    async with host.running():
        await discord.slash(ANA, "character create", name="Mara")
        await discord.slash(GM, "campaign set", setting="gm_channel", value=VAULT)
        await discord.gateway.dispatch("CHANNEL_UPDATE", discord.channels.hide(VAULT, GM.guild))
        page = await mending_page(discord)
    assert f"cannot post in a channel that the bot cannot see (id {VAULT})" in page.text
    assert "View Channel" in page.text
    assert "hidden" not in page.text


async def test_the_desk_tells_of_a_refusal_that_the_permissions_did_not_predict(discord, host):
    async with host.running():
        await discord.slash(ANA, "character create", name="Mara")
        await discord.slash(GM, "campaign set", setting="gm_channel", value=VAULT)
        discord.channels.states[VAULT] = "forbidden"
        await discord.slash(ANA, "character level")
        await discord.until(lambda: host.sql("SELECT 1 FROM closed_channels"))
        assert "Discord refused the bot's last post in #table" in (await mending_page(discord)).text

        allowed = {"id": str(GM.guild), "type": 0, "allow": str(1 << 11), "deny": "0"}
        mended = discord.channels.places[VAULT] | {"permission_overwrites": [allowed]}
        await discord.gateway.dispatch("CHANNEL_UPDATE", mended)
        await discord.until(lambda: not host.sql("SELECT 1 FROM closed_channels"))
        assert "refused" not in (await mending_page(discord)).text


async def test_those_of_every_kind_may_lack_their_usual_fields(discord, host):
    text, voice, category, stage, forum = 0, 2, 4, 13, 15
    kinds = (text, voice, category, stage, forum)
    for kind in kinds:
        discord.channels.hide(VAULT + kind, GM.guild, kind)
    async with host.running():
        for kind in kinds:
            nulls = dict.fromkeys(["position", "permission_overwrites", "available_tags"])
            made = discord.channels.hide(VAULT + 100 + kind, GM.guild, kind, **nulls)
            await discord.gateway.dispatch("CHANNEL_CREATE", made)
            await discord.gateway.dispatch("CHANNEL_UPDATE", discord.channels.places[VAULT + kind])
        suggested = await discord.autocomplete(GM, "campaign set", setting="log_channel", value="")
        assert "table" in str(suggested)
    assert "Traceback" not in host.log
