"""Every extension, in the order in which /help and the manual list their commands."""

from importlib import import_module

from cogs.dispatch import Bot
from rules.systems import SYSTEMS

EXTENSIONS = (
    "cogs.play.commands",
    "cogs.desk.commands",  # Before any other part of /gm, since a GM starts there.
    "cogs.help",
    "cogs.play.offers",
    "cogs.characters.commands",
    "cogs.holdings.commands",
    "cogs.cycle.commands",
    "cogs.shop.commands",
    "cogs.ledger.commands",
    # The parts of /gm that every campaign has.
    "cogs.desk.economy.awards",
    "cogs.desk.economy.party_commands",
    "cogs.desk.characters.commands",
    "cogs.desk.economy.catalogues",
    "cogs.desk.economy.charges",
    "cogs.desk.corrections",
    "cogs.desk.files.exporting",
    "cogs.desk.economy.grants",
    "cogs.desk.files.importing",
    "cogs.desk.files.restoring",
    # Each system's commands, with its own parts of /gm.
    *(f"cogs.{system.name}.extension" for system in SYSTEMS),
    # /gm itself, made of all the parts above.
    "cogs.desk.group",
    "cogs.campaign.commands",
    "cogs.privacy",
)


async def load_extensions(bot: Bot) -> None:
    """Import each as usual. `Bot.load_extension` would run its module again for every bot."""
    for name in EXTENSIONS:
        await import_module(name).setup(bot)
