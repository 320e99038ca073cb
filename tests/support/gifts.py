"""The shared gift and payment, in each game's money."""

from rules.economy.handover import GiveMoney, Spend
from rules.economy.money import Money
from rules.points.book import total_worth
from rules.points.notation import read_points


def gift(giver, taker, currency, amount):
    return GiveMoney(giver, taker, _money(currency, amount))


def payment(payer, currency, amount):
    return Spend(payer, _money(currency, amount))


def _money(currency, amount):
    """Take a count of the smallest unit or, for Points, the points as they are written."""
    return Money(currency, total_worth(read_points(amount)) if currency == "points" else amount)
