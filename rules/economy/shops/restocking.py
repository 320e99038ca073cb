"""Shops at a cycle's end."""

from collections import Counter
from collections.abc import Sequence

from rules.economy.shops.records import RUNNING_LOW, Shop, Stock
from rules.engine import Books, Character, Section
from rules.text.words import plural


def restock(books: Books, _: Sequence[Character]) -> list[Section]:
    """Refill what is low. The table reads this, so a closed or kept shop goes unnamed."""
    low = books.having(Stock, RUNNING_LOW)
    for stock in low:
        books.put(stock, left=stock.restock)
    wares = Counter(stock.shop for stock in low)
    shops = [shop for shop in books.owned(Shop) if wares[shop.id]]
    named = [shop for shop in shops if not (shop.closed or shop.channel)]
    lines = [f"{shop.name} restocks {plural(wares[shop.id], 'ware')}." for shop in named]
    if others := len(shops) - len(named):
        lines.append(f"Restocking in {plural(others, 'shop')} closed or kept to a channel.")
    return [Section("Shops", lines)] if lines else []
