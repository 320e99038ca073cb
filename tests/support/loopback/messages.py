"""The routes by which a bot answers interactions, and posts and edits messages."""

import asyncio
import json
import time
from collections.abc import Callable, Iterator
from typing import Any

from aiohttp import web

from tests.support.limits import Json, form_faults, message_faults, nodes
from tests.support.loopback.channels import Channels, error_response, json_response
from tests.support.loopback.people import BOT, STAMP
from tests.support.loopback.replies import CDN, LAYOUT, LOADING, Reply


def _callback_response(request: web.Request, reply: Reply, kind: int) -> web.Response:
    if request.query.get("with_response") not in ("1", "true"):
        return web.Response(status=204)
    resource = {"type": kind, "message": reply.original} if kind in (4, 7) else None
    interaction = {"id": reply.event["id"], "type": 2}
    if reply.original:
        interaction["response_message_id"] = reply.original["id"]
    return json_response({"interaction": interaction, "resource": resource})


class Messages:
    """Every message that the bot has sent, and the replies that are owed or given."""

    def __init__(self, ids: Iterator[int], channels: Channels, faults: list[str]) -> None:
        self.replies: dict[str, Reply] = {}
        """By the token of their interaction."""
        self.posts: list[Json] = []
        """What the bot has posted with its own token, oldest first."""
        self.requests = 0
        self.upload_limit = 10 << 20
        self.deaf = False
        """While set, a reply is neither taken nor answered, as if the bot had been cut off."""
        self.on_reply: Callable[[], object] = lambda: None
        """Called as a first response arrives: after its command's commit, and before the next."""
        self._ids = ids
        self._channels = channels
        self._faults = faults
        self._messages: dict[str, Json] = {}
        self._attached: dict[str, set[str]] = {}
        self._forms: dict[tuple[str, str], Json] = {}
        """Each person's phone shows a form whose id it knows as it was the first time."""

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/interactions/{id}/{token}/callback", self._callback),
            web.post("/api/webhooks/{app}/{token}", self._followup),
            web.route("*", "/api/webhooks/{app}/{token}/messages/{id}", self._edit),
            web.get("/api/channels/{channel}", self._channel),
            web.post("/api/channels/{channel}/messages", self._post),
            web.route("*", "/api/channels/{channel}/messages/{id}", self._edit),
        ]

    def forget(self) -> None:
        """Drop the replies so far, which a long benchmark would otherwise pile up."""
        self.replies.clear()
        self._messages.clear()
        self._attached.clear()

    def reject(self, faults: list[str], code: int = 50035) -> None:
        if faults:
            self._faults += faults
            body = json.dumps({"code": code, "message": faults[0]})
            error = (web.HTTPBadRequest if code >= 50000 else web.HTTPNotFound)(text=body)
            error.headers["Content-Type"] = "application/json"
            raise error

    async def _read(self, request: web.Request, files: dict[str, bytes]) -> Json:
        self.requests += 1
        if request.content_type == "application/json":
            return await request.json()
        form: Any = await request.post()
        files.update(
            {v.filename: v.file.read() for v in form.values() if isinstance(v, web.FileField)}
        )
        self.reject(
            [
                f"{name} is too large"
                for name, data in files.items()
                if len(data) > self.upload_limit
            ]
        )
        return json.loads(form["payload_json"])

    def _write(self, message: Json | None, body: Json, channel: str) -> Json:
        """Create a message, or apply an edit to one."""
        self.reject(list(message_faults(body)))
        if message is None:
            filled = any(
                body.get(key) for key in ("content", "embeds", "components", "attachments")
            )
            if not filled and not body.get("flags", 0) & LOADING:
                self.reject(["empty message"], 50006)
            key = str(next(self._ids))
            message = self._messages[key] = {
                "id": key, "channel_id": channel, "author": BOT.user(), "type": 0, "content": "",
                "embeds": [], "components": [], "attachments": [], "mentions": [],
                "mention_roles": [],
                "pinned": False, "mention_everyone": False, "tts": False, "timestamp": STAMP,
                "edited_timestamp": None, "flags": body.get("flags", 0),
            }  # fmt: skip
        for key, empty in (
            ("content", ""),
            ("embeds", []),
            ("components", []),
            ("allowed_mentions", None),
        ):
            if key in body:
                message[key] = body[key] or empty
        message["flags"] |= body.get("flags", 0) & LAYOUT
        if "components" in body:
            self._attach(message, body)
        return message

    def _attach(self, message: Json, body: Json) -> None:
        """A layout keeps only the files that it shows, and lists none of them in `attachments`."""
        held = self._attached.get(message["id"], set())
        if "attachments" in body:
            held = {each["filename"] for each in body["attachments"]}
        shown = self._attached[message["id"]] = set()
        for node in nodes(message["components"]):
            if media := node.get("file") or node.get("media"):
                name = media["url"].removeprefix("attachment://")
                self.reject([] if name in held else [f"{name} is not attached"])
                media["url"] = f"{CDN}/{message['id']}/{name}?ex=0"
                shown.add(name)

    def _show(self, reply: Reply, message: Json) -> None:
        message["flags"] &= ~LOADING
        if not any(shown is message for shown in reply.messages):
            reply.messages.append(message)
        reply.done.set()

    async def _callback(self, request: web.Request) -> web.Response:
        reply = self.replies[request.match_info["token"]]
        if self.deaf:
            await asyncio.Event().wait()
        self.on_reply()
        if reply.token_is_dead:
            return error_response(404, 10062, "Unknown interaction")
        if reply.latency is not None:
            return json_response(
                {"code": 40060, "message": "Interaction has already been acknowledged."}, 400
            )
        body = await self._read(request, reply.files)
        # Discord takes one, but its upload counts against the three seconds.
        self._faults += [f"{name} came in a first response" for name in reply.files]
        kind, data, channel = body["type"], body.get("data") or {}, reply.event["channel_id"]
        latency = time.perf_counter() - reply.sent_at
        if latency > 3:
            self.reject([f"first response after {latency:.1f} s"], 10062)
        if kind in (4, 5, 6, 7):
            source = self._messages[reply.event["message"]["id"]] if kind >= 6 else None
            if kind == 5:
                data["flags"] = data.get("flags", 0) | LOADING
            reply.original = self._write(source, data, channel)
            if kind in (4, 7):
                self._show(reply, reply.original)
        elif kind == 9:
            self.reject(list(form_faults(data)))
            seen_by = reply.event["member"]["user"]["id"], data["custom_id"]
            reply.form = self._forms.setdefault(seen_by, data)
            reply.done.set()
        else:
            reply.choices = data.get("choices", [])
            if len(reply.choices) > 25:
                self.reject([f"choices: {len(reply.choices)} > 25"])
            reply.done.set()
        reply.latency = latency
        return _callback_response(request, reply, kind)

    async def _followup(self, request: web.Request) -> web.Response:
        reply = self.replies[request.match_info["token"]]
        if reply.token_is_dead:
            return error_response(401, 50027, "Invalid Webhook Token")
        body = await self._read(request, reply.files)
        if reply.latency is None:
            self.reject(["follow-up before the first response"], 10015)
        # The first follow-up fills a deferred reply, and keeps that reply's visibility.
        waiting = reply.original if reply.original and reply.original["flags"] & LOADING else None
        message = self._write(waiting, body, reply.event["channel_id"])
        self._show(reply, message)
        return json_response(message)

    async def _edit(self, request: web.Request) -> web.Response:
        reply = self.replies.get(request.match_info.get("token", ""))
        if reply is None and (refusal := self._refusal(request)) is not None:
            return refusal
        if reply and reply.token_is_dead:
            return error_response(401, 50027, "Invalid Webhook Token")
        key = request.match_info["id"]
        message = reply.original if reply and key == "@original" else self._messages.get(key)
        if message is None:
            return error_response(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            message["flags"] &= ~LOADING
            return web.Response(status=204)
        if request.method == "PATCH":
            self._write(message, await self._read(request, reply.files if reply else {}), "")
            if reply:
                self._show(reply, message)
        return json_response(message)

    async def _channel(self, request: web.Request) -> web.Response:
        if (refusal := self._refusal(request)) is not None:
            return refusal
        return json_response(self._channels.fetch(int(request.match_info["channel"])))

    async def _post(self, request: web.Request) -> web.Response:
        if (refusal := self._refusal(request)) is not None:
            return refusal
        channel = request.match_info["channel"]
        body = await self._read(request, {})
        if earlier := self._channels.earlier(body):
            return json_response(earlier)
        message = self._write(None, body, channel)
        self.posts.append(message)
        await self._channels.took(int(channel), body, message)
        return json_response(message)

    def _refusal(self, request: web.Request) -> web.Response | None:
        return self._channels.refusal(int(request.match_info["channel"]), request.method)
