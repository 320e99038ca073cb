"""Whatever uses the store has stopped before the store is closed."""

import asyncio

import pytest

from bot.client import Ledgerdemain
from data.mail.outbox import Outbox
from data.store.store import open_store


class StalledRead:
    """Holds the postman in his look for mail, and notes whether the database outlasted him."""

    def __init__(self, store):
        self.begun = asyncio.Event()
        self.ended_with_the_database_open = False
        self._reader = store.database.reader

    async def __call__(self, _campaign):
        self.begun.set()
        try:
            await asyncio.Event().wait()
        finally:
            await self._reader.execute_fetchall("SELECT 1")
            self.ended_with_the_database_open = True


async def stall_the_postman(client):
    read = StalledRead(client.store)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Outbox, "channels_with_mail", read)
        client.postman.wake()
        await read.begun.wait()
    return read


async def test_closing_the_bot_stops_its_postman(tmp_path):
    async with open_store(tmp_path / "books.db") as store, Ledgerdemain(store) as client:
        read = await stall_the_postman(client)
    assert read.ended_with_the_database_open


async def test_a_restart_leaves_no_postman_on_the_old_database(table):
    read = await stall_the_postman(table.env.bot)
    await table.restart()
    assert read.ended_with_the_database_open
