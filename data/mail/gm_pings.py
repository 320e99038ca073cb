"""How often the GMs are pinged: seldom for new requests, and daily for those that still wait."""

import aiosqlite

from data.formats import codec
from data.mail import outbox
from data.mail.letters import Reminder
from data.sqlite.writer import Statements
from rules.engine import Action
from rules.systems import REGISTRY
from rules.values.settings import SECONDS_IN_A_DAY

QUIET_SECONDS = 10 * 60
REMINDER_SECONDS = SECONDS_IN_A_DAY

_PINGED = "UPDATE campaigns SET gms_pinged_at = ? WHERE id = ?"
_REMINDED = "UPDATE campaigns SET gms_reminded_at = ? WHERE id = ?"
_OVERDUE = f"""
    SELECT campaigns.id, coalesce(
        json_extract(value, '$.gm_channel'),
        (SELECT channel FROM offers WHERE campaign = campaigns.id AND request AND done IS NULL
            AND channel ORDER BY id DESC),
        json_extract(value, '$.log_channel'),
        (SELECT channel FROM offers WHERE campaign = campaigns.id AND channel ORDER BY id DESC)
    ) FROM campaigns
    LEFT JOIN records ON (campaign, kind, owner, key) = (campaigns.id, 'campaign.settings', 0, '')
    WHERE server AND :now - gms_reminded_at >= {REMINDER_SECONDS} AND campaigns.id IN (
        SELECT campaign FROM offers
        WHERE request AND done IS NULL AND :now - time >= {REMINDER_SECONDS}
    )
"""
_LOWEST_USER_ID = 1 << 22
"""Those below are the schedule and the host."""
_ENTRIES_SEARCHED = 5000
_LAST_GM = f"""
    SELECT person FROM entries
    WHERE campaign = ?1 AND number > ?2 AND kind IN (SELECT value FROM json_each(?3))
    AND person IN (SELECT number FROM people WHERE campaign = ?1 AND user >= {_LOWEST_USER_ID})
    ORDER BY number DESC LIMIT 1
"""


async def may_ping(reader: aiosqlite.Connection, campaign: int, now: int) -> bool:
    sql = "SELECT 1 FROM campaigns WHERE id = ? AND ? - gms_pinged_at >= ?"
    return bool(await reader.execute_fetchall(sql, (campaign, now, QUIET_SECONDS)))


def pinged(campaign: int, now: int) -> Statements:
    return {_PINGED: [(now, campaign)]}


async def last_gm(reader: aiosqlite.Connection, campaign: int, last_entry: int) -> int | None:
    """Find who last did what only a GM may. Discord does not tell the bot who else is one."""
    kinds = [tag for tag, action in REGISTRY.tagged(Action).items() if action.policy.gm_only]
    values = (campaign, last_entry - _ENTRIES_SEARCHED, codec.encode(kinds))
    for (person,) in await reader.execute_fetchall(_LAST_GM, values):
        return int(person)
    return None


async def reminders_due(reader: aiosqlite.Connection, now: int) -> list[Statements]:
    """Give the rows of each reminder: for a request a day old, and at most one a day.

    With no GM channel, it goes where the newest was asked. One from version 1 does not say where.
    """
    overdue = await reader.execute_fetchall(_OVERDUE, {"now": now})
    return [_reminder(campaign, channel, now) for campaign, channel in overdue if channel]


def _reminder(campaign: int, channel: int, now: int) -> Statements:
    letter = outbox.Addressed(channel, Reminder())
    return {outbox.ADD: outbox.rows(campaign, [letter]), _REMINDED: [(now, campaign)]}
