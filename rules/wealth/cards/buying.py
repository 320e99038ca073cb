"""The cards of a search and of its payment, from a check, a shelf, a plan or a pool."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.economy import cards as shared
from rules.engine import Report
from rules.engine.checks import Attempt, EarlierTries, with_tries
from rules.text.amounts import dollars
from rules.text.icons import Icon
from rules.text.words import plural, show_modifiers, show_number
from rules.wealth.book import Take, WayToPay
from rules.wealth.goods import PricedGoods
from rules.wealth.notation import show_bonus
from rules.wealth.possessions import UNNAMED

FOLDING_WOULD_FIND = "With all their purses merged into one, that roll would have been enough."
THE_TABLE = (
    "The buyer may pay “by the table” instead: a rulebook chart that takes a share of their money."
)
_FREE_BY_THE_TABLE = (
    "A buyer this rich can take it free, by the rulebook's table of costs. There is no catch."
)
ANOTHER_WB = "Use another purse"
_DIE: dict[Take, str] = {None: "rolled", 10: "no roll:", 20: "kept trying:"}


def called(goods: PricedGoods) -> str:
    """Name it within a title."""
    return "an unnamed item" if goods.name == UNNAMED else goods.name


def search_target(goods: PricedGoods, take: Take) -> str:
    time = f", after {plural(goods.hours(take), 'hour')} of looking" if goods.uncommon else ""
    at_least = " or more" if goods.pdc < 0 else ""
    return f"needed {show_number(goods.pdc)}{at_least} to find it{time}"


def search_working(goods: PricedGoods, tried: Attempt, take: Take) -> str:
    added = show_modifiers(*tried.modifiers)
    total = f"{added} = {show_number(tried.total)}" if added else ""
    is_trivial = tried.succeeded and goods.pdc < 0 and not goods.uncommon
    target = "an easy find" if is_trivial else search_target(goods, take)
    return f"{_DIE[take]} {tried.face}{total}, {target}"


def searched(
    who: str, goods: PricedGoods, tried: Attempt, lines: Sequence[str], notes: Sequence[str]
) -> Report:
    verb = "found" if tried.succeeded else "did not find"
    title = f"{who} {verb} {called(goods)} for sale"
    return Report(title, lines, [], tried.tone, dollars(goods.cost), notes, icon=Icon.ROLL)


def leading_with_last(search: Report, tries: EarlierTries, entry: int) -> Report:
    """Put the latest try beside the price, and leave those before it in the small text."""
    card = with_tries(search, tries, entry)
    misses = [f"Try {each.number} failed: {each.working}" for each in tries[:-1]]
    working = [*misses, *search.working]
    return replace(card, lines=[tries[-1].working, *search.lines], working=working)


def explain_table(goods: PricedGoods, ways: Sequence[WayToPay]) -> list[str]:
    """Say what "the table" is, wherever a button offers it."""
    cost = min((each.cost for each in ways if each.way == "by the table"), default=None)
    if cost is None:
        return []
    if not cost:
        return [_FREE_BY_THE_TABLE]
    if cost == goods.cost:
        return [THE_TABLE]
    return [f"{THE_TABLE} Here that is the {'worse' if cost > goods.cost else 'better'} deal."]


def cannot_afford(goods: PricedGoods) -> str:
    return f"It costs {dollars(goods.cost)}, which is more than there is to pay with."


def cannot_find(purse: int) -> str:
    return (
        f"Even a 20 misses with a bonus of {show_bonus(purse)}. It takes a larger purse, or a pool."
    )


def pay_label(payment: WayToPay) -> str:
    return f"Pay {payment.way} ({show_cost(payment).lower()})"


def show_cost(payment: WayToPay) -> str:
    return dollars(payment.cost) if payment.cost else "Free"


def paid(goods: PricedGoods, payment: WayToPay) -> str:
    """Say how a payment stands to the price."""
    price = dollars(goods.cost)
    if not payment.cost:
        return f"its price, {price}, is small change to a buyer this rich"
    if payment.way == "by the table":
        return f"the rulebook's chart took a share of their money, in place of the {price} price"
    if payment.cost < goods.cost:
        return f"a whole purse, which is near enough to the {price} price"
    return "paid exactly"


def new_cost(who: str, goods: PricedGoods, was: int) -> Report:
    news = ["The cost has changed, so nothing was paid."]
    if goods.cost != was:
        news.append(f"Its price was {dollars(was)}.")
    title = f"A new cost for {who}: {goods.name}"
    return Report(title, news, tone="waiting", figure=dollars(goods.cost))


def which_wb(goods: PricedGoods, others: Sequence[WayToPay]) -> Report:
    """`others` are the ways that the menu does not offer, each of which has a button."""
    title = f"Which purse pays for {called(goods)}?"
    lines = ["Picking a purse pays this at once, and you keep the change."]
    for each in others:
        purses = f"your {dollars(each.opened[0])} purse{' and others' if each.opened[1:] else ''}"
        if each.cost:
            lines.append(f"Or skip the menu, and pay {each.way} from {purses}.")
    notes = explain_table(goods, others)
    return Report(title, lines, tone="waiting", figure=dollars(goods.cost), working=notes)


def asks_to_buy(buyer: str, goods: PricedGoods, payment: WayToPay) -> Report:
    return shared.asks_to_buy(buyer, goods.name, show_cost(payment), lines=[paid(goods, payment)])


def bought(
    buyer: str, goods: PricedGoods, payment: WayToPay, working: Sequence[str] = ()
) -> Report:
    lines = [paid(goods, payment)]
    return shared.bought(buyer, called(goods), show_cost(payment), "", lines, working)


def why_cheaper(goods: PricedGoods, payment: WayToPay) -> str:
    """Tell a newcomer why a payment is below the price, if it is."""
    if payment.cost >= goods.cost:
        return ""
    if not payment.cost:
        return f"{dollars(goods.cost)} is small change to a buyer this rich, so it is free."
    return f"The price is {dollars(goods.cost)}, but the rules let this buyer pay less."
