"""How often one player can have another pinged, so that asking is no way to pester."""

import time
from typing import NamedTuple

from data.tables import offers
from rules.engine.policy import AnyAction

QUIET_SECONDS = 60 * 60
MOST_UNANSWERED = 5


class _Sent(NamedTuple):
    """A ping that has had no answer yet."""

    between: tuple[int, int]
    """The asker, and the person asked."""
    offer: int
    action: AnyAction | None
    time: float


class UnansweredPings:
    """One campaign's, from the last hour. A restart forgets them, and costs a few pings."""

    def __init__(self) -> None:
        self._sent: list[_Sent] = []

    def claim(self, asked: offers.Open, person: int) -> bool:
        """Take a ping for an offer, unless the same was asked before or too much else was."""
        now = time.monotonic()
        self._sent = [each for each in self._sent if now - each.time < QUIET_SECONDS]
        ping = _Sent((asked.person, person), asked.id, asked.offer.controls[0].action, now)
        earlier = [each for each in self._sent if each.between == ping.between]
        if any(each.offer == ping.offer for each in earlier):
            return True  # Its letter is being tried again.
        if len(earlier) >= MOST_UNANSWERED or any(each.action == ping.action for each in earlier):
            return False
        self._sent.append(ping)
        return True

    def note_answer(self, asker: int, person: int) -> None:
        self._sent = [each for each in self._sent if each.between != (asker, person)]
