"""Several campaigns on one server: making, binding, renaming and deleting them."""

from typing import Annotated

import discord
from discord import app_commands

from cogs.campaign.group import campaign, require_steward
from cogs.gm.exporting import backup
from cogs.plumbing import Visit, suggest
from cogs.plumbing.cards import Card
from cogs.plumbing.controls import Address, button
from cogs.plumbing.presses import route
from cogs.plumbing.reception import places
from data.store.campaign import Campaign
from rules.campaign.settings import Rehouse
from rules.core import Refusal, Report
from rules.core.settings import Settings

Named = Annotated[
    str, suggest(lambda place: [each.name for each in place.server.campaigns.values()])
]

_CHANNEL = "A channel or a category; this channel if left out"


@campaign.slash(name="The new campaign's name")
async def create(visit: Visit, name: str) -> None:
    """Start another campaign on this server."""
    require_steward(visit)
    made = await visit.server.create(name)
    if roles := visit.books.get(Settings).gm_roles:
        await made.ready()
        await made.play(visit.call()._replace(gm=True), Rehouse(roles))
    await _announce(
        visit, f"{made.name} is ready", "Give it a channel or a category with /campaign bind."
    )


@campaign.slash(name="The campaign", channel=_CHANNEL)
async def bind(
    visit: Visit, name: Named, channel: app_commands.AppCommandChannel | None = None
) -> None:
    """Play a campaign in a channel or a category, and its threads."""
    chosen, (place, where) = visit.server.called(name), _place(visit, channel)
    await _require_steward_of(visit, chosen, visit.server.at(place))
    await visit.server.bind(place[0], chosen)
    await _announce(
        visit, f"{chosen.name} is bound", f"Commands in {where} and its threads now go to it."
    )


@campaign.slash(channel=_CHANNEL)
async def unbind(visit: Visit, channel: app_commands.AppCommandChannel | None = None) -> None:
    """Take a campaign off a channel or a category."""
    place, where = _place(visit, channel)
    await _require_steward_of(visit, visit.server.at(place))
    if place[0] not in visit.server.bindings:
        raise Refusal(f"No campaign is bound to {where} itself. /campaign show lists the bindings.")
    await visit.server.unbind(place[0])
    await _announce(
        visit, "Unbound", f"Commands in {where} now go to {visit.server.at(place).name}."
    )


@campaign.slash(name="Its new name")
async def rename(visit: Visit, name: str) -> None:
    """Rename this campaign."""
    require_steward(visit)
    old = visit.campaign.name
    await visit.server.rename(visit.campaign, name)
    await _announce(visit, "Campaign renamed", f"{old} → {visit.campaign.name}")


@campaign.slash()
async def delete(visit: Visit) -> None:
    """Download this campaign's backup, then delete it for good."""
    require_steward(visit)
    files, last = await backup(visit)
    # The button comes on the same message as the backup, so it exists only if that was delivered.
    confirm = button(Address("delete", visit.campaign.id, [last]), "Delete for good", "danger")
    lines = [
        "Save the attached backup first: it is the only way back.",
        "Every character and the whole ledger will go.",
    ]
    report = Report(f"Delete {visit.campaign.name}?", lines, tone="waiting")
    await visit.responder.send(Card(report, private=True, components=[confirm], files=files))


@route("delete")
async def delete_for_good(visit: Visit, last: str) -> None:
    require_steward(visit)
    await visit.server.delete(visit.campaign, int(last), visit.call())
    now = visit.server.at(places(visit.interaction))
    await now.ready()
    lines = [
        f"Commands here now go to {now.name}.",
        "/gm import restores the backup into an empty campaign.",
    ]
    report = Report(f"{visit.campaign.name} is deleted", lines)
    await visit.responder.retire("Deleted", Card(report))


def _place(visit: Visit, channel: app_commands.AppCommandChannel | None) -> tuple[list[int], str]:
    """Give a channel and its category, and its name. A thread stands for its channel."""
    if channel:
        return list(filter(None, [channel.id, channel.category_id])), f"#{channel.name}"
    in_thread = isinstance(visit.interaction.channel, discord.Thread)
    return list(filter(None, places(visit.interaction)[in_thread:])), "this channel"


async def _require_steward_of(visit: Visit, *campaigns: Campaign) -> None:
    for each in campaigns:
        await each.ready()
        if not (visit.manages_server or visit.is_gm_in(each.books)):
            raise Refusal(f"That takes Manage Server, or a GM of {each.name}.")


async def _announce(visit: Visit, title: str, line: str) -> None:
    await visit.responder.send(Card(Report(title, [line], tone="good")))
