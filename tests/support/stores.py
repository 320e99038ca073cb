"""Reaching a store's campaigns with no bot."""


async def first_campaign(store, server=1):
    campaign = (await store.server(server)).at([])
    await campaign.ready()
    return campaign
