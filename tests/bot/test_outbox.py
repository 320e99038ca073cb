"""Notices against the real process, with Discord failing in each of the ways that it can."""

import asyncio
from dataclasses import replace

import pytest

from tests.support.disk import UNSENT
from tests.support.loopback import ANA, CHANNEL, GM
from tests.support.loopback.channels import pinged_by

GM_ROLE = 950 << 22
STAFF, LOG, THREAD, FOREIGN = (number << 22 for number in range(951, 955))
RUNNER = replace(GM, roles=(GM_ROLE,), channel=STAFF)
IN_THREAD = replace(ANA, channel=THREAD, thread_of=CHANNEL)


@pytest.fixture(autouse=True)
def channels(discord):
    for person in (RUNNER, IN_THREAD, replace(GM, channel=LOG)):
        discord.channels.add(person)


async def set_up(discord):
    await discord.slash(ANA, "character create", name="Mara")
    await discord.slash(GM, "gm award", to="Mara", wealth="+17")
    await discord.slash(RUNNER, "campaign set", setting="gm_roles", value=GM_ROLE)
    await discord.slash(RUNNER, "campaign set", setting="gm_channel", value=STAFF)
    await discord.slash(RUNNER, "campaign set", setting="log_channel", value=LOG)
    await discord.until(lambda: len(discord.posts_in(LOG)) == 2)  # Its greeting, and that entry.
    await discord.settle()
    discord.posts.clear()


async def posted(discord, channel, count=1):
    await discord.until(lambda: len(discord.posts_in(channel)) >= count)
    return discord.card(discord.posts_in(channel)[count - 1])


async def all_sent(discord, host):
    await discord.until(lambda: not host.sql(f"{UNSENT} AND awaits IS NULL"))


async def test_a_request_reaches_the_gms_and_its_answer_the_player(discord, host):
    async with host.running():
        await set_up(discord)
        asked = await discord.slash(ANA, "character level")
        notice = await posted(discord, STAFF)
        assert pinged_by(notice.messages[0]) == [GM_ROLE]
        assert f"/{CHANNEL}/{asked.original['id']}" in str(notice.messages[0])

        await discord.click(RUNNER, notice, "Approve")
        answer = await posted(discord, CHANNEL)
        assert pinged_by(answer.messages[0]) == [ANA.id]
        assert "level 2" in answer.text
        await discord.until(lambda: "Approved" in asked.text)
        assert "Waiting" not in asked.text + notice.text
        assert not asked.button("Deny")
        assert not notice.button("Deny")
        assert "level 2" in (await posted(discord, LOG)).text


async def test_a_kill_between_a_commit_and_its_reply_loses_nothing(discord, host):
    async with host.running() as process:
        await set_up(discord)
        discord.messages.deaf = True
        typing = asyncio.create_task(discord.slash(ANA, "character level"))
        await discord.until(lambda: host.sql("SELECT 1 FROM offers WHERE request"))
        process.kill()
        typing.cancel()
    discord.messages.deaf = False
    assert discord.posts == []
    async with host.running():
        assert (await posted(discord, STAFF)).button("Approve")
        assert "Sent late" in (await posted(discord, CHANNEL)).text
        await all_sent(discord, host)
    assert len(discord.posts) == 2


async def test_a_kill_before_discord_answers_shows_no_second_notice(discord, host):
    async with host.running() as process:
        await set_up(discord)
        taken = discord.channels.stalls[STAFF] = asyncio.Event()
        asked = await discord.slash(ANA, "character level")
        await asyncio.wait_for(taken.wait(), 20)
        process.kill()
    del discord.channels.stalls[STAFF]
    assert host.sql("SELECT count(*) FROM outbox WHERE awaits IS NULL") == [(1,)]
    async with host.running():
        await all_sent(discord, host)
        (notice,) = discord.posts
        await discord.click(ANA, asked, "Withdraw")
        await discord.until(lambda: "Withdrawn" in discord.card(notice).text)


async def test_a_replayed_command_whose_token_is_dead_is_still_seen(discord, host):
    async with host.running():
        await set_up(discord)
        await discord.replay_after_resume(ANA, "wealth check", pdc=31, take=20)
        card = await posted(discord, CHANNEL)
        assert "Entry 6" in (await posted(discord, LOG)).text
        assert "$12,589.25" in (await discord.click(ANA, card, "Pay exactly")).text
        await all_sent(discord, host)
    assert len(discord.posts_in(CHANNEL)) == 1


async def test_a_lost_secret_reply_is_mentioned_but_not_shown(discord, host):
    async with host.running():
        await set_up(discord)
        await discord.replay_after_resume(ANA, "wealth check", pdc=31, take=20, secret=True)
        card = await posted(discord, CHANNEL)
        await all_sent(discord, host)
    assert "went through" in card.text
    assert "Mara" not in card.text
    assert len(discord.posts) == 1


