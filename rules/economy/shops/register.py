"""Every shop's stock as a spreadsheet."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rules.economy.market import Market
from rules.economy.particulars import PARTICULARS
from rules.economy.shops import cards
from rules.economy.shops.keeping import StockShop, require_able_to_buy, shop_for
from rules.economy.shops.records import BUYS_BACK, PICKS, Shop, Stock, by_name
from rules.engine import Books, Refusal, Turn
from rules.engine.audience import keep_secret
from rules.features.registers import Cells, Register
from rules.records.registry import Declared
from rules.records.stored import HIGHEST_ID
from rules.text.amounts import read_switch
from rules.text.lists import is_none
from rules.text.names import match_key, quoted
from rules.values.readers import ANY

CHANNEL = "channel"

_WARE_COLUMNS = ("price", "stock", "restock", "category", *(each.name for each in PARTICULARS))
_SHOP_COLUMNS = ("buys_back", "closed", CHANNEL)
_ANYWHERE = "anywhere"
_CHANNEL_MENTION = re.compile(r"<#([1-9][0-9]{0,18})>")


@dataclass(frozen=True)
class RolledWares(Declared):
    """Lets a feature take the rows that need dice: draws, and prices by formula."""

    name: str
    write: Callable[[Turn, StockShop, int | None], str]
    """Takes a row and its `picks`. It words what it wrote, or gives nothing for a plain ware."""
    is_rolled: Callable[[str], bool]
    """Tells a price that it would take."""


def show_channel(channel: int | None) -> str:
    """Write it as Discord mentions it, since a spreadsheet would round a bare id."""
    return f"<#{channel}>" if channel else _ANYWHERE


def channel_in(text: str) -> int | None:
    found = _CHANNEL_MENTION.fullmatch(text)
    return int(found[1]) if found and int(found[1]) <= HIGHEST_ID else None


def _rows(books: Books) -> Iterator[Cells]:
    """A shop's own terms are on its first row alone, so that there is one cell to change."""
    for shop in books.owned(Shop):
        place = {"shop": shop.name, "system": shop.system}
        terms = {"buys_back": str(shop.buys_back), "closed": "yes" if shop.closed else "no"}
        terms[CHANNEL] = show_channel(shop.channel)
        wares = _wares(books, shop)
        yield {**place, **terms, **next(wares, {})}
        yield from ({**place, **ware} for ware in wares)


def _wares(books: Books, shop: Shop) -> Iterator[Cells]:
    """A draw stands for the wares that it brought, since importing those would make them stay."""
    market = books.declared(Market)[shop.system]
    for draw in shop.draws:
        terms = {"price": draw.price, "stock": draw.stock, "category": draw.category}
        yield {"name": draw.source, "picks": str(draw.picks), **terms}
    for stock in books.starting(Stock, by_name(shop.id)):
        if stock.drawn_by:
            continue
        yield {
            "name": stock.name,
            "price": stock.formula or stock.price_cell(books, market),
            "stock": str(stock.left) if stock.limited else ANY,
            "restock": str(stock.restock),
            "category": stock.category,
            **{field.name: field.text(books, stock) for field in PARTICULARS},
        }


def _write(turn: Turn, cells: Cells) -> str:
    books = turn.books
    values = {column: cells[column] for column in _WARE_COLUMNS if column in cells}
    has_terms = any(column in cells for column in _SHOP_COLUMNS)
    is_shop_alone = has_terms and not values
    if "shop" not in cells or not ("name" in cells or is_shop_alone):
        raise Refusal("Each row needs a shop and a name.")
    shop = _with_terms(books, shop_for(turn, cells["shop"], cells.get("system")), cells)
    require_able_to_buy(books, shop)
    keep_secret(turn, shop.secret_entry)
    if books.at(shop.ref) != shop:
        books.put(shop)
    heading = cards.with_its_terms(shop) if has_terms else shop.name
    if "name" not in cells:
        return heading
    ware = replace(StockShop(shop.id, cells["name"]), **values)
    picks = PICKS.read(books, cells["picks"]) if "picks" in cells else None
    rolled = (each.write(turn, ware, picks) for each in books.declared(RolledWares).values())
    return f"{heading}: {next(filter(None, rolled), '') or ware.apply(books, shop)}"


def _with_terms(books: Books, shop: Shop, cells: Cells) -> Shop:
    if share := cells.get("buys_back"):
        shop = replace(shop, buys_back=BUYS_BACK.read(books, share))
    if closed := cells.get("closed"):
        shop = replace(shop, closed=read_switch(closed))
    if channel := cells.get(CHANNEL):
        shop = replace(shop, channel=_read_channel(channel))
    return shop


def _read_channel(text: str) -> int | None:
    if is_none(text) or match_key(text) == _ANYWHERE:
        return None
    if channel := channel_in(text):
        return channel
    advice = f"Write one like #market, or {_ANYWHERE}."
    raise Refusal(f"{quoted(text)} is not the name of just one channel here. {advice}")


STOCK = Register(
    name="stock",
    about="What every shop sells",
    columns=("shop", "system", "name", *_WARE_COLUMNS, "picks", *_SHOP_COLUMNS),
    identified_by=("shop", "name"),
    rows=_rows,
    write=_write,
)
