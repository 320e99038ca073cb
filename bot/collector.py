"""Python's garbage collector, set so that it never holds the event loop for long."""

import gc

_OLDEST_GENERATION = 2
MOST_SCANNED = 50_000
"""Well above what a hundred commands in flight hold."""


def set_survivors_aside(phase: str, info: dict[str, int]) -> None:
    """Once many objects survive a full collection, leave them out of later ones.

    So many are campaigns' records. Those hold no cycles, and so are still freed as soon as they
    are dropped. A command in flight does, and would never be freed, so a few are not set aside.
    """
    if phase != "stop" or info["generation"] != _OLDEST_GENERATION:
        return
    if len(gc.get_objects(_OLDEST_GENERATION)) > MOST_SCANNED:
        gc.freeze()


def tune() -> None:
    # Commands in flight hold many young objects, and scanning those again and again is waste.
    # So collect seldom, but then deeply, which keeps memory flat.
    gc.freeze()
    gc.set_threshold(25_000, 1, 1)
    gc.callbacks.append(set_survivors_aside)
