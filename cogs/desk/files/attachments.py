"""Exports that must fit in a Discord attachment."""

import io
from typing import Any

from cogs.dispatch import Context
from data import backups
from data.backups.footprint import TooLong


class LimitedFile(io.BytesIO):
    """Stops an export as soon as it outgrows what Discord takes."""

    def __init__(self, ctx: Context, limit: int) -> None:
        super().__init__()
        self._limit = limit
        self._ctx = ctx

    def write(self, data: Any, /) -> int:
        if self.tell() + len(data) > self._limit:
            raise _too_long(self._ctx)
        return super().write(data)


async def backup_attachment(ctx: Context) -> tuple[dict[str, bytes], int]:
    """Give a backup that /gm import would take, and the number of its last entry."""
    file = LimitedFile(ctx, min(ctx.interaction.filesize_limit, backups.MOST_UPLOADED))
    try:
        last = await ctx.campaign.read_ledger(
            lambda past: backups.write(past, file, backups.MOST_UNPACKED_UPLOAD)
        )
    except TooLong:
        raise _too_long(ctx) from None
    return {"backup.json.gz": file.getvalue()}, last


def _too_long(ctx: Context) -> TooLong:
    command = f"ledgerdemain backup FILE --campaign {ctx.campaign.id}"
    return TooLong(
        f"{ctx.campaign.name} is too long for an attachment. "
        f"The bot's host can export it with: {command}\n"
        f"To export it and then delete it, they stop the bot and run: {command} --delete"
    )
