"""How often one player can have another pinged, so that asking is no way to pester."""

import asyncio
from typing import NamedTuple

from data.tables import offers

QUIET_SECONDS = 60 * 60
MOST_UNANSWERED = 5


class _Sent(NamedTuple):
    """A ping that has had no answer yet."""

    offer: int
    wish: str


class UnansweredPings:
    """One campaign's, from the last hour. A restart forgets them, and costs a few pings.

    An asker goes by their alias, which outlasts their being forgotten.
    """

    def __init__(self) -> None:
        self._sent: dict[tuple[int, int], list[_Sent]] = {}
        """By the asker, and the person asked."""

    def claim(self, asked: offers.Open, asker: int, person: int) -> bool:
        """Take a ping for an offer, unless the same was asked before or too much else was."""
        ping = _Sent(asked.id, offers.wish_of(asked.offer))
        earlier = self._sent.setdefault((asker, person), [])
        if any(each.offer == ping.offer for each in earlier):
            return True  # Its letter is being tried again.
        if len(earlier) >= MOST_UNANSWERED or any(each.wish == ping.wish for each in earlier):
            return False
        earlier.append(ping)
        asyncio.get_running_loop().call_later(QUIET_SECONDS, self._expire, (asker, person), ping)
        return True

    def note_answer(self, asker: int, person: int) -> None:
        self._sent.pop((asker, person), None)

    def _expire(self, between: tuple[int, int], ping: _Sent) -> None:
        if later := [each for each in self._sent.pop(between, []) if each is not ping]:
            self._sent[between] = later
