"""Shopping: the shops here, their shelves, one ware, and the basket."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from cogs.games import panel_of
from cogs.shop.shelf_ware import ShelfWare, shelf_ware
from cogs.ui.forms import Answers, Form, Picking, Question, Ticking, Typing
from cogs.ui.lists import ROWS, ask_search, read_search
from cogs.ui.menus import ask_quantity, read_quantity
from cogs.ui.pages import (
    Choose,
    Do,
    FormPage,
    Link,
    Option,
    Page,
    Pick,
    Row,
    Screen,
    Step,
    View,
    short_id,
)
from cogs.ui.paging import MOST_OPTIONS, page_links
from rules.economy.charges.charge import show_arrears
from rules.economy.market import Market, markets_on
from rules.economy.shops import browsing
from rules.economy.shops.basket import EditBasket, basket_slot, lines_in, show_basket
from rules.economy.shops.browsing import Offering
from rules.economy.shops.buying import Buy
from rules.economy.shops.lines import line_for
from rules.economy.shops.records import Shop, search_key, shops_at
from rules.economy.shops.wording import show_chance, show_count, show_outlook
from rules.engine import Character, Refusal
from rules.features.system import systems_of
from rules.text.fields import Choice
from rules.text.paging import Paging
from rules.text.words import capitalised, plural

A = TypeVar("A", bound="AtShelf")

_CATEGORY = "#"
"""Before a category's `short_id`, where a search would be."""
_OPEN_MARKET = "The open market"
_LAST_PAGE = 9_999
_STALE = "The list or a price has just changed, so nothing was done. Look again."


class Shops(Page, frozen=True, tag="shops"):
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
            "Shops", paging.caption, _means(view), rows=rows, links=page_links(paging, Shops)
        )


class AtShelf(Page, frozen=True):
    """Somewhere in a shop. It remembers the page of wares to go back to."""

    shop: int = 0
    """0 is the open market."""
    search: str = ""
    page: int = 0

    def here(self, kind: type[A], *fields: str) -> A:
        """Address another page at the same shelf."""
        return kind(self.shop, self.search, self.page, *fields)

    def fallback(self) -> Page:
        return self.here(Shelf)

    def place(self, view: View) -> Shop | None:
        if not self.shop:
            return None
        shop = view.books.find(Shop, key=str(self.shop))
        if shop not in _shops_here(view):
            raise Refusal("That shop is not open here now.")
        return shop

    def categories(self, view: View) -> list[str]:
        return browsing.categories(view.books, view.character, self.place(view))

    def wanted(self, view: View) -> str:
        """Give the search, or the category's name."""
        if not self.search.startswith(_CATEGORY):
            return self.search
        named = (name for name in self.categories(view) if _category_id(name) == self.search)
        return next(named, "")

    def wares(self, view: View) -> browsing.WaresFound:
        shop = self.place(view)
        wanted = self.wanted(view)
        return browsing.browse(
            view.books, view.character, shop, view.places, wanted, self.page, ROWS
        )

    def offerings(self, view: View, ids: Sequence[str]) -> list[Offering]:
        """Find wares on this page, if they are still there at the prices that were shown."""
        shown = {shelf_ware(view, each).id: each for each in self.wares(view).offerings}
        if not all(each in shown for each in ids):
            raise Refusal(_STALE)
        return [shown[each] for each in ids]

    def category_option(self, name: str) -> Option:
        return Option(capitalised(name), Shelf(self.shop, _category_id(name)))


class Shelf(AtShelf, frozen=True, tag="shelf"):
    """A page of wares, each of which one tap buys."""

    def slot(self, character: Character) -> str:
        return basket_slot(character.id)

    def open(self, view: View) -> Screen:
        shop = self.place(view)
        wares = self.wares(view)
        shown = [shelf_ware(view, each) for each in wares.offerings]
        lines = _means(view, shop)
        links = page_links(wares.paging, lambda number: replace(self, page=number))
        if wares.paging.pages > 1 or self.search:
            links.append(Link("Search", self.here(SearchShop)))
        if not shop:
            systems = systems_of(view.books, view.character)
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

    def _row(self, view: View, shown: ShelfWare) -> Row:
        books = view.books
        offering = shown.offering
        price = offering.price_text(books)
        if not shown.within_reach:
            return Row(offering.ware.name, price, show_outlook(books, view.character, offering))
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
        return Shops() if _shops_here(view) else None


