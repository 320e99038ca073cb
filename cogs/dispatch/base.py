"""The classes that the bot and its cogs are built on."""

from collections.abc import Mapping
from typing import Any, ClassVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.dispatch.commands import describe_options
from cogs.dispatch.context import Context
from cogs.dispatch.internals import (
    accept_hidden_channels,
    keep_commands_out_of_tree,
    keep_group_out_of_tree,
)
from cogs.dispatch.routes import Route, answer_press, routes_of
from rules.values.settings import require_system

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Bot(commands.AutoShardedBot):
    """A bot of slash commands and buttons, for servers only. It reads no messages."""

    def __init__(self, privacy_policy: str = "", **options: Any) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **options,
        )
        accept_hidden_channels(self)
        self.routes: dict[str, Route] = {}
        self.privacy_policy = privacy_policy
        """The address of the host's, if it has one."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _ROUTED:
            await answer_press(self.routes, interaction)


class Cog(commands.Cog):
    """A cog whose `@slash` methods are commands, and whose `@route` methods answer presses."""

    system: ClassVar[str] = ""
    """The game system that must be on for any of them to run."""
    shared_options: ClassVar[Mapping[str, str]] = {}
    """Descriptions of the options that several of its commands have."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for member in vars(cls).values():
            if isinstance(member, app_commands.Command):
                describe_options(member, cls.shared_options)

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        for route in routes_of(self):
            if route.name in self.bot.routes:
                raise ValueError(f"Two routes are called {route.name}")
            self.bot.routes[route.name] = route

    async def cog_unload(self) -> None:
        for route in routes_of(self):
            del self.bot.routes[route.name]

    def check_access(self, ctx: Context) -> None:
        """Refuse whoever may not use this cog. It runs before each command and each press."""
        if self.system:
            require_system(ctx.books, self.system)


class GroupCog(Cog, commands.GroupCog):
    """A cog whose commands share their first word, as in /wealth check."""

    @property
    def group(self) -> app_commands.Group:
        assert self.app_command is not None
        return self.app_command


class GmCog(Cog):
    """A cog for GMs only. `GmRootCog` puts its `subcommands` under /gm."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.subcommands = self.get_app_commands()
        keep_commands_out_of_tree(self)

    def check_access(self, ctx: Context) -> None:
        ctx.require_gm()
        super().check_access(ctx)


class GmGroupCog(GmCog, commands.GroupCog):
    """A cog for GMs whose commands share their second word, as in /gm party save."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        assert self.app_command is not None
        self.group = self.app_command
        self.subcommands = [self.group]
        keep_group_out_of_tree(self)
