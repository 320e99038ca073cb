"""Resources' commands under /gm."""

from discord.app_commands import Range

from cogs.dispatch import Context, GmGroupCog, slash
from cogs.options.suggestions import AnyCharacter, CharacterList
from rules.resources.organisations import SKILL, Authorise, Found
from rules.resources.sheet import MOST_BALANCE, read_steps


class OrganisationCog(
    GmGroupCog, group_name="organisation", group_description="Organisations with Resources"
):
    """Organisations, and who may draw on them."""

    system = "resources"

    @slash(
        name="Its name",
        skill="Its Resources skill: 60 for a rebellion, 100 for an empire",
        balance="Its Balance",
    )
    async def create(
        self, ctx: Context, name: str, skill: Range[int, SKILL[0], SKILL[1]], balance: str = "0"
    ) -> None:
        """Found an organisation."""
        await ctx.play(Found(name, skill, read_steps(balance, "Balance", -MOST_BALANCE)))

    @slash(name="The organisation", to="Names, or a party", revoke="Take the authority away")
    async def authority(
        self, ctx: Context, name: AnyCharacter, to: CharacterList, revoke: bool = False
    ) -> None:
        """Let characters draw on an organisation."""
        await ctx.play(Authorise(ctx.character_id(name), ctx.character_ids(to), not revoke))
