"""Pricing and delivering a purchase, and paying with no roll: in starting credits, or anyway."""

from msgspec.structs import replace

from rules.economy.catalogue import require_on_sale
from rules.economy.market import Receipt
from rules.economy.shops.buying import PURCHASE
from rules.economy.shops.lines import least_in_shops
from rules.engine import Action, Books, Character, Id, Refusal, Report, Terms, Turn
from rules.engine.checks import EarlierTries, with_tries
from rules.resources import book
from rules.resources.account import Account, drawn_on
from rules.resources.cards import buying as cards
from rules.resources.cards.figures import explain_ban, show_starting_credits
from rules.resources.economy import BALANCE, BELONGINGS, GOODS
from rules.resources.purchase import Purchase, haggles_over, spend_dice
from rules.resources.sheet import Proceeds
from rules.text.icons import Icon
from rules.text.names import read_name

_SAY_THE_COST = "Say what it costs in credits, such as 500, since the GM has not listed it."


class Outfit(Action, frozen=True, tag="resources.outfit"):
    """Buys something with starting credits."""

    policy = PURCHASE
    icon = Icon.PURCHASE

    character: Id
    purchase: Purchase

    def run(self, turn: Turn) -> Report:
        buyer = drawn_on(turn, self.character)
        purchase = as_listed(turn.books, self.purchase)
        cost = purchase.outfitting_cost
        if cost > buyer.sheet.credits:
            has = f"{buyer.name} has {show_starting_credits(buyer.sheet.credits)} left"
            raise Refusal(f"{has}, and this counts as {cost:,}. Roll for it instead.")
        turn.ask_gm_if_strict(Terms(cards.asks_to_outfit(buyer, purchase), (cost,)))
        return outfit(turn.books, buyer, purchase).card


class BuyAnyway(Action, frozen=True, tag="resources.buy_anyway"):
    """Takes a purchase after a failed check, at a cost in Balance."""

    policy = PURCHASE
    icon = Icon.PURCHASE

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
            raise Refusal("Its price has changed since that check. Roll for it again.")
        receipt = buy_anyway(turn, payer, self.purchase, hopeless=self.hopeless)
        return with_tries(receipt.card, self.earlier, turn.entry)


def purchase_of(books: Books, item: str | None, cost: int | None, quantity: int) -> Purchase:
    """Make a purchase of what was typed. Its cost may be left to the catalogue."""
    if cost:
        purchase = Purchase(read_name(item, "An item") if item else None, cost, quantity)
    elif item:
        good = GOODS.get(books, item, _SAY_THE_COST)
        if not good.cost:
            raise Refusal(f"{good.name} is free, so it takes no roll. Pick it up in the shop.")
        purchase = Purchase(good.name, good.cost, quantity, listed=True)
    else:
        raise Refusal(_SAY_THE_COST)
    purchase.validate()
    return purchase


def as_listed(books: Books, purchase: Purchase) -> Purchase:
    """Give it the catalogue's cost today, if it has one there, or else no less than a shop's."""
    purchase.validate()
    if purchase.item is None:
        return replace(purchase, listed=False)
    if good := GOODS.meant_by(books, purchase.item):
        require_on_sale(books, good)
        return purchase_of(books, good.name, None, purchase.quantity)
    least = least_in_shops(books, "resources", purchase.item)
    purchase = replace(purchase, cost=max(purchase.cost, least), listed=purchase.cost <= least)
    purchase.validate()
    return purchase


def require_purchases(payer: Account) -> None:
    if payer.stopped:
        raise Refusal(explain_ban(payer))


def require_purchases_discreetly(payer: Account) -> None:
    """A basket's card shows the table why a line was refused, so this gives no figure."""
    if payer.stopped:
        raise Refusal(
            f"{cards.why_stopped(payer)} A cycle's end, an award or a gift can lift that."
        )


def deliver(books: Books, buyer: Character, purchase: Purchase) -> None:
    """Hand it over, and spend the haggles and the dice that stood for it."""
    for haggle in haggles_over(books, buyer, purchase):
        if haggle.dc <= purchase.dc:
            books.drop(haggle)
    spend_dice(books, buyer, purchase)
    if purchase.item:
        # A buyer's own name for a thing must not multiply it.
        make = BELONGINGS.make if purchase.listed else BELONGINGS.describe
        BELONGINGS.add(books, buyer, make(books, purchase.item, purchase.quantity))


def outfit(books: Books, buyer: Account, purchase: Purchase, shop: str = "") -> Receipt:
    cost = purchase.outfitting_cost
    proceeds = books.get(Proceeds, buyer.holder.id)
    books.put(proceeds, credits_spent=proceeds.credits_spent + cost)
    books.put(buyer.sheet, credits=buyer.sheet.credits - cost)
    deliver(books, buyer.holder, purchase)
    return Receipt(cards.outfitted(buyer, purchase, shop), cost, gist=cards.OUTFITTED)


def buy_anyway(
    turn: Turn, payer: Account, purchase: Purchase, shop: str = "", *, hopeless: bool
) -> Receipt:
    """A GM answers for each hopeless purchase by itself, even where a basket holds several."""
    require_purchases_discreetly(payer)
    if hopeless:
        terms = Terms(cards.asks_anyway(payer, purchase, shop), (purchase, shop))
        turn.ask_gm("even a natural 20 would have failed", terms)
    change = BALANCE.change(turn.books, payer.holder, -book.BUYING_ANYWAY)
    deliver(turn.books, payer.agent, purchase)
    card = cards.bought_anyway(payer.refreshed(turn.books), purchase, shop, change)
    return Receipt(card, purchase.total, gist=change)
