"""The stand-in's channels: how Discord refuses what a bot sends with its own token."""

import asyncio
import json
import re
import time
from collections import defaultdict, deque

from aiohttp import web

from tests.support.limits import nodes

REQUESTS_A_SECOND = 50

_REFUSALS = {
    "forbidden": (403, 50013, "Missing Permissions"),
    "deleted": (404, 10003, "Unknown Channel"),
    "locked": (403, 160005, "Thread is locked"),
}


def json_response(body, status=200, **headers):
    # discord.py only parses a body whose content type has no charset.
    content = json.dumps(body).encode()
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return web.Response(
        body=content, status=status, content_type="application/json", headers=headers
    )


def error_response(status, code, message):
    return json_response({"code": code, "message": message}, status)


def pinged_by(message):
    """Give the ids that a new message notifies: those it mentions, and is allowed to."""
    allowed = message.get("allowed_mentions") or {"parse": ["users", "roles", "everyone"]}
    text = " ".join(node.get("content", "") for node in nodes(message["components"]))
    pinged = []
    for is_role, number in re.findall(r"(?<!\\)<@(&?)(\d+)>", text):
        kind = "roles" if is_role else "users"
        if kind in allowed.get("parse", ()) or number in map(str, allowed.get(kind, ())):
            pinged.append(int(number))
    return pinged


class Channels:
    """A test sets `states`, `mishaps` and `stalls`; the stand-in asks `refusal` of each request."""

    def __init__(self, faults):
        self.places = {}
        """Each channel's payload, by id. Threads are left out of the gateway's greeting."""
        self.states = {}
        """One of forbidden, deleted, archived or locked."""
        self.mishaps = defaultdict(list)
        """The statuses that a channel's next requests get."""
        self.stalls = {}
        """Channels that take a message but do not answer. The event is set when one has."""
        self.refused = defaultdict(int)
        self.busiest_second = 0
        self._faults = faults
        self._recent = deque()
        self._by_nonce = {}

    def add(self, person):
        self.places[person.channel] = person.place()

    def hide(self, channel, guild, kind=0, **fields):
        """Shut the bot out of a channel, which then has no name, and only the fields given."""
        place = {"id": str(channel), "guild_id": str(guild), "type": kind, "flags": 1 << 17}
        self.places[channel] = place | {"name": "___hidden___"} | fields
        self.states[channel] = "forbidden"
        return self.places[channel]

    def fetch(self, channel):
        place = self.places[channel]
        state = self.states.get(channel)
        if state not in ("archived", "locked"):
            return place
        metadata = place["thread_metadata"] | {"archived": True, "locked": state == "locked"}
        return place | {"thread_metadata": metadata}

    def refusal(self, channel, method):
        self._count_request()
        if self.mishaps[channel]:
            return _mishap(self.mishaps[channel].pop(0))
        state = self.states.get(channel) if channel in self.places else "deleted"
        if state == "archived" and method == "POST":
            del self.states[channel]  # A new message opens the thread again.
        elif state in ("archived", "locked") and method == "PATCH":
            return self._refuse(channel, 400, 50083, "Thread is archived")
        elif state == "deleted" or (state in _REFUSALS and method != "GET"):
            return self._refuse(channel, *_REFUSALS[state])
        return None

    def earlier(self, body):
        """Find the message that this one repeats, as Discord does for a few minutes."""
        return self._by_nonce.get(body.get("nonce")) if body.get("enforce_nonce") else None

    async def took(self, channel, body, message):
        self._by_nonce[body.get("nonce")] = message
        if stalled := self.stalls.get(channel):
            stalled.set()
            await asyncio.Event().wait()

    def _refuse(self, channel, *answer):
        self.refused[channel] += 1
        return error_response(*answer)

    def _count_request(self):
        now = time.monotonic()
        self._recent.append(now)
        while self._recent[0] <= now - 1:
            self._recent.popleft()
        self.busiest_second = max(self.busiest_second, len(self._recent))
        if len(self._recent) > REQUESTS_A_SECOND:
            self._faults.append(f"more than {REQUESTS_A_SECOND} requests in a second")


def _mishap(status):
    if status != 429:
        return error_response(status, 0, "Discord is having trouble")
    body = {"message": "You are being rate limited.", "retry_after": 0.2, "global": False}
    return json_response(body, status, Via="1.1 google", Retry_After="1")
