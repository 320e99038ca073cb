"""What a command is given: its campaign, who is asking, and the way to answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import discord
from msgspec.structs import replace

from cogs.plumbing.cards import Card
from cogs.plumbing.markup import not_named_in
from cogs.plumbing.responder import Responder
from data.store.campaign import Campaign
from data.store.moves import Caller, Result
from data.store.server import Server
from data.store.store import Store
from data.tables.people import User
from rules.campaign.audience import report_for_viewer, sections_about_npcs
from rules.core import Action, Books, Character, Refusal, Report
from rules.core.characters import Actor, character_in_use
from rules.core.naming import character_meant, character_named, character_or_players, read_group
from rules.core.players import Players
from rules.core.settings import Member, Settings
from rules.core.words import join_words, read_line

LONGEST_REASON = 200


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
        return Players((people.number(user.id), user.id, user.name) for user in people.known())

    @property
    def channels(self) -> list[int]:
        return list(filter(None, channel_lineage(self.interaction)))

    @property
    def member(self) -> Member:
        user = self.interaction.user
        # `roles` needs them in the cache, which is empty for a while after a start.
        roles = user._roles if isinstance(user, discord.Member) else ()  # noqa: SLF001
        return Member(roles, self.manages_server)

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
            raise Refusal("You have no character in this campaign. Start with /character create.")
        return self.actor.require_character(character)

    def own_character_if_any(self, name: str | None) -> Character | None:
        """Like `own_character`, for a command that also serves someone who has none."""
        if name:
            return self.own_character(name)
        return character_in_use(self.books, self.actor)

    def own_character_id(self, name: str | None) -> int:
        return self.own_character(name).id

    def character_id(self, name: str) -> int:
        """Find any character, by their own name or their player's."""
        return character_or_players(self.books, name, self.players).id

    def optional_character_id(self, name: str | None) -> int | None:
        return self.character_id(name) if name else None

    def character_ids(self, names: str) -> tuple[int, ...]:
        """Read characters, players, mentions, parties or everyone, in the order given."""
        return tuple(character.id for character in read_group(self.books, names, self.players))


@dataclass
class Context(Scope):
    """A scope that can also run actions and reply. Each command and press gets one as `ctx`."""

    responder: Responder
    secret: bool = False
    """Whether the command was given `secret:True`."""

    def __post_init__(self) -> None:
        users_text = [*self.campaign.records.slashed_names, str(self.interaction.data)]
        self.responder.commands = not_named_in(users_text, self.responder.commands)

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
    def selected_values(self) -> list[str]:
        """What was chosen, if the interaction came from a menu."""
        data = cast("dict[str, Any]", self.interaction.data)
        return list(data.get("values", ()))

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
        await self.play_as(self.caller(reason, named), action)

    async def play_as(self, caller: Caller, action: Action) -> None:
        await self.post(await self.campaign.play(caller, action), caller.reason)

    async def post(self, result: Result, reason: str = "") -> None:
        """Send a result's card as a new message, unless the outbox takes it to another channel."""
        if not result.posted_elsewhere:
            await self.responder.send(self.card(result, reason))
        await self._tell_gm_of_npcs(result)

    async def press(self, offer: int, control: int, selected: Sequence[str]) -> None:
        result = await self.campaign.press(self.caller(), offer, control, selected)
        reason = result.pressed.offer.reason if result.pressed else ""
        if result.report is None or result.posted_elsewhere:
            await self.responder.retire(result.done)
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
        await self._tell_gm_of_npcs(result)

    async def _tell_gm_of_npcs(self, result: Result) -> None:
        """Give a GM what their public card left out."""
        if result.report is None or result.private or not self.actor.gm:
            return
        if sections := sections_about_npcs(self.books, result.report):
            await self.show(Report("Only for GMs", [], sections))

    async def show(self, report: Report) -> None:
        """Reply in private, changing nothing."""
        await self.responder.send(Card(report, self.footer(), private=True))

    def card(self, result: Result, reason: str = "") -> Card:
        assert result.report is not None
        seen_by = self.books if result.private else self.campaign.books
        footer = self.footer(_entries_shown(result), "Secret" if result.secret else "", reason)
        card = Card(report_for_viewer(seen_by, result.report), footer, result.private)
        card.entry = result.entry
        if offer := result.offer:
            card.show_offer(self.campaign.id, result.offer_id, offer)
            if offer.terms and (action := offer.controls[0].action):
                people = action.people_named(self.books, self.campaign.people.name)
                card.report = replace(card.report, sections=[*people, *card.report.sections])
        return card

    def footer(self, *parts: str) -> str:
        return self.server.footer(self.campaign, *parts)


def channel_lineage(interaction: discord.Interaction) -> list[int | None]:
    """List where an interaction happened, narrowest first: thread, channel, category."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread):
        return [channel.id, channel.parent_id, getattr(channel.parent, "category_id", None)]
    return [interaction.channel_id, getattr(channel, "category_id", None)]


def _entries_shown(result: Result) -> str:
    assert result.report is not None
    numbers = [str(each) for each in (*result.report.continues, result.entry) if each]
    if len(numbers) > 1:
        return f"Entries {join_words(numbers)}"
    return f"Entry {numbers[0]}" if numbers else ""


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
