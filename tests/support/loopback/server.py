"""The server itself: it starts a bot, takes its commands, and sends it interactions."""

import asyncio
import contextlib
import itertools
import os
import time
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any, Self

from aiohttp import web

from tests.support.limits import Json, command_faults
from tests.support.loopback.channels import Channels, json_response
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.members import Members
from tests.support.loopback.messages import Messages
from tests.support.loopback.people import APP, BOT, GM, GUILD, MEMBER, Person
from tests.support.loopback.replies import EPHEMERAL, Reply

EPOCH = 1420070400000
TOKEN = "the-loopback-token"

# Runs a module as __main__ with discord.py pointed at the stand-in.
LAUNCHER = """
import runpy, sys, yarl, discord.gateway, discord.http
_, origin, module, *arguments = sys.argv
discord.http.Route.BASE = f"http://{origin}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{origin}/ws")
sys.argv = [module, *arguments]
runpy.run_module(module, run_name="__main__", alter_sys=True)
"""


def _as_sent(field: Json, typed: Mapping[str, str]) -> Json:
    """Fill in a box for text or a checkbox, whose id starts with its name."""
    shown = field.get("value", field.get("default", ""))
    value = typed.get(field["custom_id"].partition("=")[0], shown)
    return {"type": field["type"], "custom_id": field["custom_id"], "value": value}


