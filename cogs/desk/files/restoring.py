"""Previewing and restoring a backup that /gm import was given."""

from cogs.desk.calendar.schedule import Scheduling
from cogs.desk.files.exporting import backup_attachment
from cogs.desk.requests import Requests
from cogs.dispatch import Context, GmCog, route
from cogs.dispatch.routes import RouteId
from cogs.panel.places import copy_to_table
from cogs.render.cards import Card
from cogs.ui.pages import Link, ToCog
from data.backups.limits import MOST_UNPACKED_UPLOAD
from data.backups.reading import Contents, read_backup
from data.store import restoring, uploads
from rules.calendar.planning import PAUSED
from rules.calendar.schedule import Schedule
from rules.engine import Report
from rules.text.names import quoted
from rules.text.words import plural

_IN_PLACE = (
    "You get a backup of today's books first.",
    "GM roles, channels, schedule and Play button stay.",
)
_FOR_THE_TABLE = "A GM has put the campaign back as it was in a backup."
_THE_WAY_BACK = "Save this file: importing it is the only way back."


class RestoreCog(GmCog):
    """The buttons under a backup's preview."""

    @route("restore")
    async def restore(self, ctx: Context, upload: RouteId) -> None:
        async with ctx.turn_to_read_upload():
            await _restore(ctx, await _read_upload(ctx, upload), "Imported")

    @route("replace")
    async def replace(self, ctx: Context, upload: RouteId) -> None:
        async with ctx.turn_to_read_upload():
            await _replace(ctx, await _read_upload(ctx, upload))

    @route("discard")
    async def cancel_restore(self, ctx: Context, upload: RouteId) -> None:
        await uploads.discard(ctx.campaign, upload)
        await ctx.responder.retire("Cancelled")


async def _replace(ctx: Context, contents: Contents) -> None:
    files, last_entry = await backup_attachment(ctx)
    report = Report(f"{ctx.campaign.name}, as it was until now", [_THE_WAY_BACK])
    await ctx.responder.send(Card(report, private=True, files=files))
    await _restore(ctx, contents, "Replaced", last_entry)


async def _restore(
    ctx: Context, contents: Contents, word: str, backed_up_to: int | None = None
) -> None:
    call = ctx.caller()
    restored = await restoring.restore(ctx.server, ctx.campaign, contents, call, backed_up_to)
    lines = [_describe_size(contents)]
    links = []
    if waiting := await restored.offers.requests():
        lines.append(f"Still waiting: {plural(len(waiting), 'request')} for a GM.")
        links.append(Link("Answer", Requests()))
    if restored.books.get(Schedule).is_paused:
        lines.append(PAUSED)
        links.append(Link("Schedule", Scheduling()))
    report = Report(f"Restored {quoted(contents.backup.name)}", lines, tone="good")
    await ctx.responder.retire(word, Card(report, ctx.footer(), controls=links))
    await copy_to_table(ctx, Report(report.title, [_FOR_THE_TABLE], tone="good"))


async def _read_upload(ctx: Context, upload: int) -> Contents:
    return await _read_backup(ctx, await uploads.content_of(ctx.campaign, upload))


async def _read_backup(ctx: Context, content: bytes) -> Contents:
    return await ctx.campaign.in_thread(lambda: read_backup(content, MOST_UNPACKED_UPLOAD))


async def preview_backup(ctx: Context, content: bytes) -> None:
    contents = await _read_backup(ctx, content)
    upload = await uploads.hold(ctx.campaign, content, ctx.interaction.user.id)
    name = ctx.campaign.name
    if await restoring.is_empty(ctx.campaign):
        go_on = Link("Import", ToCog("restore", [upload]), "danger")
        effects = [f"It takes the place of {name}, which is empty."]
    else:
        go_on = Link("Replace", ToCog("replace", [upload]), "danger")
        entries = plural(ctx.campaign.last_entry, "entry", "entries")
        effects = [f"{name} is in play and has {entries}. Replace discards them all.", *_IN_PLACE]
    lines = [f"The file has {_describe_size(contents)}", *effects]
    report = Report(f"Restore {quoted(contents.backup.name)}?", lines, tone="waiting")
    buttons = [go_on, Link("Cancel", ToCog("discard", [upload]))]
    await ctx.responder.send(Card(report, private=True, controls=buttons))


def _describe_size(contents: Contents) -> str:
    entries = plural(len(contents.backup.entries), "entry", "entries")
    return f"{plural(contents.characters, 'character')} and {entries}."
