"""/gm export"""

import gzip
import io
from typing import Any, Literal

from discord.app_commands import rename

from cogs.gm.group import gm
from cogs.plumbing import Visit
from cogs.plumbing.cards import Card
from data.files import backups, exports
from data.files.spreadsheets import write_csv
from data.tables.ledger import Ledger
from rules.core import Refusal, Report

_ABOUT = {
    "roster": "Edit it, and bring it back with /gm import. An empty cell leaves a value as it is.",
    "ledger": "One row for each character in each entry.",
    "backup": "/gm import restores it, history included, into an empty campaign on any server.",
}


class _Attachment(io.BytesIO):
    """Stops an export as soon as it outgrows what Discord takes."""

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._limit, self._campaign = visit.interaction.filesize_limit, visit.campaign.id

    def write(self, data: Any, /) -> int:
        if self.tell() + len(data) > self._limit:
            command = f"ledgerdemain backup FILE --campaign {self._campaign}"
            raise Refusal(f"That is too long for an attachment. The bot's host can run: {command}")
        return super().write(data)


@gm.slash(what="The roster if left out")
@rename(what="format")
async def export(visit: Visit, what: Literal["roster", "ledger", "backup"] = "roster") -> None:
    """Download the roster, the ledger or a backup."""
    files = (await backup(visit))[0] if what == "backup" else await _spreadsheet(visit, what)
    await visit.responder.send(
        Card(Report(f"{visit.campaign.name}: {what}", [_ABOUT[what]]), private=True, files=files)
    )


async def backup(visit: Visit) -> tuple[dict[str, bytes], int]:
    """Give the backup as an attachment, and the number of its last entry."""
    file = _Attachment(visit)
    last = await visit.campaign.read_ledger(
        lambda past: backups.write(past, file, backups.MOST_UNPACKED_UPLOAD)
    )
    return {"backup.json.gz": file.getvalue()}, last


async def _spreadsheet(visit: Visit, what: str) -> dict[str, bytes]:
    campaign, limit = visit.campaign, visit.interaction.filesize_limit

    def ledger(past: Ledger) -> bytes:
        return write_csv(exports.ledger(campaign.people, past))

    if what == "roster":
        content = await campaign.read_books(
            lambda books: write_csv(exports.roster(books, campaign.people))
        )
    else:
        content = await campaign.read_ledger(ledger)
    if len(content) <= limit:
        return {f"{what}.csv": content}
    file = _Attachment(visit)
    file.write(await visit.campaign.in_thread(lambda: gzip.compress(content)))
    return {f"{what}.csv.gz": file.getvalue()}
