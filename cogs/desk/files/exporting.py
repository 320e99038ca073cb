"""/gm export"""

import gzip
import io
from collections.abc import Iterator, Sequence
from typing import Any

from discord.app_commands import Choice, choices, rename

from cogs.desk.files.pages import DOWNLOAD, EXPORT, TEMPLATE, UPLOAD
from cogs.dispatch import Context, GmCog, route, slash
from cogs.render.cards import Card
from cogs.ui.pages import Link, ToCog
from data.backups.limits import MOST_UNPACKED_UPLOAD, MOST_UPLOADED, TooLong
from data.backups.writing import write_backup
from data.files import exports
from data.files.spreadsheets import write_csv
from data.store.campaign import Campaign
from rules.economy.catalogue import Catalogue
from rules.engine import Books, Report
from rules.features.registers import Register
from rules.imports.table import ROSTER
from rules.systems import REGISTRY
from rules.text.amounts import read_choice

_ITEM_CATALOGUES = {
    name: each for name, each in REGISTRY.all(Catalogue).items() if each.lists_items
}
_ABOUT = {
    ROSTER: "Edit it, and upload it again. Only edited cells change anything.",
    "ledger": "One row for each character in each entry.",
    "backup": "Uploading it restores the campaign, history included, here or on any other server.",
    **{name: register.about for name, register in REGISTRY.all(Register).items()},
    **{name: f"Each row is {each.about}." for name, each in _ITEM_CATALOGUES.items()},
}


_UPLOAD = Link("Upload", ToCog(UPLOAD))


class _LimitedFile(io.BytesIO):
    """Stops a backup as soon as it outgrows what Discord takes."""

    def __init__(self, limit: int) -> None:
        super().__init__()
        self._limit = limit

    def write(self, data: Any, /) -> int:
        if self.tell() + len(data) > self._limit:
            raise TooLong("It outgrew its attachment.")
        return super().write(data)


async def backup_attachment(ctx: Context) -> tuple[dict[str, bytes], int]:
    """Give a backup that /gm import would take, and the number of its last entry."""
    file = _LimitedFile(min(ctx.interaction.filesize_limit, MOST_UPLOADED))
    try:
        last = await ctx.campaign.read_ledger(
            lambda past: write_backup(past, file, MOST_UNPACKED_UPLOAD)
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


def _rows_of(what: str, campaign: Campaign, books: Books) -> Iterator[Sequence[str]]:
    if what == ROSTER:
        return exports.roster(books, campaign.people, campaign.id)
    if catalogue := _ITEM_CATALOGUES.get(what):
        return exports.catalogue(books, catalogue, campaign.id)
    return exports.register(books, REGISTRY.all(Register)[what], campaign.id)


async def _spreadsheet(ctx: Context, what: str) -> dict[str, bytes]:
    campaign = ctx.campaign
    limit = ctx.interaction.filesize_limit
    if what == "ledger":
        content = await campaign.read_ledger(
            lambda past: write_csv(exports.ledger(ctx.books, campaign.people, past))
        )
    else:
        content = await ctx.read_books(lambda books: write_csv(_rows_of(what, campaign, books)))
    if len(content) <= limit:
        return {f"{what}.csv": content}
    packed = await campaign.in_thread(lambda: gzip.compress(content))
    if len(packed) > limit:
        raise _too_long(ctx)
    return {f"{what}.csv.gz": packed}


async def _send_export(ctx: Context, asked_for: str) -> None:
    what = read_choice(asked_for, tuple(_ABOUT))
    if what == "backup":
        files, _last_entry = await backup_attachment(ctx)
    else:
        files = await _spreadsheet(ctx, what)
    report = Report(f"{ctx.campaign.name}: {what}", [_ABOUT[what]])
    controls = [] if what in ("ledger", "backup") else [_UPLOAD]
    await ctx.responder.send(Card(report, private=True, controls=controls, files=files))


class ExportCog(GmCog):
    """The campaign's books as files."""

    @slash(what="The roster if left out")
    @rename(what="format")
    @choices(what=[Choice(name=name, value=name) for name in _ABOUT])
    async def export(self, ctx: Context, what: str = ROSTER) -> None:
        """Download the roster, the ledger, a list or a backup."""
        await _send_export(ctx, what)

    @route(EXPORT)
    async def export_from_desk(self, ctx: Context, what: str) -> None:
        await _send_export(ctx, what)

    @route(DOWNLOAD)
    async def export_picked(self, ctx: Context) -> None:
        await _send_export(ctx, ctx.selected_value)

    @route(TEMPLATE)
    async def template(self, ctx: Context) -> None:
        templates = exports.templates(ctx.books)
        kind = read_choice(ctx.selected_value, tuple(templates))
        report = Report(f"Template: {kind}", ["Add a row for each, and upload it."])
        files = {f"{kind}.csv": write_csv([templates[kind]])}
        await ctx.responder.send(Card(report, private=True, controls=[_UPLOAD], files=files))
