"""/gm grant, with whatever options a game has for its own items."""

from collections.abc import Mapping
from typing import Annotated

from cogs.dispatch import Context, GmCog, may_be_secret, slash
from cogs.dispatch.commands import filled_options, more_options
from cogs.dispatch.scope import Scope
from cogs.games import panel_of
from cogs.options.reading import Quantity
from cogs.options.suggestions import CharacterList
from cogs.options.wares import ListedWareOption, MarketSystem
from rules.economy.grants import Grant
from rules.economy.market import Market, markets_on
from rules.economy.placing import markets_in_play
from rules.engine import Action, Refusal
from rules.systems import SYSTEMS
from rules.text.names import match_key
from rules.text.words import join_words

_GAME_OF = {name: game for game in SYSTEMS for name in panel_of(game).grant_options}
_OPTIONS = {name: panel_of(game).grant_options[name] for name, game in _GAME_OF.items()}


def _markets(scope: Scope) -> list[Market]:
    chosen = match_key(scope.interaction.namespace.system or "")
    named = [market for market in markets_on(scope.books) if market.system == chosen]
    return named or markets_in_play(scope.books)


def _with_options(grant: Grant, options: Mapping[str, object]) -> Action:
    """Leave a grant to the game whose options were given. A switch that is off says nothing."""
    given = {name: value for name, value in options.items() if value is not False}
    if not given:
        return grant
    game = _GAME_OF[next(iter(given))]
    panel = panel_of(game)
    is_anothers = grant.system and match_key(grant.system) != game.name
    if is_anothers or given.keys() - panel.grant_options.keys():
        raise Refusal(f"Only {game.title} has {join_words(panel.grant_options)}. Leave them out.")
    return panel.grant(grant, given)


class GrantCog(GmCog):
    """The GM's gifts of items."""

    @slash(
        to="Who gets it: names, players or a party",
        item="From a catalogue, or any name",
        system="Inferred if left out",
        **{name: f"{_GAME_OF[name].title}: {each.about}" for name, each in _OPTIONS.items()},
    )
    @may_be_secret
    @more_options({name: each.kind for name, each in _OPTIONS.items()}, last="reason")
    async def grant(
        self,
        ctx: Context,
        to: CharacterList,
        item: Annotated[str, ListedWareOption(_markets)],
        quantity: Quantity = 1,
        system: MarketSystem | None = None,
        reason: str | None = None,
        **options: object,
    ) -> None:
        """Give an item to one character or many."""
        grant = Grant(ctx.character_ids(to), item, quantity, system)
        await ctx.play(_with_options(grant, filled_options(options)), reason)
