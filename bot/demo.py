"""The same bot, on a throwaway database, in SimCord's browser preview."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import Ledgerdemain
from bot.demo_campaign import (
    ACTIVITIES,
    BACKSTORY,
    GM,
    ON_SHOW,
    PANELS,
    PLAYERS,
    SUGGESTIONS,
    TWO_GAMES,
)
from bot.run import until_stopped
from bot.settings import Misconfigured
from data.store.campaign import Campaign
from data.store.moves import Caller
from data.store.store import Store, open_store
from data.tables.people import User
from rules.house.sheets.keeping_activities import SaveActivity


async def demo(port: int | None) -> None:
    try:
        await _serve(port)
    except simcord.SetupError as error:
        raise Misconfigured(f"The demo could not start: {error}") from None


async def _serve(port: int | None) -> None:
    with TemporaryDirectory() as folder:
        async with (
            open_store(Path(folder, "demo.db")) as store,
            simcord.run(simulated_bot(store), settle_timeout=30) as env,
        ):
            channel, viewers = await _set_the_table(env, store)
            # SimCord's own clock stands in the past, so every request would seem yet to come.
            now = datetime.now(UTC)
            async with env.preview(
                channel, viewers=viewers, layout="channel", port=port, presentation_time=now
            ) as preview:
                print(f"Open {preview.url}\n\n{SUGGESTIONS}", flush=True)
                await until_stopped(asyncio.ensure_future(preview.wait_closed()))


async def _set_the_table(
    env: simcord.Env, store: Store
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    assert env.bot.user is not None
    await env.bot.user.edit(username="Ledgerdemain")
    guild = env.create_guild("The Table")
    channel = guild.create_text_channel("campaign")
    backstage = guild.create_text_channel("backstory")
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
    people = {name: guild.add_member(env.create_user(name)) for name in PLAYERS}
    people[GM] = guild.add_member(env.create_user(GM), roles=[role])
    campaign = (await store.server(guild.id)).at([])
    for place, commands in ((backstage, BACKSTORY + TWO_GAMES), (channel, ON_SHOW)):
        for name, command, options in commands:
            before = await _progress_of(campaign)
            await people[name].slash(place, command, **options)
            assert await _progress_of(campaign) != before, f"the demo's /{command} was refused"
    gm = Caller(User(people[GM].id, GM), gm=True, event=None)
    for name, cells in ACTIVITIES.items():
        await campaign.play(gm, SaveActivity(name, cells))
    for name, command in PANELS.items():
        await people[name].slash(channel, command)
    return channel, list(people.values())


async def _progress_of(campaign: Campaign) -> tuple[int, int]:
    return campaign.last_entry, len(await campaign.offers.requests())


def simulated_bot(store: Store) -> Ledgerdemain:
    bot = Ledgerdemain(store, shard_count=1)
    bot.postman.seconds_apart = 0  # SimCord's clock stalls on one sleep after another.
    return bot
