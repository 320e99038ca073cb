"""The shops here, and the wares on their shelves."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cogs.games import panel_of
from cogs.shop.base import SHELF, AtShelf
from cogs.shop.buying import AddToBasket, Basket, BuyOne, BuySeveral
from cogs.shop.searching import Categories, SearchShop
from cogs.shop.shelf_ware import ShelfWare, shelf_ware
from cogs.shop.wording import show_count, show_means, show_outlook
from cogs.ui.forms import Picking
from cogs.ui.lists import ROWS
from cogs.ui.pages import (
    Choose,
    Link,
    Option,
    Page,
    Pick,
    Row,
    Screen,
    Step,
    View,
)
from cogs.ui.paging import MOST_OPTIONS, Paging, page_links
from rules.economy.market import markets_on
from rules.economy.shops.basket import basket_slot, lines_in, show_basket
from rules.economy.shops.cards import terms_of
from rules.economy.shops.records import Shop, shops_at
from rules.economy.shops.wording import show_chance
from rules.engine import Character
from rules.features.system import systems_of
from rules.text.words import join_words, plural
from rules.values.reader import Choice

_OPEN_MARKET = "The open market"
_SHOPS_NAMED = 15


class ShopList(Page, frozen=True, tag="shops"):
    """The places to shop from here. With only the open market, it goes straight there."""

    page: int = 0

    def open(self, view: View) -> Step:
        shops = _shops_here(view)
        if not shops:
            return Shelf()
        paging = Paging(len(shops), ROWS, self.page)
        anywhere = Row(_OPEN_MARKET, note="The whole catalogue", link=Link("Browse", Shelf()))
        rows = [*map(_shop_row, paging.cut(shops)), anywhere]
        return Screen(
            "Shops", paging.caption, show_means(view), rows=rows, links=page_links(paging, ShopList)
        )


class Shelf(AtShelf, frozen=True, tag=SHELF):
    """A page of wares, each of which one tap buys."""

    def slot(self, character: Character) -> str:
        return basket_slot(character.id)

    def open(self, view: View) -> Screen:
        shop = self.place(view)
        wares = self.wares(view)
        shown = [shelf_ware(view, each) for each in wares.offerings]
        lines = [*show_means(view, shop), *self._about(view, shop)]
        links = page_links(wares.paging, lambda number: replace(self, page=number))
        if wares.paging.pages > 1 or self.search:
            links.append(Link("Search", self.here(SearchShop)))
        if view.played and not shop:
            systems = systems_of(view.books, view.played)
            links += [link for system in systems for link in panel_of(system).market_links(view)]
        if basket := lines_in(view.kept):
            lines.append(f"In your basket: {show_basket(view.books, basket)}")
            links.append(Link(f"Basket ({len(basket)})", self.here(Basket), "primary"))
        return Screen(
            shop.name if shop else _OPEN_MARKET,
            show_count(wares, self.wanted(view)),
            lines,
            rows=[self._row(view, each) for each in shown],
            menus=[*self._ware_menus(shown), self._category_menu(view)],
            links=links,
            back=self._back(view),
        )

    def _about(self, view: View, shop: Shop | None) -> list[str]:
        """Give a shop's terms or, at the start of the open market, where else there is to go."""
        if shop and shop.closed:
            return ["It is closed, so only GMs see this.", *terms_of(shop)]
        if shop:
            return terms_of(shop)
        names = [each.name for each in _shops_here(view)]
        if self.search or self.page or not names:
            return []
        if more := names[_SHOPS_NAMED:]:
            names[_SHOPS_NAMED:] = [f"{len(more)} more"]
        return [f"Back leads to the shops: {join_words(names)}."]

    def _row(self, view: View, shown: ShelfWare) -> Row:
        books = view.books
        offering = shown.offering
        price = offering.price_text(books)
        if not shown.within_reach:
            return Row(offering.ware.name, price, show_outlook(books, view.played, offering))
        notes = [show_outlook(books, None, offering)]
        if shown.cost != price:
            notes.append(f"{price} at list price")
        verb = "Buy"
        if shown.chance < 1:
            verb = "Roll to buy"
            notes.append(show_chance(shown.chance))
        link = Link(f"{verb} for {shown.cost}", self.here(BuyOne, shown.id))
        return Row(offering.ware.name, note=" · ".join(filter(None, notes)), link=link)

    def _ware_menus(self, shown: Sequence[ShelfWare]) -> Iterator[Pick | Choose]:
        choices = [
            Choice(each.offering.ware.name, each.id, each.cost)
            for each in shown
            if each.within_reach
        ]
        yield Pick("Add to basket…", self.here(AddToBasket), Picking(choices, most=ROWS))
        options = [
            Option(each.label, self.here(BuySeveral, each.value), each.note) for each in choices
        ]
        yield Choose("Buy several of…", options)

    def _category_menu(self, view: View) -> Choose:
        names = self.categories(view)
        options = [self.category_option(name) for name in names[:MOST_OPTIONS]]
        if len(names) > MOST_OPTIONS:
            options[-1] = Option("More categories…", self.here(Categories))
        return Choose("Category…", options)

    def _back(self, view: View) -> Page | None:
        if self.search:
            return Shelf(self.shop)
        return ShopList() if _shops_here(view) else None


def _shops_here(view: View) -> list[Shop]:
    """List the shops that trade here. A GM would otherwise be given closed ones too."""
    systems = {market.system for market in markets_on(view.books)}
    shops = shops_at(view.books, view.places)
    trading = (shop for shop in shops if not shop.closed and shop.system in systems)
    return sorted(trading, key=lambda shop: shop.name.casefold())


def _shop_row(shop: Shop) -> Row:
    note = plural(shop.wares, "ware")
    if shop.buys_back:
        note += f" · buys back at {shop.buys_back}%"
    return Row(shop.name, note=note, link=Link("Enter", Shelf(shop.id)))
