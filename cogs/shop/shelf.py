"""The way into the market and each shop, their shelves, and finding a ware by category or name."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

from msgspec.structs import replace

from cogs.games import panel_of
from cogs.shop.base import (
    LONGEST_SEARCH,
    MARKET,
    WARES_ON_A_PAGE,
    AtShelf,
    Quoted,
    addressed_search,
    ware_id,
)
from cogs.shop.basket import AtBasket, Basket
from cogs.shop.buying import AddToBasket, WarePage, is_within_reach
from cogs.shop.wording import (
    OPEN_MARKET,
    closed_notice,
    means_rows,
    name_a_few,
    show_count,
    show_unusual,
)
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.lists import ask_search
from cogs.ui.pages import SHELF, Choose, FormPage, Link, Option, Page, Pick, Row, Screen, Step, View
from cogs.ui.paging import MOST_OPTIONS, page_links, paged_menu_of
from rules.economy.market import Market, Quote
from rules.economy.shops.browsing import Offering
from rules.economy.shops.cards import FREE_TO_THE_RICH, terms_of
from rules.economy.shops.records import Shop, shops_trading
from rules.features.system import systems_of
from rules.text.amounts import read_whole
from rules.text.icons import Icon
from rules.text.names import match_key
from rules.text.words import capitalised, dotted, plural
from rules.values.reader import Choice

_SHOPS_NAMED = 3
_CATEGORIES_NAMED = 5
_LAST_PAGE = 9_999


class Browsing(AtBasket, frozen=True):
    """A page from which someone looks for a ware."""

    def total(self, view: View) -> int:
        """Count everything that is for sale here."""
        shop = self.place(view)
        return shop.wares if shop else self.shelf_of("").found(view).total

    def has_front(self, view: View) -> bool:
        """Tell whether there is anything to choose before seeing the wares."""
        if not self.shop and _shops_here(view):
            return True
        return _is_worth_sorting(self.total(view), self.categories(view))

    def category_menu(self, categories: Sequence[str]) -> Choose:
        options = [self.category_option(name) for name in categories[: MOST_OPTIONS - 1]]
        if len(categories) >= MOST_OPTIONS:
            options[-1] = Option("More categories…", self.here(Categories))
        return Choose("Browse a category…", [*options, Option("Everything", self.shelf_of(""))])

    def search_link(self) -> Link:
        return Link("Search", self.here(SearchShop))

    def basket_links(self, view: View) -> Iterator[Link]:
        if basket := self.held(view):
            yield Link(f"Basket ({len(basket)})", self.here(Basket), "primary")


class ShopList(Browsing, frozen=True, tag=MARKET):
    """The way into the market: the shops here, and the open market's categories and search."""

    def fallback(self) -> None:
        return None

    def open(self, view: View) -> Step:
        here = ShopList()  # Its `page` turns the menu of shops, and is no page of wares.
        shops = _shops_here(view)
        total = here.total(view)
        categories = here.categories(view)
        if not (shops or _is_worth_sorting(total, categories)):
            return Shelf()
        rows = means_rows(view)
        menus = []
        links = []
        if shops:
            names = name_a_few([shop.name for shop in shops], _SHOPS_NAMED)
            rows.append(Row(plural(len(shops), "shop"), note=names, icon=Icon.SHOP))
            menus.append(paged_menu_of("Enter a shop…", shops, _shop_option, self.page, _turned_to))
        if total:
            rows.append(_wares_row(OPEN_MARKET, total, categories))
            menus.append(here.category_menu(categories))
            links.append(here.search_link())
        links += [*here.basket_links(view), *_games_own_ways(view)]
        return Screen("The market", rows=rows, menus=menus, links=links)


class ShopFront(Browsing, frozen=True, tag="front"):
    """The way into a shop: its categories and search or, in a small one, its wares at once."""

    def fallback(self) -> Page:
        return ShopList()

    def open(self, view: View) -> Step:
        shop = self.place(view)
        if shop is None:
            return ShopList()
        categories = self.categories(view)
        if not _is_worth_sorting(shop.wares, categories):
            return Shelf(shop.id)
        return Screen(
            shop.name,
            lines=closed_notice(shop),
            rows=[
                *means_rows(view, [view.books.declared(Market)[shop.system]]),
                _wares_row("This shop", shop.wares, categories),
            ],
            menus=[self.category_menu(categories)],
            links=[self.search_link(), *self.basket_links(view)],
            back=ShopList(),
            working=terms_of(shop),
            icon=Icon.SHOP,
        )


