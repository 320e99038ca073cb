"""The real bot on SimCord with a real SQLite file, and people to type at it."""

import re
from contextlib import AsyncExitStack
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import discord
import simcord

import tests.support.member_search  # noqa: F401
from bot.demo import simulated_bot
from cogs.dispatch.internals import sync_payload
from cogs.render.layout import FOOTER_ID
from data.analysis import replay
from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.characters.naming import character_named
from rules.text.icons import Icon
from tests.support.dice import ScriptedDice
from tests.support.disk import sql
from tests.support.limits import message_faults, nodes

_ICONS = re.compile("|".join(f"{each} " for each in Icon if each != Icon.WARNING))


def as_read(markup):
    """Give text as a reader sees it, without its markup, and with no icon but a warning."""
    markup = _ICONS.sub("", markup)
    marks = r"\\(.)|<(/[a-z ]+):\d+>|^(?:###|-#) |\*\*|[\u2068\u2069]"
    return re.sub(marks, lambda found: found[1] or found[2] or "", markup, flags=re.MULTILINE)


def text_of(message):
    """Read a message from a channel's history."""
    components = [each.to_dict() for each in message.components]
    return as_read("\n".join(node["content"] for node in nodes(components) if "content" in node))


class Reply:
    """The card that answered a command or a press."""

    def __init__(self, result, pressed=None):
        self.result = result
        self.message = [result.response or pressed, *result.followups][-1]
        assert self.message, "the bot did not answer"
        body = {"embeds": [e.to_dict() for e in self.message.embeds], "components": self._layout}
        assert not list(message_faults(body))

    @classmethod
    def of(cls, message):
        return cls(SimpleNamespace(response=message, followups=[]))

    @property
    def first(self):
        """The card before the private one that followed it."""
        return Reply.of(self.result.response)

    @property
    def raw(self):
        texts = [node["content"] for node in nodes(self._layout) if "content" in node]
        for embed in self.message.embeds:  # A card from version 1.
            texts += filter(None, [embed.title, embed.description, embed.footer.text])
        return "\n".join(texts)

    @property
    def text(self):
        return as_read(self.raw)

    @property
    def title(self):
        return self.text.partition("\n")[0] if self.raw.startswith("### ") else ""

    @property
    def footer(self):
        footers = (node["content"] for node in nodes(self._layout) if node.get("id") == FOOTER_ID)
        return as_read(next(footers, ""))

    @property
    def entry(self):
        """The latest entry that the card shows."""
        found = re.match(r"Entr(?:y|ies [\d, ]+ and) (\d+)", self.footer)
        return found and int(found[1])

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def refused(self):
        return self.private and not (self.title or self.controls or self.message.embeds)

    @property
    def controls(self):
        return [node for node in nodes(self._layout) if "custom_id" in node]

    @property
    def buttons(self):
        return [
            each["label"] for each in self.controls if "label" in each and not each.get("disabled")
        ]

    @property
    def _layout(self):
        return self.message.components

    async def file(self):
        (attachment,) = self.message.attachments
        return attachment.filename, await attachment.read()

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.buttons}>"


class Person:
    """Calling one runs a slash command, which must not be refused."""

    def __init__(self, table, member, channel):
        self.table, self.member, self.channel = table, member, channel

    async def __call__(self, command, /, **options):
        return _accepted(await self.slash(command, **options))

    async def slash(self, command, /, **options):
        return Reply(await self.member.slash(self.channel, command, **options))

    async def refused(self, command, /, **options):
        """Run a command that must be refused, in private, with nothing changed."""
        return await self._refused(self.slash(command, **options))

    async def click(self, reply, label):
        return _accepted(await self.press(reply, label))

    async def press(self, reply, label):
        (full,) = (each for each in reply.buttons if each.startswith(label))
        return Reply(await self.member.click(reply.message, label=full), reply.message)

    async def refused_click(self, reply, label):
        return await self._refused(self.press(reply, label))

    async def confirms(self, command, label, /, **options):
        """Run a command that asks first, and press one of its buttons."""
        return await self.click(await self(command, **options), label)

    async def in_full(self, card):
        """Open a card's entry, where a player finds their own figures."""
        return await self("ledger entry", number=card.entry)

    async def hands_over_to(self, role):
        """Make GMs of a role that this person lacks, in spite of the warning."""
        warning = await self("campaign set", setting="gm_roles", value=role)
        return await self.click(warning, "Change anyway")

    async def imports(self, content, name="roster.csv", **options):
        content = content.encode() if isinstance(content, str) else content
        return await self.slash("gm import", file=(name, content), **options)

    async def exports(self, what="roster"):
        _, content = await (await self("gm export", format=what)).file()
        return content

    async def pick(self, reply, menu, *values):
        (control,) = (c for c in reply.controls if c.get("placeholder", "").startswith(menu))
        result = await self.member.select(reply.message, values, custom_id=control["custom_id"])
        return _accepted(Reply(result, reply.message))

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        return [choice["value"] for choice in choices]

    def at(self, channel):
        return Person(self.table, self.member, channel)

    async def _refused(self, attempt):
        before = self.table.dump()
        reply = await attempt
        assert reply.refused, reply
        assert self.table.dump() == before
        return reply


