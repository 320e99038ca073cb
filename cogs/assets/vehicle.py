"""/vehicle"""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from cogs.dispatch import Context, GroupCog
from cogs.dispatch.scope import Scope
from cogs.options.reading import read_by
from cogs.options.suggestions import character_slash, suggest
from rules.assets.book import Cause
from rules.assets.property import KeepPrize
from rules.assets.vehicles.boarding import Board, BoardingDeed
from rules.assets.vehicles.finding import find_vehicle, visible_vehicles
from rules.assets.vehicles.harm import DAMAGE, HEALING, TRACK_CHANGE, ChangeTrack, Heal, Hit, Repair
from rules.assets.vehicles.play import AnyStep, PlayVehicle
from rules.assets.vehicles.riding import Abandon, Enter, GiveMove, Leave, Mount, Park


def _vehicles(scope: Scope) -> Iterable[tuple[str, str]]:
    return [(each.full_name(scope.books), each.key) for each in visible_vehicles(scope.books)]


AnyVehicle = Annotated[str, suggest(_vehicles)]


async def _play(ctx: Context, step: AnyStep | None, vehicle: str | None) -> None:
    if step and ctx.acting_as:
        step = replace(step, character=ctx.character.id)
    found = find_vehicle(ctx.books, vehicle, ctx.own_character_if_any(ctx.acting_as))
    await ctx.play(PlayVehicle(found.key, step))


class VehicleCog(GroupCog, group_name="vehicle", group_description="Vehicles in a scenario"):
    """What happens in and to a vehicle during a scenario."""

    system = "assets"
    shared_options = {
        "vehicle": "The one you are in, or own, if left out",
        "area": "An Area Attack, or one that targets all enemies",
        "affects_vehicles": "The effect says that it affects vehicles",
    }

    @character_slash()
    async def show(self, ctx: Context, vehicle: AnyVehicle | None = None) -> None:
        """Post a vehicle's card, with buttons for the common steps."""
        await _play(ctx, None, vehicle)

    @character_slash(crew="Join its crew, which takes no seat and no part")
    async def enter(
        self, ctx: Context, vehicle: AnyVehicle | None = None, crew: bool = False
    ) -> None:
        """Become a Passenger."""
        await _play(ctx, Enter(crew), vehicle)

    @character_slash()
    async def leave(self, ctx: Context, vehicle: AnyVehicle | None = None) -> None:
        """Get out."""
        await _play(ctx, Leave(), vehicle)

    @character_slash(again="An effect gives it another Move this round")
    async def move(
        self, ctx: Context, vehicle: AnyVehicle | None = None, again: bool = False
    ) -> None:
        """Spend your Move to move the vehicle."""
        await _play(ctx, GiveMove(again), vehicle)

    @character_slash(damage="The Damage dealt to the vehicle")
    async def hit(
        self,
        ctx: Context,
        damage: Annotated[int, read_by(DAMAGE)],
        area: bool = False,
        vehicle: AnyVehicle | None = None,
    ) -> None:
        """Record a hit."""
        await _play(ctx, Hit(damage, area), vehicle)

    @character_slash(
        track="The Stat Track's name",
        change="Such as -2",
        source="What caused it; an enemy if left out",
    )
    async def track(
        self,
        ctx: Context,
        track: str,
        change: Annotated[int, read_by(TRACK_CHANGE)],
        source: Cause = "enemy",
        area: bool = False,
        affects_vehicles: bool = False,
        vehicle: AnyVehicle | None = None,
    ) -> None:
        """Change a Stat Track."""
        step = ChangeTrack(track, change, source, area, affects_vehicles)
        await _play(ctx, step, vehicle)

    @character_slash(amount="HP in combat, or EP otherwise")
    async def heal(
        self,
        ctx: Context,
        amount: Annotated[int, read_by(HEALING)],
        affects_vehicles: bool = False,
        vehicle: AnyVehicle | None = None,
    ) -> None:
        """Record healing from an effect that targets vehicles."""
        await _play(ctx, Heal(amount, affects_vehicles), vehicle)

    @character_slash(
        vehicle="The vehicle being Boarded",
        step="Board if left out",
        enemies="For GMs: the enemies who do it, by name, or a number of new boarders",
    )
    async def board(
        self, ctx: Context, vehicle: AnyVehicle, step: BoardingDeed = "board", enemies: str = ""
    ) -> None:
        """Start or join a Boarding, or record how it goes."""
        await _play(ctx, Board(step, enemies), vehicle)

    @character_slash()
    async def park(self, ctx: Context, vehicle: AnyVehicle | None = None) -> None:
        """Leave it unharmed, where the GM allows."""
        await _play(ctx, Park(), vehicle)

    @character_slash()
    async def abandon(self, ctx: Context, vehicle: AnyVehicle | None = None) -> None:
        """Leave it behind, Damaged, with no Injuries."""
        await _play(ctx, Abandon(), vehicle)

    @character_slash()
    async def repair(self, ctx: Context, vehicle: AnyVehicle | None = None) -> None:
        """Pay Valuables to repair a Damaged vehicle."""
        await _play(ctx, Repair(), vehicle)

    @character_slash(vehicle="The captured vehicle")
    async def keep(self, ctx: Context, vehicle: AnyVehicle) -> None:
        """Pay Assets to keep a captured vehicle."""
        await ctx.play(KeepPrize(ctx.character.id, find_vehicle(ctx.books, vehicle, None).key))

    @character_slash(equipped="Whether you have a Mount equipped")
    async def mount(self, ctx: Context, equipped: bool) -> None:
        """Equip or unequip a Mount, which keeps you out of vehicles."""
        await ctx.play(Mount(ctx.character.id, equipped))