async def test_passing_faults_are_outlasted_in_order_and_delay_no_other_channel(discord, host):
    async with host.running():
        await set_up(discord)
        discord.channels.mishaps[LOG] = [503, 429, 500]
        for name in ("Ash", "Birch", "Cedar"):
            await discord.slash(RUNNER, "character create", name=name)
        await discord.slash(ANA, "character level")
        await posted(discord, LOG, 3)
    assert [each["channel_id"] for each in discord.posts] == [str(STAFF), *[str(LOG)] * 3]
    copies = [discord.card(each).text for each in discord.posts_in(LOG)]
    assert all(name in text for name, text in zip(("Ash", "Birch", "Cedar"), copies, strict=True))


async def test_a_channel_that_hangs_delays_no_other(discord, host):
    async with host.running():
        await set_up(discord)
        discord.channels.stalls[LOG] = asyncio.Event()
        await discord.slash(RUNNER, "character create", name="Ash")
        await discord.slash(ANA, "character level")
        assert (await posted(discord, STAFF)).button("Approve")


@pytest.mark.parametrize(
    ("state", "trouble"), [("forbidden", "refused"), ("deleted", "gone"), ("locked", "archived")]
)
async def test_a_closed_channel_is_noted_and_not_asked_again(discord, host, state, trouble):
    async with host.running():
        await set_up(discord)
        await discord.slash(IN_THREAD, "character level")
        notice = await posted(discord, STAFF)
        discord.channels.states[THREAD] = state
        await discord.click(RUNNER, notice, "Approve")
        assert "level 2" in (await posted(discord, LOG)).text
        await discord.until(lambda: not host.sql(UNSENT))
    assert host.sql("SELECT channel, trouble FROM closed_channels") == [(THREAD, trouble)]
    assert discord.channels.refused[THREAD] <= 2  # One for the answer, and one for the old card.
    assert "Traceback" not in host.log


async def test_an_archived_thread_gets_its_answer_and_its_card_closes(discord, host):
    async with host.running():
        await set_up(discord)
        asked = await discord.slash(IN_THREAD, "character level")
        notice = await posted(discord, STAFF)
        discord.channels.states[THREAD] = "archived"
        await discord.click(RUNNER, notice, "Deny")
        assert "Denied" in (await posted(discord, THREAD)).text
        await discord.until(lambda: not asked.button("Approve"))


@pytest.mark.parametrize("outcome", ["Withdrawn", "Lapsed"])
async def test_a_card_in_an_archived_thread_closes_with_no_answer_to_post(discord, host, outcome):
    async with host.running():
        await set_up(discord)
        asked = await discord.slash(IN_THREAD, "cycle end")
        await posted(discord, STAFF)
        discord.channels.states[THREAD] = "archived"
        if outcome == "Withdrawn":
            await discord.click(ANA, await discord.slash(ANA, "cycle end"), "Withdraw")
        else:
            await discord.click(RUNNER, await discord.slash(RUNNER, "cycle end"), "End cycle 1")
        await discord.until(lambda: not host.sql(UNSENT))
    assert outcome in asked.text
    assert not asked.button("Approve")
    (note,) = discord.posts_in(THREAD)
    assert outcome in discord.card(note).text
    assert pinged_by(note) == ([] if outcome == "Withdrawn" else [ANA.id])


async def test_nothing_is_posted_in_another_servers_channel(discord, host):
    discord.channels.add(replace(IN_THREAD, guild=777 << 22, channel=FOREIGN))
    async with host.running():
        await set_up(discord)
    host.sql(f"UPDATE records SET value = replace(value, '{LOG}', '{FOREIGN}')")
    async with host.running():
        await discord.slash(RUNNER, "character create", name="Ash")
        await all_sent(discord, host)
    assert discord.posts == []
    assert host.sql("SELECT channel, trouble FROM closed_channels") == [(FOREIGN, "gone")]


async def test_a_stop_while_discord_hangs_loses_nothing_and_repeats_nothing(discord, host):
    async with host.running() as process:
        await set_up(discord)
        gm = replace(RUNNER, channel=CHANNEL)
        assert "+5 Balance" in (await discord.slash(gm, "gm award", to="Mara", balance="5")).text
        entries = host.sql("SELECT count(*) FROM entries")
        discord.messages.deaf = True
        typing = asyncio.create_task(discord.slash(gm, "gm award", to="Mara", balance="15"))
        await discord.until(lambda: host.sql("SELECT count(*) FROM entries") > entries)
        process.terminate()
        assert await process.wait() == 0  # That reply is never answered.
        typing.cancel()
    discord.messages.deaf = False
    async with host.running():
        await all_sent(discord, host)
    (late,) = discord.posts_in(CHANNEL)
    assert "+15 Balance" in discord.card(late).text
    assert "Traceback" not in host.log
