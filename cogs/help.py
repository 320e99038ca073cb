"""/help, written from the command tree and the systems, so that it cannot fall behind them."""

from typing import Annotated, cast

from discord import app_commands

from cogs.plumbing import Bot, Cog, Context, GroupCog, slash, suggest
from cogs.plumbing.addresses import ScreenWriter
from cogs.plumbing.commands import commands_under
from cogs.plumbing.controls import link
from cogs.plumbing.scope import Scope
from rules.core import Books, Report, Section
from rules.core.registry import systems_on
from rules.core.screens import Link, Row, Screen
from rules.core.words import join_words, match_key, unknown_name
from rules.screens.desk import Desk
from rules.screens.desk.set_up import Welcome
from rules.screens.home import Home
from rules.systems import SYSTEMS

_PLAY = Link("Play", Home(), "primary")
_DESK = Link("GM's desk", Desk())
_SET_UP = Link("Set up", Welcome())


def _topics(bot: Bot) -> dict[str, list[app_commands.Group]]:
    """Give each topic's groups of commands. A system is one topic, however many groups it has."""
    topics: dict[str, list[app_commands.Group]] = {}
    for cog in bot.cogs.values():
        if isinstance(cog, GroupCog):
            topics.setdefault(cog.system or cog.group.name, []).append(cog.group)
    return topics


def _topic_names(scope: Scope) -> list[str]:
    return list(_topics(cast("Bot", scope.interaction.client)))


def _topic_called(typed: str, topics: dict[str, list[app_commands.Group]]) -> str:
    wanted = match_key(typed).removeprefix("/")
    for name, groups in topics.items():
        if any(wanted in (group.name, f"{group.name}s") for group in groups):
            return name
    raise unknown_name("topic called", typed, topics, f"The topics are {join_words(topics)}.")


def _getting_started(ctx: Context, topics: list[str]) -> Screen:
    rows = [Row("Play", "Your character, money and shops. Also /play.", link=_PLAY)]
    if ctx.actor.gm:
        rows.append(Row("Run the game", "Requests, pay and time. Also /gm desk.", link=_DESK))
    if ctx.actor.gm or ctx.manages_server:
        rows.append(Row("New server?", "Start here. Also /campaign setup.", link=_SET_UP))
    more = f"For commands and rulings, give /help a topic: {join_words(topics, 'or')}."
    rows.append(Row("", note=more))
    return Screen("Ledgerdemain", lines=["It keeps your campaign's books."], rows=rows)


def _topic(books: Books, name: str, groups: list[app_commands.Group]) -> Report:
    sections = [Section("Commands", [line for group in groups for line in _commands(group)])]
    system = next((each for each in SYSTEMS if each.name == name), None)
    if system is None:
        return Report(f"/{name}", [groups[0].description], sections)
    settings = [f"{each.field.name}: {each.text(books)}" for each in system.settings]
    rulings = [f"• {each}" for each in system.rulings]
    sections += [Section("Rulings", rulings), Section("This campaign's settings", settings)]
    lines = [system.about]
    if system not in systems_on(books):
        lines.append("It is turned off in this campaign. A GM can turn it on: /campaign systems.")
    return Report(system.title, lines, sections)


def _commands(group: app_commands.Group) -> list[str]:
    return [f"/{each.qualified_name}: {each.description}" for each in commands_under(group)]


class HelpCog(Cog):
    """First steps for a newcomer, and a page for each topic."""

    @slash("help", topic="A system, or a group of commands")
    async def show_help(
        self, ctx: Context, topic: Annotated[str, suggest(_topic_names)] | None = None
    ) -> None:
        """Get started, or see a system's commands and rulings."""
        topics = _topics(self.bot)
        if topic is None:
            screen = _getting_started(ctx, list(topics))
            writer = ScreenWriter(ctx.campaign.id)
            card = writer.card(screen, ctx.footer(), None)
            if self.bot.privacy_policy:
                card.components = [link("Privacy policy", self.bot.privacy_policy)]
            await ctx.responder.send(card)
        else:
            name = _topic_called(topic, topics)
            await ctx.show(_topic(ctx.books, name, topics[name]))


async def setup(bot: Bot) -> None:
    await bot.add_cog(HelpCog(bot))
