"""Every extension, in the order in which /help and the manual list their commands.

discord.py runs an extension afresh for each bot, so what two of them share lives in a plain module.
"""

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
    for name in EXTENSIONS:
        await bot.load_extension(name)
