"""/vehicle"""

from collections.abc import Iterable
from typing import Annotated, Literal

from discord.app_commands import Range
from msgspec.structs import replace

from cogs.plumbing import Acting, Group, Visit, suggest
from cogs.plumbing.visit import Place
from rules.assets.boarding import Board, Deed
from rules.assets.catalogues import MOST_POINTS
from rules.assets.harm import Heal, Hit, Repair, Track
from rules.assets.play import AnyStep, Play
from rules.assets.riding import Abandon, Enter, Leave, Mount, Move, Park
from rules.assets.scenarios import Keep
from rules.assets.vehicles import Vehicle, find, full_name
from rules.core.characters import character_in_use

vehicles = Group(
    "vehicle",
    "Vehicles in a scenario",
    {
        "vehicle": "The one you are in, or own, if left out",
        "area": "An Area Attack, or one that targets all enemies",
        "affects_vehicles": "The effect says that it affects vehicles",
    },
    system="assets",
)


def _vehicles(place: Place) -> Iterable[tuple[str, str]]:
    return [(full_name(place.books, each), each.key) for each in place.books.every(Vehicle)]


Named = Annotated[str, suggest(_vehicles)]
Points = Range[int, 0, MOST_POINTS]


def _key(visit: Visit, vehicle: str | None, character: str | None) -> str:
    who = visit.own(character) if character else character_in_use(visit.books, visit.actor)
    return find(visit.books, vehicle, who).key


async def _take(visit: Visit, step: AnyStep, vehicle: str | None, character: str | None) -> None:
    step = replace(step, character=visit.acting(character) if character else None)
    await visit.play(Play(_key(visit, vehicle, character), step))


@vehicles.slash()
async def show(visit: Visit, vehicle: Named | None = None, character: Acting | None = None) -> None:
    """Post a vehicle's card, with buttons for the common steps."""
    await visit.play(Play(_key(visit, vehicle, character)))


@vehicles.slash(crew="Join its crew, which takes no seat and no part")
async def enter(
    visit: Visit, vehicle: Named | None = None, crew: bool = False, character: Acting | None = None
) -> None:
    """Become a Passenger."""
    await _take(visit, Enter(crew), vehicle, character)


@vehicles.slash()
async def leave(
    visit: Visit, vehicle: Named | None = None, character: Acting | None = None
) -> None:
    """Get out."""
    await _take(visit, Leave(), vehicle, character)


@vehicles.slash(again="An effect gives it another Move this round")
async def move(
    visit: Visit, vehicle: Named | None = None, again: bool = False, character: Acting | None = None
) -> None:
    """Spend your Move to move the vehicle."""
    await _take(visit, Move(again), vehicle, character)


@vehicles.slash(damage="The Damage dealt to the vehicle")
async def hit(
    visit: Visit,
    damage: Points,
    area: bool = False,
    vehicle: Named | None = None,
    character: Acting | None = None,
) -> None:
    """Record a hit."""
    await _take(visit, Hit(damage, area), vehicle, character)


@vehicles.slash(
    track="The Stat Track's name",
    change="Such as -2",
    source="What caused it; an enemy if left out",
)
async def track(
    visit: Visit,
    track: str,
    change: Range[int, -10, 10],
    source: Literal["enemy", "ally", "disease"] = "enemy",
    area: bool = False,
    affects_vehicles: bool = False,
    vehicle: Named | None = None,
    character: Acting | None = None,
) -> None:
    """Change a Stat Track."""
    await _take(visit, Track(track, change, source, area, affects_vehicles), vehicle, character)


@vehicles.slash(amount="HP in combat, or EP otherwise")
async def heal(
    visit: Visit,
    amount: Points,
    affects_vehicles: bool = False,
    vehicle: Named | None = None,
    character: Acting | None = None,
) -> None:
    """Record healing from an effect that targets vehicles."""
    await _take(visit, Heal(amount, affects_vehicles), vehicle, character)


@vehicles.slash(
    vehicle="The vehicle being Boarded",
    step="Board if left out",
    enemies="For GMs: the enemies who do it, by name, or a number of new boarders",
)
async def board(
    visit: Visit,
    vehicle: Named,
    step: Deed = "board",
    enemies: str = "",
    character: Acting | None = None,
) -> None:
    """Start or join a Boarding, or record how it goes."""
    await _take(visit, Board(step, enemies), vehicle, character)


@vehicles.slash()
async def park(visit: Visit, vehicle: Named | None = None, character: Acting | None = None) -> None:
    """Leave it unharmed, where the GM allows."""
    await _take(visit, Park(), vehicle, character)


@vehicles.slash()
async def abandon(
    visit: Visit, vehicle: Named | None = None, character: Acting | None = None
) -> None:
    """Leave it behind, Damaged, with no Injuries."""
    await _take(visit, Abandon(), vehicle, character)


@vehicles.slash()
async def repair(
    visit: Visit, vehicle: Named | None = None, character: Acting | None = None
) -> None:
    """Pay Valuables to repair a Damaged vehicle."""
    await _take(visit, Repair(), vehicle, character)


@vehicles.slash(vehicle="The captured vehicle")
async def keep(visit: Visit, vehicle: Named, character: Acting | None = None) -> None:
    """Pay Assets to keep a captured vehicle."""
    await visit.play(Keep(visit.acting(character), find(visit.books, vehicle, None).key))


@vehicles.slash(equipped="Whether you have a Mount equipped")
async def mount(visit: Visit, equipped: bool, character: Acting | None = None) -> None:
    """Equip or unequip a Mount, which keeps you out of vehicles."""
    await visit.play(Mount(visit.acting(character), equipped))
