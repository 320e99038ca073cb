"""What Discord says of the token, the application and its commands. No gateway is opened."""

import asyncio
from collections.abc import Iterator

import aiohttp
import discord

from bot.doctor.findings import Finding, Verdict
from bot.registration import commands_that_differ
from cogs.dispatch import Bot
from cogs.loading import load_cogs
from cogs.panel.channels import PERMISSIONS, invite_link, permission_names
from rules.text.words import join_words

_PATIENCE = 20
_SCOPES = ("applications.commands", "bot")
_UNCHECKED = "so the install settings and the commands were not checked."
_NEW_TOKEN = "Press Reset Token on the developer portal's Bot page, and put the new one in .env."


async def examine_application(token: str) -> list[Finding]:
    if not token:
        return [Finding(Verdict.FAULT, f"DISCORD_TOKEN is not set, {_UNCHECKED}", _NEW_TOKEN)]
    try:
        async with asyncio.timeout(_PATIENCE), Bot() as bot:
            await bot.login(token)
            await load_cogs(bot)
            commands = _examine_commands(bot, await bot.tree.fetch_commands())
    except discord.LoginFailure:
        return [Finding(Verdict.FAULT, f"Discord rejected DISCORD_TOKEN, {_UNCHECKED}", _NEW_TOKEN)]
    except (aiohttp.ClientError, discord.HTTPException, TimeoutError) as error:
        cause = str(error) or f"no answer in {_PATIENCE} s"
        text = f"Could not ask Discord ({cause}), {_UNCHECKED}"
        return [Finding(Verdict.FAULT, text, "Check this machine's connection, and try again.")]
    application = bot.application
    assert application is not None
    accepted = Finding(Verdict.OK, f"Discord accepts the token of {application.name}.")
    return [accepted, *_examine_install_settings(application), commands]


def _examine_install_settings(application: discord.AppInfo) -> list[Finding]:
    if problems := [*_obstacles(application), *_misleading_offers(application)]:
        return problems
    link = invite_link(application.id)
    return [Finding(Verdict.OK, f"The install settings are right. Invite the bot: {link}")]


def _obstacles(application: discord.AppInfo) -> Iterator[Finding]:
    """Find the settings that keep the bot from joining a server, or from hearing it."""
    if application.interactions_endpoint_url:
        yield Finding(
            Verdict.FAULT,
            "Discord sends every command to a web address, and none to the bot.",
            "Clear Interactions Endpoint URL on the developer portal's General Information page.",
        )
    if application.bot_require_code_grant:
        yield Finding(
            Verdict.FAULT,
            "The invite link cannot add the bot, because the application asks for a code grant.",
            "Turn off Requires OAuth2 Code Grant on the developer portal's Bot page.",
        )
    if application.user_integration_config and not application.guild_integration_config:
        yield Finding(
            Verdict.FAULT,
            "The application cannot be installed on a server.",
            "Tick Guild Install on the developer portal's Installation page.",
        )


def _misleading_offers(application: discord.AppInfo) -> Iterator[Finding]:
    """Find what is wrong with the Add App button on the bot's profile."""
    if application.user_integration_config:
        yield Finding(
            Verdict.WARNING,
            "People can add the application to their own accounts, where it has no commands.",
            "Untick User Install on the developer portal's Installation page.",
        )
    defaults = _default_install(application)
    if defaults is None:
        return
    lacking = [f"the scope {scope}" for scope in _SCOPES if scope not in defaults.scopes]
    lacking += permission_names(PERMISSIONS & ~defaults.permissions)
    where = "under Default Install Settings on the developer portal's Installation page."
    if lacking:
        text = f"The Add App button leaves out {join_words(lacking)}."
        yield Finding(Verdict.WARNING, text, f"Add what is missing {where}")
    if needless := permission_names(defaults.permissions & ~PERMISSIONS):
        text = f"The Add App button asks for {join_words(needless)}, which the bot never uses."
        yield Finding(Verdict.WARNING, text, f"Remove what is needless {where}")


def _default_install(application: discord.AppInfo) -> discord.AppInstallParams | None:
    if application.custom_install_url:
        return None  # The button follows that link, and ignores the defaults.
    on_servers = application.guild_integration_config
    if on_servers and on_servers.oauth2_install_params:
        return on_servers.oauth2_install_params
    return application.install_params


def _examine_commands(bot: Bot, registered: list[discord.app_commands.AppCommand]) -> Finding:
    if not registered:
        remedy = "Start the bot, which registers them."
        return Finding(Verdict.WARNING, "Discord has none of the commands yet.", remedy)
    if differing := commands_that_differ(bot, registered):
        names = join_words(f"/{name}" for name in differing)
        return Finding(
            Verdict.FAULT,
            f"Discord's commands differ from this release's: {names}.",
            "Stop any other program that uses this token, then restart the bot.",
        )
    return Finding(Verdict.OK, f"All {len(registered)} commands are registered.")
