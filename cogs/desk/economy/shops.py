"""A GM's shops: making, opening, closing and stocking them."""

from dataclasses import replace
from itertools import islice

from msgspec import structs

from cogs.desk.economy.listings import CataloguePage
from cogs.desk.economy.wares import SEARCH, matches_screen, ware_at
from cogs.desk.setup.access import channel_picker
from cogs.ui.boxes import Box
from cogs.ui.forms import Answers, Form, Picking, Question, Ticking, Typing
from cogs.ui.menus import name_box, with_short_id
from cogs.ui.pages import Choose, DeskForm, DeskPage, Do, Link, Option, Row, Screen, View, short_id
from cogs.ui.paging import Paging, page_links
from rules.characters.secrets import is_unrevealed
from rules.economy.catalogue import catalogues_on
from rules.economy.charges.cards import EACH_CYCLE
from rules.economy.market import markets_on
from rules.economy.shops.keeping import (
    CloseShop,
    DeleteShop,
    OpenShop,
    RenameShop,
    StockShop,
    require_unused_name,
)
from rules.economy.shops.records import (
    BUYS_BACK,
    PICKS,
    Draw,
    Shop,
    Stock,
    by_name,
    find_stock,
    market_called,
    shop_by_id,
)
from rules.engine import Books, Refusal
from rules.house.amounts.situation import PRICE
from rules.house.shops.rolling import DrawWares, StopDrawing, stocking
from rules.text.icons import Icon
from rules.text.lists import NONE
from rules.text.names import LONGEST_NAME
from rules.text.words import dotted, plural
from rules.values.reader import Choice
from rules.values.readers import ANY

_SHOPS_ON_A_PAGE = 5
_WARES_ON_A_PAGE = 6
_USUAL_PICKS = 3
_SAMPLE_PRICE = 900
"""In a market's smallest unit."""

_SHARE = Box(
    "share", "Buys used items at this % of their price", BUYS_BACK, "At 0, it buys nothing"
)
_PICKS = Box("picks", "How many different wares", PICKS)


class AllShopsPage(DeskPage, frozen=True, tag="d.shops"):
    """Every shop, open or closed."""

    page: int = 0

    def open(self, view: View) -> Screen:
        shops = sorted(view.books.owned(Shop), key=lambda shop: shop.name.casefold())
        paging = Paging(len(shops), _SHOPS_ON_A_PAGE, self.page)
        rows = [
            Row(shop.name, note=_summary(view, shop), link=Link("Manage", CounterPage(shop.id)))
            for shop in paging.cut(shops)
        ]
        lines = []
        if not shops:
            lines.append("None yet. Players use the open market; a shop sells what you choose.")
        catalogues = [
            Option(f"The {each.title}", CataloguePage(each.name))
            for each in catalogues_on(view.books)
        ]
        links = [Link("New shop", NewShopForm(), "primary"), *page_links(paging, AllShopsPage)]
        return Screen(
            "Shops",
            paging.caption,
            lines,
            rows=rows,
            menus=[Choose("Read a catalogue…", catalogues)],
            links=links,
            icon=Icon.SHOP,
            row_menu="Manage a shop…",
        )


class NewShopForm(DeskForm, frozen=True, tag="d.new_shop"):
    """Asks for a name and, if there is a choice, a system."""

    def form(self, view: View) -> Form:
        questions = [name_box("name", "Name", "The Forge")]
        systems = [Choice(each.system.title(), each.system) for each in markets_on(view.books)]
        if len(systems) > 1:
            questions.append(Question("system", "Its prices are in", Picking(systems)))
        return Form("New shop", questions)

    def submit(self, view: View, answers: Answers) -> Do:
        require_unused_name(view.books, answers.text("name"))
        return Do(OpenShop(answers.text("name"), answers.text("system") or None), AllShopsPage())


class CounterPage(DeskPage, frozen=True, tag="d.shop"):
    """One shop, and a page of its stock."""

    shop: int
    page: int = 0

    def open(self, view: View) -> Screen:
        books = view.books
        shop = shop_by_id(books, self.shop)
        paging = Paging(books.count_saved(Stock, by_name(shop.id)), _WARES_ON_A_PAGE, self.page)
        stocked = _stock_on(books, shop, paging.number)
        links = [Link("Add a ware", FindWareForm(shop.id), "primary")]
        links.append(Link("Random wares", DrawsPage(shop.id)))
        if shop.closed:
            links.append(Link("Open shop", ShopDoorPage(shop.id, opens=True)))
        else:
            links.append(Link("Shop settings", ShopTermsForm(shop.id)))
            links.append(Link("Close shop", ShopDoorPage(shop.id, opens=False)))
        links.append(Link("Rename", RenameShopForm(shop.id)))
        links.append(Link("Delete", DeleteShopPage(shop.id)))
        links += page_links(paging, lambda page: CounterPage(shop.id, page))
        return Screen(
            shop.name,
            dotted(_summary(view, shop), paging.caption),
            rows=[_stock_row(books, shop, each, paging.number) for each in stocked],
            links=links,
            back=AllShopsPage(),
            icon=Icon.SHOP,
            row_menu="Change a ware…",
        )


