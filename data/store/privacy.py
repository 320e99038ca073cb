"""Erasing a person, and purging a server that the bot has left."""

import asyncio
from collections.abc import Collection

from data.sqlite.database import scrub
from data.store.campaign import Campaign
from data.store.store import Store

DAY = 24 * 60 * 60
DAYS_BEFORE_PURGE = 30
DAYS_A_CARD_WORKS = 90


async def servers_knowing(store: Store, user: int) -> list[int]:
    sql = """
        SELECT DISTINCT server FROM people JOIN campaigns ON campaign = id
        WHERE user = ? AND server
    """
    return [row[0] for row in await store.database.reader.execute_fetchall(sql, (user,))]


async def forget(store: Store, servers: Collection[int], user: int) -> None:
    """Erase who a person is and their own words. Their entries stay, so the books still add up."""
    for server in servers:
        for campaign in list((await store.server(server)).campaigns.values()):
            await campaign.ready()
            await _forget_in(campaign, user)
    await asyncio.to_thread(scrub, store.database.path)


async def note_presence(store: Store, present: Collection[int], now: int) -> None:
    """Start or stop each server's countdown. One that is only unavailable counts as present."""
    rows = await store.database.reader.execute_fetchall(
        "SELECT DISTINCT server, removed_at IS NULL FROM campaigns"
    )
    for server, was_present in rows:
        if server and was_present != (server in present):
            await set_removed(store, server, None if server in present else now)


async def set_removed(store: Store, server: int, when: int | None) -> None:
    sql = "UPDATE campaigns SET removed_at = ? WHERE server = ?"
    await store.database.writer.commit({sql: [(when, server)]})


async def purge(store: Store, now: int) -> list[int]:
    """Delete what has outlived its use, and return the servers that went."""
    sql = "SELECT DISTINCT server FROM campaigns WHERE server AND removed_at <= ?"
    gone = [
        row[0]
        for row in await store.database.reader.execute_fetchall(
            sql, (now - DAYS_BEFORE_PURGE * DAY,)
        )
    ]
    for server in gone:
        await (await store.server(server)).erase()
    await store.database.writer.commit(
        {
            "DELETE FROM campaigns WHERE server = 0 AND removed_at < ?": [(now - DAY,)],
            "DELETE FROM uploads WHERE time < ?": [(now - DAY,)],
            "DELETE FROM events WHERE time < ?": [(now - DAY,)],
            "DELETE FROM offers WHERE time < ? AND NOT (request AND done IS NULL)": [
                (now - DAYS_A_CARD_WORKS * DAY,)
            ],
        }
    )
    return gone


async def _forget_in(campaign: Campaign, user: int) -> None:
    async def erase() -> None:
        who = [(campaign.id, campaign.people.number(user))]
        await campaign.database.writer.commit(
            {
                "UPDATE people SET user = NULL, name = NULL WHERE (campaign, number) = (?, ?)": who,
                "DELETE FROM offers WHERE (campaign, person) = (?, ?)": who,
                "DELETE FROM uploads WHERE campaign = ?": [(campaign.id,)],
                """DELETE FROM reasons WHERE campaign = ?1 AND ?2 = (
                SELECT person FROM entries WHERE (entries.campaign, number) = (?1, reasons.entry)
            )""": who,
            }
        )
        campaign.people.forget(user)

    await campaign.locked(erase)
