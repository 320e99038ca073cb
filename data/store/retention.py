"""How long things are kept, and deleting them when their time is up."""

from collections.abc import Collection
from contextlib import suppress

from data.sqlite.writer import Statements
from data.store.campaign import Campaign, CampaignDeleted
from data.store.server import shred_leftovers
from data.store.store import SET_NOTE, Store
from data.tables import offers

HOUR = 60 * 60
DAY = 24 * HOUR
DAYS_BEFORE_PURGE = 30
DAYS_A_CARD_WORKS = 90
DAYS_A_LETTER_WAITS = 30
MOST_CARDS_EACH = 1000
MOST_LETTERS_FOR_A_CHANNEL = 5000
UPLOAD_LIFETIME = 22 * HOUR
"""Short enough that an hourly chore, even a slow one, deletes an upload within a day."""

_LAST_SEEN_RUNNING = "last seen running"
_OVERDUE_SERVERS = """
    SELECT server FROM campaigns WHERE server
    GROUP BY server HAVING count(removed_at) = count(*) AND max(removed_at) <= ?
"""
_EXPIRED_PREVIEWS = """
    SELECT server, campaign, offers.id FROM offers JOIN campaigns ON campaign = campaigns.id
    WHERE holds_upload AND time < ?
"""
_DELETE_OLD_UPLOADS = "DELETE FROM uploads WHERE time < ?"
_DELETE_OLD_EVENTS = "DELETE FROM events WHERE time < ?"
_DELETE_OLD_LETTERS = "DELETE FROM outbox WHERE time < ? AND awaits IS NULL"
_DELETE_BACKLOGS = """
    DELETE FROM outbox WHERE id IN (
        SELECT id FROM (
            SELECT id, row_number() OVER (PARTITION BY campaign, channel ORDER BY id DESC) AS place
            FROM outbox
            WHERE NOT EXISTS (SELECT 1 FROM offers WHERE offers.id = awaits AND done IS NULL)
        ) WHERE place > ?
    )
"""
_DELETE_OLD_CARDS = """
    DELETE FROM offers WHERE time < ? AND NOT holds_upload AND NOT (request AND done IS NULL)
"""
# It is the condition of the index `passing_cards`, so counting them reads no offer.
_IS_PASSING = """
    NOT holds_upload AND NOT (request AND done IS NULL)
    AND json_extract(offer, '$.proposal') IS NULL AND json_extract(offer, '$.slot') IS NULL
"""
_WITH_TOO_MANY_CARDS = f"""
    SELECT campaign, person, ?1 FROM offers WHERE {_IS_PASSING}
    GROUP BY campaign, person HAVING count(*) > ?1
"""
_DELETE_SURPLUS_CARDS = f"""
    DELETE FROM offers WHERE id IN (
        SELECT id FROM offers WHERE campaign = ? AND person = ? AND {_IS_PASSING}
        ORDER BY id DESC LIMIT -1 OFFSET ?
    )
"""
_POSTPONE_COUNTDOWNS = """
    UPDATE campaigns SET removed_at = min(removed_at + ?, ?) WHERE server AND removed_at
"""


async def discount_outage(store: Store, now: int) -> None:
    """On starting, add the time off to each countdown: no server could show that it was in use."""
    stopped = int(await store.note(_LAST_SEEN_RUNNING) or now)
    rows: Statements = {
        _POSTPONE_COUNTDOWNS: [(max(0, now - stopped), now)],
        SET_NOTE: [(_LAST_SEEN_RUNNING, now)],
    }
    await store.database.writer.commit(rows)


async def note_presence(store: Store, present: Collection[int], now: int) -> None:
    """Start or stop each server's countdown. One that is only unavailable counts as present."""
    await store.set_note(_LAST_SEEN_RUNNING, str(now))
    sql = "SELECT DISTINCT server, removed_at IS NULL FROM campaigns WHERE server"
    for server, was_present in await store.database.reader.execute_fetchall(sql):
        if was_present and server not in present:
            await store.start_countdown(server, now)
        elif not was_present and server in present:
            await store.stop_countdown(server)


async def purge_servers(store: Store, now: int) -> list[int]:
    """Erase the servers whose countdown has run out, and return their ids."""
    cutoff = now - DAYS_BEFORE_PURGE * DAY
    overdue = await store.database.reader.execute_fetchall(_OVERDUE_SERVERS, (cutoff,))
    return [server for (server,) in overdue if await store.erase_unless_used(server)]


async def delete_expired(store: Store, now: int) -> None:
    """Delete abandoned imports, old cards and letters, and the ids of interactions long past."""
    upload_cutoff = now - UPLOAD_LIFETIME
    crowded = await store.database.reader.execute_fetchall(_WITH_TOO_MANY_CARDS, (MOST_CARDS_EACH,))
    rows = {
        _DELETE_OLD_UPLOADS: [(upload_cutoff,)],
        _DELETE_OLD_EVENTS: [(now - DAY,)],
        _DELETE_OLD_LETTERS: [(now - DAYS_A_LETTER_WAITS * DAY,)],
        _DELETE_BACKLOGS: [(MOST_LETTERS_FOR_A_CHANNEL,)],
        _DELETE_SURPLUS_CARDS: [tuple(row) for row in crowded],
        _DELETE_OLD_CARDS: [(now - DAYS_A_CARD_WORKS * DAY,)],
    }
    await store.database.writer.commit(rows, erases=True)
    await shred_leftovers(store.database)
    previews = await store.database.reader.execute_fetchall(_EXPIRED_PREVIEWS, (upload_cutoff,))
    for server_id, campaign_id, offer_id in previews:
        server = await store.load_server(server_id)
        if campaign := server.campaigns.get(campaign_id):
            await _delete_preview(campaign, offer_id)


async def _delete_preview(campaign: Campaign, offer_id: int) -> None:
    async def delete() -> None:
        await campaign.database.writer.commit({offers.DELETE: [(offer_id,)]}, erases=True)
        campaign.people.release_pending(offer_id)

    with suppress(CampaignDeleted):
        await campaign.locked(delete)
