"""Every cog, in the order in which /help and the manual list their commands."""

from collections.abc import Callable

from discord.ext import commands

from cogs.activities.commands import ActivityCog
from cogs.campaign.commands import CampaignCog
from cogs.characters.commands import CharacterCog
from cogs.cycle.commands import CycleCog
from cogs.desk.commands import DeskCog, RosterCog
from cogs.desk.corrections import CorrectionCog
from cogs.desk.economy.catalogues import CatalogueCog
from cogs.desk.economy.commands import AwardCog, ChargeCog, PartyCog, StandingCog
from cogs.desk.economy.grants import GrantCog
from cogs.desk.economy.sessions import SessionCog
from cogs.desk.files.exporting import ExportCog
from cogs.desk.files.importing import ImportCog
from cogs.desk.files.restoring import RestoreCog
from cogs.dispatch import Bot, GmCog, GroupCog
from cogs.games import panel_of
from cogs.help import HelpCog
from cogs.holdings.commands import FundCog, PayoutCog, TradeCog
from cogs.ledger.commands import LedgerCog
from cogs.play.commands import PanelCog
from cogs.privacy import PrivacyCog
from cogs.shop.commands import ShopCog
from rules.systems import SYSTEMS


class GmRootCog(GroupCog, group_name="gm", group_description="The GM's desk"):
    """Holds the commands of every GmCog before it.

    It is not hidden by permission, since that would hide it from a GM who has only a role.
    """

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        for cog in bot.cogs.values():
            for command in cog.subcommands if isinstance(cog, GmCog) else ():
                self.group.add_command(command)


COGS: tuple[Callable[[Bot], commands.Cog], ...] = (
    PanelCog,
    DeskCog,  # Before any other part of /gm, since a GM starts there.
    HelpCog,
    CharacterCog,
    FundCog,
    TradeCog,
    PayoutCog,
    CycleCog,
    ShopCog,
    ActivityCog,
    LedgerCog,
    AwardCog,
    PartyCog,
    RosterCog,
    CatalogueCog,
    ChargeCog,
    StandingCog,
    CorrectionCog,
    ExportCog,
    GrantCog,
    ImportCog,
    RestoreCog,
    *(cog for system in SYSTEMS for cog in panel_of(system).cogs),
    GmRootCog,
    SessionCog,
    CampaignCog,
    PrivacyCog,
)


async def load_cogs(bot: Bot) -> None:
    for cog in COGS:
        await bot.add_cog(cog(bot))
