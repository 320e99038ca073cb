"""/privacy"""

import gzip
from collections.abc import Mapping
from typing import Literal

from cogs.dispatch import Context, GroupCog, route, slash
from cogs.dispatch.internals import announce
from cogs.render.cards import Card
from cogs.ui.pages import Link, ToCog
from data.files.personal_data import as_json, personal_data
from data.store.privacy import forget as erase
from data.store.privacy import servers_knowing
from rules.campaign.admission import WARY_DAYS
from rules.campaign.pings import SetPings
from rules.engine import Report

_WHAT_GOES = (
    "This erases your Discord id and name, your typed reasons, waiting requests and uploads.",
    "Your characters retire until a GM hands them back. Their history stays, tied to no one.",
    "It cannot be undone.",
)
_SMALL_PRINT = (
    f"The GMs are told. For {WARY_DAYS} days, they must approve each newcomer's first character.",
    "Backups keep the old data until they expire.",
)
_ATTACHED = "This file has what this server's campaigns store about you."
_HOW_TO_JOIN = (
    "It is too large for one attachment. Save every piece in one folder and open the first "
    "with 7-Zip, or join them in order to make one gzip file."
)


def _export_cards(held: Mapping[str, object], limit: int) -> list[Card]:
    if not held:
        return [_export_card("This server's campaigns hold nothing about you.", {})]
    content = as_json(held)
    if len(content) <= limit:
        return [_export_card(_ATTACHED, {"your-data.json": content})]
    packed = gzip.compress(content, compresslevel=3)  # The default is slow, for little gain.
    if len(packed) <= limit:
        return [_export_card(_ATTACHED, {"your-data.json.gz": packed})]
    pieces = [packed[start : start + limit] for start in range(0, len(packed), limit)]
    return [
        _export_card(
            f"Piece {number} of {len(pieces)}. {_HOW_TO_JOIN}",
            {f"your-data.json.gz.{number:03}": piece},
        )
        for number, piece in enumerate(pieces, start=1)
    ]


def _export_card(line: str, files: dict[str, bytes]) -> Card:
    return Card(Report("Your data", [line]), private=True, files=files)


class PrivacyCog(GroupCog, group_name="privacy", group_description="Your data"):
    """Any member's way to see or erase what is held about them."""

    @slash()
    async def export(self, ctx: Context) -> None:
        """Download what this server's campaigns hold about you."""
        campaigns = list(ctx.server.campaigns.values())
        user = ctx.interaction.user.id
        held = {each.name: data for each in campaigns if (data := await personal_data(each, user))}
        limit = ctx.interaction.filesize_limit
        for card in await ctx.campaign.in_thread(lambda: _export_cards(held, limit)):
            await ctx.responder.send(card)

    @slash()
    async def forget(self, ctx: Context) -> None:
        """Erase who you are from the books."""
        labels = {"here": "Forget me on this server", "everywhere": "Forget me on every server"}
        if set(await servers_knowing(ctx.store, ctx.interaction.user.id)) <= {ctx.server.id}:
            labels = {"here": "Forget me"}
        buttons = [
            Link(label, ToCog("forget", [where]), "danger") for where, label in labels.items()
        ]
        report = Report("Erase your data?", _WHAT_GOES, tone="waiting", working=_SMALL_PRINT)
        buttons.append(Link("Cancel", ToCog("stay_known")))
        await ctx.responder.send(Card(report, private=True, controls=buttons))

    @slash(on="False stops the bot from pinging you in this campaign")
    async def pings(self, ctx: Context, on: bool) -> None:
        """Choose whether you are pinged when someone answers or asks you."""
        await ctx.play(SetPings(on))

    @route("stay_known")
    async def cancel(self, ctx: Context) -> None:
        await ctx.responder.retire("Cancelled")

    @route("forget")
    async def forget_for_good(self, ctx: Context, where: Literal["here", "everywhere"]) -> None:
        user = ctx.interaction.user.id
        servers = [ctx.server.id]
        if where == "everywhere":
            servers = await servers_knowing(ctx.store, user)
        await erase(ctx.store, servers, user, {ctx.campaign.id: ctx.interaction.channel_id})
        announce(self.bot, "user_forgotten", user)
        await ctx.responder.replace(
            Card(Report("You are forgotten", ["If you play again, you start as someone new."]))
        )
