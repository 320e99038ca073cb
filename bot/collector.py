"""Python's garbage collector, set so that it never holds the event loop for long."""

import gc
import time

_OLDEST_GENERATION = 2
_LONGEST_SCAN_SECONDS = 0.025


class ScanLimit:
    """Once a full collection grows slow, it leaves what survived that one out of later ones.

    So many survivors are campaigns' records. Those hold no cycles, and so are still freed as soon
    as they are dropped.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._started = 0.0

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            self._started = time.thread_time()
        elif info["generation"] == _OLDEST_GENERATION and self._was_slow():
            gc.freeze()

    def _was_slow(self) -> bool:
        return time.thread_time() - self._started >= self._seconds


def tune() -> None:
    # Commands in flight hold many young objects, and scanning those again and again is waste.
    # So collect seldom, but then deeply, which keeps memory flat.
    gc.freeze()
    gc.set_threshold(25_000, 1, 1)
    gc.callbacks.append(ScanLimit(_LONGEST_SCAN_SECONDS))
