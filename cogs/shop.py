"""/shop"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated

from discord import app_commands
from discord.app_commands import Range

from cogs.plumbing import (
    Bot,
    Context,
    GroupCog,
    OwnCharacter,
    Quantity,
    controls,
    may_be_secret,
    route,
    slash,
    suggest,
)
from cogs.plumbing.cards import Card
from cogs.plumbing.controls import CustomId
from cogs.plumbing.layout import Component
from cogs.plumbing.routes import Id
from cogs.plumbing.scope import Scope
from cogs.plumbing.suggestions import (
    Autocomplete,
    character_in_options,
    character_in_options_if_any,
    matching,
)
from cogs.plumbing.wares import MarketSystem
from rules.campaign.shops import browsing
from rules.campaign.shops.basket import EditBasket
from rules.campaign.shops.browsing import Offering, Page
from rules.campaign.shops.buying import Buy, BuyOneOf
from rules.campaign.shops.keeping import CloseShop, OpenShop, StockShop
from rules.campaign.shops.lines import (
    BEFORE_PRICE,
    SoldBySeveral,
    line_for,
    offering_called,
    read_lines,
)
from rules.campaign.shops.records import (
    Shop,
    market_called,
    require_trading,
    search_key,
    shop_by_id,
    shop_called,
    shops_at,
)
from rules.campaign.shops.selling import Sell, belongings, sale_without_a_shop
from rules.campaign.shops.wording import page_report, shops_section
from rules.core import Character, Report
from rules.core.characters import character_by_id
from rules.core.forms import Choice, Picking
from rules.core.paging import MOST_OPTIONS

PAGE = "wares"
CATEGORY = "category"
_LIST_SO_FAR = re.compile(r"(.*; ?)?(\d+ ?[x×] )?")


def _shop_here(scope: Scope, name: str | None) -> Shop | None:
    """Find the shop named, if any. A player learns nothing of its wares from elsewhere."""
    if not name:
        return None
    shop = shop_called(scope.books, name, scope.channels)
    if not scope.actor.gm:
        require_trading(scope.books, shop, scope.channels)
    return shop


def _shop_in_options(scope: Scope) -> Shop | None:
    return _shop_here(scope, scope.interaction.namespace.shop)


def _wares(scope: Scope, typed: str) -> Iterator[tuple[str, str]]:
    books = scope.books
    if shop := _shop_in_options(scope):
        found = browsing.search_shop(books, shop, typed)
        offerings = [browsing.offering_of(books, shop, stock) for stock in found]
    else:
        offerings = browsing.search_open_market(books, character_in_options_if_any(scope), "")
    by_name: dict[str, list[Offering]] = {}
    for offering in offerings:
        by_name.setdefault(offering.ware.name, []).append(offering)
    for name in matching(by_name, typed):
        for offering in by_name[name]:
            value = f"{offering.market.system}: {name}" if len(by_name[name]) > 1 else name
            yield f"{value}{BEFORE_PRICE}{offering.price_text(books)}", value


def _ware_lists(scope: Scope, typed: str) -> Iterator[tuple[str, str]]:
    """Complete the last thing in a list, keeping all before it and any quantity."""
    start = _LIST_SO_FAR.match(typed)
    done = start[0] if start else ""
    for label, value in _wares(scope, typed.removeprefix(done)):
        yield done + label, done + value


def _stockable(scope: Scope, typed: str) -> Iterator[tuple[str, str]]:
    """Suggest what a shop lists already, and then what its system's catalogue has."""
    scope.actor.require_gm()
    if shop := _shop_in_options(scope):
        yield from _wares(scope, typed)
        market = market_called(scope.books, shop.system)
        prices = {ware.name: ware.price for ware in market.wares(scope.books, None)}
        for name in matching(prices, typed):
            yield f"{name}{BEFORE_PRICE}{market.show_price(scope.books, prices[name])}", name


def _categories(scope: Scope) -> Iterable[str]:
    buyer = character_in_options_if_any(scope)
    return browsing.categories(scope.books, buyer, _shop_in_options(scope))


def _belongings(scope: Scope) -> Iterable[tuple[str, str]]:
    owned = belongings(scope.books, character_in_options(scope))
    return [(str(stack), stack.key) for _, stack in owned]


def _shops(scope: Scope) -> Iterable[str]:
    return [shop.name for shop in shops_at(scope.books, scope.channels)]


ShopName = Annotated[str, suggest(_shops)]


