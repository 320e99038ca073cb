"""/gm desk, /gm requests, /gm roster and /gm assign"""

import discord

from cogs.desk.characters.roster import Roster
from cogs.desk.home import Desk
from cogs.desk.requests import Requests
from cogs.dispatch import Context, GmCog, slash
from cogs.options.suggestions import AnyCharacter
from cogs.panel.panel import Panel
from data.tables.people import User
from rules.campaign.characters import Assign


class DeskCog(GmCog):
    """The GM's private panel."""

    @slash()
    async def desk(self, ctx: Context) -> None:
        """Run the campaign by tapping."""
        await Panel(ctx).open(Desk())

    @slash()
    async def requests(self, ctx: Context) -> None:
        """Approve or deny what is waiting."""
        await Panel(ctx).open(Requests())


class RosterCog(GmCog):
    """Every character, and who plays whom."""

    @slash()
    async def roster(self, ctx: Context) -> None:
        """See everyone at a glance, with debtors, idle trainers and Assets owed."""
        await Panel(ctx).open(Roster())

    @slash(character="Who changes hands", player="Their new player; no one if left out")
    async def assign(
        self, ctx: Context, character: AnyCharacter, player: discord.User | None = None
    ) -> None:
        """Hand a character to a player."""
        character_id = ctx.character_id(character)
        if player:
            action = Assign(character_id, ctx.person_number(player))
            await ctx.play(action, named=[User(player.id, player.name)])
        else:
            await ctx.play(Assign(character_id, None))
