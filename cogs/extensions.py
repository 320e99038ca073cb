"""Every extension, in the order in which /help and the manual list their commands."""

from importlib import import_module

from cogs.plumbing import Bot
from rules.systems import SYSTEMS

EXTENSIONS = (
    "cogs.panels",
    "cogs.gm.desk",  # Before any other part of /gm, since a GM starts there.
    "cogs.help",
    "cogs.offers",
    "cogs.characters",
    "cogs.party",
    "cogs.cycle",
    "cogs.shop",
    "cogs.ledger.cog",
    # The parts of /gm that every campaign has.
    "cogs.gm.awards",
    "cogs.gm.cast",
    "cogs.gm.catalogues",
    "cogs.gm.charges",
    "cogs.gm.corrections",
    "cogs.gm.exporting",
    "cogs.gm.grants",
    "cogs.gm.importing",
    "cogs.gm.requests",
    "cogs.gm.restoring",
    # Each system's commands, with its own parts of /gm.
    *(f"cogs.{system.name}" for system in SYSTEMS),
    # /gm itself, made of all the parts above.
    "cogs.gm.group",
    "cogs.campaign.cog",
    "cogs.privacy",
)


async def load_extensions(bot: Bot) -> None:
    """Import each as usual. `Bot.load_extension` would run its module again for every bot."""
    for name in EXTENSIONS:
        await import_module(name).setup(bot)
