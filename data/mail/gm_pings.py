"""How often the GMs are pinged: seldom for new requests, and daily for those that still wait."""

import aiosqlite

from data.mail import outbox
from data.mail.letters import Reminder
from data.sqlite.writer import Statements

QUIET_SECONDS = 10 * 60
REMINDER_SECONDS = 24 * 60 * 60

_PINGED = "UPDATE campaigns SET gms_pinged_at = ? WHERE id = ?"
_REMINDED = "UPDATE campaigns SET gms_reminded_at = ? WHERE id = ?"
# Here and in `may_ping`, a time far ahead was noted while the host's clock was wrong.
_OVERDUE = f"""
    SELECT campaigns.id, json_extract(value, '$.gm_channel') AS channel FROM campaigns
    JOIN records ON (campaign, kind, owner, key) = (campaigns.id, 'campaign.settings', 0, '')
    WHERE server AND channel AND abs(:now - gms_reminded_at) >= {REMINDER_SECONDS}
    AND campaigns.id IN (
        SELECT campaign FROM offers
        WHERE request AND done IS NULL AND abs(:now - time) >= {REMINDER_SECONDS}
    )
"""


async def may_ping(reader: aiosqlite.Connection, campaign: int, now: int) -> bool:
    sql = "SELECT 1 FROM campaigns WHERE id = ? AND abs(? - gms_pinged_at) >= ?"
    return bool(await reader.execute_fetchall(sql, (campaign, now, QUIET_SECONDS)))


def pinged(campaign: int, now: int) -> Statements:
    return {_PINGED: [(now, campaign)]}


async def reminders_due(reader: aiosqlite.Connection, now: int) -> list[Statements]:
    """Give the rows of each reminder: for a request a day old, and at most one a day."""
    overdue = await reader.execute_fetchall(_OVERDUE, {"now": now})
    return [_reminder(campaign, channel, now) for campaign, channel in overdue]


def _reminder(campaign: int, channel: int, now: int) -> Statements:
    letter = outbox.Addressed(channel, Reminder())
    return {outbox.ADD: outbox.rows(campaign, [letter]), _REMINDED: [(now, campaign)]}
