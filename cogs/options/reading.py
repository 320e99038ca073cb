"""Options that a reader reads, as it does a form's box and a spreadsheet's cell."""

from dataclasses import dataclass
from typing import Annotated, Any

import discord
from discord import AppCommandOptionType, app_commands

from cogs.dispatch.commands import Unread
from cogs.dispatch.scope import Scope
from cogs.render.direction import without_isolates
from rules.economy.inventory import QUANTITY
from rules.values.reader import Reader
from rules.values.readers import Whole


@dataclass
class _ForReader(Unread):
    """What was given for an option, and its reader."""

    text: str
    reader: Reader[Any]

    async def read(self, scope: Scope) -> object:
        return self.reader.read(scope.books, self.text)


class _TextOption(app_commands.Transformer[Any]):
    """Takes any text."""

    def __init__(self, reader: Reader[Any]) -> None:
        self._reader = reader

    async def transform(self, _: discord.Interaction, value: object, /) -> _ForReader:
        return _ForReader(without_isolates(str(value)), self._reader)


class _NumberOption(_TextOption):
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
    return _TextOption(reader)


Quantity = Annotated[int, read_by(QUANTITY)]
"""An option saying how many of one item."""
