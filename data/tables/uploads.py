"""Backups that were uploaded, and wait for their Import button."""

import time

from data.store.campaign import Campaign
from data.tables import offers
from rules.core import Refusal


async def hold(campaign: Campaign, content: bytes) -> int:
    """Keep an upload in place of the campaign's last, and return its id."""
    upload, sql = offers.new_id(), "REPLACE INTO uploads VALUES (?, ?, ?, ?)"
    await campaign.database.writer.commit({sql: [(upload, campaign.id, int(time.time()), content)]})
    return upload


async def fetch(campaign: Campaign, upload: int) -> bytes:
    sql = "SELECT content FROM uploads WHERE (id, campaign) = (?, ?)"
    for (content,) in await campaign.database.reader.execute_fetchall(sql, (upload, campaign.id)):
        return bytes(content)
    raise Refusal("That upload has expired. Use /gm import again.")
