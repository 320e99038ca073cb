"""The one sender of replies. It keeps Discord's three seconds, and a private reply private."""

import asyncio
import logging
from typing import Any

import discord

from cogs.plumbing.cards import Card

log = logging.getLogger(__name__)

PATIENCE = 2.0


class Responder:
    """Defers in private, since a defer fixes who sees the reply before the reply is known."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._is_press = interaction.type is discord.InteractionType.component
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._defer_now)
        self._deferring: asyncio.Task[None] | None = None
        self._placeholder = False

    def close(self) -> None:
        self._timer.cancel()

    async def send(self, card: Card) -> None:
        """Post a new message."""
        embed, files = card.render()
        message: dict[str, Any] = {"embed": embed, "files": files, "ephemeral": card.private}
        if card.components:
            message["view"] = card.view()
        if await self._is_first():
            await self.interaction.response.send_message(**message)
        elif self._placeholder and not card.private:
            # Until the placeholder is filled, a follow-up would fill it, and be private.
            await self.interaction.edit_original_response(content="Done.")
            await self.interaction.followup.send(**message)
            await self.interaction.delete_original_response()
        else:
            await self.interaction.followup.send(**message)
        self._placeholder = False

    async def replace(self, card: Card) -> None:
        """Put this in place of the card that was pressed."""
        embed, files = card.render()
        await self._edit(embed=embed, attachments=files, view=card.view())

    async def retire(self, word: str, successor: Card | None = None) -> None:
        """Take the buttons off the card that was pressed, after posting whatever follows it."""
        if successor:
            self._defer_now()  # This keeps the pressed card within reach for the edit.
            await self.send(successor)
        assert self.interaction.message is not None
        embeds = self.interaction.message.embeds
        for embed in embeds:
            embed.set_footer(text=" · ".join(filter(None, [embed.footer.text, word])))
        await self._edit(embeds=embeds, view=None)

    async def _edit(self, **changes: Any) -> None:
        if await self._is_first():
            await self.interaction.response.edit_message(**changes)
        else:
            await self.interaction.edit_original_response(**changes)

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
            await self.interaction.response.defer(ephemeral=True)
        except (discord.HTTPException, OSError) as error:
            log.warning("Could not defer a reply: %s", type(error).__name__)
        else:
            self._placeholder = not self._is_press
