"""Typing commands, asking for suggestions and saying yes, with no Discord in between."""

import inspect
import time
from contextlib import asynccontextmanager
from itertools import count
from typing import get_args

from cogs.dispatch import Bot
from cogs.dispatch.commands import commands_under
from cogs.dispatch.context import Context
from cogs.dispatch.scope import Scope
from cogs.loading import load_cogs
from cogs.options.reading import TextOption
from cogs.render.addresses import OFFER, PRESS_AND_RETURN, split_route
from rules.engine import Refusal
from tests.support.limits import nodes
from tests.support.shortcut import GUILD, USERS, Seen, Shortcut, Tap, open_shortcut

_MOST_QUESTIONS = 4
_CONFIRMING = (OFFER, PRESS_AND_RETURN, "forget", "delete")


class Answer(Seen):
    """All that one interaction was answered with."""

    def __init__(self):
        super().__init__()
        self.cards = []
        self.made_entry = False

    async def send(self, card):
        self.cards.append(card)
        await super().send(card)

    replace = send

    async def retire(self, _word, successor=None):
        if successor:
            await self.send(successor)

    @property
    def refusal(self):
        """Give what a panel said, if it refused. Anywhere else, a refusal is raised."""
        is_bad = any(card.report.tone == "bad" and not card.entry for card in self.cards)
        return self.text if is_bad and not self.changed else ""

    @property
    def yes(self):
        """Give the button that goes on, if this stopped at a question."""
        if self.made_entry:
            return None
        ids = (
            each["custom_id"]
            for each in nodes(self.messages)
            if "label" in each and "custom_id" in each
        )
        return next((each for each in ids if split_route(each)[0] in _CONFIRMING), None)


class _Filled(dict):
    """A half-typed command's options, as discord.py's namespace gives them."""

    __getattr__ = dict.get


class Driver(Shortcut):
    """A shortcut that stands in for the dispatcher too, and so reaches every cog."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._events = count(time.time_ns())  # The file remembers those of earlier drivers.
        self.bot = Bot()
        self.bot.dispatcher = self
        self.refused_answers = self._dispatcher.refused_answers
        self.trails = self._dispatcher.trails

    @property
    def commands(self):
        tops = self.bot.tree.get_commands()
        return {each.qualified_name: each for top in tops for each in commands_under(top)}

    async def send(self, tap):
        name, values = split_route(tap.custom_id)
        route = self.bot.routes[name]
        _, *arguments = route.read_values(values)
        interaction = self._interaction(tap)
        await self.dispatch(interaction, lambda ctx: route.method(ctx, *arguments))
        return interaction.answer

    async def slash(self, user, command, options):
        interaction = self._interaction(Tap(user, ""))
        interaction.message = None
        interaction.namespace = _Filled(options)
        values = {}
        for option in command.parameters:
            if option.display_name in options:
                value = options[option.display_name]
                reader = _reader_of(command, option)
                values[option.name] = (
                    await reader.transform(interaction, value) if reader else value
                )
        await command.callback(command.binding, interaction, **values)
        return interaction.answer

    async def suggest(self, user, command, option, typed, options):
        interaction = self._interaction(Tap(user, ""))
        interaction.namespace = _Filled(options)
        return await _reader_of(command, option).autocomplete(interaction, typed)

    async def see_through(self, user, answer):
        """Say yes to each question, as whoever may, and raise whatever refusal ends it."""
        for _ in range(_MOST_QUESTIONS):
            if not answer.yes:
                break
            answer = await self._say_yes(user, answer.yes)
        if answer.refusal:
            raise Refusal(answer.refusal)

    async def _say_yes(self, user, button):
        refusals = []
        for presser in dict.fromkeys([user, USERS.gm, USERS.neighbour]):
            try:
                answer = await self.send(Tap(presser, button))
            except Refusal as refusal:
                refusals.append(str(refusal))
                continue
            if not answer.refusal:
                return answer
            refusals.append(answer.refusal)
        raise Refusal(" / ".join(refusals))

    async def dispatch(self, interaction, handler):
        answer = interaction.answer = Answer()
        last_entry, before = self.campaign.last_entry, self._version()
        await handler(Context(interaction, self.store, self.server, self.campaign, answer))
        answer.made_entry = self.campaign.last_entry != last_entry
        answer.changed = self._version() != before

    def admits_suggestion(self, _user):
        return True

    async def scope_of(self, interaction):
        return Scope(interaction, self.store, self.server, self.campaign)

    def _version(self):
        """Read no offer's contents, which would be timed as the bot's own work."""
        offers = self._connection.execute("SELECT count(*), max(id) FROM offers").fetchone()
        return self.campaign.last_entry, offers

    def _interaction(self, tap):
        interaction = super()._interaction(tap)
        interaction.guild_id = GUILD
        interaction.filesize_limit = 10 << 20
        interaction.client = self.bot
        return interaction


def _reader_of(command, option):
    annotations = [inspect.signature(command.callback).parameters[option.name].annotation]
    for each in annotations:
        if isinstance(each, TextOption):
            return each
        annotations += get_args(each)
    return None


@asynccontextmanager
async def open_driver(path):
    async with open_shortcut(path, Driver) as driver, driver.bot:
        await load_cogs(driver.bot)
        yield driver
