"""How far `/play` has told each player of what others did to their characters."""

import aiosqlite

from rules.ledger.news import MOST_ENTRIES

SAVE = """
    INSERT INTO last_looks
    SELECT campaign, number, ?3, ?4 FROM people WHERE (campaign, number) = (?1, ?2) AND user
    ON CONFLICT (campaign, person, character) DO UPDATE SET entry = max(entry, excluded.entry)
"""
"""Takes a campaign, a person, a character and an entry. It skips someone who was just forgotten."""
ERASE = "DELETE FROM last_looks WHERE campaign = ? AND person = ?"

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


async def of_person(connection: aiosqlite.Connection, campaign: int, person: int) -> list[int]:
    """Give the entry of each of a person's last looks."""
    sql = "SELECT entry FROM last_looks WHERE campaign = ? AND person = ?"
    return [entry for (entry,) in await connection.execute_fetchall(sql, (campaign, person))]


async def before_news(
    connection: aiosqlite.Connection, campaign: int, person: int, character: int
) -> int | None:
    """Give the last entry that a player was told of, or None if nothing since is news to them."""
    for (seen,) in await connection.execute_fetchall(_BEFORE_NEWS, (campaign, person, character)):
        return int(seen)
    return None
