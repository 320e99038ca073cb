"""The GM's view of the cast: the roster, who plays whom, and parties."""

from typing import Annotated

import discord

from cogs.gm.group import gm
from cogs.plumbing import Anyone, Group, Several, Visit, suggest
from data.tables.people import User
from rules.campaign import sheets
from rules.campaign.characters import Assign
from rules.campaign.parties import Disband, SaveParty, parties
from rules.core.characters import Party

party = Group("party", "Saved groups of characters", {"name": "The party's name"}, parent=gm)

PartyName = Annotated[str, suggest(lambda place: [each.name for each in place.books.owned(Party)])]


@gm.slash()
async def roster(visit: Visit) -> None:
    """See everyone at a glance, with debtors, idle trainers and Assets owed."""
    name = visit.campaign.people.name
    await visit.show(await visit.campaign.read_books(lambda books: sheets.roster(books, name)))


@gm.slash(character="Who changes hands", player="Their new player; no one if left out")
async def assign(visit: Visit, character: Anyone, player: discord.User | None = None) -> None:
    """Hand a character to a player."""
    action = Assign(visit.anyone(character), visit.person(player) if player else None)
    await visit.play(action, named=[User(player.id, player.name)] if player else [])


@party.slash(members="Names with commas, or other parties")
async def save(visit: Visit, name: PartyName, members: Several) -> None:
    """Save a party, or change who is in it."""
    await visit.play(SaveParty(name, visit.several(members)))


@party.slash()
async def remove(visit: Visit, name: PartyName) -> None:
    """Forget a party."""
    await visit.play(Disband(name))


@party.slash()
async def show(visit: Visit) -> None:
    """List the parties."""
    await visit.show(await visit.campaign.read_books(parties))
