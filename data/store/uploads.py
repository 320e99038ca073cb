"""Backups that were uploaded, and wait for their Import button."""

import time

from data.store.campaign import Campaign
from data.tables import offers
from rules.engine import Refusal

DELETE_FROM_USER = "DELETE FROM uploads WHERE (campaign, user) = (?, ?)"

_SAVE = "REPLACE INTO uploads (id, campaign, time, content, user) VALUES (?, ?, ?, ?, ?)"
_DELETE = "DELETE FROM uploads WHERE (id, campaign) = (?, ?)"


async def hold(campaign: Campaign, content: bytes, user: int) -> int:
    """Keep a user's upload in place of the campaign's last, and return its id."""
    upload_id = offers.new_id()
    row = (upload_id, campaign.id, int(time.time()), content, user)
    await campaign.database.writer.commit({_SAVE: [row]}, erases=True)
    return upload_id


async def fetch(campaign: Campaign, upload_id: int) -> bytes:
    sql = "SELECT content FROM uploads WHERE (id, campaign) = (?, ?)"
    rows = await campaign.database.reader.execute_fetchall(sql, (upload_id, campaign.id))
    for (content,) in rows:
        return bytes(content)
    raise Refusal("That upload has expired. Use /gm import again.")


async def discard(campaign: Campaign, upload_id: int) -> None:
    await campaign.database.writer.commit({_DELETE: [(upload_id, campaign.id)]}, erases=True)
