import asyncio
import sqlite3
import stat

import aiosqlite
import pytest
from msgspec.structs import replace

from data.sqlite import database
from data.sqlite.database import Unusable
from data.sqlite.writer import Duplicate
from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.campaign.awards import GiveAward
from rules.campaign.characters import Create
from rules.characters.naming import character_named
from rules.engine import Refusal
from rules.resources.sheet import ResourcesSheet
from tests.support.disk import sql
from tests.support.stores import first_campaign

GM = Caller(User(1, "gm"), gm=True, event=None)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new" / "books.db"


async def campaign_with_mara(store, server=1):
    campaign = await first_campaign(store, server)
    await campaign.play(GM, Create("Mara", 1, None))
    return campaign, GiveAward((character_named(campaign.books, "Mara").id,), {"balance": "5"})


def writing(store):
    return store.database.writer._connection  # noqa: SLF001


def balance(campaign):
    return sum(sheet.balance for sheet in campaign.books.every(ResourcesSheet))


async def test_commits_are_durable_and_files_are_private(path):
    async with open_store(path) as store:
        await campaign_with_mara(store)
        assert await writing(store).execute_fetchall("PRAGMA synchronous") == [(2,)]
        assert sql(path, "PRAGMA journal_mode") == [("wal",)]
        assert {stat.S_IMODE(each.stat().st_mode) for each in path.parent.iterdir()} == {0o600}


async def test_a_clean_stop_leaves_everything_in_the_one_file(path):
    async with open_store(path) as store:
        await campaign_with_mara(store)
    assert not path.with_name(f"{path.name}-wal").exists()


async def test_a_cursor_that_is_collected_late_fails_no_commit(path, monkeypatch):
    uncollected, make = [], aiosqlite.Cursor.__init__

    def remembered(cursor, *arguments):
        make(cursor, *arguments)
        uncollected.append(cursor)

    class Collecting:
        def __conform__(self, _):
            uncollected.clear()
            return 2

    monkeypatch.setattr(aiosqlite.Cursor, "__init__", remembered)
    async with open_store(path) as store:
        commit, insert = store.database.writer.commit, "INSERT INTO numbers VALUES (?)"
        await writing(store).execute_fetchall("CREATE TABLE numbers (number)")
        await commit({insert: [(1,)]})
        await commit({insert: [(Collecting(),), (3,)]})
    assert sql(path, "SELECT * FROM numbers") == [(1,), (2,), (3,)]


async def test_overlapping_changes_all_count_and_all_survive(path):
    async with open_store(path) as store:
        campaign, award = await campaign_with_mara(store)
        results = await asyncio.gather(*(campaign.play(GM, award) for _ in range(100)))
        assert sorted(result.entry for result in results) == list(range(2, 102))
    async with open_store(path) as store:
        campaign = await first_campaign(store, 1)
        assert balance(campaign) == 500


async def test_waiting_changes_share_a_commit(path):
    async with open_store(path) as store:
        campaigns = [(await campaign_with_mara(store, server))[0] for server in range(20)]
        statements = []
        await writing(store).set_trace_callback(statements.append)
        await asyncio.gather(*(each.play(GM, Create("Dex", 1, None)) for each in campaigns))
        assert statements.count("COMMIT") == 1


async def test_an_event_applies_once_and_its_failure_fails_no_other(path):
    async with open_store(path) as store:
        (first, _), (second, _) = [await campaign_with_mara(store, server) for server in (1, 2)]
        await first.play(replace(GM, event=7), Create("Dex", 1, None))
        again, other = await asyncio.gather(
            first.play(replace(GM, event=7), Create("Ione", 1, None)),
            second.play(replace(GM, event=8), Create("Ione", 1, None)),
            return_exceptions=True,
        )
        assert isinstance(again, Duplicate)
        assert (first.last_entry, other.entry) == (2, 2)
        assert sql(path, "SELECT count(*) FROM records WHERE value LIKE '%Ione%'") == [(1,)]


async def test_a_commit_that_fails_partway_leaves_nothing_and_holds_no_lock(path):
    add_note = "INSERT INTO notes VALUES (?, ?)"
    async with open_store(path) as store:
        writer = store.database.writer
        with pytest.raises(sqlite3.OperationalError, match="no such table"):
            await writer.commit({add_note: [("first", "1")], "DELETE FROM nowhere": [()]})
        assert not writing(store).in_transaction
        await writer.commit({add_note: [("second", "2")]})
    assert sql(path, "SELECT * FROM notes WHERE value IN ('1', '2')") == [("second", "2")]


