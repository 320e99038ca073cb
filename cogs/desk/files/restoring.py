"""Restoring a backup that /gm import was given."""

from cogs.desk.files.uploads import describe_size, read_backup
from cogs.dispatch import Context, GmCog, route
from cogs.dispatch.routes import RouteId
from cogs.render.cards import Card
from data.store import restoring, uploads
from rules.calendar.planning import PAUSED
from rules.calendar.schedule import Schedule
from rules.engine import Report
from rules.text.names import quoted


class RestoreCog(GmCog):
    """The buttons under a backup's preview."""

    @route("restore")
    async def restore(self, ctx: Context, upload: RouteId) -> None:
        content = await uploads.fetch(ctx.campaign, upload)
        contents = await read_backup(ctx, content)
        restored = await restoring.restore(ctx.server, ctx.campaign, contents, ctx.caller())
        lines = [describe_size(contents)]
        if restored.books.get(Schedule).is_paused:
            lines.append(PAUSED)
        report = Report(f"Restored {quoted(contents.backup.name)}", lines, tone="good")
        await ctx.responder.retire("Imported", Card(report, ctx.footer()))

    @route("discard")
    async def cancel_restore(self, ctx: Context, upload: RouteId) -> None:
        await uploads.discard(ctx.campaign, upload)
        await ctx.responder.retire("Cancelled")
