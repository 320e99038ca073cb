"""What the cards say of a buyer's chances, of selling to a shop, and of keeping one."""

from fractions import Fraction
from typing import NamedTuple

from rules.economy.market import Market
from rules.economy.shops.records import Shop, Stock
from rules.engine import Books, Character, Report
from rules.text.words import percent, plural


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


def sold(sale: ShopSale) -> Report:
    title = f"{sale.seller.name} sold {sale.deal}"
    return Report(title, tone="good", figure=sale.proceeds, working=sale.working)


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


def show_chance(chance: Fraction) -> str:
    return "can buy" if chance == 1 else f"{percent(chance)} chance"


def show_saving(books: Books, market: Market, price: int, cost: int) -> str:
    """Say what a buyer really pays, where that is less than the price."""
    if cost >= price:
        return ""
    return f"you pay {market.show_price(books, cost)}" if cost else "free for you"
