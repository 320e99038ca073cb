"""/campaign"""

from typing import Annotated

import discord
from discord import app_commands
from msgspec.structs import replace

from cogs.campaign.settings import (
    read_change,
    setting_names,
    setting_values,
    settings_report,
)
from cogs.desk.files.exporting import backup_attachment
from cogs.desk.setup.set_up import INVITE, Welcome
from cogs.desk.setup.settings import AllSettings
from cogs.desk.setup.systems import Systems
from cogs.dispatch import Context, GroupCog, route, slash
from cogs.dispatch.routes import RouteId
from cogs.options.suggestions import suggest
from cogs.panel.panel import Panel
from cogs.panel.places import channel_name, copy_to_table, place_name, post_in, table_left_out
from cogs.play.home import PLAY
from cogs.render.cards import Card
from cogs.ui.pages import Link, ToCog
from data.store.campaign import Campaign
from rules.campaign.settings import Rehouse, setting_called
from rules.engine import Refusal, Report
from rules.values.settings import Settings

CampaignName = Annotated[
    str, suggest(lambda scope: [each.name for each in scope.server.campaigns.values()])
]

_CHANNEL = "A channel or a category; this channel or thread if left out"


def _target_channel(
    ctx: Context, channel: app_commands.AppCommandChannel | None
) -> tuple[list[int], str]:
    """Give a place and those that hold it, narrowest first, and its name."""
    if channel:
        return list(filter(None, [channel.id, channel.category_id])), channel_name(channel)
    in_thread = isinstance(ctx.interaction.channel, discord.Thread)
    where = "this thread" if in_thread else "this channel"
    return ctx.channels, where


async def _require_gm_or_manager_of(ctx: Context, *campaigns: Campaign) -> None:
    for each in campaigns:
        await each.ready()
        if not (ctx.manages_server or ctx.is_gm_in(each.books)):
            raise Refusal(f"That takes Manage Server, or a GM of {each.name}.")


async def _announce(ctx: Context, title: str, line: str) -> None:
    await ctx.responder.send(Card(Report(title, [line], tone="good")))


class CampaignCog(
    GroupCog, group_name="campaign", group_description="Settings, and a server's several campaigns"
):
    """Settings and campaigns, which Manage Server can always change, GM or not."""

    @slash("setup")
    async def set_up(self, ctx: Context) -> None:
        """Get this server ready to play, in a few taps."""
        ctx.require_gm_or_manager()
        await Panel(ctx).open(Welcome())

    @route(INVITE.name)
    async def invite(self, ctx: Context) -> None:
        ctx.require_gm_or_manager()
        line = "Make your character, shop, and see your money. Only you see your panel."
        card = Card(Report("Come and play", [line]), ctx.footer(), controls=[PLAY])
        table = table_left_out(ctx)
        if table is None:
            await ctx.responder.send(card)
            return
        await post_in(ctx.interaction, table, view=card.render(ctx.campaign.id, {}).view)
        where = place_name(ctx.interaction.guild, table)
        await ctx.show(Report(f"The Play button is in {where}", ["Pin it there."], tone="good"))

    @slash()
    async def systems(self, ctx: Context) -> None:
        """Turn each game system on or off."""
        ctx.require_gm_or_manager()
        await Panel(ctx).open(Systems())

    @slash()
    async def show(self, ctx: Context) -> None:
        """Show this campaign's settings, and who is a GM."""
        change = [Link("Change", AllSettings())] if ctx.actor.gm else []
        card = Card(settings_report(ctx), ctx.footer(), private=True, controls=change)
        await ctx.responder.send(card)

    @slash("set", setting="What to change", value="Its new value")
    async def change(
        self,
        ctx: Context,
        setting: Annotated[str, suggest(setting_names)],
        value: Annotated[str, suggest(setting_values)],
    ) -> None:
        """Change a setting."""
        ctx.require_gm_or_manager()
        name = setting_called(ctx.books, setting).field.name
        change = await read_change(ctx, name, value)
        await ctx.post(await ctx.campaign.play(replace(ctx.caller(), gm=True), change))

    @slash(name="The new campaign's name")
    async def create(self, ctx: Context, name: str) -> None:
        """Start another campaign on this server."""
        ctx.require_gm_or_manager()
        made = await ctx.server.create(name)
        if roles := ctx.books.get(Settings).gm_roles:
            await made.ready()
            await made.play(replace(ctx.caller(), gm=True), Rehouse(roles))
        await _announce(
            ctx, f"New campaign: {made.name}", "To play it in a channel, type /campaign bind there."
        )

    @slash(name="The campaign", channel=_CHANNEL)
    async def bind(
        self,
        ctx: Context,
        name: CampaignName,
        channel: app_commands.AppCommandChannel | None = None,
    ) -> None:
        """Play a campaign in a channel or a category, and its threads."""
        chosen = ctx.server.called(name)
        lineage, where = _target_channel(ctx, channel)
        await _require_gm_or_manager_of(ctx, chosen, ctx.server.at(lineage))
        await ctx.server.bind(lineage[0], chosen)
        title = f"The campaign {chosen.name} is now played in {where}"
        if channel or not isinstance(ctx.interaction.channel, discord.Thread):
            where += " and its threads"
        await _announce(ctx, title, f"Commands in {where} now use that campaign.")

    @slash(channel=_CHANNEL)
    async def unbind(
        self, ctx: Context, channel: app_commands.AppCommandChannel | None = None
    ) -> None:
        """Take a campaign off a channel or a category."""
        lineage, where = _target_channel(ctx, channel)
        await _require_gm_or_manager_of(ctx, ctx.server.at(lineage))
        if lineage[0] not in ctx.server.bindings:
            raise Refusal(
                f"No campaign is bound to {where} itself. /campaign show lists the bindings."
            )
        leaving = ctx.server.at(lineage)
        await ctx.server.unbind(lineage[0])
        await _announce(
            ctx,
            f"The campaign {leaving.name} is no longer played in {where}",
            f"Commands in {where} now use the campaign {ctx.server.at(lineage).name}.",
        )

    @slash(name="Its new name")
    async def rename(self, ctx: Context, name: str) -> None:
        """Rename this campaign."""
        ctx.require_gm_or_manager()
        old = ctx.campaign.name
        await ctx.server.rename(ctx.campaign, name)
        title = f"The campaign is now called {ctx.campaign.name}"
        report = Report(title, [f"It was {old}."], tone="good")
        await ctx.responder.send(Card(report))
        await copy_to_table(ctx, report)

    @slash()
    async def delete(self, ctx: Context) -> None:
        """Download this campaign's backup, then delete it for good."""
        ctx.require_gm_or_manager()
        files, last = await backup_attachment(ctx)
        # The button shares a message with the backup, so it exists only if that was delivered.
        confirm = Link("Delete for good", ToCog("delete", [last]), "danger")
        lines = [
            "Save the attached backup first: it is the only way back.",
            "Every character and all of its history will go.",
        ]
        report = Report(f"Delete {ctx.campaign.name}?", lines, tone="waiting")
        await ctx.responder.send(Card(report, private=True, controls=[confirm], files=files))

    @route("delete")
    async def delete_for_good(self, ctx: Context, last: RouteId) -> None:
        ctx.require_gm_or_manager()
        await ctx.server.delete(ctx.campaign, last, ctx.caller())
        now = ctx.server.at(ctx.channels)
        await now.ready()
        lines = [
            f"Commands here now go to {now.name}.",
            "A GM can restore its backup from the desk.",
        ]
        report = Report(f"{ctx.campaign.name} is deleted", lines)
        await ctx.responder.retire("Deleted", Card(report))
