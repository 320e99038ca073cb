"""The daily backup, as the hourly chores take it."""

import asyncio
import os
import sqlite3
import sys
import time

import pytest

from bot.client import Ledgerdemain
from bot.upkeep import do_chores
from data.sqlite import daily_backups, snapshots
from data.sqlite.database import backups_of
from data.store.retention import DAY
from data.store.store import open_store
from tests.support.disk import damage

NOW = int(time.time())


class Installation:
    """A database whose bot is started for one round of chores at a time."""

    def __init__(self, database):
        self.database = database

    @property
    def backups(self):
        return sorted(each for each in backups_of(self.database).iterdir() if each.is_file())

    async def chores_on(self, day):
        now = NOW + day * DAY
        before = self.backups
        async with open_store(self.database) as store, Ledgerdemain(store) as client:
            await do_chores(client, 14, now)
        for new in set(self.backups) - set(before):
            os.utime(new, (now, now))


@pytest.fixture
async def bot(tmp_path):
    """Fourteen days' backups."""
    installation = Installation(tmp_path / "books.db")
    for day in range(1, 15):
        await installation.chores_on(day)
    assert len(installation.backups) == 14
    return installation


async def test_backups_are_kept_for_their_days(bot):
    first, *rest = bot.backups
    (first.parent / "lost+found").mkdir()
    await bot.chores_on(15)
    assert bot.backups[:-1] == rest


@pytest.mark.parametrize("days", [0, 14])
async def test_what_a_killed_backup_left_is_cleared_at_the_next_chores(tmp_path, days):
    bot = Installation(tmp_path / "books.db")
    await bot.chores_on(0)
    hosts_own = backups_of(bot.database) / "mine.db.x1.partial"
    hosts_own.touch()
    before = bot.backups
    script = f"""
import os, pathlib
from data.sqlite import daily_backups, database
database.require_sound = lambda *_: os._exit(9)
daily_backups.back_up_and_expire(pathlib.Path({str(bot.database)!r}), 14, {NOW + DAY})
"""
    killed = await asyncio.create_subprocess_exec(sys.executable, "-c", script)
    assert await killed.wait() == 9
    assert len(bot.backups) > len(before)
    daily_backups.back_up_and_expire(bot.database, days, NOW)
    assert bot.backups == before


async def test_after_a_month_off_a_sound_new_backup_replaces_the_old(bot):
    await bot.chores_on(45)
    (only,) = bot.backups
    assert snapshots.is_sound(only)


async def test_a_damaged_database_expires_nothing_and_the_host_is_told(bot, caplog):
    before = bot.backups
    damage(bot.database)
    await bot.chores_on(45)
    assert bot.backups == before
    assert "The daily backup failed" in caplog.text
    assert "The database is damaged" in caplog.text
    assert f"The newest sound one is {before[-1]}" in caplog.text


async def test_a_copy_that_cannot_be_written_expires_nothing(bot, caplog, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    before = bot.backups
    monkeypatch.setattr(os, "fsync", full_disk)
    await bot.chores_on(45)
    assert bot.backups == before
    assert "No space left on device. No backup expires" in caplog.text


async def test_a_spoiled_copy_of_today_is_taken_again_before_anything_expires(bot):
    await bot.chores_on(15)
    damage(bot.backups[-1])
    os.utime(bot.backups[0], (NOW, NOW))
    await bot.chores_on(15)
    assert len(bot.backups) == 13
    assert all(map(snapshots.is_sound, bot.backups))


async def test_a_lost_database_does_not_take_its_backups_with_it(bot, caplog):
    before = bot.backups
    for each in before:
        os.utime(each, (NOW - 40 * DAY,) * 2)
    bot.database.unlink()
    await bot.chores_on(0)
    assert set(before) < set(bot.backups)
    assert "If campaigns are missing" in caplog.text


async def test_a_failing_purge_does_not_stop_the_backup(tmp_path, caplog):
    bot = Installation(tmp_path / "books.db")
    async with open_store(bot.database):
        connection = sqlite3.connect(bot.database)
        connection.execute("DROP TABLE events")
        connection.close()
    await bot.chores_on(1)
    assert "no such table: events" in caplog.text
    assert len(bot.backups) == 1
