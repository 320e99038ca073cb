"""The shops here, the wares on their shelves, and finding one by category or by name."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cogs.games import panel_of
from cogs.shop.base import LONGEST_SEARCH, AtShelf, addressed_search, ware_id
from cogs.shop.basket import AtBasket, Basket
from cogs.shop.buying import AddToBasket, BuyOne, BuySeveral
from cogs.shop.wording import show_cost, show_count, show_means, show_outlook
from cogs.ui.forms import Answers, Form, Picking, Question, Typing
from cogs.ui.lists import ROWS, ask_search
from cogs.ui.pages import SHELF, Choose, FormPage, Link, Option, Page, Pick, Row, Screen, Step, View
from cogs.ui.paging import MOST_OPTIONS, Paging, page_links
from rules.economy.market import Quote
from rules.economy.shops.browsing import Offering
from rules.economy.shops.buying import show_listed
from rules.economy.shops.cards import show_chance, terms_of
from rules.economy.shops.records import Shop, shops_trading
from rules.engine import Books
from rules.features.system import systems_of
from rules.text.amounts import read_whole
from rules.text.words import join_words, plural
from rules.values.reader import Choice

_OPEN_MARKET = "The open market"
_SHOPS_NAMED = 15
_LAST_PAGE = 9_999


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


class Shelf(AtBasket, frozen=True, tag=SHELF):
    """A page of wares, each of which one tap buys."""

    def open(self, view: View) -> Screen:
        shop = self.place(view)
        found = self.found(view)
        paging = self.paging(found)
        quoted = self.quoted(view, found)
        lines = [*show_means(view, shop), *self._about(view, shop)]
        links = page_links(paging, lambda number: replace(self, page=number))
        if paging.pages > 1 or self.search:
            links.append(Link("Search", self.here(SearchShop)))
        if view.played and not shop:
            systems = systems_of(view.books, view.played)
            links += [link for system in systems for link in panel_of(system).market_links(view)]
        if basket := self.held(view):
            total = show_listed(view.books, *basket)
            lines.append(f"In your basket: {plural(len(basket), 'thing')}, listed at {total}")
            links.append(Link(f"Basket ({len(basket)})", self.here(Basket), "primary"))
        return Screen(
            shop.name if shop else _OPEN_MARKET,
            show_count(found, paging, self.wanted(view)),
            lines,
            rows=[self._row(view, offering, quote) for offering, quote in quoted],
            menus=[*self._ware_menus(view.books, quoted), self._category_menu(view)],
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

    def _row(self, view: View, offering: Offering, quote: Quote) -> Row:
        books = view.books
        price = offering.price_text(books)
        if not _within_reach(offering, quote):
            outlook = show_outlook(books, offering, quote if view.played else None)
            return Row(offering.ware.name, price, outlook)
        notes = [show_outlook(books, offering)]
        cost = show_cost(books, offering, quote)
        if cost != price:
            notes.append(f"{price} at list price")
        verb = "Buy"
        if quote.chance < 1:
            verb = "Roll to buy"
            notes.append(show_chance(quote.chance))
        link = Link(f"{verb} for {cost}", self.here(BuyOne, ware_id(offering, quote)))
        return Row(offering.ware.name, note=" · ".join(filter(None, notes)), link=link)

    def _ware_menus(
        self, books: Books, quoted: Sequence[tuple[Offering, Quote]]
    ) -> Iterator[Pick | Choose]:
        choices = [
            Choice(offering.ware.name, ware_id(offering, quote), show_cost(books, offering, quote))
            for offering, quote in quoted
            if _within_reach(offering, quote)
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


class Categories(AtShelf, frozen=True, tag="kinds"):
    """Every category, where one menu cannot hold them."""

    def open(self, view: View) -> Screen:
        options = [self.category_option(name) for name in self.categories(view)]
        starts = range(0, len(options), MOST_OPTIONS)
        groups = [options[first : first + MOST_OPTIONS] for first in starts]
        menus = [Choose(f"{group[0].label} to {group[-1].label}", group) for group in groups]
        return Screen("Categories", menus=menus, back=self.shelf())


class SearchShop(AtShelf, FormPage, frozen=True, tag="seek"):
    """Asks for part of a name, or for a page to jump to."""

    def form(self, view: View) -> Form:
        page = Question("page", "Or go to page", Typing(required=False, longest=4))
        return Form("Search the wares", [ask_search("Part of a name", LONGEST_SEARCH), page])

    def submit(self, view: View, answers: Answers) -> AtShelf:
        search = addressed_search(view.books, view.played, self.place(view), answers.text("search"))
        if not answers.text("page"):
            return self.shelf_of(search)
        page = read_whole(answers.text("page"), 1, _LAST_PAGE, "The page")
        return self.shelf_of(search or self.search, page - 1)


def _within_reach(offering: Offering, quote: Quote) -> bool:
    """It can be so with no chance at all, in a game that has a next step after a failure."""
    is_closed = offering.shop is not None and offering.shop.closed
    return not (is_closed or offering.left == 0 or quote.obstacle)


def _shops_here(view: View) -> list[Shop]:
    return sorted(shops_trading(view.books, view.places), key=lambda shop: shop.name.casefold())


def _shop_row(shop: Shop) -> Row:
    note = plural(shop.wares, "ware")
    if shop.buys_back:
        note += f" · buys back at {shop.buys_back}%"
    return Row(shop.name, note=note, link=Link("Enter", Shelf(shop.id)))
