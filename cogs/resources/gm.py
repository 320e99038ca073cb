"""Resources' commands under /gm."""

from discord.app_commands import Range

from cogs.gm import gm
from cogs.plumbing import Anyone, Group, Several, Visit
from rules.resources.organisations import SKILL, Authorise, Found
from rules.resources.sheet import MOST_BALANCE, read_steps

organisation = Group("organisation", "Organisations with Resources", system="resources", parent=gm)


@organisation.slash(
    name="Its name",
    skill="Its Resources skill: 60 for a rebellion, 100 for an empire",
    balance="Its Balance",
)
async def create(
    visit: Visit, name: str, skill: Range[int, SKILL[0], SKILL[1]], balance: str = "0"
) -> None:
    """Found an organisation."""
    await visit.play(Found(name, skill, read_steps(balance, "Balance", -MOST_BALANCE)))


@organisation.slash(
    name="The organisation", to="Names, or a party", revoke="Take the authority away"
)
async def authority(visit: Visit, name: Anyone, to: Several, revoke: bool = False) -> None:
    """Let characters draw on an organisation."""
    await visit.play(Authorise(visit.anyone(name), visit.several(to), not revoke))
