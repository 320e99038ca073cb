"""A first response for which Discord sends nothing back."""

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from cogs.plumbing.layout import Component

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_NO_PINGS = discord.AllowedMentions.none().to_dict()


async def send_bare_reply(
    interaction: discord.Interaction, components: list[Component], *, private: bool
) -> None:
    """Like `send_message`, which always asks for the message back and parses it, at some cost.

    discord.py does not learn of this reply, so `response.is_done()` stays false.
    """
    flags = discord.MessageFlags(components_v2=True, ephemeral=private)
    message = {"components": components, "flags": flags.value, "allowed_mentions": _NO_PINGS}
    payload = {"type": discord.InteractionResponseType.channel_message.value, "data": message}
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    session = interaction._session  # noqa: SLF001
    await async_context.get().request(route, session, payload=payload)
