"""/help, written from the command tree and the systems, so that it cannot fall behind them."""

from typing import Annotated, NamedTuple, cast

from discord import app_commands

from cogs.desk.home import Desk
from cogs.desk.setup.set_up import Welcome
from cogs.dispatch import Bot, Cog, Context, GroupCog, route, slash
from cogs.dispatch.commands import commands_under
from cogs.dispatch.scope import Scope
from cogs.options.suggestions import suggest
from cogs.play.home import PLAY
from cogs.render.cards import Card
from cogs.ui.forms import Picking
from cogs.ui.pages import Link, Pick, Row, Screen, ToCog
from cogs.ui.parts import in_parts
from rules.engine import Books, Report, Section
from rules.features.system import System
from rules.systems import SYSTEMS
from rules.text.names import match_key, unknown_name
from rules.text.words import join_words
from rules.values.reader import Choice
from rules.values.settings import is_on

_DESK = Link("GM's desk", Desk())
_SET_UP = Link("Set up", Welcome())

_HELP = "help"
_TOPIC = "help_topic"
_LINES_IN_A_PART = 16
"""About as many as a phone shows at once, between a topic's title and its menu."""

_Topics = dict[str, list[app_commands.Group]]


class _Part(NamedTuple):
    """As much of a topic as is shown at a time."""

    heading: str
    lines: list[str]
    gist: str = ""
    """What the menu says that it holds."""


def _topics(bot: Bot) -> _Topics:
    """Give each topic's groups of commands. A system is one topic, however many groups it has."""
    topics: _Topics = {}
    for cog in bot.cogs.values():
        if isinstance(cog, GroupCog):
            topics.setdefault(cog.system or cog.group.name, []).append(cog.group)
    return topics | {each.name: [] for each in SYSTEMS if each.name not in topics}


def _topic_names(scope: Scope) -> list[str]:
    """A game that is off is not offered, though its page opens by name."""
    off = {each.name for each in SYSTEMS if not is_on(scope.books, each.name)}
    return [name for name in _topics(cast("Bot", scope.interaction.client)) if name not in off]


def _topic_called(ctx: Context, typed: str, topics: _Topics) -> str:
    wanted = match_key(typed).removeprefix("/")
    for name, groups in topics.items():
        if wanted == name or any(wanted in (group.name, f"{group.name}s") for group in groups):
            return name
    offered = _topic_names(ctx)
    raise unknown_name("topic called", typed, offered, f"The topics are {join_words(offered)}.")


def _getting_started(ctx: Context, bot: Bot) -> Screen:
    rows = [Row("Play", "opens your character, money and shops. So does typing /play.")]
    links = [PLAY]
    if ctx.actor.gm:
        rows.append(Row("GM's desk", "has requests, pay and time."))
        links.append(_DESK)
    if ctx.actor.gm or ctx.manages_server:
        rows.append(Row("Set up", "starts a new server off."))
        links.append(_SET_UP)
    if bot.privacy_policy:
        links.append(Link("Privacy policy", bot.privacy_policy))
    abouts = {name: groups[0].description for name, groups in _topics(bot).items() if groups}
    topics = [Choice(name, name, abouts.get(name, "")) for name in _topic_names(ctx)]
    menu = Pick("Commands and rules for…", ToCog(_TOPIC), Picking(topics))
    subtitle = "It tracks your table's money, gear and time"
    return Screen("Ledgerdemain", subtitle, rows=rows, menus=[menu], links=links)


def _topic_card(ctx: Context, bot: Bot, typed: str) -> Card:
    """Show the part of a topic that was picked, or else its first, with a menu of the others."""
    topics = _topics(bot)
    name = _topic_called(ctx, typed, topics)
    system = next((each for each in SYSTEMS if each.name == name), None)
    parts = _command_parts(topics[name]) if topics[name] else []
    if system:
        parts += _system_parts(ctx.books, system)
    shown = next((each for each in parts if each.heading == ctx.selected_value), parts[0])
    title = system.title if system else f"/{name}"
    lines = _introduce(ctx.books, system) if system else [topics[name][0].description]
    others = [Choice(each.heading, each.heading, each.gist) for each in parts if each != shown]
    label = "Rulings, settings and more…" if system else "More commands…"
    menu = Pick(label, ToCog(_HELP, [name]), Picking(others))
    report = Report(title, lines, [Section(shown.heading, shown.lines)])
    return Card(report, ctx.footer(), private=True, controls=[menu])


def _introduce(books: Books, system: System) -> list[str]:
    if is_on(books, system.name):
        return [system.about]
    off = "It is turned off in this campaign. A GM can turn it on."
    return [system.about, off]


def _system_parts(books: Books, system: System) -> list[_Part]:
    rulings = [f"• {each}" for each in system.rulings]
    settings = [f"• {each.title}: {each.in_words(each.text(books))}" for each in system.settings]
    return [*_dealt("Rulings", rulings), *_dealt("This campaign's settings", settings)]


def _command_parts(groups: list[app_commands.Group]) -> list[_Part]:
    """Put the everyday commands before those in subgroups."""
    commands = [each for group in groups for each in commands_under(group)]
    commands.sort(key=lambda each: each.parent not in groups)
    names = {
        f"/{each.qualified_name} · {each.description}": each.qualified_name.split()[1]
        for each in commands
    }
    return [
        part._replace(gist=", ".join(dict.fromkeys(names[line] for line in part.lines)))
        for part in _dealt("Commands", list(names))
    ]


def _dealt(heading: str, lines: list[str]) -> list[_Part]:
    parts = in_parts([Section(heading, lines)], _LINES_IN_A_PART)
    if len(parts) == 1:
        return [_Part(heading, lines)]
    return [
        _Part(
            f"{heading}, {number} of {len(parts)}", [line for each in part for line in each.lines]
        )
        for number, part in enumerate(parts, start=1)
    ]


class HelpCog(Cog):
    """First steps for a newcomer, and a page for each topic."""

    @slash("help", topic="A game, or a group of commands")
    async def show_help(
        self, ctx: Context, topic: Annotated[str, suggest(_topic_names)] | None = None
    ) -> None:
        """Get started, or see a game's commands and rulings."""
        if topic is None:
            await ctx.responder.send(Card.of(_getting_started(ctx, self.bot), ctx.footer()))
        else:
            await ctx.responder.send(_topic_card(ctx, self.bot, topic))

    @route(_HELP)
    async def turn_to_part(self, ctx: Context, topic: str) -> None:
        await ctx.responder.replace(_topic_card(ctx, self.bot, topic))

    @route(_TOPIC)
    async def open_topic(self, ctx: Context) -> None:
        await ctx.responder.send(_topic_card(ctx, self.bot, ctx.selected_value))
