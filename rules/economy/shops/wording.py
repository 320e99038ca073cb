"""How a buyer's prospects are worded, on a shelf or in a basket."""

from fractions import Fraction

from rules.economy.market import Market
from rules.engine import Books
from rules.text.words import percent


def show_chance(chance: Fraction) -> str:
    return "can buy" if chance == 1 else f"{percent(chance)} chance"


def show_saving(books: Books, market: Market, price: int, cost: int) -> str:
    """Say what a buyer really pays, where that is less than the price."""
    if cost >= price:
        return ""
    return f"you pay {market.show_price(books, cost)}" if cost else "free for you"
