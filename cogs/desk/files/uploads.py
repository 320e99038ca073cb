"""Taking an uploaded file from Discord, and previewing it if it is a backup."""

import discord

from cogs.dispatch import Context
from cogs.render.cards import Card
from cogs.ui.pages import Link, ToCog
from data import backups
from data.backups.footprint import ASK_THE_HOST
from data.files import spreadsheets
from data.store import restoring, uploads
from rules.engine import Refusal, Report
from rules.text.names import quoted
from rules.text.words import plural


async def download(file: discord.Attachment) -> bytes:
    """Fetch an upload, unless its size alone rules it out."""
    if not file.filename.lower().endswith((".gz", ".json")):
        spreadsheets.require_small(file.size)
    elif file.size > backups.MOST_UPLOADED:
        limit = f"A backup can be {backups.MOST_UPLOADED // 10**6} MB here."
        raise Refusal(f"{limit} If it was unzipped, gzip it again. {ASK_THE_HOST}")
    return await file.read()


async def read_backup(ctx: Context, content: bytes) -> backups.Contents:
    return await ctx.campaign.in_thread(lambda: backups.read(content, backups.MOST_UNPACKED_UPLOAD))


async def preview_backup(ctx: Context, content: bytes) -> None:
    await restoring.require_empty(ctx.campaign)
    contents = await read_backup(ctx, content)
    upload = await uploads.hold(ctx.campaign, content, ctx.interaction.user.id)
    buttons = [
        Link("Import", ToCog("restore", [upload]), "danger"),
        Link("Cancel", ToCog("discard", [upload])),
    ]
    lines = [describe_size(contents), f"It takes the place of {ctx.campaign.name}, which is empty."]
    report = Report(f"Restore {quoted(contents.backup.name)}?", lines, tone="waiting")
    await ctx.responder.send(Card(report, private=True, controls=buttons))


def describe_size(contents: backups.Contents) -> str:
    entries = plural(len(contents.backup.entries), "entry", "entries")
    return f"{plural(contents.characters, 'character')} and {entries}."
