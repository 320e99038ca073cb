"""/ledger chart and /ledger dice"""

from cogs.ledger import drawing
from cogs.ledger.group import ledger
from cogs.plumbing import Anyone, Several, Visit
from cogs.plumbing.cards import Card
from data.analysis.fortunes import fortunes
from rules.campaign.luck import summary
from rules.core import Refusal, Report, Section
from rules.core.characters import EVERYONE, character_in_use, name_of, read_group
from rules.core.words import plural
from rules.systems import systems_on


@ledger.slash(character="Names, a party or everyone; your character if left out")
async def chart(visit: Visit, character: Several | None = None) -> None:
    """Draw fortunes over time."""
    mine = None if character else character_in_use(visit.books, visit.actor)
    characters = [mine] if mine else read_group(visit.books, character or EVERYONE)
    systems, last = systems_on(visit.books), visit.campaign.last_entry
    story = await visit.campaign.read_ledger(lambda past: fortunes(past, characters, systems, last))
    if not story.panels:
        raise Refusal("There is nothing to draw yet: no sheet has held anything.")
    whose = characters[0].name if len(characters) == 1 else plural(len(characters), "character")
    picture = await visit.campaign.in_thread(lambda: drawing.fortunes(story))
    await visit.responder.send(
        Card(Report(f"Fortunes of {whose}"), visit.footer(), True, files={"chart.png": picture})
    )


@ledger.slash()
async def dice(visit: Visit, character: Anyone | None = None) -> None:
    """Compare the rolls with fair dice."""
    owner = visit.anyone_or_none(character)
    tally = await visit.campaign.read_ledger(lambda past: past.tally(owner))
    if not tally:
        raise Refusal("No dice have been rolled yet.")
    sections = [
        Section(f"d{sides}", summary(sides, tally[sides])) for sides in sorted(tally, reverse=True)
    ]
    title = f"{name_of(visit.books, owner)}'s dice" if owner else "The campaign's dice"
    picture = await visit.campaign.in_thread(lambda: drawing.dice(tally))
    await visit.responder.send(
        Card(Report(title, [], sections), visit.footer(), True, files={"dice.png": picture})
    )
