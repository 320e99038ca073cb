"""The one search and the one payment, which a check, a shelf, a plan and a pool all call."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.economy.cards import walk_away
from rules.engine import Action, Books, Button, Character, Check, Refusal, Terms, Turn, Who
from rules.engine.checks import Attempt, EarlierTries, attempt, chance, retry_label
from rules.engine.offers import Style
from rules.text.words import plural
from rules.wealth.book import Take, Way, WayToPay, label
from rules.wealth.cards import buying as cards
from rules.wealth.catalogue import SERVICES
from rules.wealth.goods import PricedGoods
from rules.wealth.notation import show_bonus
from rules.wealth.possessions import POSSESSIONS, Possession
from rules.wealth.purses import DOLLARS
from rules.wealth.sheet import WealthSheet, exchange_purses, spend_hours


def find_seller(
    turn: Turn, buyer: Character, goods: PricedGoods, purse: int, take: Take, modifier: int = 0
) -> tuple[Attempt, str]:
    """Make the Wealth check, record the hours that it takes, and give its working."""
    tried = attempt(turn, buyer, take, goods.pdc, [(label(purse), ""), (modifier, "from the GM")])
    spend_hours(turn.books, buyer, goods.hours(take))
    return tried, cards.search_working(goods, tried, take)


def shown_among(ways: Sequence[WayToPay], way: Way, cost: int) -> WayToPay | None:
    """Find the payment that a button showed, if it is still to be had."""
    return next((each for each in ways if (each.way, each.cost) == (way, cost)), None)


def allow_purchase(turn: Turn, buyer: Character, goods: PricedGoods, payment: WayToPay) -> None:
    DOLLARS.guard_arrears(turn, buyer, payment.cost)
    turn.ask_gm_if_strict(Terms(cards.asks_to_buy(buyer.name, goods, payment), (payment.cost,)))


def pay_for(books: Books, goods: PricedGoods, *shares: tuple[Character, WayToPay]) -> None:
    """Take each payer's share, and hand the goods to the first of them."""
    for payer, share in shares:
        exchange_purses(books, WealthSheet.of(books, payer), share.opened, [share.change])
    buyer, _ = shares[0]
    paid = sum(share.cost for _, share in shares)
    if goods.upgrades:
        stack = books.find(Possession, buyer.id, goods.upgrades)
        if stack is None:
            raise Refusal(f"{buyer.name} no longer has that {goods.becomes.name} to upgrade.")
        paid += POSSESSIONS.remove(books, stack, 1).paid
    deliver(books, buyer, goods.becomes, paid)


def deliver(books: Books, buyer: Character, thing: Possession, paid: int) -> None:
    if thing.category not in SERVICES:
        POSSESSIONS.add(books, buyer, replace(thing, paid=paid))


def pay_buttons(
    payers: Sequence[int], ways: Sequence[WayToPay], pay: Callable[[WayToPay], Action]
) -> list[Button]:
    """Let the first payer choose a way, with the cheapest picked out. Any of them can walk away."""
    cheapest = min(ways, key=lambda each: each.cost)
    buttons = []
    for each in ways:
        which = f" from {show_bonus(each.opened[0])}" if len(ways) > 2 else ""
        button = Button(cards.pay_label(each) + which, Who((payers[0],)), pay(each), done="Paid")
        buttons.append(replace(button, style="primary") if each is cheapest else button)
    return [*buttons, walk_away(*payers)]


def retry_buttons(
    payers: Sequence[int], check: Check, goods: PricedGoods, purse: int | None, tries: EarlierTries
) -> list[Button]:
    """Offer each try that could succeed, with its cost in hours. The likely quickest leads.

    Leave out a purse that the table may not know: then every try is offered, with no chance shown.
    """
    takes: list[Take] = [10, None, 20] if goods.uncommon else [10, 20, None]
    buttons: list[Button] = []
    for take in takes:
        odds = None if purse is None else chance(label(purse), goods.pdc, take)
        if odds != 0:
            cost = plural(goods.hours(take), "hour") if goods.uncommon else "free"
            again = replace(check, take=take, earlier=tries, modifier=0)
            style: Style = "secondary" if buttons else "primary"
            text = retry_label(take, odds, cost)
            buttons.append(Button(text, Who((payers[0],)), again, style, "Tried again"))
    return [*buttons, walk_away(*payers)] if buttons else []
