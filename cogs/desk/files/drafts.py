"""A spreadsheet on its way in: held while its preview is open, so it can be read another way."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import msgspec
from cachetools import TTLCache
from msgspec.structs import replace

from cogs.dispatch import Context
from data.files import spreadsheets
from data.tables.offers import new_id
from rules.engine import Refusal
from rules.imports.reading import Interpretation, interpret
from rules.imports.table import Choices, Unlisted

_MOST_BYTES_HELD = 10 * spreadsheets.MOST_BYTES
_LEAST_BYTES_COUNTED = 10_000
_SECONDS_HELD = 3600


class Draft(msgspec.Struct, frozen=True):
    """A file, with what a GM has said about it so far."""

    content: bytes
    choices: Choices
    offer: int = 0
    """The one behind its card's Import button, if it has got that far."""
    asks_about: Unlisted | None = None
    """The name that its card is asking about."""
    user: int = 0
    """Who uploaded it."""

    def choosing(self, **changes: object) -> Self:
        return replace(self, choices=replace(self.choices, **changes))

    def holding(self, kind: str) -> Self:
        """Start afresh as another kind, since each has columns of its own."""
        return replace(self, choices=Choices(self.choices.sheet, kind))

    def meaning(self, kind: str, index: int, column: str) -> Self:
        """Read one of the file's columns as this one of ours, which any other then gives up."""
        earlier = self.choices.meanings.items()
        kept = {place: each for place, each in earlier if not (column and each == column)}
        return self.choosing(holds=kind, meanings=kept | {index: column})

    async def read(self, ctx: Context) -> "ReadDraft":
        grids = await ctx.campaign.in_thread(lambda: spreadsheets.read_grids(self.content))
        sheets = [each.sheet for each in grids]
        grid = next((each for each in grids if each.sheet == self.choices.sheet), grids[0])
        reading = await ctx.read_books(
            lambda books: interpret(books, grid, self.choices, ctx.campaign.id)
        )
        return ReadDraft(self, reading, sheets)


class ReadDraft(NamedTuple):
    """A draft, with what came of reading it."""

    draft: Draft
    reading: Interpretation
    sheets: Sequence[str]
    """Those of a workbook that could each be the one to import."""

    @property
    def needs_sheet(self) -> bool:
        return len(self.sheets) > 1 and not self.draft.choices.sheet


class Drafts:
    """Held in memory alone: a file may name people, and hold columns that are never imported."""

    def __init__(self) -> None:
        self._held: TTLCache[tuple[int, int], Draft] = TTLCache(
            _MOST_BYTES_HELD, _SECONDS_HELD, getsizeof=_size
        )

    def hold(self, ctx: Context, read: ReadDraft, offer: int) -> int:
        """Keep a draft as its card shows it, and give the id for that card's menus."""
        upload = new_id()
        asks_about = next(iter(read.reading.unlisted), None)
        draft = replace(
            read.draft, offer=offer, asks_about=asks_about, user=ctx.interaction.user.id
        )
        self._held[ctx.campaign.id, upload] = draft
        return upload

    def fetch(self, ctx: Context, upload: int) -> Draft:
        draft = self._held.get((ctx.campaign.id, upload))
        if draft is None:
            raise Refusal("That file is no longer held. Use /gm import again to change it.")
        return draft

    def drop(self, ctx: Context, upload: int) -> None:
        self._held.pop((ctx.campaign.id, upload), None)

    def drop_those(self, goes: Callable[[Draft], bool]) -> None:
        for key in [key for key, draft in self._held.items() if goes(draft)]:
            del self._held[key]

    def expire(self) -> None:
        self._held.expire()


def _size(draft: Draft) -> int:
    return max(len(draft.content), _LEAST_BYTES_COUNTED)
