"""The card of /shop browse, and turning its pages."""

from collections.abc import Iterator
from itertools import islice

from cogs.dispatch import Cog, Context, route
from cogs.dispatch.routes import RouteId
from cogs.render import controls
from cogs.render.cards import Card
from cogs.render.controls import CustomId
from cogs.render.layout import Component
from cogs.ui.forms import Picking
from cogs.ui.paging import MOST_OPTIONS
from rules.characters.character import character_by_id
from rules.economy.shops import browsing
from rules.economy.shops.browsing import WaresFound
from rules.economy.shops.records import Shop, search_key, shop_by_id
from rules.economy.shops.wording import page_report, shops_section
from rules.engine import Character, Report
from rules.text.fields import Choice

PAGE = "wares"
CATEGORY = "category"


class ShopPagesCog(Cog):
    """Answers the buttons and the menu on that card."""

    @route(PAGE)
    async def turn_page(
        self, ctx: Context, shop: RouteId, buyer: RouteId, page: RouteId, search: str
    ) -> None:
        character = None
        if buyer:
            character = ctx.actor.require_character(character_by_id(ctx.books, buyer))
        place = shop_by_id(ctx.books, shop) if shop else None
        await ctx.responder.replace(page_card(ctx, character, place, search, page))

    @route(CATEGORY)
    async def pick_category(self, ctx: Context, shop: RouteId, buyer: RouteId) -> None:
        await self.turn_page(ctx, shop, buyer, 0, search_key(ctx.selected_value))


def page_card(
    ctx: Context, buyer: Character | None, shop: Shop | None, search: str, number: int = 0
) -> Card:
    books = ctx.books
    page = browsing.browse(books, buyer, shop, ctx.channels, search, number)
    report = page_report(books, buyer, shop, search, page)
    if not (shop or search or page.paging.number):
        sections = [*report.sections, shops_section(books, ctx.channels)]
        report = Report(report.title, report.lines, sections)
    address = (shop.id if shop else 0, buyer.id if buyer else 0)
    components = list(_page_buttons(ctx, address, search, page))
    if names := browsing.categories(books, buyer, shop):
        components.append(_category_menu(ctx, address, names))
    return Card(report, ctx.footer(), private=True, components=components)


def _page_buttons(
    ctx: Context, address: tuple[int, int], search: str, page: WaresFound
) -> Iterator[Component]:
    def button(label: str, number: int, search: str) -> Component:
        return controls.button(CustomId(PAGE, ctx.campaign.id, (*address, number, search)), label)

    if page.paging.number:
        yield button("Previous", page.paging.number - 1, search)
    if page.paging.number + 1 < page.paging.pages:
        yield button("Next", page.paging.number + 1, search)
    if search:
        yield button("Everything", 0, "")


def _category_menu(ctx: Context, address: tuple[int, int], names: list[str]) -> Component:
    options = [Choice(name, search_key(name)) for name in islice(names, MOST_OPTIONS)]
    return controls.menu(CustomId(CATEGORY, ctx.campaign.id, address), "Category", Picking(options))
