"""The commands of /shop."""

from typing import Annotated

from discord import app_commands

from cogs.dispatch import Context, GroupCog, may_be_secret, slash
from cogs.options.reading import Quantity, read_by
from cogs.options.suggestions import OwnCharacter, character_slash
from cogs.options.wares import MarketSystem
from cogs.panel.panel import Panel
from cogs.render.addresses import IN_USE
from cogs.shop.base import addressed_search
from cogs.shop.basket import Basket
from cogs.shop.options import Belonging, Category, ShopName, Stockable, Ware, WareList, shop_here
from cogs.shop.shelf import Shelf, ShopFront
from rules.economy.shops.basket import EditBasket
from rules.economy.shops.buying import BuyOneOf, purchase_of
from rules.economy.shops.keeping import CloseShop, DeleteShop, OpenShop, RenameShop, StockShop
from rules.economy.shops.lines import SoldBySeveral, line_for, offering_called, read_lines
from rules.economy.shops.records import BUYS_BACK, PICKS, shop_called
from rules.economy.shops.selling import Sell, sale_without_a_shop
from rules.house.shops.rolling import stocking


class ShopCog(GroupCog, group_name="shop", group_description="Shops, the open market and a basket"):
    """Buying and selling in any system, and a GM's shops."""

    shared_options = {"shop": "A GM's shop; the open market if left out"}

    @slash(search="Part of a name, or a category")
    async def browse(
        self,
        ctx: Context,
        shop: ShopName | None = None,
        search: Category = "",
        character: OwnCharacter | None = None,
    ) -> None:
        """See what is for sale, and what you can afford."""
        buyer = ctx.own_character_if_any(character)
        place = shop_here(ctx, shop)
        shop_id = place.id if place else 0
        wanted = addressed_search(ctx.books, buyer, place, search)
        page = Shelf(shop_id, wanted) if wanted else ShopFront(shop_id)
        await Panel(ctx, buyer.id if buyer else IN_USE).open(page)

    @character_slash(item="What to buy")
    @may_be_secret
    async def buy(
        self, ctx: Context, item: Ware, shop: ShopName | None = None, quantity: Quantity = 1
    ) -> None:
        """Buy something now. For several, you see the total first."""
        buyer = ctx.character
        try:
            offering = offering_called(ctx.books, buyer, shop_here(ctx, shop), item)
        except SoldBySeveral as several:
            choices = tuple(line_for(each, quantity) for each in several.offerings)
            await ctx.play(BuyOneOf(buyer.id, choices))
        else:
            await ctx.play(purchase_of(buyer, line_for(offering, quantity)))

    @character_slash(add="Things to put in, such as Rope; 3 x Torch")
    @may_be_secret
    async def basket(
        self, ctx: Context, add: WareList | None = None, shop: ShopName | None = None
    ) -> None:
        """Fill your basket in private, see its total, and buy it all at once."""
        buyer = ctx.character
        place = shop_here(ctx, shop)
        lines = read_lines(ctx.books, buyer, place, add) if add else ()
        await ctx.campaign.play(ctx.caller(), EditBasket(buyer.id, add=lines))
        await Panel(ctx, buyer.id).open(Basket(place.id if place else 0))

    @character_slash(item="Something that you own")
    @may_be_secret
    async def sell(
        self, ctx: Context, item: Belonging, shop: ShopName | None = None, quantity: Quantity = 1
    ) -> None:
        """Sell something. You see the price first."""
        seller = ctx.character
        if place := shop_here(ctx, shop):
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
        buys_back: Annotated[int, read_by(BUYS_BACK)] | None = None,
        channel: app_commands.AppCommandChannel | None = None,
        anywhere: bool = False,
    ) -> None:
        """For GMs: open a shop, or change how it trades."""
        await ctx.play(OpenShop(name, system, buys_back, channel.id if channel else None, anywhere))

    @slash(
        shop="The shop",
        item="From the catalogue, or a new name. With picks, such as rare weapon or table Gems",
        price="Such as 15 gp, $200 or 2d6 * 50 gp; none takes it off. The catalogue's if left out",
        stock="How many there are, or any. If left out: no limit, or 1 of each that is drawn",
        restock="Each cycle's end brings the stock back up to this",
        category="Where it is listed",
        picks="Draw this many wares at random, now and at each cycle's end",
    )
    @may_be_secret
    async def stock(
        self,
        ctx: Context,
        shop: ShopName,
        item: Stockable,
        price: str = "",
        stock: str = "",
        restock: str = "",
        category: str = "",
        picks: Annotated[int, read_by(PICKS)] | None = None,
    ) -> None:
        """For GMs: put something on sale, or change it."""
        ctx.require_gm()
        place = shop_called(ctx.books, shop)
        typed = StockShop(place.id, item, price, stock, restock, category)
        await ctx.play(stocking(ctx.books, typed, picks))

    @slash(shop="The shop")
    @may_be_secret
    async def close(self, ctx: Context, shop: ShopName) -> None:
        """For GMs: close a shop. It keeps its stock."""
        ctx.require_gm()
        await ctx.play(CloseShop(shop_called(ctx.books, shop).id))

    @slash(shop="The shop", name="Its new name")
    @may_be_secret
    async def rename(self, ctx: Context, shop: ShopName, name: str) -> None:
        """For GMs: give a shop another name."""
        ctx.require_gm()
        await ctx.play(RenameShop(shop_called(ctx.books, shop).id, name))

    @slash(shop="The shop")
    async def delete(self, ctx: Context, shop: ShopName) -> None:
        """For GMs: delete a shop and its stock. You are asked first."""
        ctx.require_gm()
        await ctx.play(DeleteShop(shop_called(ctx.books, shop).id))
