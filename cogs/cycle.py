"""/cycle"""

from cogs.plumbing import Acting, Group, Several, Visit
from rules.campaign import cycle as rules
from rules.core.characters import character_in_use
from rules.core.settings import Calendar

cycle = Group("cycle", "The campaign's calendar")


@cycle.slash()
async def status(visit: Visit, character: Acting | None = None) -> None:
    """Show the date, and what the cycle's end will do to you."""
    whose = visit.own(character) if character else character_in_use(visit.books, visit.actor)
    await visit.show(rules.status(visit.books, whose))


@cycle.slash(days="Days that pass, up to 3,600; what is left of the cycle if left out")
async def end(visit: Visit, days: int | None = None) -> None:
    """Preview the cycle's end, for a GM to confirm."""
    await visit.play(rules.EndCycle(visit.books.get(Calendar).cycle, days))


@cycle.slash(
    days="Days that pass, up to 3,600",
    duty="Such as travel: it takes the first block of each day",
    who="Who has that duty: names, or a party; everyone if left out",
)
async def advance(visit: Visit, days: int, duty: str = "", who: Several | None = None) -> None:
    """Preview days passing within the cycle, for a GM to confirm."""
    on_duty = frozenset(visit.several(who)) if who else None
    await visit.play(rules.Advance(visit.books.get(Calendar).days, days, duty, on_duty))
