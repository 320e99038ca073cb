"""The Discord client. It only wires: the store to the dispatcher, and the cogs to the bot."""

import asyncio
import hashlib
import json
import logging
import time
from contextlib import suppress
from typing import Any

import discord

from bot.registration import commands_that_differ
from cogs.dispatch import Bot
from cogs.dispatch.commands import commands_under
from cogs.dispatch.dispatcher import Dispatcher
from cogs.dispatch.internals import announce, drop_from_cache, sync_payload
from cogs.loading import load_cogs
from cogs.mail.postman import Postman
from cogs.panel.channels import invite_link
from data.store.store import Store

log = logging.getLogger(__name__)

_SECONDS_TO_DISCONNECT = 2


class Ledgerdemain(Bot):
    """The bot, with every cog loaded, keeping its books in one store."""

    def __init__(self, store: Store, rate_limit: int = 0, **options: Any) -> None:
        super().__init__(**options)
        self.store = store
        self.command_ids: dict[str, int] = {}
        """Filled once the commands are registered, so that cards can link to them."""
        self.postman = Postman(self, store, self.command_ids)
        self.dispatcher = Dispatcher(store, rate_limit, self.command_ids, self.postman.wake)
        self._last_session: dict[int | None, list[discord.Guild]] = {}
        """The servers of each shard that is starting a new session."""

    async def setup_hook(self) -> None:
        await load_cogs(self)
        await self._register_commands()
        assert self.application_id is not None
        log.info("Invite the bot: %s", invite_link(self.application_id))

    async def close(self) -> None:
        """Once this returns, no command or letter is using the store, so that can be closed."""
        await self.dispatcher.finish()
        await self.postman.stop()
        with suppress(TimeoutError):  # A gateway that has gone silent never answers a goodbye.
            await asyncio.wait_for(super().close(), _SECONDS_TO_DISCONNECT)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        self._last_session[shard_id] = [each for each in self.guilds if each.shard_id == shard_id]

    async def on_shard_connect(self, shard_id: int) -> None:
        """Drop the servers that removed the bot while it was away, which no event announces.

        A new session replaces each server that it lists. A sharded client keeps the rest for ever.
        """
        for guild in self._last_session.pop(shard_id, []):
            if self.get_guild(guild.id) is guild:
                drop_from_cache(guild)
                announce(self, "guild_remove", guild)

    async def on_ready(self) -> None:
        self.postman.wake()

    async def on_user_forgotten(self, user: int) -> None:
        self.dispatcher.forget(user)
        self.postman.wake()  # For the GMs of each campaign, and the cards that have closed.

    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            await self.store.database.outbox.forget_refusal(after.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.stop_countdown(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.store.start_countdown(guild.id, int(time.time()))

    async def _register_commands(self) -> None:
        """Sync only on a change, since Discord rations syncs."""
        commands = self.tree.get_commands(type=discord.AppCommandType.chat_input)
        payload = [self.application_id, *sync_payload(self.tree)]
        digest = hashlib.sha256(json.dumps(payload).encode()).hexdigest()
        registered = await self.tree.fetch_commands()
        if digest != await self.store.note("commands") or commands_that_differ(self, registered):
            registered = await self.tree.sync()
            await self.store.set_note("commands", digest)
            log.info("Registered %d commands", len(commands))
        ids = {command.name: command.id for command in registered}
        for top in commands:
            for command in commands_under(top):
                self.command_ids[command.qualified_name] = ids[top.name]
