"""One server's work leaves the others alone. How long they wait is in the benchmark."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from data import slow_work
from data.store import retention
from data.store.server import detaching
from data.store.store import IDLE_SECONDS, RecentServers
from rules.campaign.characters import Create
from rules.wealth.trade import odds as planner


class Sized(SimpleNamespace):
    __hash__ = object.__hash__
    __eq__ = object.__eq__


def test_a_large_campaign_stays_in_memory_while_others_come_and_go():
    recent, large = RecentServers(), Sized(size=205_000)
    for second in range(100):
        recent.use(large, second)
        recent.use(Sized(size=10), second)
        assert large in recent


def test_a_server_used_once_counts_for_what_it_then_loaded():
    recent = RecentServers()
    servers = [Sized(size=0) for _ in range(5)]
    for number, server in enumerate(servers):
        recent.use(server, number * IDLE_SECONDS)
        server.size = 90_000
    assert [server in recent for server in servers] == [False, False, True, True, True]


async def test_long_jobs_take_turns_and_a_short_one_waits_for_none(monkeypatch):
    monkeypatch.setattr(slow_work, "SLICE_SECONDS", 0)
    stop, all_have_worked = threading.Event(), threading.Event()
    inside, crowds, worked = set(), set(), set()

    def long_job(name):
        while not stop.is_set():
            slow_work.give_way()
            inside.add(name)
            stop.wait(0.001)
            crowds.add(len(inside))
            worked.add(name)
            if len(worked) == 40:
                all_have_worked.set()
            inside.remove(name)

    jobs = asyncio.gather(*(slow_work.run(lambda n=n: long_job(n)) for n in range(40)))
    try:
        assert await slow_work.run(lambda: all_have_worked.wait(30))
    finally:
        stop.set()
        await jobs
    assert crowds == {1}


async def test_the_planner_holds_no_lock(mara, table, monkeypatch):
    campaign = await table.home.campaign()
    plan, was_locked = planner.cheapest_plan, []

    def watched(*arguments):
        was_locked.append(campaign._lock.locked())  # noqa: SLF001
        return plan(*arguments)

    monkeypatch.setattr(planner, "cheapest_plan", watched)
    odds = await mara("wealth odds", pdc=20)
    assert "bought" in await mara.click(odds, "Split and buy for")
    assert was_locked == [False]


@pytest.fixture
async def played(table, monkeypatch):
    monkeypatch.setattr("data.store.server.ROWS_AT_ONCE", 3)
    for number in range(10):
        await table.home.seed(Create(f"Hero {number}", 1, None))
    return await table.home.campaign()


def rows_of(table, campaign):
    tables = ("entries", "parts", "records", "people")
    return [table.sql(f"SELECT 1 FROM {each} WHERE campaign = ?", campaign.id) for each in tables]


async def test_a_campaign_is_deleted_in_many_short_commits(played, table, gm, monkeypatch):
    writer, entries_left = table.store.database.writer, set()
    commit = writer.commit

    async def counting(*arguments, **options):
        await commit(*arguments, **options)
        entries_left.add(len(rows_of(table, played)[0]))

    monkeypatch.setattr(writer, "commit", counting)
    await gm.click(await gm("campaign delete"), "Delete")
    assert entries_left == {10, 7, 4, 1, 0}
    assert not any(rows_of(table, played))


async def test_a_deletion_that_was_cut_short_is_finished_by_the_next_chore(played, table):
    await table.store.database.writer.commit(detaching(played.id))
    await table.restart()
    await retention.delete_expired(table.store, retention.DAY)
    assert not any(rows_of(table, played))
