"""/gm party"""

from typing import Annotated

from cogs.desk.economy.parties import PartiesPage
from cogs.dispatch import Context, GmGroupCog, slash
from cogs.options.suggestions import CharacterList, suggest
from cogs.panel.panel import Panel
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
        await Panel(ctx).open(PartiesPage())
