"""Exports that must fit in a Discord attachment."""

import io
from typing import Any

from cogs.plumbing import Context
from data.files import backups
from rules.core import Refusal


class LimitedFile(io.BytesIO):
    """Stops an export as soon as it outgrows what Discord takes."""

    def __init__(self, ctx: Context) -> None:
        super().__init__()
        self._limit = ctx.interaction.filesize_limit
        self._campaign = ctx.campaign.id

    def write(self, data: Any, /) -> int:
        if self.tell() + len(data) > self._limit:
            command = f"ledgerdemain backup FILE --campaign {self._campaign}"
            raise Refusal(f"That is too long for an attachment. The bot's host can run: {command}")
        return super().write(data)


async def backup_attachment(ctx: Context) -> tuple[dict[str, bytes], int]:
    """Give the backup as an attachment, and the number of its last entry."""
    file = LimitedFile(ctx)
    last = await ctx.campaign.read_ledger(
        lambda past: backups.write(past, file, backups.MOST_UNPACKED_UPLOAD)
    )
    return {"backup.json.gz": file.getvalue()}, last
