"""How often one player can have another pinged, so that asking is no way to pester."""

import time
from typing import NamedTuple

QUIET_SECONDS = 60 * 60


class _Sent(NamedTuple):
    offer: int
    time: float


class UnansweredPings:
    """One campaign's, by asker and person asked. A restart forgets them, and costs one ping."""

    def __init__(self) -> None:
        self._sent: dict[tuple[int, int], _Sent] = {}

    def claim(self, asker: int, person: int, offer: int) -> bool:
        """Take the hour's one ping for this offer, unless another has had it."""
        now = time.monotonic()
        self._sent = {
            pair: sent for pair, sent in self._sent.items() if now - sent.time < QUIET_SECONDS
        }
        return self._sent.setdefault((asker, person), _Sent(offer, now)).offer == offer

    def note_answer(self, asker: int, person: int) -> None:
        self._sent.pop((asker, person), None)
