"""/gm import"""

from typing import Annotated, Any, cast

import discord
from msgspec.structs import replace

from cogs.gm.players import find_players
from cogs.gm.uploads import download, preview_backup
from cogs.plumbing import Bot, Context, GmCog, route, slash, suggest
from cogs.plumbing.controls import CustomId
from cogs.plumbing.modals import answers_in, modal_for
from data.files import backups, spreadsheets
from rules.campaign.imports import (
    ROSTER,
    ImportCatalogue,
    ImportRegister,
    ImportRoster,
    Row,
    Table,
    known_columns,
)
from rules.core import Refusal
from rules.core.amounts import read_choice
from rules.core.fields import is_none
from rules.screens.desk.files import UPLOAD, upload_form
from rules.systems import REGISTRY

_KINDS = tuple(known_columns(REGISTRY))
_UPLOADED = "uploaded"


async def _preview_roster(ctx: Context, table: Table) -> None:
    typed = {
        row.number: cell
        for row in table.rows
        if (cell := row.cells.get("player")) and not is_none(cell)
    }
    players = await find_players(ctx, set(typed.values()))
    numbers = {cell: str(ctx.campaign.people.number(user.id)) for cell, user in players.items()}
    rows = []
    for row in table.rows:
        cells = dict(row.cells)
        if row.number in typed:
            cells["player"] = numbers.get(typed[row.number], "")
        rows.append(Row(row.number, cells))
    strangers = frozenset(number for number, cell in typed.items() if cell not in players)
    action = ImportRoster(replace(table, rows=rows), strangers)
    await ctx.play(action, named=list(players.values()))


async def _preview_file(ctx: Context, file: discord.Attachment, holds: str | None) -> None:
    content = await download(file)
    if backups.is_backup(content):
        await preview_backup(ctx, content)
        return
    table = await ctx.campaign.in_thread(
        lambda: spreadsheets.read_table(content, holds and read_choice(holds, _KINDS))
    )
    if table.holds == ROSTER:
        await _preview_roster(ctx, table)
    elif table.holds in REGISTRY.registers:
        await ctx.play(ImportRegister(table))
    else:
        await ctx.play(ImportCatalogue(table))


class ImportCog(GmCog):
    """Spreadsheets and backups, each previewed before it is brought in."""

    @slash(
        "import",
        file="CSV, TSV or xlsx, or a backup",
        holds="What a spreadsheet holds, if its columns do not tell",
    )
    async def bring_in(
        self,
        ctx: Context,
        file: discord.Attachment,
        holds: Annotated[str, suggest(lambda _: _KINDS)] | None = None,
    ) -> None:
        """Preview importing a roster, a catalogue or a backup."""
        await _preview_file(ctx, file, holds)

    @route(UPLOAD)
    async def ask_for_file(self, ctx: Context) -> None:
        custom_id = CustomId(_UPLOADED, ctx.campaign.id)
        if not await ctx.responder.open_form(modal_for(str(custom_id), upload_form(_KINDS))):
            raise Refusal("The form could not open in time. Try again, or use /gm import.")

    @route(_UPLOADED)
    async def take_file(self, ctx: Context) -> None:
        submission = cast("dict[str, Any]", ctx.interaction.data)
        answers = answers_in(submission)
        uploaded = submission["resolved"]["attachments"][answers.text("file")]
        # discord.py makes attachments only for the modals that it stores, and ours are routed.
        file = discord.Attachment(data=uploaded, state=ctx.interaction._state)  # noqa: SLF001
        await _preview_file(ctx, file, answers.text("holds") or None)


async def setup(bot: Bot) -> None:
    await bot.add_cog(ImportCog(bot))
