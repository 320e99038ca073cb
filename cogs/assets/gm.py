"""Assets' commands under /gm."""

from typing import Annotated, Literal

from discord.app_commands import Range, rename

from cogs.assets.player import DESCRIPTIONS, ForSale, Owned
from cogs.gm import gm
from cogs.plumbing import Anyone, Group, Visit, suggest
from cogs.plumbing.suggestions import listings
from rules.assets.catalogues import MODELS, MOST_ASSETS
from rules.assets.play import AddEnemy
from rules.assets.property import GrantProperty
from rules.assets.refunds import Lose, PayRefund
from rules.assets.scenarios import Allow, End, NextRound, Start, allowable
from rules.assets.vehicles import Kind

titles = Group(
    "property",
    "GrantProperty, destroy and refund Property",
    DESCRIPTIONS | {"character": "Whose"},
    system="assets",
    parent=gm,
)
scenario = Group(
    "scenario",
    "Scenarios for vehicles",
    {
        "vehicles": "all, none, or names and types such as Wagon, Boat",
        "repairs": "Allow repairs in this exploration",
    },
    system="assets",
    parent=gm,
)

Allowed = Annotated[str, suggest(lambda place: ["all", "none", *allowable(place.books)])]
Assets = Range[int, 1, MOST_ASSETS]


@titles.slash()
@rename(what="property")
async def grant(
    visit: Visit,
    character: Anyone,
    what: ForSale,
    name: str | None = None,
    reason: str | None = None,
) -> None:
    """Grant Property, locked against sale while it is over the cap."""
    await visit.play(GrantProperty(visit.anyone(character), what, name), reason)


@titles.slash(
    refund="When its Assets come back; now if left out, or later if it is locked",
    per_cycle="For parts: Assets at each cycle's end",
)
@rename(what="property")
async def lose(
    visit: Visit,
    character: Anyone,
    what: Owned,
    refund: Literal["now", "later", "in parts"] | None = None,
    per_cycle: Assets | None = None,
    reason: str | None = None,
) -> None:
    """Record Property as destroyed or lost."""
    when = refund or ("in parts" if per_cycle else None)
    await visit.play(Lose(visit.anyone(character), what, when, per_cycle or 1), reason)


@titles.slash(amount="All that is due if left out")
async def refund(visit: Visit, character: Anyone, amount: Assets | None = None) -> None:
    """Pay a refund that is due."""
    await visit.play(PayRefund(visit.anyone(character), amount))


@scenario.slash(kind="Stealth allows no vehicles unless you name them")
async def start(
    visit: Visit, kind: Kind, vehicles: Allowed | None = None, repairs: bool = False
) -> None:
    """Start a scenario."""
    await visit.play(Start(kind, vehicles, repairs))


@scenario.slash()
async def allow(visit: Visit, vehicles: Allowed | None = None, repairs: bool | None = None) -> None:
    """Change what the scenario allows."""
    await visit.play(Allow(vehicles, repairs))


@scenario.slash(
    vehicle="From the catalogue", name="A name of its own", passengers="Names, or a number"
)
async def enemy(
    visit: Visit,
    vehicle: Annotated[str, listings(MODELS)],
    name: str | None = None,
    passengers: str = "0",
) -> None:
    """Bring in an enemy vehicle."""
    await visit.play(AddEnemy(vehicle, name, passengers))


@scenario.slash("round")
async def next_round(visit: Visit) -> None:
    """Begin the next round."""
    await visit.play(NextRound())


@scenario.slash()
async def end(visit: Visit) -> None:
    """End the scenario."""
    await visit.play(End())
