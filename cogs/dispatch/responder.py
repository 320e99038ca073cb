"""The one sender of replies. It keeps Discord's three seconds, and a private reply private."""

import asyncio
import logging
from typing import Any

import discord

from cogs.render.cards import Card, Rendered, without_controls
from cogs.render.markup import CommandIds
from data.mail.outbox import Addressed
from rules.text.words import dotted

log = logging.getLogger(__name__)

PATIENCE = 2.0


class Responder:
    """Defers in private, since a defer fixes who sees the reply before the reply is known."""

    def __init__(self, interaction: discord.Interaction, commands: CommandIds) -> None:
        self.interaction = interaction
        self.commands = commands
        self.campaign = 0
        """The one that its cards' controls name, once that is known."""
        self._is_press = interaction.message is not None
        self._is_pick = "values" in (interaction.data or {})
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._defer_now)
        self._deferring: asyncio.Task[None] | None = None
        self._placeholder = False
        self.showed_result = False
        """Whether a public card has arrived, or a private one that shows an entry."""
        self.edited_pressed_card = False
        self.closings: list[Addressed] = []
        """A letter for each card that it posted, and that is to close with its offer."""

    def close(self) -> None:
        self._timer.cancel()

    async def send(self, card: Card) -> None:
        """Post a new message."""
        rendered = card.render(self.campaign, self.commands)
        if self._is_pick and await self._is_first():
            # Until its message is edited, a menu keeps its choice, which cannot be picked again.
            await self.interaction.response.edit_message()
        if rendered.files:
            self._defer_now()  # Uploading would count against the three seconds.
        interaction = self.interaction
        if await self._is_first():
            sent = await interaction.response.send_message(
                view=rendered.view, files=rendered.files, ephemeral=card.private
            )
            self._note(card, sent.message_id)
        elif not self._placeholder:
            await self._follow_up(card, rendered)
        elif card.private:
            await interaction.edit_original_response(view=rendered.view, attachments=rendered.files)
        else:
            # Until the placeholder is filled, a follow-up would fill it, and be private.
            await interaction.edit_original_response(content="Done.")
            await self._follow_up(card, rendered)
            await interaction.delete_original_response()
        self._placeholder = False

    async def replace(self, card: Card) -> None:
        """Put this in place of the card that was pressed, which may be an embed from version 1."""
        rendered = card.render(self.campaign, self.commands)
        if rendered.files:
            self._defer_now()
        await self._edit(content=None, embeds=[], attachments=rendered.files, view=rendered.view)
        assert self.interaction.message is not None
        self._note(card, self.interaction.message.id)

    async def retire(self, word: str, successor: Card | None = None) -> None:
        """Take the buttons off the card that was pressed, after posting whatever follows it."""
        if successor:
            self._defer_now()  # This keeps the pressed card within reach for the edit.
            await self.send(successor)
        message = self.interaction.message
        assert message is not None
        if message.flags.components_v2:
            await self._edit(view=without_controls(message, word))
            return
        for embed in message.embeds:
            embed.set_footer(text=dotted(embed.footer.text, word))
        await self._edit(embeds=message.embeds, view=None)

    async def open_form(self, modal: discord.ui.Modal) -> bool:
        """Show a form, and tell whether there was still time: it must be the first response."""
        follows_a_form = self.interaction.type is discord.InteractionType.modal_submit
        if follows_a_form or not await self._is_first():
            return False
        await self.interaction.response.send_modal(modal)
        return True

    async def _follow_up(self, card: Card, rendered: Rendered) -> None:
        message = await self.interaction.followup.send(
            view=rendered.view, files=rendered.files, ephemeral=card.private, wait=True
        )
        self._note(card, message.id)

    def _note(self, card: Card, message: int | None) -> None:
        self.showed_result |= not card.private or card.entry is not None
        if message and self.interaction.channel_id:
            self.closings += card.closings(self.interaction.channel_id, message)

    async def _edit(self, **changes: Any) -> None:
        if await self._is_first():
            await self.interaction.response.edit_message(**changes)
        else:
            await self.interaction.edit_original_response(**changes)
        self.edited_pressed_card = True

    async def _is_first(self) -> bool:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return not self.interaction.response.is_done()

    def _defer_now(self) -> None:
        if not (self._deferring or self.interaction.response.is_done()):
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=not self._is_press)
        except (discord.HTTPException, OSError) as error:
            log.warning("Could not defer a reply: %s", type(error).__name__)
        else:
            self._placeholder = not self._is_press
