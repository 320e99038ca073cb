"""The two ways to pay with no roll: starting credits, and Balance after a failed check."""

from rules.economy.market import Receipt
from rules.economy.shops.buying import PURCHASE
from rules.engine import Action, Books, Id, Refusal, Report, Terms, Turn
from rules.engine.checks import EarlierTries, with_tries
from rules.resources import book
from rules.resources.account import Account, drawn_on
from rules.resources.buying.shared import as_listed, deliver, require_purchases
from rules.resources.cards import buying as cards
from rules.resources.cards.figures import credits_moved
from rules.resources.economy import BALANCE
from rules.resources.purchase import Purchase
from rules.resources.sheet import Proceeds


class Outfit(Action, frozen=True, tag="resources.outfit"):
    """Buys something with starting credits."""

    policy = PURCHASE

    character: Id
    purchase: Purchase

    def run(self, turn: Turn) -> Report:
        buyer = drawn_on(turn, self.character)
        purchase = as_listed(turn.books, self.purchase)
        cost = purchase.outfitting_cost
        if cost > buyer.sheet.credits:
            has = f"{buyer.name} has {buyer.sheet.credits:,} starting credits left"
            raise Refusal(f"{has}, and this counts as {cost:,}. Use /resources check.")
        turn.ask_gm_if_strict(Terms(cards.asks_to_outfit(buyer, purchase), (cost,)))
        return outfit(turn.books, buyer, purchase).card


class BuyAnyway(Action, frozen=True, tag="resources.buy_anyway"):
    """Takes a purchase after a failed check, at a cost in Balance."""

    policy = PURCHASE

    character: Id
    purchase: Purchase
    hopeless: bool
    """Even a 20 would have failed, so it is up to a GM."""
    organisation: Id | None = None
    """With one, its skill and Balance are used instead of the character's."""
    earlier: EarlierTries = ()

    def run(self, turn: Turn) -> Report:
        payer = drawn_on(turn, self.character, self.organisation)
        if as_listed(turn.books, self.purchase).cost != self.purchase.cost:
            raise Refusal("Its price has changed since that check. Use /resources check again.")
        receipt = buy_anyway(turn, payer, self.purchase, hopeless=self.hopeless)
        return with_tries(receipt.card, self.earlier, turn.entry)


def outfit(books: Books, buyer: Account, purchase: Purchase, shop: str = "") -> Receipt:
    cost, before = purchase.outfitting_cost, buyer.sheet.credits
    proceeds = books.get(Proceeds, buyer.holder.id)
    books.put(proceeds, credits_spent=proceeds.credits_spent + cost)
    books.put(buyer.sheet, credits=before - cost)
    deliver(books, buyer.holder, purchase)
    change = credits_moved(before, before - cost)
    return Receipt(cards.outfitted(buyer, purchase, shop, change), cost, gist=change)


def buy_anyway(
    turn: Turn, payer: Account, purchase: Purchase, shop: str = "", *, hopeless: bool
) -> Receipt:
    """A GM answers for each hopeless purchase by itself, even where a basket holds several."""
    require_purchases(payer)
    BALANCE.guard_arrears(turn, payer.holder, book.BUYING_ANYWAY)
    if hopeless:
        terms = Terms(cards.asks_anyway(payer, purchase, shop), (purchase, shop))
        turn.ask_gm("even a natural 20 would have failed", terms)
    change = BALANCE.change(turn.books, payer.holder, -book.BUYING_ANYWAY)
    deliver(turn.books, payer.agent, purchase)
    card = cards.bought_anyway(payer.refreshed(turn.books), purchase, shop, change)
    return Receipt(card, purchase.total, gist=change)
