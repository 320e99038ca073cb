"""The one sender of the outbox. Each channel gets its letters in order, and waits for no other."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import aiohttp
import discord

from cogs.mail.notices import Notices
from cogs.panel.channels import Channel, may_attach, missing_permissions
from cogs.render.cards import Card, Rendered
from cogs.render.markup import CommandIds, not_named_in
from data.mail import gm_pings
from data.mail.letters import FOR_GMS, Closing
from data.mail.outbox import Envelope, Trouble
from data.store.store import Store
from rules.engine import Refusal, Report

log = logging.getLogger(__name__)

FIRST_RETRY = 2.0
LAST_RETRY = 300.0
DISK_RETRY = 5.0

SECONDS_APART = 1 / 40
"""Between requests. Discord allows 50 a second, and commands need a few."""
_THREAD_IS_SHUT = (50083, 160005)
_PASSING_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError, Refusal)


class Undeliverable(Exception):
    """Trying again would not help, and Discord bans a bot that keeps being refused."""

    def __init__(self, trouble: Trouble) -> None:
        self.trouble: Trouble = trouble


class Postman:
    """Runs a task for each channel that has mail, and none while there is nothing to send."""

    def __init__(self, client: discord.Client, store: Store, commands: CommandIds) -> None:
        self._client = client
        self._store = store
        self._outbox = store.database.outbox
        self._commands = commands
        self.seconds_apart = SECONDS_APART
        self._pace = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._serving: set[int] = set()
        self._called: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._disk_retry: asyncio.TimerHandle | None = None
        self._stopped = False

    def wake(self, campaign: int | None = None) -> None:
        """Send whatever is ready, for one campaign or for all."""
        self._start(self._sort(campaign))

    async def stop(self) -> None:
        """What is cut off stays in the outbox, and its nonce makes the second attempt safe."""
        self._stopped = True
        for timer in self._retries.values():
            timer.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        with suppress(Refusal):
            await self._outbox.catch_up()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _sort(self, campaign: int | None) -> None:
        try:
            await self._outbox.catch_up()
        except Refusal:
            self._wait_for_disk()
            return
        for channel in await self._outbox.channels_with_mail(campaign):
            if channel not in self._retries:
                self._call(channel, FIRST_RETRY)

    def _wait_for_disk(self) -> None:
        if self._disk_retry:
            self._disk_retry.cancel()
        self._disk_retry = asyncio.get_running_loop().call_later(DISK_RETRY, self.wake)

    def _call(self, channel: int, patience: float) -> None:
        self._retries.pop(channel, None)
        self._called.add(channel)
        if channel not in self._serving:
            self._serving.add(channel)
            self._start(self._serve(channel, patience))

    async def _serve(self, channel: int, patience: float) -> None:
        await self._client.wait_until_ready()  # Only then are the bot's servers known.
        try:
            while channel in self._called:
                self._called.discard(channel)
                await self._outbox.catch_up()  # Or a letter that has gone would be sent again.
                for envelope in await self._outbox.ready_for(channel):
                    await self._dispose_of(envelope)
                    self._called.add(channel)
        except _PASSING_FAULTS as error:
            log.warning("Mail for channel %d will be tried again: %s", channel, error)
            longer = min(2 * patience, LAST_RETRY)
            later = asyncio.get_running_loop().call_later(patience, self._call, channel, longer)
            self._retries[channel] = later
        finally:
            self._serving.discard(channel)

    async def _dispose_of(self, envelope: Envelope) -> None:
        """Take a letter out of the outbox, unless its fault is one that may pass."""
        try:
            await self._deliver(envelope)
        except Undeliverable as refusal:
            await self._give_up(envelope, refusal.trouble)
        except discord.HTTPException as error:
            if _may_pass(error):
                raise
            log.warning("Channel %d refused a letter: %s", envelope.channel, error)
            await self._give_up(envelope, _trouble_in(error))
        except _PASSING_FAULTS:
            raise
        except Exception:
            log.exception("Dropped a letter, which would have held up channel %d", envelope.channel)
            await self._outbox.discard(envelope)

    async def _give_up(self, envelope: Envelope, trouble: Trouble | None) -> None:
        # A card that cannot be edited says little of its channel: someone may have deleted it.
        if trouble and not envelope.message:
            await self._outbox.refused(envelope, trouble)
        else:
            await self._outbox.discard(envelope)

    async def _deliver(self, envelope: Envelope) -> None:
        notices = await self._notices_for(envelope)
        card = await notices.card(envelope.letter) if notices else None
        if notices is None or card is None:
            await self._outbox.discard(envelope)
            return
        channel = await self._find_channel(envelope)
        commands = not_named_in(notices.campaign.records.slashed_names, self._commands)
        rendered = card.render(envelope.campaign, commands, may_attach=may_attach(channel))
        if envelope.message:
            await self._reopen(channel, envelope, card.report)
            await self._edit(channel, envelope.message, rendered)
            await self._outbox.discard(envelope)
            return
        sent = await self._post(channel, envelope, rendered, card.allowed_mentions())
        pings_gms = isinstance(envelope.letter, FOR_GMS) and (card.roles or card.users)
        noted = gm_pings.pinged(envelope.campaign, int(time.time())) if pings_gms else {}
        await self._outbox.posted(envelope, card.closings(channel.id, sent.id), noted)

    async def _post(
        self,
        channel: Channel,
        envelope: Envelope,
        rendered: Rendered,
        pings: discord.AllowedMentions,
    ) -> discord.Message:
        await self._wait_for_turn()
        return await self._client.get_partial_messageable(channel.id).send(
            view=rendered.view,
            files=rendered.files,
            allowed_mentions=pings,
            nonce=envelope.id,
        )

    async def _edit(self, channel: Channel, message: int, rendered: Rendered) -> None:
        old = self._client.get_partial_messageable(channel.id).get_partial_message(message)
        await self._wait_for_turn()
        await old.edit(view=rendered.view, attachments=rendered.files)

    async def _reopen(self, channel: Channel, envelope: Envelope, closed: Report) -> None:
        """Nothing in an archived thread can be edited until a new message has opened it.

        Only a card that says it is waiting is worth stirring an old thread for.
        """
        if not (isinstance(channel, discord.Thread) and channel.archived):
            return
        says_waiting = isinstance(envelope.letter, Closing) and envelope.letter.report.status
        if channel.locked or missing_permissions(channel) or not says_waiting:
            raise Undeliverable("archived")
        outcome = Card(Report(closed.title, [closed.status])).render(envelope.campaign, {})
        await self._post(channel, envelope, outcome, discord.AllowedMentions.none())

    async def _wait_for_turn(self) -> None:
        async with self._pace:
            await asyncio.sleep(self.seconds_apart)

    async def _notices_for(self, envelope: Envelope) -> Notices | None:
        server = await self._store.load_server(envelope.server)
        campaign = server.campaigns.get(envelope.campaign)
        if campaign is None:
            return None
        await campaign.ready()
        return Notices(server, campaign, envelope.channel)

    async def _find_channel(self, envelope: Envelope) -> Channel:
        """Look in the campaign's own server, since a restored backup may name another's channel."""
        guild = self._client.get_guild(envelope.server)
        if guild is None:
            raise Undeliverable("absent")
        cached = guild.get_channel_or_thread(envelope.channel)
        channel = cached or await self._fetch_channel(guild, envelope)
        if not envelope.message and missing_permissions(channel):
            raise Undeliverable("forbidden")
        return channel

    async def _fetch_channel(self, guild: discord.Guild, envelope: Envelope) -> Channel:
        """An archived thread is not in the cache."""
        troubles = await self._outbox.troubles(envelope.campaign)
        if troubles.get(envelope.channel) == "gone":
            raise Undeliverable("gone")
        await self._wait_for_turn()
        try:
            return await guild.fetch_channel(envelope.channel)
        except discord.InvalidData:
            raise Undeliverable("gone") from None


def _may_pass(error: discord.HTTPException) -> bool:
    is_ours = error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS)
    return is_ours or error.status >= HTTPStatus.INTERNAL_SERVER_ERROR


def _trouble_in(error: discord.HTTPException) -> Trouble | None:
    if error.code in _THREAD_IS_SHUT:
        return "archived"
    if isinstance(error, discord.NotFound):
        return "gone"
    return "refused" if isinstance(error, discord.Forbidden) else None
