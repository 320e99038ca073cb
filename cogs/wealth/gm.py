"""A GM's regions, where prices vary: /gm region, and their page on the desk."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Annotated

from cogs.dispatch import Context, GmGroupCog, slash
from cogs.dispatch.scope import Scope
from cogs.options.reading import read_by
from cogs.options.suggestions import (
    CharacterList,
    categories_found,
    rows_found,
    suggest,
    suggest_found,
)
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question
from cogs.ui.menus import characters_picked, name_box, one_of
from cogs.ui.pages import DeskForm, DeskPage, Do, Link, Screen, View
from cogs.ui.paging import MOST_OPTIONS
from rules.text.lists import NONE
from rules.wealth.cards.prices import describe_regions
from rules.wealth.catalogue import ITEMS, categories, regions
from rules.wealth.readers import SHIFT
from rules.wealth.trade.gm import ShiftPrice, Travel


def _goods(scope: Scope, typed: str) -> Iterable[str]:
    kinds = categories_found(partial(ITEMS.categories, scope.books), typed)
    return [*kinds, *rows_found(scope, ITEMS, typed)]


Region = Annotated[str, suggest(lambda scope: regions(scope.books))]
_BY = Box("by", "Steps up or down in price", SHIFT, "3 doubles it, −3 halves it, 0 resets it.")


class RegionCog(
    GmGroupCog, group_name="region", group_description="Wealth prices that vary by place"
):
    """Regions, their prices, and who shops in them."""

    system = "wealth"

    @slash(
        region="Any name for the place",
        goods="An item or a category",
        by="The change in PDC; 0 removes it",
    )
    async def price(
        self,
        ctx: Context,
        region: Region,
        goods: Annotated[str, suggest_found(_goods)],
        by: Annotated[int, read_by(SHIFT)],
    ) -> None:
        """Shift the PDC of an item or a category in a region."""
        await ctx.play(ShiftPrice(region, goods, by))

    @slash(region="Where they now shop, or none", who="Names, or a party; everyone if left out")
    async def move(self, ctx: Context, region: Region, who: CharacterList | None = None) -> None:
        """Say who shops in a region."""
        travellers = ctx.character_ids(who) if who else ()
        await ctx.play(Travel(region, travellers))

    @slash()
    async def show(self, ctx: Context) -> None:
        """List the regions and their prices."""
        await ctx.show(describe_regions(ctx.books))


class RegionsPage(DeskPage, frozen=True, tag="wealth.regions"):
    """Lists the regions and their prices."""

    def open(self, view: View) -> Screen:
        report = describe_regions(view.books)
        links = [Link("Change a region's prices", ShiftForm(), "primary")]
        if regions(view.books):
            links.append(Link("Travel to a region", TravelForm()))
        about = "A region is a place where some things cost more, or less."
        return replace(Screen.of(report, links), subtitle=about)


class ShiftForm(DeskForm, frozen=True, tag="wealth.shift"):
    """Shifts the price of one kind of thing in a region."""

    def form(self, view: View) -> Form:
        questions = [
            name_box("region", "Which region?", "The Outback"),
            Question("goods", "What kind of thing?", one_of(categories(view.books))),
            _BY.ask(view, 1),
        ]
        return Form("Regional prices", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        by = _BY.read(view, answers)
        return Do(ShiftPrice(answers.text("region"), answers.text("goods"), by), RegionsPage())


class TravelForm(DeskForm, frozen=True, tag="wealth.travel"):
    """Says who shops in a region."""

    def form(self, view: View) -> Form:
        players = Picking("users", least=0, most=MOST_OPTIONS)
        places = list(dict.fromkeys([*regions(view.books), NONE]))
        questions = [
            Question("region", "Where to?", one_of(places), "Pick “none” for the usual prices."),
            Question("who", "Who goes?", players, "Leave it empty for everyone."),
        ]
        return Form("Travel to a region", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        travellers = characters_picked(view.books, answers.values("who"))
        travel = Travel(answers.text("region"), tuple(each.id for each in travellers))
        return Do(travel, RegionsPage())
