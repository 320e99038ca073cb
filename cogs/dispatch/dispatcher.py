"""Where every interaction comes in, and where refusals and bugs become replies."""

import asyncio
import logging
import math
import secrets
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from typing import Protocol, cast

import aiohttp
import discord
from cachetools import LRUCache, TTLCache
from discord.app_commands import Cooldown

from cogs.dispatch.context import Context
from cogs.dispatch.responder import Responder
from cogs.dispatch.scope import Scope, channel_lineage
from cogs.render.cards import Card
from cogs.ui.forms import Answers
from cogs.ui.pages import Page
from data.sqlite.writer import Duplicate
from data.store.campaign import Campaign
from data.store.store import Store
from data.tables.people import alias_of
from rules.engine import Refusal, Report

log = logging.getLogger(__name__)

Handler = Callable[[Context], Awaitable[None]]

MOST_RUNNING_EACH = 200
SECONDS_TO_FINISH = 4

_REMEMBERED = 5000
_MINUTE = 60
_SUGGESTIONS_PER_COMMAND = 10
"""At the default limit that is 20 a second, which is well above fast typing."""
_FORM_SECONDS = 30 * _MINUTE
_UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, TimeoutError, ConnectionError)


class Dispatcher:
    """Runs each interaction's handler once, within the rate limit, and answers if it fails."""

    def __init__(
        self,
        store: Store,
        rate_limit: int,
        command_ids: Mapping[str, int],
        on_mail: Callable[[int | None], None],
    ) -> None:
        self._store = store
        self._rate_limit = rate_limit
        self._cooldowns: TTLCache[tuple[int, int], Cooldown] = TTLCache(_REMEMBERED, _MINUTE)
        # The database would refuse a second delivery too, but it might answer before the first.
        self._seen: LRUCache[int, None] = LRUCache(_REMEMBERED)
        self._running: set[asyncio.Task[object]] = set()
        self._running_for: defaultdict[int, int] = defaultdict(int)
        self._closing = False
        self.command_ids = command_ids
        self._on_mail = on_mail
        """Called with each campaign whose letters have become due, or with None for any."""
        self.refused_answers: TTLCache[tuple[int, int, str], Answers] = TTLCache(
            _REMEMBERED, _FORM_SECONDS
        )
        """What people typed in a form that was refused, by user, campaign and page."""
        self.trails: TTLCache[int, list[Page]] = TTLCache(_REMEMBERED, _FORM_SECONDS)
        """The pages that each panel has passed through, by its message."""

    async def dispatch(
        self, interaction: discord.Interaction, handler: Handler, campaign_id: int | None = None
    ) -> None:
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        responder = Responder(interaction, self.command_ids)
        task = asyncio.current_task()
        assert task is not None
        user = interaction.user.id
        self._running.add(task)
        self._running_for[user] += 1
        try:
            await self._answer(responder, handler, campaign_id)
        except _UNREACHABLE as error:
            log.warning("A reply was lost: %s", _without_address(error))
        finally:
            responder.close()
            self._running.discard(task)
            self._running_for[user] -= 1
            if not self._running_for[user]:
                del self._running_for[user]

    async def scope_of(
        self, interaction: discord.Interaction, campaign_id: int | None = None
    ) -> Scope:
        """Find the campaign that a card names, or else the one played in this channel."""
        if interaction.guild_id is None:
            raise Refusal("Ledgerdemain works only inside a server.")
        server = await self._store.server(interaction.guild_id)
        if campaign_id is None:
            campaign: Campaign | None = server.at(channel_lineage(interaction))
        else:
            campaign = server.campaigns.get(campaign_id)
            # A private panel names characters and entries of books that have gone.
            if not campaign and interaction.message and not interaction.message.flags.ephemeral:
                campaign = await server.successor_of(campaign_id)
        if campaign is None:
            raise Refusal("That card's campaign has been deleted, or replaced by a backup.")
        await campaign.ready()
        return Scope(interaction, self._store, server, campaign)

    def admits_suggestion(self, user: int) -> bool:
        """Count a keystroke against a limit of its own, so that typing uses up no commands."""
        return not self._count_use(user, _SUGGESTIONS_PER_COMMAND * self._rate_limit)

    def forget(self, user: int) -> None:
        for key in [key for key in self.refused_answers if key[0] == user]:
            del self.refused_answers[key]

    def drop_expired(self) -> None:
        """Let go of the counts and answers that no later command has swept out."""
        self._cooldowns.expire()
        self.refused_answers.expire()
        self.trails.expire()

    async def finish(self) -> None:
        """Turn new commands away, and give those that are running a few seconds.

        One that is then cut off has committed all or nothing, and the next start posts its result.
        """
        self._closing = True
        if self._running:
            await asyncio.wait(self._running, timeout=SECONDS_TO_FINISH)
        for task in self._running:
            task.cancel()
        if self._running:
            await asyncio.wait(self._running)

    async def _answer(
        self, responder: Responder, handler: Handler, campaign_id: int | None
    ) -> None:
        try:
            self._require_capacity(responder.interaction.user.id)
            scope = await self.scope_of(responder.interaction, campaign_id)
            await self._handle(handler, Context(**vars(scope), responder=responder))
        except Duplicate:
            log.info("Ignored an event that was already applied")
        except Refusal as refusal:
            await _send_error(responder, _as_told(refusal, responder.interaction))
        except _UNREACHABLE as error:
            log.warning("Discord failed during a command: %s", _without_address(error))
            await _send_error(
                responder, "Discord failed partway. See /ledger show before you try again."
            )
        except Exception as error:  # noqa: BLE001
            await _send_error(responder, report_bug(error))

    async def _handle(self, handler: Handler, ctx: Context) -> None:
        try:
            await handler(ctx)
        except (Exception, asyncio.CancelledError):
            replied = ctx.responder.showed_result
            await self._release_mail(ctx, replied=replied, edited=ctx.responder.edited_pressed_card)
            raise
        await self._release_mail(ctx, replied=True, edited=True)

    async def _release_mail(self, ctx: Context, *, replied: bool, edited: bool) -> None:
        """Letters wait for the reply, so that they follow it, or else take its place."""
        outbox = self._store.database.outbox
        cards = ctx.responder.closings
        try:
            due = await outbox.settle(
                ctx.interaction.id, ctx.campaign.id, cards, replied=replied, edited=edited
            )
        except Refusal:
            log.warning("Some letters stay held until the database can be written")
            self._on_mail(None)
            return
        for campaign in due:
            self._on_mail(campaign)

    def _require_capacity(self, user: int) -> None:
        if self._closing:
            raise Refusal("The bot is restarting. Try again in a moment.")
        if self._running_for[user] > MOST_RUNNING_EACH:
            raise Refusal(f"You have {MOST_RUNNING_EACH} commands still running. Wait for those.")
        if wait := self._count_use(user, self._rate_limit):
            limit = f"The limit is {self._rate_limit} commands a minute"
            raise Refusal(f"{limit}. Try again in {math.ceil(wait)} s.")

    def _count_use(self, user: int, limit: int) -> float | None:
        """Count against a limit for each minute, and give the seconds to wait if it is spent."""
        if not limit:
            return None
        key = alias_of(user), limit
        cooldown = self._cooldowns.get(key) or Cooldown(limit, _MINUTE)
        self._cooldowns[key] = cooldown
        return cooldown.update_rate_limit()


class HasDispatcher(Protocol):
    """A client that can serve commands."""

    dispatcher: Dispatcher


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    return cast("HasDispatcher", interaction.client).dispatcher


def _as_told(refusal: Refusal, interaction: discord.Interaction) -> str:
    was_typed = interaction.type is discord.InteractionType.application_command
    if was_typed and refusal.for_typists:
        return f"{refusal} {refusal.for_typists}"
    return str(refusal)


async def _send_error(responder: Responder, text: str) -> None:
    await responder.send(Card(Report("", [text], tone="bad"), private=True))


def _without_address(error: Exception) -> str:
    """Word an error without its URL, which may hold an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return str(error)
    return type(error).__name__


def report_bug(error: Exception) -> str:
    """Log an error under an id, and give what to tell whoever met it, which is only that."""
    bug = secrets.token_hex(4)
    log.error("Bug %s", bug, exc_info=error)
    return f"Something broke on our side. Give the bot's host this id: {bug}"
