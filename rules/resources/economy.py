"""Balance, belongings and costs in credits, as the shared commands use them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from rules.economy.cards import bought, not_bought
from rules.economy.market import Market, Order, Quote, Receipt, Ware
from rules.engine import Books, Character, Terms, Turn
from rules.engine.checks import chance, total
from rules.resources.balance import BALANCE
from rules.resources.belongings import BELONGINGS
from rules.resources.chart import dc_of
from rules.resources.goods import Good, read_cost
from rules.resources.haggling import HAGGLE_BONUS
from rules.resources.outfitting import outfitting_cost, spend_credits
from rules.resources.purchases import Purchase, haggle_won
from rules.resources.sheet import Account, account_of, open_account
from rules.resources.shopping import (
    ResourcesCheck,
    require_purchases,
    standing_die,
    standing_modifiers,
)


class ResourcesMarket(Market):
    """Prices are credits, which no one holds. The check is the payment, so a shop needs it too."""

    system = "resources"
    currency = BALANCE
    inventory = BELONGINGS
    buys_back = False
    grants_any_name = True

    def ware_of(self, books: Books, row: Good, buyer: Character | None) -> Ware:
        return Ware(row.name, row.cost, row.category, f"DC {dc_of(row.cost)}")

    def shop_ware(self, books: Books, name: str, price: int) -> Ware:
        return super().shop_ware(books, name, price)._replace(note=f"DC {dc_of(price)}")

    def read_price(self, books: Books, text: str) -> int:
        return read_cost(text)

    def show_price(self, books: Books, price: int) -> str:
        return f"{price:,} credits"

    def quote(self, books: Books, buyer: Character, order: Order) -> Quote:
        if odds := self.chance(books, buyer, order):
            return Quote(order.total, odds)
        return self.out_of_reach(books, buyer, order)

    def chance(self, books: Books, buyer: Character, order: Order) -> Fraction:
        account = open_account(books, buyer)
        purchase = _purchase(order)
        if outfitting_cost(purchase) <= account.sheet.credits:
            return Fraction(1)
        if account.stopped:
            return Fraction(0)
        die = standing_die(books, buyer, purchase.dc)
        face = die.face if die else _take(books, account, purchase)
        return chance(_modifier(books, account, purchase), purchase.dc, face)

    def guard_arrears(self, turn: Turn, buyer: Character, cost: int) -> None:
        """A check takes no Balance."""

    def allow(self, turn: Turn, buyer: Character, orders: Sequence[Order], terms: Terms) -> None:
        if account_of(turn.books, buyer).sheet.set_up:
            turn.ask_gm_if_strict(terms)
        else:
            turn.allow_setup(buyer, terms)

    def buy(self, turn: Turn, buyer: Character, order: Order) -> Receipt:
        """Spend starting credits while they cover it, and otherwise make the check."""
        account = account_of(turn.books, buyer)
        purchase = _purchase(order)
        purchase.validate()
        cost = outfitting_cost(purchase)
        if cost <= account.sheet.credits:
            working = spend_credits(turn.books, buyer, purchase)
            return Receipt(
                bought(
                    buyer.name,
                    order.counted,
                    self.show_price(turn.books, cost),
                    order.shop,
                    working=[working],
                ),
                cost,
            )
        require_purchases(account)
        check = ResourcesCheck(buyer.id, purchase, _take(turn.books, account, purchase))
        tried, (working, *_) = check.resolve(turn, buyer, account)
        word = bought if tried.succeeded else not_bought
        card = word(
            buyer.name,
            order.counted,
            self.show_price(turn.books, purchase.total),
            order.shop,
            working=[working],
        )
        return Receipt(card, purchase.total if tried.succeeded else None)


def _purchase(order: Order) -> Purchase:
    return Purchase(order.ware.name, order.ware.price, order.quantity, listed=True)


def _modifier(books: Books, account: Account, purchase: Purchase) -> int:
    haggled = haggle_won(books, account.holder, purchase) is not None
    return total(standing_modifiers(account)) + HAGGLE_BONUS * haggled


def _take(books: Books, account: Account, purchase: Purchase) -> Literal[10] | None:
    is_enough = chance(_modifier(books, account, purchase), purchase.dc, 10)
    return 10 if is_enough and not standing_die(books, account.holder, purchase.dc) else None
