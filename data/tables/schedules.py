"""Finding the campaigns whose schedule has work to do, without loading any."""

from typing import NamedTuple

import aiosqlite

from rules.calendar.schedule import NOTICE

_DUE = f"""
    SELECT server, campaign FROM records INDEXED BY schedules_by_date
    JOIN campaigns ON campaigns.id = campaign
    WHERE kind = 'campaign.schedule' AND json_extract(value, '$.due') <= :now + {NOTICE}
    AND (json_extract(value, '$.due') <= :now OR json_extract(value, '$.announced') IS NOT 1)
    AND server AND removed_at IS NULL
    ORDER BY json_extract(value, '$.due')
"""


class Due(NamedTuple):
    """A campaign that has a date to announce, or a cycle to end."""

    server: int
    campaign: int


async def due(reader: aiosqlite.Connection, now: int) -> list[Due]:
    """List them, most overdue first. A server that has removed the bot waits for its return."""
    found = await reader.execute_fetchall(_DUE, {"now": now})
    return [Due(*row) for row in found]
