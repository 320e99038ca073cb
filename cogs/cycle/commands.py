"""/cycle"""

from typing import Annotated

from discord.app_commands import Range

from cogs.cycle.outlook import Outlook
from cogs.dispatch import Context, GroupCog, slash
from cogs.dispatch.commands import filled_options, text_options
from cogs.options.reading import read_by
from cogs.options.suggestions import CharacterList, OwnCharacter, character_slash
from cogs.panel.panel import Panel
from cogs.render.addresses import IN_USE
from rules.calendar.actions import Advance, EndCycle
from rules.economy.charges.charge import PayArrears
from rules.features.time import DayStep
from rules.systems import REGISTRY
from rules.values.settings import DAYS_TO_PASS, MOST_DAYS_AT_ONCE, Calendar

_DAY_OPTIONS = dict(option for step in REGISTRY.all(DayStep).values() for option in step.options)


class CycleCog(GroupCog, group_name="cycle", group_description="The campaign's calendar"):
    """The date, and the passing of days and cycles."""

    @slash()
    async def status(self, ctx: Context, character: OwnCharacter | None = None) -> None:
        """Show the date, and what the cycle's end will do to you."""
        whose = ctx.own_character_if_any(character)
        await Panel(ctx, whose.id if whose else IN_USE).open(Outlook())

    @character_slash()
    async def pay(self, ctx: Context) -> None:
        """Pay your arrears now, instead of at the cycle's end."""
        await ctx.play(PayArrears(ctx.character.id))

    @slash(days="Days that pass, up to 3,600; what is left of the cycle if left out")
    async def end(self, ctx: Context, days: Range[int, 0, MOST_DAYS_AT_ONCE] | None = None) -> None:
        """Preview the cycle's end, for a GM to confirm."""
        await ctx.play(EndCycle(ctx.books.get(Calendar).cycle, days))

    @slash(
        days="Days that pass, up to 3,600",
        who="To whom that applies: names, or a party; everyone if left out",
        **_DAY_OPTIONS,
    )
    @text_options(*_DAY_OPTIONS, last="who")
    async def advance(
        self,
        ctx: Context,
        days: Annotated[int, read_by(DAYS_TO_PASS)],
        who: CharacterList | None = None,
        **options: str | None,
    ) -> None:
        """Preview days passing within the cycle, for a GM to confirm."""
        chosen = frozenset(ctx.character_ids(who)) if who else None
        today = ctx.books.get(Calendar).days
        await ctx.play(Advance(today, days, filled_options(options), chosen))
