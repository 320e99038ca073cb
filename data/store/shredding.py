"""Deleting a campaign a little at a time, since every server waits while the writer is busy."""

from data.sqlite.writer import Statements
from data.store.campaign import Database

ROWS_AT_ONCE = 500

_UNBIND = "DELETE FROM bindings WHERE campaign = ?"
_DETACH = "UPDATE campaigns SET (server, position, removed_at) = (0, id, 0) WHERE id = ?"
_LONG_TABLES = {"entries": "number", "offers": "id", "records": "kind, owner, key"}


def detaching(campaign: int) -> Statements:
    """Take a campaign off its server. If the bot stops before it is shredded, a chore goes on."""
    return {_UNBIND: [(campaign,)], _DETACH: [(campaign,)]}


async def shred(database: Database, campaign: int) -> None:
    """Erase a campaign that belongs to no server."""
    for table, key in _LONG_TABLES.items():
        batch = f"SELECT {key} FROM {table} WHERE campaign = ?1 LIMIT {ROWS_AT_ONCE}"
        delete = f"DELETE FROM {table} WHERE campaign = ?1 AND ({key}) IN ({batch})"
        while await database.reader.execute_fetchall(batch, (campaign,)):
            await database.writer.commit({delete: [(campaign,)]})
    await database.writer.commit({"DELETE FROM campaigns WHERE id = ?": [(campaign,)]}, erases=True)
