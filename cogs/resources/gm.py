"""Resources' commands under /gm."""

from typing import Annotated

from cogs.dispatch import Context, GmGroupCog, slash
from cogs.options.reading import read_by
from cogs.options.suggestions import AnyCharacter, CharacterList
from rules.resources.cards.balance import TYPICAL_SKILLS
from rules.resources.organisations import Authorise, Found
from rules.resources.readers import FOUNDING_SKILL, SIGNED_BALANCE


class OrganisationCog(
    GmGroupCog, group_name="organisation", group_description="Organisations with Resources"
):
    """Organisations, and who may draw on them."""

    system = "resources"

    @slash(
        name="Its name",
        skill=f"Its Resources skill: {TYPICAL_SKILLS}",
        balance="Its Balance",
    )
    async def create(
        self,
        ctx: Context,
        name: str,
        skill: Annotated[int, read_by(FOUNDING_SKILL)],
        balance: Annotated[int, read_by(SIGNED_BALANCE)] = 0,
    ) -> None:
        """Found an organisation."""
        await ctx.play(Found(name, skill, balance))

    @slash(name="The organisation", to="Names, or a party", revoke="Take the authority away")
    async def authority(
        self, ctx: Context, name: AnyCharacter, to: CharacterList, revoke: bool = False
    ) -> None:
        """Let characters draw on an organisation."""
        await ctx.play(Authorise(ctx.character_id(name), ctx.character_ids(to), not revoke))