def _accepted(reply):
    assert not reply.refused, reply
    return reply


class Server:
    def __init__(self, table, name):
        self.table = table
        self.guild = table.env.create_guild(name)
        self.channel = self.guild.create_text_channel("table")
        manager = self.guild.create_role(
            "Staff", permissions=discord.Permissions(manage_guild=True)
        )
        self.gm, self.ana, self.ben = self.join("gm", manager), self.join("ana"), self.join("ben")

    def join(self, name, *roles):
        member = self.guild.add_member(self.table.env.create_user(name), roles=roles)
        return Person(self.table, member, self.channel)

    async def campaign(self):
        campaign = (await self.table.store.server(self.guild.id)).at([self.channel.id])
        await campaign.ready()
        return campaign

    async def thread(self, channel):
        parent = self.table.env.bot.get_channel(channel.id)
        await parent.create_thread(name="market", type=discord.ChannelType.public_thread)
        await self.table.env.settle()
        return channel.threads[-1]

    async def faults(self):
        return (await (await self.campaign()).read_ledger(replay.verify)).faults

    async def id_of(self, name):
        return character_named((await self.campaign()).books, name).id

    async def seed(self, action):
        """Run an action as the GM without a command, where a test needs hundreds."""
        call = Caller(User(self.gm.member.id, "gm"), gm=True, event=None)
        return await (await self.campaign()).play(call, action)


class _PromptEnv(simcord.Env):
    """Looks every millisecond to see whether the bot has finished.

    SimCord sleeps for 50 ms after most commands. Only `settle` takes a shorter `idle`, and its
    actors do not call that. Should it rename this method, the tests will only be slower.
    """

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"idle": 0.001})


async def _sync_quickly(env):
    """Hand SimCord the commands. A real sync copies and parses them, for a third of a start."""
    payload = sync_payload(env.bot.tree)
    for command in payload:
        assert not command.pop("nsfw")  # SimCord knows no such field.
    registered = env.backend.register_commands(None, payload)
    return [SimpleNamespace(name=each["name"], id=int(each["id"])) for each in registered]


class Table:
    def __init__(self, path):
        self.path, self.dice = path, ScriptedDice()
        self._running = AsyncExitStack()

    async def __aenter__(self):
        self.env = _PromptEnv(await self._bot(), settle_timeout=30)
        with patch.object(self.env.bot.tree, "sync", partial(_sync_quickly, self.env)):
            await self.env.start()
        self.home = Server(self, "Home")
        await self.home.campaign()
        return self

    async def __aexit__(self, *_):
        async with self._running:
            await self.env.shutdown()
        self.env.raise_errors()

    async def restart(self):
        await self._running.aclose()
        await self.env.restart_bot(await self._bot())

    async def another_server(self):
        server = Server(self, "Elsewhere")
        await server.campaign()
        return server

    def dump(self):
        tables = ("people", "records", "entries", "parts", "reasons", "offers")
        return {name: self.sql(f"SELECT * FROM {name}") for name in tables}

    def sql(self, query, *values):
        return sql(self.path, query, *values)

    async def _bot(self):
        self.store = await self._running.enter_async_context(open_store(self.path, self.dice))
        bot = simulated_bot(self.store)
        self._running.push_async_callback(bot.close)  # SimCord never closes it.
        return bot
