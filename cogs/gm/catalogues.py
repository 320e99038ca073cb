"""/gm catalogue, with a command for each catalogue that a system has."""

from collections.abc import Iterable
from typing import Annotated

from cogs.gm.group import gm
from cogs.plumbing import Group, Visit, suggest
from cogs.plumbing.commands import given, text_options
from cogs.plumbing.suggestions import listings
from cogs.plumbing.visit import Place
from rules.campaign.catalogues import CATALOGUES, Delist, Enlist, browse
from rules.core.amounts import read_choice
from rules.core.catalogue import Catalogue, Listing

catalogues = Group(
    "catalogue",
    "Your own things to buy",
    {"catalogue": "Which catalogue", "name": "Its name"},
    parent=gm,
)


def _own_rows(place: Place) -> Iterable[str]:
    chosen = CATALOGUES.get(place.interaction.namespace.catalogue)
    return [row.name for row in place.books.owned(chosen.kind)] if chosen else []


Named = Annotated[str, suggest(lambda _: CATALOGUES)]


def _add_command(catalogue: Catalogue[Listing]) -> None:
    options = {field.name: field.about for field in catalogue.fields}

    @text_options(*options)
    async def enlist(
        visit: Visit, name: Annotated[str, listings(catalogue)], **cells: str | None
    ) -> None:
        await visit.play(Enlist(catalogue.name, name, given(cells)))

    enlist.__doc__ = f"Add or change {catalogue.about}."
    catalogues.slash(catalogue.name, **options)(enlist)


for _catalogue in CATALOGUES.values():
    _add_command(_catalogue)


@catalogues.slash()
async def show(visit: Visit, catalogue: Named) -> None:
    """List a catalogue."""
    chosen = CATALOGUES[read_choice(catalogue, tuple(CATALOGUES))]
    await visit.show(await visit.campaign.read_books(lambda books: browse(books, chosen)))


@catalogues.slash()
async def remove(visit: Visit, catalogue: Named, name: Annotated[str, suggest(_own_rows)]) -> None:
    """Take out a row of your own."""
    await visit.play(Delist(read_choice(catalogue, tuple(CATALOGUES)), name))
