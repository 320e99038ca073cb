"""Options that a reader reads, as it does a form's box and a spreadsheet's cell."""

from typing import Annotated, Any

import discord
from discord import AppCommandOptionType, app_commands

from cogs.dispatch.commands import Unread
from cogs.dispatch.scope import Scope
from cogs.render.direction import without_isolates
from rules.economy.inventory import QUANTITY
from rules.values.reader import Reader
from rules.values.readers import Whole


class TextOption(app_commands.Transformer[Any]):
    """An option whose text is read later: the books may be slow to load, and nothing can defer."""

    async def transform(self, _: discord.Interaction, value: object, /) -> Unread:
        return Unread(without_isolates(str(value)), self.read)

    async def read(self, scope: Scope, text: str) -> object:
        raise NotImplementedError


class _ReaderOption(TextOption):
    """Takes any text, for its reader."""

    def __init__(self, reader: Reader[Any]) -> None:
        self._reader = reader

    async def read(self, scope: Scope, text: str) -> object:
        return self._reader.read(scope.books, text)


class _NumberOption(_ReaderOption):
    """Brings up the phone's keypad, and shows the bounds."""

    _reader: Whole

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.integer

    @property
    def min_value(self) -> int:
        return self._reader.low

    @property
    def max_value(self) -> int:
        return self._reader.high


def read_by(reader: Reader[Any], *, as_text: bool = False) -> app_commands.Transformer[Any]:
    """Mark an option, as in `Annotated[int, read_by(LEVEL)]`. The command gets what was read.

    A whole number is one of Discord's own unless it is taken `as_text`, which admits `71k`.
    """
    if isinstance(reader, Whole) and not as_text:
        return _NumberOption(reader)
    return _ReaderOption(reader)


Quantity = Annotated[int, read_by(QUANTITY)]
"""An option saying how many of one item."""
