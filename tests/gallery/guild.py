"""The Discord server that the gallery's table plays on, with nothing amiss."""

from types import SimpleNamespace
from unittest.mock import Mock

import discord

from tests.gallery.campaigns import GM, NAMES
from tests.support.shortcut import CHANNEL, ROLE

GM_CHANNEL = CHANNEL + 1
ROLE_NAMES = {ROLE: "Game Master"}
CHANNEL_NAMES = {CHANNEL: "campaign", GM_CHANNEL: "behind-the-screen"}

GM_MEMBER = Mock(discord.Member, id=GM.id, _roles=[ROLE])
GM_MEMBER.name = NAMES[GM]


class Guild:
    """Answers what the pages ask of a server's cache."""

    me = None

    def get_role(self, number):
        name = ROLE_NAMES.get(number)
        return name and SimpleNamespace(name=name, mentionable=True)

    def get_channel_or_thread(self, number):
        name = CHANNEL_NAMES.get(number)
        return name and SimpleNamespace(name=name, guild=self)
