"""Every shop's stock as a spreadsheet."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.campaign.shops.keeping import StockShop, require_able_to_buy, shop_for
from rules.campaign.shops.records import Shop, Stock, by_name
from rules.core import Books, Refusal, Turn
from rules.core.amounts import read_switch, read_whole
from rules.core.fields import ANY
from rules.core.registers import Cells, Register

_WARE_COLUMNS = ("price", "stock", "restock", "category")


def _rows(books: Books) -> Iterator[Cells]:
    """A shop's own terms are on its first row alone, so that there is one cell to change."""
    for shop in books.owned(Shop):
        place = {"shop": shop.name, "system": shop.system}
        terms = {"buys_back": str(shop.buys_back), "closed": "yes" if shop.closed else "no"}
        wares = _wares(books, shop)
        yield {**place, **terms, **next(wares, {})}
        yield from ({**place, **ware} for ware in wares)


def _wares(books: Books, shop: Shop) -> Iterator[Cells]:
    market = books.registry.markets[shop.system]
    for stock in books.starting(Stock, by_name(shop.id)):
        yield {
            "name": stock.name,
            "price": market.show_price(books, stock.price),
            "stock": str(stock.left) if stock.limited else ANY,
            "restock": str(stock.restock),
            "category": stock.category,
        }


def _write(turn: Turn, cells: Cells) -> str:
    books = turn.books
    values = {column: cells[column] for column in _WARE_COLUMNS if column in cells}
    has_terms = "buys_back" in cells or "closed" in cells
    is_shop_alone = has_terms and not values
    if "shop" not in cells or not ("name" in cells or is_shop_alone):
        raise Refusal("Each row needs a shop and a name.")
    shop = _with_terms(shop_for(turn, cells["shop"], cells.get("system")), cells)
    require_able_to_buy(books, shop)
    books.put(shop)
    heading = shop.name
    if has_terms:
        heading += f" ({'closed' if shop.closed else 'open'}, buys back at {shop.buys_back}%)"
    if "name" not in cells:
        return heading
    return f"{heading}: {StockShop(shop.id, cells['name'], **values).apply(books, shop)}"


def _with_terms(shop: Shop, cells: Cells) -> Shop:
    if share := cells.get("buys_back"):
        shop = replace(shop, buys_back=read_whole(share.removesuffix("%"), 0, 100, "buys_back"))
    if closed := cells.get("closed"):
        shop = replace(shop, closed=read_switch(closed))
    return shop


STOCK = Register(
    name="stock",
    about="What every shop sells",
    columns=("shop", "system", "name", *_WARE_COLUMNS, "buys_back", "closed"),
    identified_by=("shop", "name"),
    rows=_rows,
    write=_write,
)
