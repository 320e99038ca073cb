"""/gm award, with an option for whatever each system can give."""

from cogs.gm.group import gm
from cogs.plumbing import Several, Visit
from cogs.plumbing.commands import given, text_options
from rules.campaign.awards import AWARDS, GiveAward

_OPTIONS = {name: AWARDS[name].about for name in sorted(AWARDS, key=lambda name: name == "levels")}


@gm.slash(to="Names with commas, a party, or everyone", **_OPTIONS)
@text_options(*_OPTIONS, last="reason")
async def award(
    visit: Visit, to: Several, reason: str | None = None, **amounts: str | None
) -> None:
    """Award money, XP or levels to one character or many."""
    await visit.play(GiveAward(visit.several(to), given(amounts)), reason)
