"""/gm import"""

from collections.abc import Iterator
from typing import Annotated

import discord
from msgspec.structs import replace

from cogs.gm.group import gm
from cogs.gm.players import find_players
from cogs.plumbing import Visit, suggest
from cogs.plumbing.cards import Card
from cogs.plumbing.controls import Address, button
from cogs.plumbing.presses import route
from data.files import backups, spreadsheets
from data.store import restoring
from data.tables import uploads
from rules.campaign.imports import ROSTER, ImportCatalogue, ImportRoster, Row, Table, known_columns
from rules.core import Refusal, Report, Section
from rules.core.amounts import read_choice
from rules.core.characters import find_character
from rules.core.fields import is_none
from rules.core.words import plural, quoted

_KINDS = tuple(known_columns())


@gm.slash(
    "import",
    file="CSV, TSV or xlsx, or a backup",
    holds="What a spreadsheet holds, if its columns do not tell",
)
async def bring_in(
    visit: Visit,
    file: discord.Attachment,
    holds: Annotated[str, suggest(lambda _: _KINDS)] | None = None,
) -> None:
    """Preview importing a roster, a catalogue or a backup."""
    if not file.filename.lower().endswith(".gz"):
        spreadsheets.require_small(file.size)
    elif file.size > backups.MOST_UPLOADED:
        raise Refusal(
            f"A backup can be {backups.MOST_UPLOADED // 10**6} MB here. {backups.ASK_THE_HOST}"
        )
    content = await file.read()
    if backups.is_backup(content):
        await _preview_backup(visit, content)
        return
    table = await visit.campaign.in_thread(
        lambda: spreadsheets.read_table(content, holds and read_choice(holds, _KINDS))
    )
    if table.holds == ROSTER:
        await _preview_roster(visit, table)
    else:
        await visit.play(ImportCatalogue(table))


async def _preview_roster(visit: Visit, table: Table) -> None:
    typed = {
        row.number: cell
        for row in table.rows
        if (cell := row.cells.get("player")) and not is_none(cell)
    }
    players = await find_players(visit, set(typed.values()))
    numbers = {cell: str(visit.campaign.people.number(user.id)) for cell, user in players.items()}
    rows = [
        Row(row.number, row.cells | {"player": numbers.get(typed[row.number], "")})
        if row.number in typed
        else row
        for row in table.rows
    ]
    strangers = frozenset(number for number, cell in typed.items() if cell not in players)
    call = visit.call(named=list(players.values()))
    result = await visit.campaign.play(call, ImportRoster(replace(table, rows=rows), strangers))
    if result.report and result.offer_id:
        # Users' names go on the preview alone: the ledger must be able to forget them.
        found = Section("Players", list(_handovers(visit, rows)))
        result = result._replace(
            report=replace(result.report, sections=[found, *result.report.sections])
        )
    await visit.answer(call, result)


def _handovers(visit: Visit, rows: list[Row]) -> Iterator[str]:
    name = visit.campaign.people.name
    for row in rows:
        old, new = find_character(visit.books, row.cells["name"]), row.cells.get("player", "")
        if new.isdigit() and not (old and old.player == int(new)):
            was = f"{name(old.player)} → " if old and old.player else ""
            yield f"{row.cells['name']}: {was}{name(int(new))}"


async def _preview_backup(visit: Visit, content: bytes) -> None:
    await restoring.require_empty(visit.campaign)
    contents = await visit.campaign.in_thread(
        lambda: backups.read(content, backups.MOST_UNPACKED_UPLOAD)
    )
    address = Address("restore", visit.campaign.id, [await uploads.hold(visit.campaign, content)])
    lines = [_size(contents), f"It takes the place of {visit.campaign.name}, which is empty."]
    report = Report(f"Restore {quoted(contents.backup.name)}?", lines, tone="waiting")
    await visit.responder.send(
        Card(report, private=True, components=[button(address, "Import", "danger")])
    )


@route("restore")
async def restore(visit: Visit, upload: str) -> None:
    visit.require_gm()
    content = await uploads.fetch(visit.campaign, int(upload))
    contents = await visit.campaign.in_thread(
        lambda: backups.read(content, backups.MOST_UNPACKED_UPLOAD)
    )
    await restoring.restore(visit.server, visit.campaign, contents, visit.call())
    report = Report(f"Restored {quoted(contents.backup.name)}", [_size(contents)], tone="good")
    await visit.responder.retire("Imported", Card(report, visit.footer()))


def _size(contents: backups.Contents) -> str:
    entries = plural(len(contents.backup.entries), "entry", "entries")
    return f"{plural(contents.characters, 'character')} and {entries}."
