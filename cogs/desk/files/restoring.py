"""Previewing and restoring a backup that /gm import was given."""

from cogs.dispatch import Context, GmCog, route
from cogs.dispatch.routes import RouteId
from cogs.render.cards import Card
from cogs.ui.pages import Link, ToCog
from data.backups.reading import Contents, read_backup
from data.backups.sizing import MOST_UNPACKED_UPLOAD
from data.store import restoring
from rules.calendar.planning import PAUSED
from rules.calendar.schedule import Schedule
from rules.engine import Report
from rules.text.names import quoted
from rules.text.words import plural


class RestoreCog(GmCog):
    """The buttons under a backup's preview."""

    @route("restore")
    async def restore(self, ctx: Context, upload: RouteId) -> None:
        content = await restoring.fetch_upload(ctx.campaign, upload)
        contents = await _read_backup(ctx, content)
        restored = await restoring.restore(ctx.server, ctx.campaign, contents, ctx.caller())
        lines = [_describe_size(contents)]
        if restored.books.get(Schedule).is_paused:
            lines.append(PAUSED)
        report = Report(f"Restored {quoted(contents.backup.name)}", lines, tone="good")
        await ctx.responder.retire("Imported", Card(report, ctx.footer()))

    @route("discard")
    async def cancel_restore(self, ctx: Context, upload: RouteId) -> None:
        await restoring.discard_upload(ctx.campaign, upload)
        await ctx.responder.retire("Cancelled")


async def _read_backup(ctx: Context, content: bytes) -> Contents:
    return await ctx.campaign.in_thread(lambda: read_backup(content, MOST_UNPACKED_UPLOAD))


async def preview_backup(ctx: Context, content: bytes) -> None:
    await restoring.require_empty(ctx.campaign)
    contents = await _read_backup(ctx, content)
    upload = await restoring.hold_upload(ctx.campaign, content, ctx.interaction.user.id)
    buttons = [
        Link("Import", ToCog("restore", [upload]), "danger"),
        Link("Cancel", ToCog("discard", [upload])),
    ]
    lines = [
        _describe_size(contents),
        f"It takes the place of {ctx.campaign.name}, which is empty.",
    ]
    report = Report(f"Restore {quoted(contents.backup.name)}?", lines, tone="waiting")
    await ctx.responder.send(Card(report, private=True, controls=buttons))


def _describe_size(contents: Contents) -> str:
    entries = plural(len(contents.backup.entries), "entry", "entries")
    return f"{plural(contents.characters, 'character')} and {entries}."
