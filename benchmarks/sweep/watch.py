"""Timing a piece of work, and the longest that it keeps the event loop from anything else."""

import asyncio
import cProfile
import pstats
import time
from unittest.mock import patch

from data import slow_work

_SECONDS_BETWEEN_BEATS = 0.002


class Watch:
    """Counts the process's CPU time, in ms, so that other programs hardly move its figures.

    A beat that comes late shows a hold, whether the loop was busy or a thread kept the interpreter.
    """

    def __init__(self):
        self.cost = 0
        self.hold = 0

    def __enter__(self):
        self._start = self._cpu = time.process_time()
        self._wall = time.perf_counter()
        self._beat()
        return self

    def __exit__(self, *_):
        self._timer.cancel()
        self._note_gap()
        self.cost += 1000 * (self._cpu - self._start)

    def _beat(self):
        self._note_gap()
        self._timer = asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_BEATS, self._beat)

    def _note_gap(self):
        cpu, wall = time.process_time(), time.perf_counter()
        gap = min(cpu - self._cpu, wall - self._wall)  # Two threads can use more CPU than time.
        self.hold = max(self.hold, 1000 * gap)
        self._cpu, self._wall = cpu, wall


class ProfilingWatch(Watch):
    """Also profiles. Slow work is kept on the loop meanwhile, since a profiler sees one thread."""

    def __init__(self):
        super().__init__()
        self._profile = cProfile.Profile(time.thread_time)
        self._no_threads = patch.object(slow_work, "run", _run_here)

    def __enter__(self):
        self._no_threads.start()
        self._profile.enable()
        return super().__enter__()

    def __exit__(self, *_):
        super().__exit__()
        self._profile.disable()
        self._no_threads.stop()

    def print_profile(self):
        if self._profile.getstats():
            pstats.Stats(self._profile).sort_stats("cumulative").print_stats(45)


async def _run_here(work):
    return work()
