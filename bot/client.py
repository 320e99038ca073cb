"""The Discord client. It only wires: the commands to the tree, and presses to their routes."""

import hashlib
import json
import logging
import time
from typing import Any

import discord
from discord import app_commands

from cogs.plumbing.presses import on_press
from cogs.plumbing.reception import Reception
from cogs.tree import COMMANDS
from data.store.privacy import set_removed
from data.store.store import Store

log = logging.getLogger(__name__)

# Replies need no permission. These are for the optional log channel.
_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, embed_links=True, attach_files=True
)


class Ledgerdemain(discord.AutoShardedClient):
    def __init__(self, store: Store, rate_limit: int = 0, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.store = store
        self.reception = Reception(store, rate_limit)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self._register_commands()
        assert self.application_id is not None
        log.info(
            "Invite the bot: %s",
            discord.utils.oauth_url(self.application_id, permissions=_PERMISSIONS),
        )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await on_press(interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await set_removed(self.store, guild.id, None)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await set_removed(self.store, guild.id, int(time.time()))

    async def _register_commands(self) -> None:
        """Sync only on a change, since Discord rations syncs."""
        payload = [self.application_id, *(command.to_dict(self.tree) for command in COMMANDS)]
        digest = hashlib.sha256(json.dumps(payload).encode()).hexdigest()
        registered = {command.name for command in await self.tree.fetch_commands()}
        if digest != await self.store.note("commands") or registered != {c.name for c in COMMANDS}:
            await self.tree.sync()
            await self.store.set_note("commands", digest)
            log.info("Registered %d commands", len(COMMANDS))
