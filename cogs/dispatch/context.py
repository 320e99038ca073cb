"""What a command is given: the way to run an action, and to answer."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, cast

import discord
from msgspec.structs import replace

from cogs.dispatch.responder import Responder
from cogs.dispatch.scope import Scope
from cogs.render.cards import Card
from cogs.render.markup import not_named_in
from data.store import uploads
from data.store.moves import Caller, HoldsUpload, Result
from data.tables.people import User
from rules.engine import Action, Character, Report
from rules.engine.audience import report_for_viewer, sections_to_whisper
from rules.text.names import read_line
from rules.text.words import join_words

LONGEST_REASON = 200


@dataclass
class Context(Scope):
    """A scope that can also run actions and reply. Each command and press gets one as `ctx`."""

    responder: Responder
    secret: bool = False
    """Whether the command was given `secret:True`."""
    acting_as: str | None = None
    """The `character` option of a `character_slash`."""

    def __post_init__(self) -> None:
        users_text = [*self.campaign.records.slashed_names, str(self.interaction.data)]
        self.responder.commands = not_named_in(users_text, self.responder.commands)
        self.responder.campaign = self.campaign.id

    @property
    def character(self) -> Character:
        """Whom the command acts for: the character named, or else the one in use."""
        return self.own_character(self.acting_as)

    def caller(self, reason: str | None = None, named: Sequence[User] = ()) -> Caller:
        """Say who asks and why. `named` are the other users whom the action mentions."""
        user = User(self.interaction.user.id, self.interaction.user.name)
        reason = read_line(reason, "A reason", LONGEST_REASON) if reason else ""
        pressed = self.interaction.message
        return Caller(
            user=user,
            gm=self.actor.gm,
            event=self.interaction.id,
            reason=reason,
            named=named,
            secret=self.secret,
            channels=self.channels,
            interaction=self.interaction.id,
            message=pressed.id if pressed else None,
        )

    @property
    def payload(self) -> dict[str, Any]:
        """The interaction's data, as Discord sent it."""
        return cast("dict[str, Any]", self.interaction.data)

    @property
    def selected_values(self) -> list[str]:
        """What was chosen, if the interaction came from a menu."""
        return list(self.payload.get("values", ()))

    @property
    def selected_value(self) -> str:
        """What was chosen in a menu that takes one choice, or nothing."""
        return next(iter(self.selected_values), "")

    def require_gm(self) -> None:
        self.actor.require_gm()

    def require_gm_or_manager(self) -> None:
        """Let in a GM, or anyone with Manage Server."""
        if not self.manages_server:
            self.require_gm()

    async def play(
        self, action: Action, reason: str | None = None, named: Sequence[User] = ()
    ) -> None:
        """Run an action, and post its card."""
        caller = self.caller(reason, named)
        await self.post(await self.campaign.play(caller, action), caller.reason)

    async def post(self, result: Result, reason: str = "") -> None:
        """Send a result's card as a new message, unless the outbox takes it to another channel."""
        if not result.posted_elsewhere:
            await self.responder.send(self.card(result, reason))
        await self._whisper(result)

    async def press(self, offer: int, control: int, selected: Sequence[str]) -> None:
        caller = replace(self.caller(), on_offers_card=True)
        try:
            await self._press(replace(caller, may_read_upload=False), offer, control, selected)
        except HoldsUpload:
            async with self.turn_to_read_upload():
                await self._press(caller, offer, control, selected)

    def turn_to_read_upload(self) -> AbstractAsyncContextManager[None]:
        return self.store.uploads.turn(self.server.id)

    async def _press(
        self, caller: Caller, offer: int, control: int, selected: Sequence[str]
    ) -> None:
        result = await self.campaign.press(caller, offer, control, selected)
        if result.pressed and result.pressed.holds_upload:
            await uploads.discard_behind(self.campaign, offer)
        reason = result.pressed_reason
        if result.report is None or result.posted_elsewhere:
            await self.responder.retire("Asked afresh" if asks_again(result) else result.done)
        elif result.asks_from_live_card:
            await self.responder.send(self.card(result))
        elif _continues_its_card(result, self.interaction.message):
            await self.responder.replace(self.card(result, reason))
        elif _replaces_its_card(result):
            await self.responder.replace(self.card(result))
        elif result.entry:
            await self.responder.retire(result.done, self.card(result, reason))
        else:
            await self.responder.retire("See below", self.card(result))
        await self._whisper(result)

    async def _whisper(self, result: Result) -> None:
        """Give whoever acted what their public card left out."""
        if result.report is None or not result.report.sections or result.private:
            return
        if sections := sections_to_whisper(self.books, result.report):
            title = "Only for GMs" if self.actor.gm else "Only for you"
            await self.show(Report(title, [], sections))

    async def show(self, report: Report) -> None:
        """Reply in private, changing nothing."""
        await self.responder.send(Card(report, self.footer(), private=True))

    def card(self, result: Result, reason: str = "") -> Card:
        assert result.report is not None
        seen_by = self.books if result.private else self.campaign.books
        entries = show_entries((*result.report.continues, result.entry))
        footer = self.footer(entries, "Secret" if result.secret else "", reason)
        card = Card(report_for_viewer(seen_by, result.report), footer, result.private)
        card.entry = result.entry
        if offer := result.offer:
            card.show_offer(result.offer_id, offer)
            if result.private and offer.waits_for_viewer(self.books):
                card.report = card.report.prompting()
            if offer.terms and (action := offer.controls[0].action):
                people = action.people_named(self.books, self.campaign.people.name)
                card.report = replace(card.report, sections=[*people, *card.report.sections])
        return card

    def footer(self, *parts: str) -> str:
        return self.server.footer(self.campaign, *parts)


def show_entries(entries: Sequence[int | None]) -> str:
    numbers = [str(each) for each in entries if each]
    if len(numbers) > 1:
        return f"Entries {join_words(numbers)}"
    return f"Entry {numbers[0]}" if numbers else ""


def asks_again(result: Result) -> bool:
    """Tell an approval that did nothing, since the request's terms have changed."""
    was_request = result.pressed and result.pressed.offer.request
    return bool(was_request and not result.entry and result.offer and result.offer.request)


def _continues_its_card(result: Result, pressed: discord.Message | None) -> bool:
    """An edit cannot change who sees a message, so the result must be for the same eyes."""
    assert result.report is not None
    assert pressed is not None
    return bool(result.report.continues) and pressed.flags.ephemeral == result.private


def _replaces_its_card(result: Result) -> bool:
    """Refresh a live card, or one that only asked. One that shows an entry stays as it is."""
    assert result.pressed is not None
    old = result.pressed.offer
    new = result.offer
    if (old.private or old.secret) != result.private:
        return False
    if old.live:
        return new is None or new.live
    return result.entry is None and (result.pressed.follows is None or bool(old.terms))