class Discord:
    """The stand-in server, and the hands that type into it."""

    def __init__(self, guilds: tuple[int, ...] = (GUILD,)) -> None:
        self.commands: dict[str, Json] = {}
        self.application: Json = {}
        """Settings from the developer portal, which take the place of the plain ones."""
        self.syncs = 0
        self.patience = 20
        """Seconds to wait for a reply."""
        self.faults: list[str] = []
        self._ids = (
            int(time.time() * 1000 - EPOCH) << 22 | n % (1 << 22) for n in itertools.count()
        )
        self._uploads: dict[str, bytes] = {}
        self.channels = Channels(self.faults)
        self.channels.add(BOT)
        self.members = Members()
        self.gateway = Gateway(guilds, self.channels)
        self.messages = Messages(self._ids, self.channels, self.faults)

    @property
    def posts(self) -> list[Json]:
        return self.messages.posts

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=26 << 20)
        app.add_routes([
            web.get("/ws", self.gateway.serve),
            web.get("/ws/", self.gateway.serve),
            web.get("/files/{id}", self._download),
            web.route("*", "/api/applications/{app}/commands", self._commands),
            *self.messages.routes(),
            web.get("/api/guilds/{guild}/members/{member}", self.members.look_up),
            web.route("*", "/api/{path:.*}", self._static),
        ])  # fmt: skip
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.origin = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    @contextlib.asynccontextmanager
    async def bot(
        self, python: str, module: str, env: Mapping[str, str], **spawn: Any
    ) -> AsyncIterator[asyncio.subprocess.Process]:
        """Run `python -m module` against the stand-in; `spawn` goes to the subprocess call."""
        environment = {**os.environ, "DISCORD_TOKEN": TOKEN, **env}
        process = await asyncio.create_subprocess_exec(
            python, "-c", LAUNCHER, self.origin, module, env=environment, **spawn
        )
        async with self.serving(process):
            yield process

    @contextlib.asynccontextmanager
    async def serving(self, process: asyncio.subprocess.Process) -> AsyncIterator[None]:
        """Wait for a bot that has just been started to connect, and kill it afterwards."""
        self.gateway.connected.clear()
        waits = [
            asyncio.create_task(wait) for wait in (self.gateway.connected.wait(), process.wait())
        ]
        try:
            await asyncio.wait(waits, timeout=20, return_when=asyncio.FIRST_COMPLETED)
            if not self.gateway.connected.is_set():
                raise RuntimeError(f"the bot did not connect (exit status {process.returncode})")
            yield
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
            for wait in waits:
                wait.cancel()

    async def slash(self, who: Person, command: str, /, **options: object) -> Reply:
        """Run a slash command. An attachment is a (file name, bytes) pair, a user a Person."""
        return await self._interact(who, 2, self._command_data(command, options))

    async def autocomplete(self, who: Person, command: str, /, **typed: str) -> list[Json]:
        """Ask for suggestions for the last option given."""
        data = self._command_data(command, typed, focused=list(typed)[-1])
        return (await self._interact(who, 4, data)).choices

    async def click(self, who: Person, reply: Reply, label: str) -> Reply:
        found = reply.control(label)
        if found is None:
            raise LookupError(f"no button like {label!r} on: {reply.text[:120]!r}")
        message, data = found
        if message["flags"] & EPHEMERAL and reply.event["member"]["user"]["id"] != str(who.id):
            raise LookupError(f"{who.name} cannot see the private card with {label!r}")
        return await self._interact(who, 3, data, message=dict(message))

    async def submit(self, who: Person, reply: Reply, **typed: str) -> Reply:
        """Send the form that a reply opened. A box that is not named keeps what it shows."""
        assert reply.form, f"no form opened: {reply.text[:120]!r}"
        fields = [
            {"type": 18, "component": _as_sent(each["component"], typed)}
            for each in reply.form["components"]
        ]
        data = {"custom_id": reply.form["custom_id"], "components": fields}
        return await self._interact(who, 5, data, message=reply.event["message"])

    async def deliver_again(self, reply: Reply) -> None:
        """Send the same event a second time, as the gateway may."""
        await self.gateway.dispatch("INTERACTION_CREATE", reply.event)
        await self.settle(0.5)

    async def replay_after_resume(self, who: Person, command: str, /, **options: object) -> None:
        """Drop the connection, and on its return deliver a command whose token died meanwhile."""
        await self.gateway.drop_connection()
        reply = self._new_reply(who, 2, self._command_data(command, options))
        reply.token_is_dead = True
        await self.gateway.dispatch("INTERACTION_CREATE", reply.event)
        await self.gateway.dispatch("RESUMED", {})

    def card(self, message: Json) -> Reply:
        """Wrap one of `posts`, to read it or to press its buttons."""
        return Reply({}, messages=[message])

    def posts_in(self, channel: int) -> list[Json]:
        return [each for each in self.posts if each["channel_id"] == str(channel)]

    async def until(self, condition: Callable[[], object], patience: float = 30) -> None:
        async with asyncio.timeout(patience):
            while not condition():  # noqa: ASYNC110 (It may be about another process.)
                await asyncio.sleep(0.02)

    async def settle(self, quiet: float = 0.1) -> None:
        """Wait until the bot has sent nothing for `quiet` seconds."""
        seen = -1
        while seen != self.messages.requests:
            seen = self.messages.requests
            await asyncio.sleep(quiet)

    def _command_data(self, command: str, options: Mapping[str, Any], focused: str = "") -> Json:
        root, *path = command.split()
        spec = self.commands[root]
        data = node = {"id": spec["id"], "name": root, "type": 1, "resolved": {}}
        for name in path:
            spec = {option["name"]: option for option in spec.get("options", [])}[name]
            node["options"] = [{"name": name, "type": spec["type"]}]
            node = node["options"][0]
        kinds = {option["name"]: option["type"] for option in spec.get("options", [])}
        node["options"] = [
            {"name": name, "type": kinds[name], "value": self._value(kinds[name], value, data)}
            | ({"focused": True} if name == focused else {})
            for name, value in options.items()
        ]
        return data

    def _value(self, kind: int, value: Any, data: Json) -> object:
        resolved = data["resolved"]
        if kind == 7:
            resolved.setdefault("channels", {})[str(value.channel)] = value.place() | {
                "permissions": str(MEMBER)
            }
            return str(value.channel)
        if isinstance(value, Person):
            resolved.setdefault("users", {})[str(value.id)] = value.user()
            resolved.setdefault("members", {})[str(value.id)] = value.member()
            return str(value.id)
        if kind == 11:
            key, (name, content) = str(next(self._ids)), value
            self._uploads[key] = content
            url = f"http://{self.origin}/files/{key}"
            upload = {
                "id": key,
                "filename": name,
                "size": len(content),
                "url": url,
                "proxy_url": url,
            }
            resolved.setdefault("attachments", {})[key] = upload
            return key
        return str(value) if kind == 3 else value

    async def _interact(self, who: Person, kind: int, data: Json, **extra: Json) -> Reply:
        reply = self._new_reply(who, kind, data, **extra)
        await self.gateway.dispatch("INTERACTION_CREATE", reply.event)
        async with asyncio.timeout(self.patience):
            await reply.done.wait()
        return reply

    def _new_reply(self, who: Person, kind: int, data: Json, **extra: Json) -> Reply:
        token = str(next(self._ids))
        reply = self.messages.replies[token] = Reply({
            "id": token, "token": token, "application_id": str(APP), "type": kind, "version": 1,
            "data": data, "guild_id": str(who.guild), "channel_id": str(who.channel),
            "channel": who.place(), "member": who.member(), "app_permissions": str(MEMBER),
            "attachment_size_limit": self.messages.upload_limit, "context": 0, **extra,
        })  # fmt: skip
        return reply

    async def _static(self, request: web.Request) -> web.Response:
        known = {
            "users/@me": BOT.user(),
            "oauth2/applications/@me": {
                "id": str(APP), "name": "bot", "description": "", "icon": None, "bot_public": True,
                "bot_require_code_grant": False, "owner": GM.user(), "verify_key": "",
            } | self.application,
            "gateway/bot": {
                "url": f"ws://{self.origin}/ws", "shards": 1,
                "session_start_limit": {
                    "total": 1000, "remaining": 999, "reset_after": 0, "max_concurrency": 1,
                },
            },
        }  # fmt: skip
        path = request.match_info["path"]
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return json_response({"code": 0, "message": "401: Unauthorized"}, 401)
        if path in known:
            return json_response(known[path])
        self.faults.append(f"route not modelled: {request.method} {path}")
        return json_response({"code": 0, "message": "Not Found"}, 404)

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def _commands(self, request: web.Request) -> web.Response:
        if request.method == "PUT":
            commands = await request.json()
            self.messages.reject(
                [fault for command in commands for fault in command_faults(command)]
            )
            self.syncs += 1
            self.commands = {
                command["name"]: {"description": "", "application_id": str(APP)}
                | command
                | {"id": str(next(self._ids))}
                for command in commands
            }
        return json_response(list(self.commands.values()))
