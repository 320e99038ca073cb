"""/cycle"""

from cogs.plumbing import (
    Bot,
    CharacterList,
    Context,
    GroupCog,
    OwnCharacter,
    slash,
)
from rules.campaign import cycle as rules
from rules.core.settings import Calendar


class CycleCog(GroupCog, group_name="cycle", group_description="The campaign's calendar"):
    """The date, and the passing of days and cycles."""

    @slash()
    async def status(self, ctx: Context, character: OwnCharacter | None = None) -> None:
        """Show the date, and what the cycle's end will do to you."""
        whose = ctx.own_character_if_any(character)
        await ctx.show(rules.status(ctx.books, whose))

    @slash(days="Days that pass, up to 3,600; what is left of the cycle if left out")
    async def end(self, ctx: Context, days: int | None = None) -> None:
        """Preview the cycle's end, for a GM to confirm."""
        await ctx.play(rules.EndCycle(ctx.books.get(Calendar).cycle, days))

    @slash(
        days="Days that pass, up to 3,600",
        duty="Such as travel: it takes the first block of each day",
        who="Who has that duty: names, or a party; everyone if left out",
    )
    async def advance(
        self, ctx: Context, days: int, duty: str = "", who: CharacterList | None = None
    ) -> None:
        """Preview days passing within the cycle, for a GM to confirm."""
        on_duty = frozenset(ctx.character_ids(who)) if who else None
        await ctx.play(rules.Advance(ctx.books.get(Calendar).days, days, duty, on_duty))


async def setup(bot: Bot) -> None:
    await bot.add_cog(CycleCog(bot))
