"""The same bot, on a throwaway database, in SimCord's browser preview."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.client import Ledgerdemain
from bot.demo_campaign import GM, OPENING, PLAYERS, SUGGESTIONS
from bot.run import until_stopped
from data.store import open_store


async def demo(port: int | None) -> None:
    with TemporaryDirectory() as folder:
        async with (
            open_store(Path(folder, "demo.db")) as store,
            simcord.run(Ledgerdemain(store, shard_count=1), settle_timeout=30) as env,
        ):
            await env.bot.user.edit(username="Ledgerdemain")  # type: ignore[union-attr]
            guild = env.create_guild("The Table")
            channel = guild.create_text_channel("campaign")
            role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
            people = {name: guild.add_member(env.create_user(name)) for name in PLAYERS}
            people[GM] = guild.add_member(env.create_user(GM), roles=[role])
            for name, command, options in OPENING:
                result = await people[name].slash(channel, command, **options)
                if result.ephemeral:
                    raise RuntimeError(
                        f"The demo's /{command} was refused: {env.transcript()[-500:]}"
                    )
            viewers = list(people.values())
            async with env.preview(
                channel, viewers=viewers, layout="channel", port=port
            ) as preview:
                print(f"Open {preview.url}\n\n{SUGGESTIONS}", flush=True)
                await until_stopped(asyncio.ensure_future(preview.wait_closed()))