class ShopCog(GroupCog, group_name="shop", group_description="Shops, the open market and a basket"):
    """Buying and selling in any system, and a GM's shops."""

    shared_options = {"shop": "A GM's shop; the open market if left out"}

    @slash(search="Part of a name, or a category")
    async def browse(
        self,
        ctx: Context,
        shop: ShopName | None = None,
        search: Annotated[str, suggest(_categories)] = "",
        character: OwnCharacter | None = None,
    ) -> None:
        """See what is for sale, and what you can afford."""
        buyer = ctx.own_character_if_any(character)
        await ctx.responder.send(_page_card(ctx, buyer, _shop_here(ctx, shop), search_key(search)))

    @route(PAGE)
    async def turn_page(self, ctx: Context, shop: Id, buyer: Id, page: Id, search: str) -> None:
        character = None
        if buyer:
            character = ctx.actor.require_character(character_by_id(ctx.books, buyer))
        place = shop_by_id(ctx.books, shop) if shop else None
        await ctx.responder.replace(_page_card(ctx, character, place, search, page))

    @route(CATEGORY)
    async def pick_category(self, ctx: Context, shop: Id, buyer: Id) -> None:
        await self.turn_page(ctx, shop, buyer, 0, search_key("".join(ctx.selected_values)))

    @slash(item="What to buy")
    @may_be_secret
    async def buy(
        self,
        ctx: Context,
        item: Annotated[str, Autocomplete(_wares)],
        shop: ShopName | None = None,
        quantity: Quantity = 1,
        character: OwnCharacter | None = None,
    ) -> None:
        """Buy one thing now."""
        buyer = ctx.own_character(character)
        try:
            offering = offering_called(ctx.books, buyer, _shop_here(ctx, shop), item)
        except SoldBySeveral as several:
            choices = tuple(line_for(each, quantity) for each in several.offerings)
            await ctx.play(BuyOneOf(buyer.id, choices))
        else:
            await ctx.play(Buy(buyer.id, (line_for(offering, quantity),)))

    @slash(add="Things to put in, such as Rope; 3 x Torch")
    @may_be_secret
    async def basket(
        self,
        ctx: Context,
        add: Annotated[str, Autocomplete(_ware_lists)] | None = None,
        shop: ShopName | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        """Fill your basket in private, see its total, and buy it all at once."""
        buyer = ctx.own_character(character)
        place = _shop_here(ctx, shop)
        lines = read_lines(ctx.books, buyer, place, add) if add else ()
        await ctx.play(EditBasket(buyer.id, add=lines))

    @slash(item="Something that you own")
    @may_be_secret
    async def sell(
        self,
        ctx: Context,
        item: Annotated[str, suggest(_belongings)],
        shop: ShopName | None = None,
        quantity: Quantity = 1,
        character: OwnCharacter | None = None,
    ) -> None:
        """Sell something. You see the price first."""
        seller = ctx.own_character(character)
        if place := _shop_here(ctx, shop):
            await ctx.play(Sell(seller.id, place.id, item, quantity))
        else:
            await ctx.play(sale_without_a_shop(ctx.books, seller, item, quantity, ctx.channels))

    @slash(
        name="A new shop, or one to change or open again",
        system="The system that its prices are in",
        buys_back="The percentage of a thing's price that it pays for one; 0 if left out",
        channel="The one channel or category where players can use it",
        anywhere="Free it from its channel",
    )
    @may_be_secret
    async def open(
        self,
        ctx: Context,
        name: ShopName,
        system: MarketSystem | None = None,
        buys_back: Range[int, 0, 100] | None = None,
        channel: app_commands.AppCommandChannel | None = None,
        anywhere: bool = False,
    ) -> None:
        """For GMs: open a shop, or change how it trades."""
        await ctx.play(OpenShop(name, system, buys_back, channel.id if channel else None, anywhere))

    @slash(
        shop="The shop",
        item="From the catalogue, or a new name",
        price="Such as 15 gp or $200; none takes it off. The catalogue's if left out",
        stock="How many there are, or any. A new ware has no limit if left out",
        restock="Each cycle's end brings the stock back up to this",
        category="Where it is listed",
    )
    @may_be_secret
    async def stock(
        self,
        ctx: Context,
        shop: ShopName,
        item: Annotated[str, Autocomplete(_stockable)],
        price: str = "",
        stock: str = "",
        restock: str = "",
        category: str = "",
    ) -> None:
        """For GMs: put something on sale, or change it."""
        ctx.require_gm()
        name = item.partition(BEFORE_PRICE)[0]
        place = shop_called(ctx.books, shop)
        await ctx.play(StockShop(place.id, name, price, stock, restock, category))

    @slash(shop="The shop")
    @may_be_secret
    async def close(self, ctx: Context, shop: ShopName) -> None:
        """For GMs: close a shop. It keeps its stock."""
        ctx.require_gm()
        await ctx.play(CloseShop(shop_called(ctx.books, shop).id))


def _page_card(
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
    ctx: Context, address: tuple[int, int], search: str, page: Page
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


async def setup(bot: Bot) -> None:
    await bot.add_cog(ShopCog(bot))
