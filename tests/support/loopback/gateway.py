"""The stand-in's gateway: one shard's socket, its greeting and its events."""

import asyncio
import itertools
from collections import defaultdict

from aiohttp import WSMsgType, web

from tests.support.limits import Json
from tests.support.loopback.channels import Channels
from tests.support.loopback.people import APP, BOT, GM, MEMBER


class Gateway:
    """`guilds` are the servers that the bot is told of when it is next greeted."""

    def __init__(self, guilds: tuple[int, ...], channels: Channels) -> None:
        self.guilds = guilds
        self.connected = asyncio.Event()
        self._channels = channels
        self._sequence = itertools.count(1)
        self._resuming = asyncio.Event()

    async def drop_connection(self) -> None:
        """Return once the bot asks to resume. It then waits for a RESUMED event."""
        self._resuming.clear()
        await self._socket.send_json({"op": 7, "d": None})
        await asyncio.wait_for(self._resuming.wait(), 20)

    async def start_new_session(self) -> None:
        """End the session for good, so that the bot is greeted afresh with today's `guilds`."""
        self.connected.clear()
        await self._socket.send_json({"op": 9, "d": False})
        await asyncio.wait_for(self.connected.wait(), 30)

    async def dispatch(self, name: str, data: Json) -> None:
        await self._socket.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = self._socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            operation = frame.json()["op"] if frame.type is WSMsgType.TEXT else None
            if operation == 1:
                await socket.send_json({"op": 11})
            elif operation == 2:
                await self._greet(request.host)
            elif operation == 6:
                self._resuming.set()
        return socket

    async def _greet(self, origin: str) -> None:
        await self.dispatch("READY", {
            "v": 10, "user": BOT.user(), "session_id": "loopback", "shard": [0, 1],
            "resume_gateway_url": f"ws://{origin}/ws",
            "application": {"id": str(APP), "flags": 0},
            "guilds": [{"id": str(guild), "unavailable": True} for guild in self.guilds],
        })  # fmt: skip
        channels = defaultdict(list)
        for place in self._channels.places.values():
            if "thread_metadata" not in place:
                channels[int(place["guild_id"])].append(place)
        for guild in self.guilds:
            everyone = {"id": str(guild), "name": "@everyone", "permissions": str(MEMBER)}
            await self.dispatch("GUILD_CREATE", {
                "id": str(guild), "name": "Server", "owner_id": str(GM.id), "unavailable": False,
                "member_count": 1, "members": [BOT.member()], "roles": [everyone],
                "channels": channels[guild],
            })  # fmt: skip
        self.connected.set()
