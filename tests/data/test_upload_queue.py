"""Uploads are read one at a time, servers take turns, and the queue has a cap."""

import asyncio

from data.store.uploads import UploadQueue
from rules.engine import Refusal


async def read_all(queue, servers):
    """Give the server at each start and end of a reading, and the refusals."""
    steps = []

    async def read(server):
        async with queue.turn(server):
            steps.append(server)
            await asyncio.sleep(0)
            steps.append(server)

    outcomes = await asyncio.gather(*map(read, servers), return_exceptions=True)
    return steps, [str(each) for each in outcomes if isinstance(each, Refusal)]


async def test_a_server_with_many_uploads_lets_the_others_go_between():
    steps, _ = await read_all(UploadQueue(), [1, 1, 1, 2, 3])
    assert steps == [1, 1, 2, 2, 3, 3, 1, 1, 1, 1]


async def test_a_servers_sixth_upload_is_refused_until_there_is_room():
    queue = UploadQueue()
    steps, (refusal,) = await read_all(queue, [1] * 6 + [2])
    assert "5 uploads waiting" in refusal
    assert 2 in steps
    assert await read_all(queue, [1]) == ([1, 1], [])


async def test_the_queue_holds_twenty():
    steps, (refusal,) = await read_all(UploadQueue(), range(21))
    assert "Too many uploads" in refusal
    assert set(steps) == set(range(20))


async def test_a_wait_that_runs_out_is_refused_and_gives_up_its_place(monkeypatch):
    monkeypatch.setattr("data.store.uploads.LONGEST_WAIT_SECONDS", 0)
    queue = UploadQueue()
    async with queue.turn(1):
        steps, refusals = await read_all(queue, [1, 2])
    assert steps == []
    assert ["Too many uploads" in each for each in refusals] == [True, True]
    assert await read_all(queue, [2]) == ([2, 2], [])
    assert await read_all(queue, [1]) == ([1, 1], [])
