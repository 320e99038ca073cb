"""The open offers that a page shows: requests, proposals, and the one kept in its slot."""

from cogs.dispatch.context import Context
from cogs.ui.pages import OpenRequest, Page
from data.tables import offers
from rules.characters.character import played_by
from rules.engine import Character
from rules.engine.offers import Offer


async def open_requests(ctx: Context, page: Page) -> list[OpenRequest]:
    campaign = ctx.campaign
    reader = campaign.database.reader
    if page.gm_only:
        waiting = await offers.requests(reader, campaign.id)
    else:
        waiting = await offers.requests_by(reader, campaign.id, ctx.actor.person)
    return [
        OpenRequest(each.id, each.person, each.time, each.offer.request)
        for each in waiting
        if each.offer.request
    ]


async def open_proposals(ctx: Context) -> list[OpenRequest]:
    campaign = ctx.campaign
    own = [each.id for each in played_by(ctx.books, ctx.actor.person)]
    return [
        OpenRequest(each.id, each.person, each.time, each.offer.proposal)
        for each in await offers.proposals_to(campaign.database.reader, campaign.id, own)
        if each.offer.proposal
    ]


async def kept_offer(ctx: Context, page: Page, played: Character | None) -> Offer | None:
    if not (played and (slot := page.slot(played))):
        return None
    campaign = ctx.campaign
    return await offers.in_slot(campaign.database.reader, campaign.id, slot)
