"""/gm catalogue, with a command for each catalogue that a system has."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated

from cogs.desk.economy.listings import CataloguePage
from cogs.dispatch import Bot, Context, GmGroupCog, slash
from cogs.dispatch.commands import Command, describe_options, filled_options, text_options
from cogs.dispatch.internals import declare_on
from cogs.dispatch.scope import Scope
from cogs.options.suggestions import (
    MOST_CHOICES,
    MOST_READ,
    suggest,
    suggest_catalogue_rows,
    suggest_found,
)
from cogs.panel.panel import Panel
from rules.economy.catalogue import Catalogue, Listing, catalogues_on, is_on_sale
from rules.economy.enlisting import Delist, Enlist, catalogue_called, is_sold
from rules.systems import REGISTRY


def _removable_rows(scope: Scope, typed: str) -> Iterable[str]:
    chosen = REGISTRY.all(Catalogue).get(scope.interaction.namespace.catalogue)
    if chosen is None:
        return []
    books = scope.books
    removable = (
        row.name
        for row in chosen.search(books, typed, MOST_READ)
        if books.at(row.ref) or (is_sold(books, chosen) and is_on_sale(books, row))
    )
    return islice(removable, MOST_CHOICES)


def _catalogues_on(scope: Scope) -> Iterable[str]:
    return [each.name for each in catalogues_on(scope.books)]


CatalogueName = Annotated[str, suggest(_catalogues_on)]


def _enlist_command(cog: "CatalogueCog", catalogue: Catalogue[Listing]) -> Command:
    """Make the command that adds a row to this catalogue, with an option for each field."""
    fields = {field.name: field.about for field in catalogue.fields}

    @text_options(*fields)
    async def enlist(
        _: CatalogueCog,
        ctx: Context,
        name: Annotated[str, suggest_catalogue_rows(catalogue)],
        **cells: str | None,
    ) -> None:
        await ctx.play(Enlist(catalogue.name, name, filled_options(cells)))

    enlist.__doc__ = f"Add or change {catalogue.about}."
    command = declare_on(cog, enlist, slash(catalogue.name, **fields))
    describe_options(command, cog.shared_options)
    return command


class CatalogueCog(GmGroupCog, group_name="catalogue", group_description="Your own things to buy"):
    """A campaign's own rows in the systems' catalogues."""

    shared_options = {"catalogue": "Which catalogue", "name": "Its name"}

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        enlisting = [
            _enlist_command(self, catalogue) for catalogue in REGISTRY.all(Catalogue).values()
        ]
        # A group lists its commands as they were added, and `show` and `remove` come last.
        for command in [*enlisting, *self.group.commands]:
            self.group.remove_command(command.name)
            self.group.add_command(command)

    @slash()
    async def show(self, ctx: Context, catalogue: CatalogueName) -> None:
        """List a catalogue."""
        chosen = catalogue_called(ctx.books, catalogue)
        await Panel(ctx).open(CataloguePage(chosen.name))

    @slash()
    async def remove(
        self,
        ctx: Context,
        catalogue: CatalogueName,
        name: Annotated[str, suggest_found(_removable_rows)],
    ) -> None:
        """Remove your row, or stop selling a bundled one."""
        await ctx.play(Delist(catalogue, name))
