"""Python's garbage collector, set so that it never holds the event loop for long."""

import gc

_OLDEST_GENERATION = 2
MOST_SCANNED = 300_000
"""References, since one index can hold a million. A hundred commands in flight hold about half."""


def set_survivors_aside(phase: str, info: dict[str, int]) -> None:
    """Once much survives a full collection, leave it out of later ones.

    So much is campaigns' records. Those hold no cycles, and so are still freed as soon as they
    are dropped. A command in flight does, and would never be freed, so a few are not set aside.
    """
    if phase != "stop" or info["generation"] != _OLDEST_GENERATION:
        return
    survivors = gc.get_objects(_OLDEST_GENERATION)
    if len(gc.get_referents(*survivors)) > MOST_SCANNED:
        gc.freeze()


def tune() -> None:
    # Commands in flight hold many young objects, and scanning those again and again is waste.
    # So collect seldom, but then deeply, which keeps memory flat.
    gc.freeze()
    gc.set_threshold(25_000, 1, 1)
    gc.callbacks.append(set_survivors_aside)
