"""Which servers stay in memory."""

from collections import OrderedDict

from data.store.server import Server

RECORDS_WHEN_IDLE = 200_000
"""Above this many records in all, the servers that have been idle longest are dropped."""
MOST_RECORDS_IN_MEMORY = 1_000_000
"""Above this many, so are servers in use. It leaves room for two of the largest campaigns."""
IDLE_SECONDS = 10 * 60

_SERVER_WEIGHT = 50


class RecentServers:
    """Holds on to servers. They are weighed afresh each time, since they load after they arrive."""

    def __init__(self) -> None:
        self._last_used: OrderedDict[Server, float] = OrderedDict()

    def __contains__(self, server: Server) -> bool:
        return server in self._last_used

    def use(self, server: Server, now: float) -> None:
        if server not in self:
            self._make_room(now)
        self._last_used[server] = now
        self._last_used.move_to_end(server)

    def _make_room(self, now: float) -> None:
        total = sum(map(_weight, self._last_used))
        for server, last_used in list(self._last_used.items()):
            is_idle = now - last_used >= IDLE_SECONDS
            if total <= (RECORDS_WHEN_IDLE if is_idle else MOST_RECORDS_IN_MEMORY):
                return
            total -= _weight(server)
            del self._last_used[server]


def _weight(server: Server) -> int:
    return _SERVER_WEIGHT + server.size
