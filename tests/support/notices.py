"""Reading what the bot has posted of its own accord, and whom that pinged."""

import asyncio
import time

from bot.clock import Clock
from bot.upkeep import do_chores
from tests.support.table import Reply

DAY = 24 * 60 * 60


class Posted(Reply):
    """A public card, read from a channel's history."""

    private = False

    def __init__(self, message):
        self.message = message

    @property
    def _layout(self):
        return [each.to_dict() for each in self.message.components]


def pings(table, channel):
    """List the ids that the bot's own posts in a channel have been allowed to ping."""
    posts = [
        each.json.get("allowed_mentions", {})
        for each in table.env.http_requests
        if each.method == "POST" and each.path == f"/channels/{channel.id}/messages"
    ]
    assert not any(each.get("parse") for each in posts)
    return [int(who) for each in posts for who in [*each.get("users", []), *each.get("roles", [])]]


def cards(channel):
    """List the public cards in a channel, as they now stand."""
    public = (each for each in channel.history() if each.components and not each.flags.ephemeral)
    return [Posted(each) for each in public]


def afresh(channel, card):
    return next(each for each in cards(channel) if each.message.id == card.message.id)


async def remind(table, after):
    """Run the chores as the bot's own task, since SimCord gives that a clock of its own."""
    with table.env._bot_scope():  # noqa: SLF001
        chores = asyncio.create_task(do_chores(table.env.bot, 0, int(time.time()) + after))
    await chores
    await table.env.settle()


async def tick(table, now, clock=None):
    await (clock or Clock(table.env.bot)).tick(now)
    await all_sent(table)


async def all_sent(table):
    async with asyncio.timeout(20):
        while table.sql("SELECT 1 FROM outbox WHERE awaits IS NULL AND held_by IS NULL"):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    await table.env.settle()
