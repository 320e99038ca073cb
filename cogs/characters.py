"""/character"""

import discord
from discord.app_commands import Range

from cogs.plumbing import Acting, Group, Visit
from cogs.plumbing.commands import given, text_options
from data.tables.people import User
from rules.campaign import sheets
from rules.campaign.characters import Create, GainLevel, Rename, SetStatus, Use
from rules.core import Refusal
from rules.core.characters import TOP_LEVEL, character_in_use, played_by
from rules.core.words import join_words
from rules.systems import SYSTEMS

characters = Group("character", "Make and manage characters")

_LEVEL_OPTIONS = {name: about for each in SYSTEMS for name, about in each.level_options.items()}


@characters.slash(
    name="The character's name",
    level="Their level; 1 if left out",
    player="For GMs: who plays them",
    npc="For GMs: no one plays them, and everyone does not include them",
)
async def create(
    visit: Visit,
    name: str,
    level: Range[int, 1, TOP_LEVEL] = 1,
    player: discord.User | None = None,
    npc: bool = False,
) -> None:
    """Make a character and put it in use."""
    user = player or visit.interaction.user
    if npc and player:
        raise Refusal("An NPC has no player. Leave one of the two out.")
    action = Create(name, level, None if npc else visit.person(user), npc)
    await visit.play(action, named=[User(user.id, user.name)])


@characters.slash(name="The character to put in use")
async def use(visit: Visit, name: Acting) -> None:
    """Choose whom your commands act for."""
    await visit.play(Use(visit.acting(name)))


@characters.slash()
async def sheet(visit: Visit, character: Acting | None = None) -> None:
    """Show a character's sheets in every system."""
    await visit.show(sheets.sheet(visit.books, visit.own(character), visit.campaign.people.name))


@characters.slash("list")
async def list_all(visit: Visit) -> None:
    """List the campaign's characters."""
    mine, player_name = character_in_use(visit.books, visit.actor), visit.campaign.people.name
    await visit.show(
        await visit.campaign.read_books(lambda books: sheets.cast(books, player_name, mine))
    )


@characters.slash(**_LEVEL_OPTIONS)
@text_options(*_LEVEL_OPTIONS, last="character")
async def level(visit: Visit, character: Acting | None = None, **options: str | None) -> None:
    """Gain a level, and what each system pays for it."""
    rising = visit.own(character)
    await visit.play(GainLevel(rising.id, rising.level + 1, given(options)))


@characters.slash(name="The new name")
async def rename(visit: Visit, name: str, character: Acting | None = None) -> None:
    """Change a character's name."""
    await visit.play(Rename(visit.acting(character), name))


@characters.slash()
async def pause(visit: Visit, character: Acting | None = None) -> None:
    """Sit out cycles and passing days for now."""
    await visit.play(SetStatus(visit.acting(character), "paused"))


@characters.slash()
async def resume(visit: Visit, character: Acting | None = None) -> None:
    """Bring back a paused or retired character."""
    resting = [c for c in played_by(visit.books, visit.actor.person) if c.status != "active"]
    if len(resting) > 1 and not character:
        raise Refusal(
            f"Say which character: {join_words((each.name for each in resting[:10]), 'or')}."
        )
    who = resting[0].id if resting and not character else visit.acting(character)
    await visit.play(SetStatus(who, "active"))


@characters.slash()
async def retire(visit: Visit, character: Acting | None = None) -> None:
    """Take a character out of play, keeping their history."""
    await visit.play(SetStatus(visit.acting(character), "retired"))