async def test_a_cancelled_command_leaves_memory_and_disk_agreeing(path):
    async with open_store(path) as store:
        campaign, award = await campaign_with_mara(store)
        for hops in range(20):
            task = asyncio.create_task(campaign.play(GM, award))
            for _ in range(hops):
                await asyncio.sleep(0)
            task.cancel()
        await campaign.play(GM, award)
        ((entries,),) = sql(path, "SELECT count(*) FROM entries")
        assert balance(campaign) == 5 * (entries - 1) > 5


async def test_a_caller_who_stops_waiting_stops_no_commit(path):
    async with open_store(path) as store:
        impatient, patient = (asyncio.create_task(store.set_note(each, "")) for each in "ab")
        await asyncio.sleep(0)
        impatient.cancel()
        await asyncio.wait_for(patient, 30)
        assert [await store.note(each) for each in "ab"] == ["", ""]


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entries SET title = ''",
        "DELETE FROM entries",
        "UPDATE parts SET changes = '[]'",
        "DELETE FROM parts",
    ],
)
async def test_the_ledger_is_append_only(path, statement):
    async with open_store(path) as store:
        await campaign_with_mara(store)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(path, statement)


async def refusal_to_open(path):
    with pytest.raises(Unusable) as unusable:
        async with open_store(path):
            pass
    return str(unusable.value)


async def test_a_second_owner_is_refused(path):
    async with open_store(path):
        assert "Another Ledgerdemain" in await refusal_to_open(path)


async def test_a_newer_database_is_refused_untouched(path):
    async with open_store(path):
        pass
    sql(path, "PRAGMA user_version = 999")
    before = path.read_bytes()
    assert "newer Ledgerdemain" in await refusal_to_open(path)
    assert path.read_bytes() == before


async def test_other_files_are_refused(tmp_path):
    sql(tmp_path / "other.db", "CREATE TABLE recipes (name)")
    assert "other program" in await refusal_to_open(tmp_path / "other.db")
    (tmp_path / "notes.txt").write_text("not a database " * 100)
    assert "not a database" in await refusal_to_open(tmp_path / "notes.txt")


async def test_a_migration_takes_a_backup_first_and_is_all_or_nothing(path, monkeypatch):
    async with open_store(path) as store:
        await campaign_with_mara(store)
    version, script = len(database.MIGRATIONS), path.with_name("next.sql")
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, script])
    script.write_text("CREATE TABLE extra (a); CREATE TABLE extra (a);")
    assert "already exists" in await refusal_to_open(path)
    script.write_text("CREATE TABLE extra (a);")
    async with open_store(path):
        assert sql(path, "PRAGMA user_version") == [(version + 1,)]
    backup = database.backups_of(path) / f"before-version-{version + 1}.db"
    assert sql(backup, "SELECT * FROM pragma_user_version, (SELECT count(*) FROM entries)") == [
        (version, 1)
    ]


async def test_a_server_dropped_from_memory_comes_back_whole(path, monkeypatch):
    monkeypatch.setattr("data.store.store.MOST_RECORDS_IN_MEMORY", 100)
    async with open_store(path) as store:
        campaign, award = await campaign_with_mara(store)
        await campaign.play(GM, award)
        in_use = await store.server(2)
        for server in range(3, 9):
            await campaign_with_mara(store, server)
        assert await store.server(2) is in_use
        reloaded = (await store.server(1)).at([])
        await reloaded.ready()
        assert reloaded is not campaign
        assert (balance(reloaded), reloaded.last_entry) == (5, 2)


async def test_nothing_is_written_to_a_database_that_has_been_deleted(path):
    async with open_store(path) as store:
        campaign, award = await campaign_with_mara(store)
        path.unlink()
        with pytest.raises(Refusal, match="database is gone"):
            await campaign.play(GM, award)


async def test_a_large_entry_reaches_memory_whole_and_only_once_it_is_saved(path, monkeypatch):
    monkeypatch.setattr("data.store.state.MOST_WRITES_ON_LOOP", 0)
    async with open_store(path) as store:
        campaign, award = await campaign_with_mara(store)
        books, once = campaign.books, replace(GM, event=7)
        await campaign.play(once, award)
        with pytest.raises(Duplicate):
            await campaign.play(once, award)
        assert [sheet.balance for sheet in books.every(ResourcesSheet)] == [5]
