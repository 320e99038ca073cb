"""A stand-in for Discord's REST API and gateway on 127.0.0.1, for driving a bot as a real process.

SimCord runs one user action at a time, inside the test's own process. This covers the rest:
overlapping commands, repeated events, signals, kill -9 and timing. It needs only aiohttp.

    async with Discord() as discord, discord.bot(python, "bot", env) as process:
        reply = await discord.slash(ANA, "wealth check", pdc=31, take=20)
        await discord.click(ANA, reply, "Pay exactly")

A breach of the limits modelled here is answered with an error and listed in `Discord.faults`.
An action returns at the bot's first message; `settle()` waits for the rest. There is one shard.
"""

from tests.support.loopback.people import ANA, BEN, CHANNEL, GM, GUILD, Person
from tests.support.loopback.replies import EPHEMERAL
from tests.support.loopback.server import LAUNCHER, TOKEN, Discord

__all__ = [
    "ANA",
    "BEN",
    "CHANNEL",
    "EPHEMERAL",
    "GM",
    "GUILD",
    "LAUNCHER",
    "TOKEN",
    "Discord",
    "Person",
]
