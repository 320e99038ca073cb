"""Putting mistakes right: undo, rejudge and set."""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import Range

from cogs.gm.group import gm
from cogs.plumbing import Anyone, Visit, suggest
from cogs.plumbing.suggestions import actor_in
from cogs.plumbing.visit import Place
from rules.campaign.columns import COLUMNS, NAME, SetValue, column_called
from rules.campaign.rejudge import WIDEST_MODIFIER, Rejudge
from rules.campaign.undo import Undo


def _fields(_: Place) -> Iterable[tuple[str, str]]:
    return [(f"{each.name}: {each.about}", each.name) for each in (NAME, *COLUMNS.values())]


def _current(place: Place) -> Iterable[str]:
    column = column_called(place.interaction.namespace.field or "")
    return filter(None, [column.text(place.books, actor_in(place))])


@gm.slash(entry="Its number; the latest if left out")
async def undo(visit: Visit, entry: Range[int, 1] | None = None) -> None:
    """Preview taking an entry back."""
    await visit.play(Undo(entry))


@gm.slash(entry="The check's entry number", modifier="What to add to it, such as 2 or -5")
async def rejudge(
    visit: Visit,
    entry: Range[int, 1],
    modifier: Range[int, -WIDEST_MODIFIER, WIDEST_MODIFIER],
    reason: str | None = None,
) -> None:
    """Judge a check again, with the same die and a changed modifier."""
    await visit.play(Rejudge(entry, modifier), reason)


@gm.slash("set", character="Whose", field="Which value", value="Its new value; none empties a list")
async def override(
    visit: Visit,
    character: Anyone,
    field: Annotated[str, suggest(_fields)],
    value: Annotated[str, suggest(_current)],
    reason: str | None = None,
) -> None:
    """Override any of a character's values."""
    await visit.play(SetValue(visit.anyone(character), field, value.strip()), reason)
