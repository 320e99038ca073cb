"""What is erased leaves the write-ahead log and memory, whatever else is going on."""

import asyncio
import gzip

import pytest
from msgspec.structs import replace

from data.store import privacy, retention
from data.store.moves import Caller
from data.store.store import open_store
from data.tables.people import User
from rules.campaign.characters import Create
from rules.engine import Refusal
from tests.released import stage
from tests.support.disk import bytes_on_disk, long_read, sql
from tests.support.stores import first_campaign

GM = Caller(User(1, "gm"), gm=True, event=None)
QUENTIN = Caller(User(2, "quentin_q"), gm=True, event=None)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr("data.sqlite.writer.SCRUB_RETRY", 0.01)
    return tmp_path / "books.db"


async def forget(store):
    await privacy.forget(store, [1], QUENTIN.user.id)


async def delete_campaign(store):
    campaign = await first_campaign(store)
    await (await store.server(1)).delete(campaign, campaign.last_entry, GM)


async def purge(store):
    await store.start_countdown(1, now=1)
    assert await retention.purge_servers(store, 31 * retention.DAY) == [1]


@pytest.mark.parametrize("erase", [forget, delete_campaign, purge])
async def test_an_erasure_behind_a_reader_is_finished_when_it_has_gone(path, erase):
    async with open_store(path) as store:
        await (await first_campaign(store)).play(QUENTIN, Create("Mara", 1, None))
        with long_read(path):
            await erase(store)
            assert b"quentin_q" in bytes_on_disk(path)
            assert (await (await first_campaign(store, 2)).play(GM, Create("Dex", 1, None))).entry
        async with asyncio.timeout(20):
            while b"quentin_q" in bytes_on_disk(path):  # noqa: ASYNC110
                await asyncio.sleep(0.05)


async def test_an_erasure_that_a_reader_outlasts_is_finished_at_the_next_start(path):
    async with open_store(path) as store:
        await (await first_campaign(store)).play(QUENTIN, Create("Mara", 1, None))
    with long_read(path) as reader:
        async with open_store(path) as store:
            await forget(store)
        reader.execute("COMMIT")  # It stays connected, so SQLite does not tidy up by itself.
        assert b"quentin_q" in bytes_on_disk(path)
        async with open_store(path):
            assert b"quentin_q" not in bytes_on_disk(path)


async def test_a_server_evicted_during_a_forget_does_not_load_the_person_again(path, monkeypatch):
    monkeypatch.setattr("data.store.store.MOST_RECORDS_IN_MEMORY", 100)
    async with open_store(path) as store:
        campaign = await first_campaign(store)
        await campaign.play(QUENTIN, Create("Mara", 1, None))
        slow_work = asyncio.Event()
        working = asyncio.create_task(campaign.locked(slow_work.wait))
        await asyncio.sleep(0)
        forgetting = asyncio.create_task(forget(store))
        for other in range(2, 6):
            await first_campaign(store, other)
        in_use = await first_campaign(store)
        slow_work.set()
        await asyncio.gather(working, forgetting)
        assert in_use.people.known() == []


async def test_a_forget_goes_on_past_a_campaign_that_is_deleted_meanwhile(path):
    async with open_store(path) as store:
        server = await store.server(1)
        for name in ("East", "West"):
            await server.create(name)
        for campaign in server.campaigns.values():
            await campaign.ready()
            await campaign.play(QUENTIN, Create("Mara", 1, None))
        first, *_, last = server.campaigns.values()
        deleted = asyncio.Event()
        held_up = asyncio.gather(first.locked(deleted.wait), forget(store))
        await asyncio.sleep(0.05)
        await server.delete(last, last.last_entry, GM)
        deleted.set()
        await held_up
        assert b"quentin_q" not in bytes_on_disk(path)


async def test_a_command_that_names_someone_erased_while_it_waited_is_refused(path):
    async with open_store(path) as store:
        campaign = await first_campaign(store)
        await campaign.play(QUENTIN, Create("Mara", 1, None))
        theirs = Create("Dex", 1, campaign.people.number(QUENTIN.user.id))
        slow_work = asyncio.Event()
        queue = [campaign.locked(slow_work.wait), forget(store)]
        waiting = asyncio.gather(*queue)
        await asyncio.sleep(0.05)
        naming = asyncio.create_task(campaign.play(replace(GM, named=[QUENTIN.user]), theirs))
        await asyncio.sleep(0)
        slow_work.set()
        await waiting
        with pytest.raises(Refusal, match="erased a moment ago"):
            await naming
        assert b"quentin_q" not in bytes_on_disk(path)


async def test_an_upgrade_erases_what_version_1_kept_of_cancelled_and_abandoned_imports(path):
    packed = stage.VERSION_1.database.read_bytes()
    path.write_bytes(gzip.decompress(packed))
    ((campaign,),) = sql(path, "SELECT DISTINCT campaign FROM people")
    for number in (97, 98):  # One is named only by a waiting preview, one only as a past player.
        sql(path, f"INSERT INTO people VALUES ({campaign}, {number}, {number}, 'quiet')")
    sql(path, """UPDATE offers SET offer = replace(offer, '"player":"5"', '"player":"97"')""")
    sql(
        path,
        """INSERT INTO parts
        SELECT campaign, entry, 1, '', NULL, '[]', '[]',
            replace(changes, '"player":2', '"player":98')
        FROM parts WHERE changes LIKE '%"player":2%' LIMIT 1""",
    )
    in_use = sql(path, "SELECT * FROM people WHERE user")
    sql(path, "INSERT INTO people SELECT campaign, 99, 99, 'quentin_q' FROM people LIMIT 1")
    ((previewed_at,),) = sql(path, "SELECT time FROM offers WHERE offer LIKE '%gm.import%'")
    async with open_store(path) as store:
        assert sql(path, "SELECT * FROM people WHERE user") == in_use
        assert b"quentin_q" not in bytes_on_disk(path)
        assert b'"Nia"' in bytes_on_disk(path)
        await retention.delete_expired(store, previewed_at + retention.DAY)
        assert b'"Nia"' not in bytes_on_disk(path)
