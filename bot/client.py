"""The Discord client. It only wires: the store to the dispatcher, and the cogs to the bot."""

import hashlib
import json
import logging
import time
from typing import Any

import discord

from cogs.extensions import load_extensions
from cogs.plumbing import Bot
from cogs.plumbing.channels import PERMISSIONS
from cogs.plumbing.commands import commands_under
from cogs.plumbing.dispatcher import Dispatcher
from data.store.store import Store

log = logging.getLogger(__name__)


class Ledgerdemain(Bot):
    """The bot, with every cog loaded, keeping its books in one store."""

    def __init__(self, store: Store, rate_limit: int = 0, **options: Any) -> None:
        super().__init__(**options)
        self.store = store
        self.dispatcher = Dispatcher(self, store, rate_limit)

    async def setup_hook(self) -> None:
        await load_extensions(self)
        await self._register_commands()
        assert self.application_id is not None
        log.info(
            "Invite the bot: %s",
            discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS),
        )

    async def on_ready(self) -> None:
        self.dispatcher.postman.wake()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.stop_countdown(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.store.start_countdown(guild.id, int(time.time()))

    async def _register_commands(self) -> None:
        """Sync only on a change, since Discord rations syncs."""
        commands = self.tree.get_commands()
        payload = [self.application_id, *(command.to_dict(self.tree) for command in commands)]
        digest = hashlib.sha256(json.dumps(payload).encode()).hexdigest()
        registered = await self.tree.fetch_commands()
        names = {command.name for command in commands}
        if digest != await self.store.note("commands") or {c.name for c in registered} != names:
            registered = await self.tree.sync()
            await self.store.set_note("commands", digest)
            log.info("Registered %d commands", len(commands))
        ids = {command.name: command.id for command in registered}
        for top in commands:
            for command in commands_under(top):  # type: ignore[arg-type]
                self.dispatcher.command_ids[command.qualified_name] = ids[top.name]
