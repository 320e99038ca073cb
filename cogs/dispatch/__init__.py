"""From an interaction to a cog's method, and from its result to the reply."""

from cogs.dispatch.base import Bot, Cog, GmCog, GmGroupCog, GroupCog
from cogs.dispatch.commands import may_be_secret, slash
from cogs.dispatch.context import Context
from cogs.dispatch.routes import route

__all__ = [
    "Bot",
    "Cog",
    "Context",
    "GmCog",
    "GmGroupCog",
    "GroupCog",
    "may_be_secret",
    "route",
    "slash",
]