class Shelf(Browsing, frozen=True, tag=SHELF):
    """A page of wares, in a line each."""

    def fallback(self) -> Page:
        return ShopList()

    def open(self, view: View) -> Screen:
        shop = self.place(view)
        found = self.found(view)
        paging = self.paging(found)
        quoted = self.quoted(view, found)
        links = page_links(paging, lambda number: replace(self, page=number))
        if paging.pages > 1 or self.search:
            links.append(self.search_link())
        links += self.basket_links(view)
        if paging.pages == 1 and not shop:
            links += _games_own_ways(view)
        place = shop.name if shop else OPEN_MARKET
        wanted = self.wanted(view)
        category = _category_of(quoted, wanted)
        markets = dict.fromkeys(offering.market for offering, _ in quoted)
        return Screen(
            capitalised(category) or place,
            show_count(found, paging, "" if category else wanted),
            closed_notice(shop),
            rows=[*means_rows(view, markets), *(_ware_row(view, *each) for each in quoted)],
            menus=list(self._menus(view, quoted)),
            links=links,
            back=self._back(view),
            working=list(self._small_print(shop, quoted)),
            icon=Icon.SHOP if shop else "",
        )

    def _small_print(self, shop: Shop | None, quoted: Sequence[Quoted]) -> Iterator[str]:
        if shop and not (self.search or self.page):
            yield from terms_of(shop)
        if any(offering.ware.price and not quote.cost for offering, quote in quoted):
            yield FREE_TO_THE_RICH

    def _menus(self, view: View, quoted: Sequence[Quoted]) -> Iterator[Pick | Choose]:
        options = []
        within_reach = []
        for offering, quote in quoted:
            name, address = offering.ware.name, ware_id(offering, quote)
            cost = _show_cost(view, offering, quote)
            options.append(Option(name, self.here(WarePage, address), cost))
            if is_within_reach(offering, quote):
                within_reach.append(Choice(name, address, cost))
        yield Choose("Open one to buy…", options)
        picking = Picking(within_reach, most=WARES_ON_A_PAGE)
        yield Pick("Add to basket…", self.here(AddToBasket), picking)

    def _back(self, view: View) -> Page | None:
        if self.search or self.has_front(view):
            return ShopFront(self.shop)
        return ShopList() if self.shop else None


class Categories(AtShelf, frozen=True, tag="kinds"):
    """Every category, where one menu cannot hold them."""

    def open(self, view: View) -> Screen:
        options = [self.category_option(name) for name in self.categories(view)]
        count = ceil(len(options) / MOST_OPTIONS)
        edges = [len(options) * menu // count for menu in range(count)]  # None is nearly empty.
        groups = [options[first:end] for first, end in pairwise([*edges, len(options)])]
        menus = [Choose(f"{group[0].label} to {group[-1].label}", group) for group in groups]
        return Screen("Pick a category", menus=menus, back=self.shelf())


class SearchShop(AtShelf, FormPage, frozen=True, tag="seek"):
    """Asks for part of a name, or for a page to jump to."""

    def form(self, view: View) -> Form:
        page = Question("page", "Or a page number to jump to", Typing(required=False, longest=4))
        return Form("Search the wares", [ask_search("Part of a name", LONGEST_SEARCH), page])

    def submit(self, view: View, answers: Answers) -> AtShelf:
        search = addressed_search(view.books, view.played, self.place(view), answers.text("search"))
        if not answers.text("page"):
            return self.shelf_of(search)
        page = read_whole(answers.text("page"), 1, _LAST_PAGE, "The page")
        return self.shelf_of(search or self.search, page - 1)


def _is_worth_sorting(wares: int, categories: Sequence[str]) -> bool:
    return wares > WARES_ON_A_PAGE and bool(categories)


def _category_of(quoted: Sequence[Quoted], wanted: str) -> str:
    """Name the category that was asked for, if that is what the wares are."""
    categories = [offering.ware.category for offering, _ in quoted]
    return categories[0] if set(map(match_key, categories)) == {match_key(wanted)} else ""


def _wares_row(place: str, total: int, categories: Sequence[str]) -> Row:
    note = f"Categories: {name_a_few(categories, _CATEGORIES_NAMED)}" if categories else ""
    return Row(place, f"has {plural(total, 'ware')}", note, icon=Icon.PURCHASE)


def _ware_row(view: View, offering: Offering, quote: Quote) -> Row:
    rarity = offering.particulars(view.books).rarity
    unusual = show_unusual(view, offering, quote)
    text = dotted(offering.ware.name, rarity, unusual)
    return Row("", text, figure=_show_cost(view, offering, quote))


def _show_cost(view: View, offering: Offering, quote: Quote) -> str:
    cost = offering.show_cost(view.books, quote)
    return f"worth {cost}" if quote.by_check else cost


def _games_own_ways(view: View) -> list[Link]:
    systems = systems_of(view.books, view.played) if view.played else []
    return [link for system in systems for link in panel_of(system).market_links(view)]


def _shops_here(view: View) -> list[Shop]:
    return sorted(shops_trading(view.books, view.places), key=lambda shop: shop.name.casefold())


def _shop_option(shop: Shop) -> Option:
    note = plural(shop.wares, "ware")
    if shop.buys_back:
        note += f" · buys from you at {shop.buys_back}% of the price"
    return Option(shop.name, ShopFront(shop.id), note)


def _turned_to(start: int) -> ShopList:
    return ShopList(page=start)