class Categories(AtShelf, frozen=True, tag="kinds"):
    """Every category, where one menu cannot hold them."""

    def open(self, view: View) -> Screen:
        options = [self.category_option(name) for name in self.categories(view)]
        starts = range(0, len(options), MOST_OPTIONS)
        groups = [options[first : first + MOST_OPTIONS] for first in starts]
        menus = [Choose(f"{group[0].label} to {group[-1].label}", group) for group in groups]
        return Screen("Categories", menus=menus, back=self.here(Shelf))


class SearchShop(AtShelf, FormPage, frozen=True, tag="seek"):
    """Asks for part of a name, or for a page to jump to."""

    def form(self, view: View) -> Form:
        page = Question("page", "Or go to page", Typing(required=False, longest=4))
        return Form("Search the wares", [ask_search("Part of a name"), page])

    def submit(self, view: View, answers: Answers) -> Shelf:
        search = read_search(answers)
        if not answers.text("page"):
            return Shelf(self.shop, search)
        page = answers.whole("page", 1, _LAST_PAGE, "The page")
        return Shelf(self.shop, search or self.search, page - 1)


class BuyOne(AtShelf, frozen=True, tag="buy"):
    """Buys one of a ware, at once."""

    ware: str = ""

    def open(self, view: View) -> Do:
        (offering,) = self.offerings(view, [self.ware])
        return Do(Buy(view.character.id, (line_for(offering),)), self.here(Shelf))


class BuySeveral(AtShelf, FormPage, frozen=True, tag="many"):
    """Asks how many of a ware, to buy now or to put in the basket."""

    ware: str = ""

    def form(self, view: View) -> Form:
        (offering,) = self.offerings(view, [self.ware])
        outlook = show_outlook(view.books, view.character, offering)
        hint = f"{offering.price_text(view.books)} each · {outlook}"
        quantity = ask_quantity()._replace(hint=hint)
        later = Question("basket", "Add to my basket, and pay later", Ticking())
        return Form(f"Buy {offering.ware.name}", [quantity, later])

    def submit(self, view: View, answers: Answers) -> Do:
        (offering,) = self.offerings(view, [self.ware])
        lines = (line_for(offering, read_quantity(answers)),)
        if answers.ticked("basket"):
            return Do(EditBasket(view.character.id, lines), self.here(Shelf), quiet=True)
        return Do(Buy(view.character.id, lines), self.here(Shelf))


class AddToBasket(AtShelf, frozen=True, tag="add"):
    """Puts one of each ware picked in the basket, and stays at the shelf."""

    def open(self, view: View) -> Do:
        lines = tuple(map(line_for, self.offerings(view, view.picked)))
        return Do(EditBasket(view.character.id, lines), self.here(Shelf), quiet=True)


class Basket(AtShelf, frozen=True, tag="basket"):
    """Shows the basket's own card in the panel."""

    def open(self, view: View) -> Do:
        return Do(EditBasket(view.character.id), self.here(Shelf))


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


def _means(view: View, shop: Shop | None = None) -> list[str]:
    """Say what the character has to pay with, and what has first call on it."""
    systems = [
        system
        for system in systems_of(view.books, view.character)
        if system.name in view.books.declared(Market)
    ]
    if shop:
        systems = [system for system in systems if system.name == shop.system]
    means = " · ".join(system.glance(view.books, view.character) for system in systems)
    lines = [f"You have: {means}" if means else "You have nothing to pay with here yet."]
    if owed := show_arrears(view.books, view.character):
        lines.append(f"You owe {owed} in arrears, which come first.")
    return lines


def _category_id(name: str) -> str:
    return _CATEGORY + short_id(search_key(name))
