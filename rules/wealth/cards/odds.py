"""The odds of each way to buy, and the cheapest plan."""

from collections.abc import Iterator, Sequence

from rules.engine import Report, Section
from rules.text.amounts import dollars
from rules.text.words import join_words, percent, plural, show_number
from rules.wealth.book import Take, Way, WayToPay
from rules.wealth.cards.buying import called, show_cost
from rules.wealth.goods import PricedGoods
from rules.wealth.notation import show_bonus
from rules.wealth.plans import BuyingPlan

_WAYS_TO_PAY: dict[Way, str] = {
    "exactly": "Exact price",
    "by the table": "Or a share of your purse",
}
_TAKES: dict[Take, str] = {None: "Roll a d20", 10: "Count the die as 10", 20: "Try until a 20"}
_WHY_MERGE = "Your money is kept in purses. A larger one finds sellers more easily."
_SEARCHES: dict[Take, str] = {
    None: "Roll to find a seller",
    10: "Find a seller without rolling",
    20: "Keep looking until you find a seller",
}


def comparison(goods: PricedGoods, purse: int, ways: Sequence[WayToPay]) -> list[Section]:
    return [
        Section(
            f"Chance of a seller, with {show_bonus(purse)} for your wealth",
            list(_finding(goods, purse)),
        ),
        Section(
            "What you would pay as things are",
            list(dict.fromkeys(_paying(goods, each) for each in ways)),
        ),
    ]


def out_of_reach(
    buyer: str, goods: PricedGoods, compared: Sequence[Section], notes: Sequence[str]
) -> Report:
    title = f"Out of {buyer}'s reach: {goods.name}"
    lines = ["Out of reach, even with every purse merged into one."]
    return Report(title, lines, compared, "bad", dollars(goods.cost), notes)


def cheapest(buyer: str, goods: PricedGoods, plan: BuyingPlan, notes: Sequence[str]) -> Report:
    """Give the advice: what it costs, how likely it is, and what its button will do."""
    odds = goods.chance(plan.steps.purse, plan.steps.take)
    outlook = "sure to find it" if odds == 1 else f"{percent(odds)} chance to find it"
    steps = [*preparation(plan), _search(goods, plan), _payment(goods, plan)]
    lines = [outlook, *(f"Step {number}: {step}" for number, step in enumerate(steps, start=1))]
    title = f"{buyer}'s cheapest way to buy {called(goods)}"
    why = [_WHY_MERGE] if plan.steps.spent and not plan.steps.into else []
    return Report(title, lines, figure=show_cost(plan.payment), working=[*why, *notes])


def every_way(goods: PricedGoods, compared: Sequence[Section], plan: BuyingPlan | None) -> Report:
    needed = f"finding a seller takes a total of {show_number(goods.pdc)}"
    if plan and plan.steps.spent:
        first = f"If you first {_rearranging(plan)}"
        compared = [*compared, Section(first, [_payment(goods, plan)])]
    title = f"The odds for {called(goods)}"
    notes = ["A failed search costs no money."]
    return Report(title, [needed], compared, figure=dollars(goods.cost), working=notes)


def preparation(plan: BuyingPlan) -> list[str]:
    spent = plan.steps.spent
    if not spent:
        return []
    gained = join_words(map(dollars, plan.gained))
    if plan.steps.into:
        return [f"Split the purse of {dollars(spent[0])} into {gained}."]
    return [f"Merge {plural(len(spent), 'purse')} into {gained}."]


def prepared(plan: BuyingPlan) -> list[str]:
    """Tell afterwards what was done before the search."""
    spent = plan.steps.spent
    if not spent:
        return []
    gained = join_words(map(dollars, plan.gained))
    done = "a purse was split" if plan.steps.into else f"{len(spent)} purses were merged"
    return [f"Before the search, {done} into {gained}."]


def plan_label(plan: BuyingPlan) -> str:
    cost = plan.payment.cost
    steps = [] if plan.steps.take else ["roll"]
    if plan.steps.spent:
        steps.insert(0, "split" if plan.steps.into else "merge")
    steps.append(f"buy for {dollars(cost)}" if cost else "get it free")
    return join_words(steps).capitalize()


def _rearranging(plan: BuyingPlan) -> str:
    return "split a purse" if plan.steps.into else f"merge {len(plan.steps.spent)} purses"


def _search(goods: PricedGoods, plan: BuyingPlan) -> str:
    take = plan.steps.take
    hours = f" It takes {plural(goods.hours(take), 'hour')}." if goods.uncommon else ""
    return f"{_SEARCHES[take]}.{hours}"


def _payment(goods: PricedGoods, plan: BuyingPlan) -> str:
    payment, price = plan.payment, dollars(goods.cost)
    if not payment.cost:
        return f"Take it free: {price} is small change to a purse that large."
    payer = payment.opened[0]
    purse = "the purse" if payer == plan.steps.purse else f"the purse of {dollars(payer)}"
    if payment.way == "by the table":
        return f"Pay {dollars(payment.cost)}, a share of {purse}, in place of the {price} price."
    return f"Pay {dollars(payment.cost)} from {purse}."


def _finding(goods: PricedGoods, purse: int) -> Iterator[str]:
    for take, words in _TAKES.items():
        odds = goods.chance(purse, take)
        hours = goods.hours(take)
        time = f", {plural(hours, 'hour')}" if hours and odds else ""
        each = " a try" if time and odds < 1 else ""
        yield f"{words}: {percent(odds)}{time}{each}"


def _paying(goods: PricedGoods, payment: WayToPay) -> str:
    is_short = payment.way == "exactly" and payment.cost < goods.cost
    way = "A whole purse, which is near enough" if is_short else _WAYS_TO_PAY[payment.way]
    return f"{way}: {show_cost(payment).lower()}"