class ShopDoorPage(DeskPage, frozen=True, tag="d.door"):
    """Opens or closes a shop."""

    shop: int
    opens: bool

    def open(self, view: View) -> Do:
        shop = shop_by_id(view.books, self.shop)
        action = OpenShop(shop.name) if self.opens else CloseShop(shop.id)
        return Do(action, CounterPage(shop.id))


class RenameShopForm(DeskForm, frozen=True, tag="d.rename_shop"):
    """Asks for a shop's new name."""

    edits = True

    shop: int

    def form(self, view: View) -> Form:
        name = Typing(shop_by_id(view.books, self.shop).name, longest=LONGEST_NAME)
        return Form("Rename the shop", [Question("name", "Its name", name)])

    def submit(self, view: View, answers: Answers) -> Do | CounterPage:
        counter = CounterPage(self.shop)
        if answers.text("name") == shop_by_id(view.books, self.shop).name:
            return counter
        return Do(RenameShop(self.shop, answers.text("name")), counter)


class DeleteShopPage(DeskPage, frozen=True, tag="d.delete_shop"):
    """Deletes a shop, once its rule has asked."""

    shop: int

    def open(self, view: View) -> Do:
        return Do(DeleteShop(self.shop), AllShopsPage())


class ShopTermsForm(DeskForm, frozen=True, tag="d.terms"):
    """Where a shop is, and what it pays for things."""

    edits = True

    shop: int

    def form(self, view: View) -> Form:
        shop = shop_by_id(view.books, self.shop)
        if shop.closed:
            raise Refusal(f"{shop.name} is closed. Open it before you change its terms.")
        place = channel_picker(shop.channel)
        questions = [Question("channel", "Only in this channel", place, "Empty means anywhere")]
        if market_called(view.books, shop.system).buys_back:
            questions.append(_SHARE.ask(view, shop.buys_back))
        return Form(shop.name, questions)

    def submit(self, view: View, answers: Answers) -> Do:
        shop = shop_by_id(view.books, self.shop)
        share = _SHARE.read_if_filled(view, answers)
        channel = int(answers.text("channel") or 0) or None
        return Do(OpenShop(shop.name, None, share, channel, channel is None), CounterPage(shop.id))


class FindWareForm(DeskForm, frozen=True, tag="d.wares"):
    """Searches the catalogue of a shop's system."""

    shop: int

    def form(self, view: View) -> Form:
        return Form("Add a ware", [SEARCH])

    def submit(self, view: View, answers: Answers) -> Screen:
        books = view.books
        shop = shop_by_id(books, self.shop)
        screen = matches_screen(
            books,
            [market_called(books, shop.system)],
            answers.text("search"),
            lambda _, ware: AddWareForm(shop.id, ware),
            [Link("Search again", self), Link("Make up an item", AddWareForm(shop.id))],
        )
        return replace(screen, back=CounterPage(shop.id))


class AddWareForm(DeskForm, frozen=True, tag="d.add_ware"):
    """Puts something on sale."""

    edits = True

    shop: int
    ware: str = ""
    """Its address in the catalogue, if it is there."""

    def form(self, view: View) -> Form:
        books = view.books
        shop = shop_by_id(books, self.shop)
        market = market_called(books, shop.system)
        if not self.ware:
            name = name_box("name", "Name", "Lucky charm")
            price = Typing(example=f"Such as {market.price_tag(books, _SAMPLE_PRICE)}")
            return Form("Add a ware", [name, *_stock_questions(Stock(shop.id, "", 0), price)])
        ware = ware_at(books, market, self.ware)
        stock = find_stock(books, shop, ware.name) or Stock(shop.id, ware.name, ware.price)
        price = Typing(stock.formula or stock.price_tag(books, market))
        return Form(f"Stock {stock.name}", _stock_questions(stock, price))

    def submit(self, view: View, answers: Answers) -> Do:
        """The ware may be new to the shop, so its price counts even if it is untouched."""
        books = view.books
        market = market_called(books, shop_by_id(books, self.shop).system)
        name = ware_at(books, market, self.ware).name if self.ware else answers.text("name")
        ware = structs.replace(_as_typed(self.shop, name, answers), price=answers.text("price"))
        return Do(stocking(books, ware), CounterPage(self.shop))


class ChangeWareForm(DeskForm, frozen=True, tag="d.ware"):
    """Changes a ware's price and stock, or takes it off."""

    edits = True

    shop: int
    page: int
    stock: str

    def form(self, view: View) -> Form:
        books = view.books
        stock = self._stock(books)
        market = market_called(books, shop_by_id(books, self.shop).system)
        price = stock.formula or stock.price_tag(books, market)
        category = Typing(stock.category, required=False, longest=LONGEST_NAME)
        questions = [
            *_stock_questions(stock, Typing(price)),
            Question("category", "Category", category),
            Question("remove", "Stop selling it", Ticking()),
        ]
        return Form(stock.name, questions)

    def submit(self, view: View, answers: Answers) -> Do:
        name = self._stock(view.books).name
        then = CounterPage(self.shop, self.page)
        if answers.ticked("remove"):
            return Do(StockShop(self.shop, name, NONE), then)
        ware = _as_typed(self.shop, name, answers, answers.edit("category", NONE))
        return Do(stocking(view.books, ware), then)

    def _stock(self, books: Books) -> Stock:
        listed = _stock_on(books, shop_by_id(books, self.shop), self.page)
        gone = "That shop's list has changed. Find the ware in it again."
        return with_short_id(self.stock, listed, lambda stock: stock.key, gone)


