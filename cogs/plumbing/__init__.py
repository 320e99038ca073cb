"""The Discord plumbing that every cog shares."""

from cogs.plumbing.base import Bot, Cog, GmCog, GmGroupCog, GroupCog
from cogs.plumbing.commands import Quantity, may_be_secret, slash
from cogs.plumbing.context import Context
from cogs.plumbing.routes import route
from cogs.plumbing.suggestions import AnyCharacter, CharacterList, OwnCharacter, suggest

__all__ = [
    "AnyCharacter",
    "Bot",
    "CharacterList",
    "Cog",
    "Context",
    "GmCog",
    "GmGroupCog",
    "GroupCog",
    "OwnCharacter",
    "Quantity",
    "may_be_secret",
    "route",
    "slash",
    "suggest",
]
