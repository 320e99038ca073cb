"""Putting mistakes right: undo, reveal, rejudge and set."""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import Range

from cogs.dispatch import Context, GmCog, slash
from cogs.dispatch.scope import Scope
from cogs.options.suggestions import AnyCharacter, character_in_options, suggest, value_meant
from rules.campaign.columns import SetValue, column_called, columns_on
from rules.engine.action import WIDEST_MODIFIER
from rules.ledger.rejudge import Rejudge
from rules.ledger.reveal import Reveal
from rules.ledger.undo.action import Undo


def _fields(scope: Scope) -> Iterable[tuple[str, str]]:
    return [(f"{each.name}: {each.about}", each.name) for each in columns_on(scope.books)]


def _current(scope: Scope) -> Iterable[str]:
    field = value_meant(scope, scope.interaction.namespace.field or "", _fields)
    column = column_called(scope.books, field)
    return filter(None, [column.text(scope.books, character_in_options(scope))])


class CorrectionCog(GmCog):
    """Changes to what the ledger has already recorded."""

    @slash(entry="Its number; the latest if left out")
    async def undo(self, ctx: Context, entry: Range[int, 1] | None = None) -> None:
        """Preview taking an entry back."""
        await ctx.play(Undo(entry))

    @slash(entry="Its number")
    async def reveal(self, ctx: Context, entry: Range[int, 1]) -> None:
        """Make a secret entry public."""
        await ctx.play(Reveal(entry))

    @slash(entry="The check's entry number", modifier="What to add to it, such as 2 or -5")
    async def rejudge(
        self,
        ctx: Context,
        entry: Range[int, 1],
        modifier: Range[int, -WIDEST_MODIFIER, WIDEST_MODIFIER],
        reason: str | None = None,
    ) -> None:
        """Judge a check again, with the same die and a changed modifier."""
        await ctx.play(Rejudge(entry, modifier), reason)

    @slash(
        "set", character="Whose", field="Which value", value="Its new value; none empties a list"
    )
    async def override(
        self,
        ctx: Context,
        character: AnyCharacter,
        field: Annotated[str, suggest(_fields)],
        value: Annotated[str, suggest(_current)],
        reason: str | None = None,
    ) -> None:
        """Override any of a character's values."""
        await ctx.play(SetValue(ctx.character_id(character), field, value.strip()), reason)
