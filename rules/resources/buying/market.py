"""Resources on a shelf and in a basket."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from rules.economy.market import Market, NextStep, Order, Quote, Receipt, Ware
from rules.engine import Books, Character, Terms, Turn
from rules.resources import book
from rules.resources.account import Account, account_of, open_account
from rules.resources.buying.checks import ResourcesCheck, allow_purchase
from rules.resources.buying.paying import buy_anyway, outfit, require_purchases_discreetly
from rules.resources.cards import buying as cards
from rules.resources.cards.figures import banning_debt, show_credits, show_starting_credits
from rules.resources.economy import BALANCE
from rules.resources.purchase import Good, Purchase, haggle_won, standing_die
from rules.resources.readers import LISTED_COST
from rules.text.words import signed

# The ways of an order after a failed check. The second is for one that even a 20 would have failed.
_ANYWAY = "anyway"
_HOPELESS = "hopeless"


class ResourcesMarket(Market):
    """Prices are credits, which no one holds. The check is the payment, so a shop needs it too."""

    system = "resources"
    currency = BALANCE
    priced_in_currency = False

    def ware_of(self, books: Books, row: Good, buyer: Character | None) -> Ware:
        return Ware(row.name, row.cost, row.category, _note(row.cost))

    def shop_ware(self, books: Books, name: str, price: int) -> Ware:
        return super().shop_ware(books, name, price)._replace(note=_note(price))

    def read_price(self, books: Books, text: str) -> int:
        return LISTED_COST.read(books, text)

    def show_price(self, books: Books, price: int) -> str:
        return show_credits(price)

    def show_means(self, books: Books, buyer: Character) -> str:
        account = open_account(books, buyer)
        sheet = account.sheet
        if sheet.credits:
            return show_starting_credits(sheet.credits)
        if account.stopped:
            return banning_debt(account)
        return f"{signed(sum(account.bonus()))} on rolls to buy"

    def explain_means(self, books: Books, buyer: Character) -> str:
        if in_hand := open_account(books, buyer).sheet.credits:
            paid = f"Things up to {in_hand:,} are paid from your starting credits."
            return f"{paid} Dearer ones take a skill check, and no credits."
        return "No cash is spent: buying skill gets things. Costly ones need a good roll."

    def quote(self, books: Books, buyer: Character, order: Order) -> Quote:
        """A check that must fail is no obstacle, since it leads to buying anyway."""
        if not order.total:
            return Quote(0)
        payer, purchase = open_account(books, buyer), _purchase(order)
        if purchase.outfitting_cost <= payer.sheet.credits:
            return Quote(purchase.outfitting_cost)
        require_purchases_discreetly(payer)
        die = standing_die(books, buyer, purchase)
        face = die.face if die else _best_check(books, payer, purchase).take
        return Quote(order.total, _chance(books, payer, purchase, face), by_check=True)

    def allow(self, turn: Turn, buyer: Character, orders: Sequence[Order], terms: Terms) -> None:
        """What is bought anyway was allowed for its check."""
        if not any(order.way for order in orders):
            allow_purchase(turn, account_of(turn.books, buyer), terms)

    def buy(self, turn: Turn, buyer: Character, order: Order) -> Receipt:
        """Spend starting credits while they cover it, and otherwise make the check."""
        if not order.total:
            return super().buy(turn, buyer, order)
        payer, purchase = account_of(turn.books, buyer), _purchase(order)
        if order.way:
            return buy_anyway(turn, payer, purchase, order.shop, hopeless=order.way != _ANYWAY)
        if purchase.outfitting_cost <= payer.sheet.credits:
            return outfit(turn.books, payer, purchase, order.shop)
        require_purchases_discreetly(payer)
        roll = _best_check(turn.books, payer, purchase).make(turn, payer)
        card = replace(cards.checked(roll, order.shop), working=[cards.public_working(roll)])
        if roll.tried.succeeded:
            return Receipt(card, purchase.total, by_check=True)
        anyway = NextStep(cards.BUY_ANYWAY, _HOPELESS if roll.hopeless else _ANYWAY)
        return Receipt(card, next_steps=[anyway], gist=cards.failure_in_brief(roll))


def _note(cost: int) -> str:
    return f"To get it by skill, your roll must reach {book.dc_of(cost)}." if cost else ""


def _purchase(order: Order) -> Purchase:
    purchase = Purchase(order.ware.name, order.ware.price, order.quantity, listed=True)
    purchase.validate()
    return purchase


def _best_check(books: Books, payer: Account, purchase: Purchase) -> ResourcesCheck:
    """Take 10 where that is allowed and is enough, and otherwise roll."""
    may_take = not standing_die(books, payer.agent, purchase)
    takes = may_take and _chance(books, payer, purchase, book.TAKE_TEN)
    return ResourcesCheck(payer.agent.id, purchase, book.TAKE_TEN if takes else None)


def _chance(books: Books, payer: Account, purchase: Purchase, face: int | None) -> Fraction:
    return payer.chance(purchase.dc, face, haggled=bool(haggle_won(books, payer.agent, purchase)))
