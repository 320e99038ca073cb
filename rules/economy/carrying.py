"""What is known of the things that people carry, and how much they weigh."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.economy.inventory import Item
from rules.economy.market import Market
from rules.economy.particulars import Particulars, total_weight
from rules.economy.shops.records import Stock, described_as, shops_known
from rules.engine import Books
from rules.text.counts import bundle_size, is_bundle

MOST_WEIGHED = 300
"""More kinds than this are no one's load, and each must be looked up."""


def particulars_of(books: Books, stack: Item) -> Particulars:
    """Describe one of a stack, from its catalogue or else from a shop that lists it."""
    market = books.declared(Market).get(stack.group())
    told = _as_listed(books, market, stack) if market else Particulars()
    if described := books.having(Stock, described_as(stack.title)):
        shops = {shop.id for shop in shops_known(books) if shop.system == stack.group()}
        for stock in (each for each in described if each.shop in shops):
            told = told.over(_of_one(stack, stock.name, stock.particulars))
    return told


def weight_of(books: Books, stacks: Collection[Item]) -> str:
    """Give the total of those whose weight is known, or nothing if there are none."""
    if len(stacks) > MOST_WEIGHED:
        return ""
    loads = ((particulars_of(books, stack).weight, stack.quantity) for stack in stacks)
    return total_weight((weight, quantity) for weight, quantity in loads if weight)


def _as_listed(books: Books, market: Market, stack: Item) -> Particulars:
    ware = market.listed_as(books, stack.title)
    name = ware.name if ware else stack.title
    return _of_one(stack, name, market.particulars(books, name))


def _of_one(stack: Item, ware: str, told: Particulars) -> Particulars:
    """A piece of a bundle has its share of the weight."""
    if told.weight is None or is_bundle(stack.title):
        return told
    return told._replace(weight=replace(told.weight, amount=told.weight.amount / bundle_size(ware)))
