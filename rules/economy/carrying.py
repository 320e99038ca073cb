"""What is known of the things that people carry, and how much they weigh."""

from collections.abc import Iterable

from rules.economy.inventory import Item
from rules.economy.market import Market
from rules.economy.particulars import Particulars, total_weight
from rules.economy.shops.records import Stock, described_as, shops_known
from rules.engine import Books


def particulars_of(books: Books, stack: Item) -> Particulars:
    """Describe one of a stack, from its catalogue or else from a shop that lists it."""
    market = books.declared(Market).get(stack.group())
    told = market.particulars(books, stack.title) if market else Particulars()
    if described := books.having(Stock, described_as(stack.title)):
        shops = {shop.id for shop in shops_known(books) if shop.system == stack.group()}
        for stock in (each for each in described if each.shop in shops):
            told = told.over(stock.particulars)
    return told


def weight_of(books: Books, stacks: Iterable[Item]) -> str:
    """Give the total of those whose weight is known, or nothing if there are none."""
    loads = ((particulars_of(books, stack).weight, stack.quantity) for stack in stacks)
    return total_weight((weight, quantity) for weight, quantity in loads if weight)
