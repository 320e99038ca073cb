"""/character"""

from typing import Annotated

import discord

from cogs.dispatch import Context, GroupCog, may_be_secret, slash
from cogs.dispatch.commands import filled_options, text_options
from cogs.options.reading import read_by
from cogs.options.suggestions import AnyCharacter, OwnCharacter, character_slash
from cogs.panel.panel import Panel
from cogs.panel.reading import Cast, FullSheet
from data.tables.people import User
from rules.campaign.characters import Create, GainLevel, Rename, SetStatus, Use
from rules.characters.character import played_by, show_alternatives
from rules.economy.sharing.estates import Bequeath
from rules.engine import Refusal
from rules.systems import SYSTEMS
from rules.values.settings import LEVEL

_LEVEL_OPTIONS = dict(option for system in SYSTEMS for option in system.level_options)


def _whom_to_resume(ctx: Context, name: str | None) -> int:
    """Take the character named, or else the caller's only one who is out of play."""
    played = played_by(ctx.books, ctx.actor.person)
    resting = [each for each in played if each.status != "active"]
    if name or not resting:
        return ctx.own_character(name).id
    if len(resting) > 1:
        raise Refusal(f"Say which character: {show_alternatives(resting)}.")
    return resting[0].id


class CharacterCog(
    GroupCog, group_name="character", group_description="Make and manage characters"
):
    """Making characters, and what they have in every system."""

    @slash(
        name="The character's name",
        level="Their level; 1 if left out",
        player="For GMs: who plays them",
        npc="For GMs: no one plays them, and everyone does not include them",
        hidden="For GMs: an NPC of whom players know nothing",
    )
    async def create(
        self,
        ctx: Context,
        name: str,
        level: Annotated[int, read_by(LEVEL)] = 1,
        player: discord.User | None = None,
        npc: bool = False,
        hidden: bool = False,
    ) -> None:
        """Make a character and put it in use."""
        user = player or ctx.interaction.user
        npc = npc or hidden
        person = None if npc and not player else ctx.person_number(user)
        action = Create(name, level, person, npc, hidden)
        await ctx.play(action, named=[User(user.id, user.name)])

    @slash(name="The character to put in use")
    async def use(self, ctx: Context, name: OwnCharacter) -> None:
        """Choose whom your commands act for."""
        await ctx.play(Use(ctx.own_character(name).id))

    @character_slash()
    async def sheet(self, ctx: Context) -> None:
        """Show a character's sheets in every game."""
        await Panel(ctx, ctx.character.id).open(FullSheet())

    @slash("list")
    async def list_all(self, ctx: Context) -> None:
        """List the campaign's characters."""
        await Panel(ctx).open(Cast())

    @slash(**_LEVEL_OPTIONS)
    @text_options(*_LEVEL_OPTIONS, last="character")
    async def level(
        self, ctx: Context, character: OwnCharacter | None = None, **options: str | None
    ) -> None:
        """Gain a level, and what each game pays for it."""
        rising = ctx.own_character(character)
        await ctx.play(GainLevel(rising.id, rising.level + 1, filled_options(options)))

    @character_slash(name="The new name")
    async def rename(self, ctx: Context, name: str) -> None:
        """Change a character's name."""
        await ctx.play(Rename(ctx.character.id, name))

    @character_slash()
    async def pause(self, ctx: Context) -> None:
        """Sit out cycles and passing days for now."""
        await ctx.play(SetStatus(ctx.character.id, "paused"))

    @slash()
    async def resume(self, ctx: Context, character: OwnCharacter | None = None) -> None:
        """Bring back a paused or retired character."""
        await ctx.play(SetStatus(_whom_to_resume(ctx, character), "active"))

    @slash(heir="Who inherits their money, items and debts")
    @may_be_secret
    async def retire(
        self, ctx: Context, character: OwnCharacter | None = None, heir: AnyCharacter | None = None
    ) -> None:
        """Take a character out of play, keeping their history."""
        retiring = ctx.own_character(character).id
        if heir:
            await ctx.play(Bequeath(retiring, ctx.character_id(heir)))
        else:
            await ctx.play(SetStatus(retiring, "retired"))
