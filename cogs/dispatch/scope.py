"""Where an interaction happened and who made it, and the characters that they name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import discord

from cogs.dispatch.internals import role_ids
from data.store.campaign import Campaign
from data.store.server import Server
from data.store.store import Store
from rules.characters.character import character_in_use
from rules.characters.naming import (
    character_meant,
    character_named,
    character_or_players,
    read_group,
)
from rules.characters.players import Players
from rules.engine import Books, Character, Refusal
from rules.records.actors import Actor
from rules.values.settings import Member, Settings

T = TypeVar("T")


@dataclass
class Scope:
    """An interaction's server, campaign and caller. Autocomplete needs no more than this."""

    interaction: discord.Interaction
    store: Store
    server: Server
    campaign: Campaign

    @cached_property
    def books(self) -> Books:
        return self.campaign.books_for(self.actor)

    @property
    def manages_server(self) -> bool:
        permissions = self.interaction.permissions
        return permissions.manage_guild or permissions.administrator

    @cached_property
    def actor(self) -> Actor:
        is_gm = self.is_gm_in(self.campaign.books)
        return Actor(self.person_number(self.interaction.user), is_gm)

    @cached_property
    def players(self) -> Players:
        people = self.campaign.people
        return Players(people.saved_number, people.named)

    @property
    def channels(self) -> list[int]:
        return channel_lineage(self.interaction)

    @property
    def member(self) -> Member:
        user = self.interaction.user
        roles = role_ids(user) if isinstance(user, discord.Member) else ()
        return Member(roles, self.manages_server)

    async def read_books(self, reading: Callable[[Books], T]) -> T:
        """Read all that the caller may see, off the event loop."""
        return await self.campaign.read_books(self.actor, reading)

    def is_gm_in(self, books: Books) -> bool:
        return self.member.is_gm_under(books.get(Settings).gm_roles)

    def person_number(self, user: discord.abc.Snowflake) -> int:
        """Give the number that stands for this user in the campaign's books."""
        return self.campaign.people.number(user.id)

    def own_character(self, name: str | None) -> Character:
        """Find the character named, or the one in use, if the caller may act for them."""
        if name and self.actor.gm:
            return character_meant(self.books, name)
        if name:
            return self.actor.require_character(character_named(self.books, name))
        character = character_in_use(self.books, self.actor)
        if character is None:
            raise Refusal(
                "You have no character in this campaign.",
                for_typists="Start with /character create.",
            )
        return self.actor.require_character(character)

    def own_character_if_any(self, name: str | None) -> Character | None:
        """Like `own_character`, for a command that also serves someone who has none."""
        if name:
            return self.own_character(name)
        return character_in_use(self.books, self.actor)

    def character_id(self, name: str) -> int:
        """Find any character, by their own name or their player's."""
        return character_or_players(self.books, name, self.players).id

    def optional_character_id(self, name: str | None) -> int | None:
        return self.character_id(name) if name else None

    def character_ids(self, names: str) -> tuple[int, ...]:
        """Read characters, players, mentions, parties or everyone, in the order given."""
        return tuple(character.id for character in read_group(self.books, names, self.players))


def channel_lineage(interaction: discord.Interaction) -> list[int]:
    """List where an interaction happened, narrowest first: thread, channel, category."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread):
        places = [channel.id, channel.parent_id, getattr(channel.parent, "category_id", None)]
    else:
        places = [interaction.channel_id, getattr(channel, "category_id", None)]
    return list(filter(None, places))
