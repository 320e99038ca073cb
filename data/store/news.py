"""Fetching a player's news, and noting that they have had it. Neither is an entry."""

from contextlib import suppress

from data.store.campaign import Campaign
from rules.engine import Character, Refusal
from rules.ledger.news import MOST_ENTRIES, News, news_since
from rules.records.actors import Actor

ERASE_LAST_LOOKS = "DELETE FROM last_looks WHERE campaign = ? AND person = ?"

# It skips someone who was just forgotten.
_SAVE = """
    INSERT INTO last_looks
    SELECT campaign, number, ?3, ?4 FROM people WHERE (campaign, number) = (?1, ?2) AND user
    ON CONFLICT (campaign, person, character) DO UPDATE SET entry = max(entry, excluded.entry)
"""
_BEFORE_NEWS = f"""
    SELECT seen FROM (
        SELECT coalesce(max(entry), 0) AS seen FROM last_looks
        WHERE (campaign, person, character) = (?1, ?2, ?3)
    ) WHERE EXISTS (
        SELECT 1 FROM entries WHERE campaign = ?1 AND coalesce(approver, person) <> ?2
        AND number IN (
            SELECT entry FROM parts WHERE campaign = ?1 AND owner = ?3 AND entry > seen
            ORDER BY entry DESC LIMIT {MOST_ENTRIES}
        )
    )
"""


async def waiting_for(campaign: Campaign, viewer: Actor, character: Character) -> News | None:
    """Only the character's own player has any, so a GM who looks does not use it up."""
    if character.player != viewer.person:
        return None
    look = (campaign.id, viewer.person, character.id)
    behind = await campaign.database.reader.execute_fetchall(_BEFORE_NEWS, look)
    if not behind:
        return None
    ((seen,),) = behind
    books = campaign.books_for(viewer)
    return await campaign.read_ledger(lambda past: news_since(books, past, character.id, seen))


async def mark_told(campaign: Campaign, person: int, news: News) -> None:
    row = (campaign.id, person, news.character, news.through)
    with suppress(Refusal):  # On a full disk, they are only told again.
        await campaign.database.writer.commit({_SAVE: [row]})


async def last_looks(campaign: Campaign, person: int) -> list[int]:
    """Give the last entry that a person was told of, for each character."""
    sql = "SELECT entry FROM last_looks WHERE campaign = ? AND person = ?"
    rows = await campaign.database.reader.execute_fetchall(sql, (campaign.id, person))
    return [entry for (entry,) in rows]
