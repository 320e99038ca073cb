"""Every shop's stock as a spreadsheet."""

from collections.abc import Iterator

from rules.campaign.shops.keeping import StockShop, shop_for
from rules.campaign.shops.records import Shop, Stock, by_name
from rules.core import Books, Refusal, Turn
from rules.core.fields import ANY
from rules.core.registers import Cells, Register


def _rows(books: Books) -> Iterator[Cells]:
    for shop in books.owned(Shop):
        market = books.registry.markets[shop.system]
        for stock in books.starting(Stock, by_name(shop.id)):
            yield {
                "shop": shop.name,
                "system": shop.system,
                "name": stock.name,
                "price": market.show_price(books, stock.price),
                "stock": str(stock.left) if stock.limited else ANY,
                "restock": str(stock.restock),
                "category": stock.category,
            }


def _write(turn: Turn, cells: Cells) -> str:
    if not (cells.get("shop") and cells.get("name")):
        raise Refusal("Each row needs a shop and a name.")
    shop = turn.books.put(shop_for(turn, cells["shop"], cells.get("system")))
    values = {name: cells.get(name, "") for name in ("price", "stock", "restock", "category")}
    return f"{shop.name}: {StockShop(shop.id, cells['name'], **values).apply(turn.books, shop)}"


STOCK = Register(
    name="stock",
    about="What every shop sells",
    columns=("shop", "system", "name", "price", "stock", "restock", "category"),
    identified_by=("shop", "name"),
    rows=_rows,
    write=_write,
)
