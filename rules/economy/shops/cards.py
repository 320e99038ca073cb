"""What the cards say of selling to a shop, and of keeping one."""

from typing import NamedTuple

from rules.economy.shops.records import Shop, Stock
from rules.engine import Character, Report, Section
from rules.text.words import plural


class ShopSale(NamedTuple):
    """A sale to a shop, with its sums as its market writes them."""

    seller: Character
    shop: Shop
    goods: str
    price: str
    """The full price of one."""
    proceeds: str

    @property
    def deal(self) -> str:
        return f"{self.goods} to {self.shop.name}"

    @property
    def working(self) -> list[str]:
        return [f"{self.shop.name} pays {self.shop.buys_back}% of {self.price} each."]


def asks_to_sell(sale: ShopSale) -> Report:
    title = f"{sale.seller.name} asks to sell {sale.deal}"
    return Report(title, figure=f"For {sale.proceeds}", working=sale.working)


def sold(sale: ShopSale, change: str) -> Report:
    seller = sale.seller
    sections = [Section(seller.name, [change], seller.id)]
    title = f"{seller.name} sold {sale.deal}"
    return Report(title, [], sections, "good", sale.proceeds, sale.working)


def opened(shop: Shop) -> Report:
    listed = f"{plural(shop.wares, 'ware')} for sale, in {shop.system.title()}."
    advice = "See them with /shop browse." if shop.wares else "Add some with /shop stock."
    return Report(f"{shop.name} is open", [f"{listed} {advice}", *terms_of(shop)], tone="good")


def closed(shop: Shop) -> Report:
    return Report(f"{shop.name} is closed", ["It keeps its stock until /shop open."])


def terms_of(shop: Shop) -> list[str]:
    lines = []
    if shop.buys_back:
        lines.append(f"It buys things for {shop.buys_back}% of their price: /shop sell.")
    if shop.channel:
        lines.append("It is kept to one channel.")
    return lines


def with_its_terms(shop: Shop) -> str:
    terms = ["closed" if shop.closed else "open", f"buys back at {shop.buys_back}%"]
    if shop.channel:
        terms.append("kept to one channel")
    return f"{shop.name} ({', '.join(terms)})"


def show_stock(stock: Stock, price: str) -> str:
    parts = [f"{stock.name} for {price}"]
    parts.append(f"{stock.left:,} in stock" if stock.limited else "no limit")
    if stock.restock:
        parts.append(f"back up to {stock.restock:,} at each cycle's end")
    return " · ".join(parts)
