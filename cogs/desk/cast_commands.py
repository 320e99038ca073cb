"""The GM's view of the cast: the roster, who plays whom, and parties."""

from typing import Annotated

import discord

from cogs.desk.economy.parties import Parties
from cogs.dispatch import Bot, Context, GmCog, GmGroupCog, slash
from cogs.options.suggestions import AnyCharacter, CharacterList, suggest
from cogs.panel.panel import Panel
from data.tables.people import User
from rules.campaign import sheets
from rules.campaign.characters import Assign
from rules.campaign.parties import Disband, SaveParty
from rules.characters.character import Party

PartyName = Annotated[str, suggest(lambda scope: [each.name for each in scope.books.owned(Party)])]


class PartyCog(GmGroupCog, group_name="party", group_description="Saved groups of characters"):
    """Saved groups, which stand for their members in a list of names."""

    shared_options = {"name": "The party's name"}

    @slash(members="Names with commas, or other parties")
    async def save(self, ctx: Context, name: PartyName, members: CharacterList) -> None:
        """Save a party, or change who is in it."""
        await ctx.play(SaveParty(name, ctx.character_ids(members)))

    @slash()
    async def remove(self, ctx: Context, name: PartyName) -> None:
        """Forget a party."""
        await ctx.play(Disband(name))

    @slash()
    async def show(self, ctx: Context) -> None:
        """List the parties."""
        await Panel(ctx).open(Parties())


class RosterCog(GmCog):
    """The whole cast, and who plays whom."""

    @slash()
    async def roster(self, ctx: Context) -> None:
        """See everyone at a glance, with debtors, idle trainers and Assets owed."""
        name = ctx.campaign.people.name
        await ctx.show(await ctx.read_books(lambda books: sheets.roster(books, name)))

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


async def setup(bot: Bot) -> None:
    await bot.add_cog(PartyCog(bot))
    await bot.add_cog(RosterCog(bot))
