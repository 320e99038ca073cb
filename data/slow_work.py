"""Slow work, in threads that take turns, so that one server's job never starves another's reply.

Python runs one thread at a time. Eight busy ones would leave the event loop a ninth of the
processor, and make it queue behind them after every read and write. So each job gets a thread at
once, but one that outlasts its first slice goes on only while it holds the baton.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.05
SWITCH_SECONDS = 0.001
"""For `sys.setswitchinterval`: the longest that the event loop waits for a busy thread."""

_MOST_THREADS = 1000
_HANDOVER_SECONDS = 0.0005

_threads = ThreadPoolExecutor(_MOST_THREADS, "slow work")
_baton = threading.Lock()


class _Job(threading.local):
    """What this thread is doing. The event loop's has no slice, and so never gives way."""

    slice_ends = float("inf")
    has_baton = False


_job = _Job()


async def run(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, _run_job, work)


def give_way() -> None:
    """Call this often from slow work. It returns at once, until the job's slice is used up."""
    if time.monotonic() < _job.slice_ends:
        return
    if _job.has_baton:
        _baton.release()
        # A lock is not fair: this thread would take it straight back.
        time.sleep(_HANDOVER_SECONDS)
    _baton.acquire()
    _job.has_baton = True
    _job.slice_ends = time.monotonic() + SLICE_SECONDS


def _run_job(work: Callable[[], T]) -> T:
    _job.slice_ends = time.monotonic() + SLICE_SECONDS
    try:
        return work()
    finally:
        if _job.has_baton:
            _job.has_baton = False
            _baton.release()