class DrawsPage(DeskPage, frozen=True, tag="d.draws"):
    """What a shop draws at random."""

    shop: int

    def open(self, view: View) -> Screen:
        shop = shop_by_id(view.books, self.shop)
        rows = [
            Row(str(each), link=Link("Change", DrawForm(shop.id, short_id(each.key))))
            for each in shop.draws
        ]
        return Screen(
            "Random wares",
            shop.name,
            []
            if rows
            else ["None yet. The shop can stock wares picked at random, such as 3 rare weapons."],
            rows=rows,
            working=[f"New ones replace them {EACH_CYCLE}. A ware that you edit stays."],
            links=[Link("Add some", DrawForm(shop.id), "primary")],
            back=CounterPage(shop.id),
            icon=Icon.SHOP,
            row_menu="Change or stop some…",
        )


class DrawForm(DeskForm, frozen=True, tag="d.draw"):
    """Starts a draw, or changes or stops one."""

    edits = True

    shop: int
    draw: str = ""

    def form(self, view: View) -> Form:
        draw = self._draw(view.books)
        price = Typing(draw.price if draw else "", "Such as 2d6 * 50, or price * 2", required=False)
        stock = Typing(draw.stock if draw else "", "1, or “any” for no limit", required=False)
        questions = [
            _PICKS.ask(view, draw.picks if draw else _USUAL_PICKS),
            Question("price", "Price, if not the catalogue's", price),
            Question("stock", "How many of each", stock),
        ]
        if draw:
            stop = Question("stop", "Stop it, and take its wares off", Ticking())
            return Form(f"Random: {draw.source}", [*questions, stop])
        source = name_box("source", "Which rarity, category or table", "rare weapon")
        return Form("Random wares", [source, *questions])

    def submit(self, view: View, answers: Answers) -> Do:
        draw = self._draw(view.books)
        source = draw.source if draw else answers.text("source")
        if answers.ticked("stop"):
            return Do(StopDrawing(self.shop, source), DrawsPage(self.shop))
        terms = answers.edit("price", PRICE), answers.edit("stock", "1")
        drawing = DrawWares(self.shop, source, _PICKS.read(view, answers), *terms)
        return Do(drawing, CounterPage(self.shop))

    def _draw(self, books: Books) -> Draw | None:
        if not self.draw:
            return None
        draws = shop_by_id(books, self.shop).draws
        return with_short_id(self.draw, draws, lambda each: each.key, "That draw has been stopped.")


def _summary(view: View, shop: Shop) -> str:
    parts = ["Closed" if shop.closed else "Open", plural(shop.wares, "ware")]
    if [each.system for each in markets_on(view.books)] != [shop.system]:
        parts.append(f"uses the {shop.system.title()} rules")
    if is_unrevealed(view.books, shop.secret_entry):
        parts.append("secret until you reveal it")
    if shop.buys_back:
        parts.append(f"buys items at {shop.buys_back}% of their price")
    if shop.channel:
        parts.append(f"only in {view.place_name(shop.channel)}")
    return " · ".join(parts)


def _stock_on(books: Books, shop: Shop, page: int) -> list[Stock]:
    stock = books.saved_starting(Stock, by_name(shop.id), max(0, page) * _WARES_ON_A_PAGE)
    return list(islice(stock, _WARES_ON_A_PAGE))


def _stock_row(books: Books, shop: Shop, stock: Stock, page: int) -> Row:
    price = stock.price_tag(books, market_called(books, shop.system))
    left = f"{stock.left:,} in stock" if stock.limited else ""
    rolled = "for this cycle" if stock.drawn_by or stock.formula else ""
    change = Link("Change", ChangeWareForm(shop.id, page, short_id(stock.key)))
    return Row("", dotted(stock.name, left, rolled), link=change, figure=price)


def _stock_questions(stock: Stock, price: Typing) -> list[Question]:
    left = Typing(str(stock.left) if stock.limited else "", "No limit", required=False)
    restock = Typing(str(stock.restock or ""), "Never refill", required=False)
    return [
        Question("price", "Price", price),
        Question("stock", "How many are in stock", left),
        Question("restock", "Refill to this, each cycle of game time", restock),
    ]


def _as_typed(shop: int, name: str, answers: Answers, category: str = "") -> StockShop:
    price = answers.edit("price", "")
    stock = answers.edit("stock", ANY)
    restock = answers.edit("restock", NONE)
    return StockShop(shop, name, price, stock, restock, category)
