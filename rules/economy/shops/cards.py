"""What the cards say of a buyer's chances, of selling to a shop, and of keeping one."""

from fractions import Fraction
from typing import NamedTuple

from rules.economy.market import Quote
from rules.economy.shops.records import Shop, Stock
from rules.engine import Character, Report
from rules.text.words import percent, plural

FREE_TO_THE_RICH = "The rich get cheap things free."
NOTHING_TO_PAY = "Nothing to pay"


class ShopSale(NamedTuple):
    """A sale to a shop, with its sums as its market writes them."""

    seller: Character
    shop: Shop
    goods: str
    percentage: int
    rate: str
    """The full price, as `show_rate` gives it."""
    proceeds: str

    @property
    def deal(self) -> str:
        return f"{self.goods} to {self.shop.name}"

    @property
    def working(self) -> list[str]:
        return [f"That is {self.percentage}% of the full price, {self.rate}."]


def show_rate(price: str, per: int) -> str:
    return f"{price} each" if per == 1 else f"{price} for {per:,}"


def asks_to_sell(sale: ShopSale) -> Report:
    title = f"{sale.seller.name} asks to sell {sale.deal}"
    return Report(title, figure=f"For {sale.proceeds}", working=sale.working)


def sold(sale: ShopSale) -> Report:
    title = f"{sale.seller.name} sold {sale.deal}"
    return Report(title, tone="good", figure=sale.proceeds, working=sale.working)


def with_its_terms(shop: Shop) -> str:
    terms = ["closed" if shop.closed else "open", f"buys back at {shop.buys_back}%"]
    if shop.channel:
        terms.append("kept to one channel")
    return f"{shop.name} ({', '.join(terms)})"


def show_stock(stock: Stock, price: str) -> str:
    parts = [f"{stock.name} for {price}"]
    parts.append(f"{stock.left:,} in stock" if stock.limited else "never sells out")
    if stock.restock:
        parts.append(f"back up to {stock.restock:,} at each cycle's end")
    if stock.formula:
        parts.append(f"priced at {stock.formula} again at each cycle's end")
    return " · ".join(parts)


def stock_changed(shop: Shop, line: str) -> Report:
    return Report(f"The stock of {shop.name} changed", [line])


def opened(shop: Shop) -> Report:
    listed = f"{plural(shop.wares, 'ware')} for sale." if shop.wares else "Its shelves are empty."
    return Report(f"{shop.name} is open", [listed], tone="good", working=terms_of(shop))


def terms_changed(shop: Shop) -> Report:
    terms = terms_of(shop) or ["It trades in any channel, and buys nothing."]
    return Report(f"{shop.name}'s terms are set", terms)


def closed(shop: Shop) -> Report:
    return Report(f"{shop.name} is closed", ["It keeps its stock until it opens again."])


def renamed(shop: Shop, name: str) -> Report:
    return Report(f"{shop.name} is now called {name}")


def asks_to_delete(shop: Shop) -> Report:
    lines = [f"Its stock of {plural(shop.wares, 'ware')} is deleted too."] if shop.wares else []
    lines.append("Whoever bought something there keeps it.")
    return Report(f"Delete {shop.name}?", lines, working=["You can undo this."])


def deleted(shop: Shop) -> Report:
    return Report(f"{shop.name} is gone", ["Whoever bought something there keeps it."])


def terms_of(shop: Shop) -> list[str]:
    lines = []
    if shop.buys_back:
        lines.append(f"It buys used items at {shop.buys_back}% of their price.")
    if shop.channel:
        lines.append("It is kept to one channel.")
    return lines


def asks_about_total(goods: str, cost: str, each: str, quote: Quote) -> Report:
    working = [] if each == cost else [f"One alone is {each}."]
    if not quote.cost:
        return Report(f"Buy {goods}?", about_the_roll(quote), figure=NOTHING_TO_PAY)
    figure = f"Worth {cost}" if quote.by_check else f"{cost} in all"
    return Report(f"Buy {goods}?", about_the_roll(quote), figure=figure, working=working)


def about_the_roll(quote: Quote) -> list[str]:
    odds = f"a {show_chance(quote.chance)}"
    if quote.by_check and quote.chance == 1:
        return ["Your buying skill is sure to get it, at no cost."]
    if quote.by_check:
        return [f"You roll for it, with {odds}. A success costs nothing."]
    return [f"It takes a roll, with {odds}."] if quote.chance < 1 else []


def buy_label(cost: str, quote: Quote) -> str:
    if quote.by_check:
        return "Roll to buy" if quote.chance < 1 else "Get it at no cost"
    return f"Roll to buy for {cost}" if quote.chance < 1 else f"Buy for {cost}"


def show_chance(chance: Fraction) -> str:
    return f"{percent(chance)} chance"
