"""/gm award, with an option for whatever each system can give."""

from cogs.dispatch import Context, GmCog, may_be_secret, slash
from cogs.dispatch.commands import filled_options, text_options
from cogs.options.suggestions import CharacterList
from rules.campaign.awards import GiveAward
from rules.features.feature import Award
from rules.systems import REGISTRY

_OPTIONS = {
    name: REGISTRY.all(Award)[name].about
    for name in sorted(REGISTRY.all(Award), key=lambda name: name == "levels")
}


class AwardCog(GmCog):
    """Awards, in the currency of any system."""

    @slash(to="Names with commas, a party, or everyone", **_OPTIONS)
    @may_be_secret
    @text_options(*_OPTIONS, last="reason")
    async def award(
        self, ctx: Context, to: CharacterList, reason: str | None = None, **amounts: str | None
    ) -> None:
        """Award money, XP or levels to one character or many."""
        await ctx.play(GiveAward(ctx.character_ids(to), filled_options(amounts)), reason)
