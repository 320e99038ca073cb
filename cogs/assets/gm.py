"""Assets' commands under /gm."""

from typing import Annotated

from discord.app_commands import rename

from cogs.assets.commands import DESCRIPTIONS, ForSale, Owned
from cogs.dispatch import Context, GmGroupCog, may_be_secret, slash
from cogs.options.reading import read_by
from cogs.options.suggestions import AnyCharacter, suggest, suggest_catalogue_rows
from rules.assets.book import RefundTime, ScenarioKind
from rules.assets.catalogues import MODELS, SOME_ASSETS
from rules.assets.property import GrantProperty
from rules.assets.refunds import LoseProperty, PayRefund
from rules.assets.vehicles.play import AddEnemy
from rules.assets.vehicles.scenarios import (
    ALL,
    ChangeScenario,
    EndScenario,
    NextRound,
    StartScenario,
    names_in_play,
)
from rules.text.lists import NONE

Allowed = Annotated[str, suggest(lambda scope: [ALL, NONE, *names_in_play(scope.books)])]
SomeAssets = Annotated[int, read_by(SOME_ASSETS)]


class PropertyCog(
    GmGroupCog, group_name="property", group_description="Grant, destroy and refund Property"
):
    """Property that the GM gives or takes away."""

    system = "assets"
    shared_options = DESCRIPTIONS | {"character": "Whose"}

    @slash()
    @rename(what="property")
    @may_be_secret
    async def grant(
        self,
        ctx: Context,
        character: AnyCharacter,
        what: ForSale,
        name: str | None = None,
        reason: str | None = None,
    ) -> None:
        """Grant Property, locked against sale while it is over the cap."""
        await ctx.play(GrantProperty(ctx.character_id(character), what, name), reason)

    @slash(
        refund="When its Assets come back; now if left out, or later if it is locked",
        per_cycle="For parts: Assets at each cycle's end",
    )
    @rename(what="property")
    async def lose(
        self,
        ctx: Context,
        character: AnyCharacter,
        what: Owned,
        refund: RefundTime | None = None,
        per_cycle: SomeAssets | None = None,
        reason: str | None = None,
    ) -> None:
        """Record Property as destroyed or lost."""
        if per_cycle and not refund:
            refund = "in parts"
        loss = LoseProperty(ctx.character_id(character), what, refund, per_cycle or 1)
        await ctx.play(loss, reason)

    @slash(amount="All that is due if left out")
    async def refund(
        self, ctx: Context, character: AnyCharacter, amount: SomeAssets | None = None
    ) -> None:
        """Pay a refund that is due."""
        await ctx.play(PayRefund(ctx.character_id(character), amount))


class ScenarioCog(GmGroupCog, group_name="scenario", group_description="Scenarios for vehicles"):
    """Running a scenario, from its start to its end."""

    system = "assets"
    shared_options = {
        "vehicles": "all, none, or names and types such as Wagon, Boat",
        "repairs": "Allow repairs in this exploration",
    }

    @slash(kind="Stealth allows no vehicles unless you name them")
    async def start(
        self,
        ctx: Context,
        kind: ScenarioKind,
        vehicles: Allowed | None = None,
        repairs: bool = False,
    ) -> None:
        """Start a scenario."""
        await ctx.play(StartScenario(kind, vehicles, repairs))

    @slash()
    async def allow(
        self, ctx: Context, vehicles: Allowed | None = None, repairs: bool | None = None
    ) -> None:
        """Change what the scenario allows."""
        await ctx.play(ChangeScenario(vehicles, repairs))

    @slash(vehicle="From the catalogue", name="A name of its own", passengers="Names, or a number")
    async def enemy(
        self,
        ctx: Context,
        vehicle: Annotated[str, suggest_catalogue_rows(MODELS)],
        name: str | None = None,
        passengers: str = "0",
    ) -> None:
        """Bring in an enemy vehicle."""
        await ctx.play(AddEnemy(vehicle, name, passengers))

    @slash("round")
    async def next_round(self, ctx: Context) -> None:
        """Begin the next round."""
        await ctx.play(NextRound())

    @slash()
    async def end(self, ctx: Context) -> None:
        """End the scenario."""
        await ctx.play(EndScenario())
