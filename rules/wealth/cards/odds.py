"""The odds of each way to buy, and the cheapest plan."""

from collections.abc import Iterator, Sequence

from rules.engine import Report, Section
from rules.text.amounts import dollars
from rules.text.words import join_words, percent, plural, show_number
from rules.wealth.book import Take, Way, WayToPay
from rules.wealth.cards.buying import called, explain_table, pay_label
from rules.wealth.goods import PricedGoods
from rules.wealth.notation import show_bonus
from rules.wealth.plans import BuyingPlan

_WAYS_TO_PAY: dict[Way, str] = {
    "exactly": "Exact price",
    "by the table": "By the rulebook's table (a share of the purse)",
}
_TAKES: dict[Take, str] = {None: "Roll a d20", 10: "Count the die as 10", 20: "Try until a 20"}


def comparison(goods: PricedGoods, purse: int, ways: Sequence[WayToPay]) -> list[Section]:
    return [
        Section(f"Chances, with a {show_bonus(purse)} bonus", list(_finding(goods, purse))),
        Section(
            "Paying, with no purses merged or split",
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
    steps = _steps(goods, plan)
    lines = [outlook, *(f"Step {number}: {step}" for number, step in enumerate(steps, start=1))]
    title = f"{buyer}'s cheapest way to buy {called(goods)}"
    cost = dollars(plan.payment.cost) if plan.payment.cost else "Free"
    price = [f"Its price is {dollars(goods.cost)}."] if plan.payment.cost != goods.cost else []
    working = [*price, *explain_table(goods, [plan.payment]), *notes]
    return Report(title, lines, figure=cost, working=working)


def every_way(goods: PricedGoods, compared: Sequence[Section], plan: BuyingPlan | None) -> Report:
    needed = f"finding a seller takes a total of {show_number(goods.pdc)}"
    notes = ["A miss costs no money."]
    if plan:
        steps = _steps(goods, plan)
        notes.append(" ".join(["The button takes the cheapest way of all.", *steps]))
    title = f"The odds for {called(goods)}"
    return Report(title, [needed], compared, figure=dollars(goods.cost), working=notes)


def preparation(plan: BuyingPlan) -> list[str]:
    spent = plan.steps.spent
    if not spent:
        return []
    gained = join_words(map(dollars, plan.gained))
    if plan.steps.into:
        return [f"Split the purse of {dollars(spent[0])} into {gained}."]
    return [f"Merge {plural(len(spent), 'purse')} into {gained}."]


def _steps(goods: PricedGoods, plan: BuyingPlan) -> list[str]:
    return [*preparation(plan), _search(goods, plan), _payment(plan)]


def _search(goods: PricedGoods, plan: BuyingPlan) -> str:
    take = plan.steps.take
    bonus = show_bonus(plan.steps.purse)
    hours = f" A try takes {plural(goods.hours(take), 'hour')}." if goods.uncommon else ""
    return f"{_TAKES[take]}, to find a seller. The purse adds {bonus}.{hours}"


def plan_label(plan: BuyingPlan) -> str:
    verb = "Buy" if plan.steps.take else "Roll, and buy"
    cost = dollars(plan.payment.cost) if plan.payment.cost else "nothing"
    return f"{verb} for {cost}"


def _payment(plan: BuyingPlan) -> str:
    payer = plan.payment.opened[0]
    another = "" if payer == plan.steps.purse else f", from the purse of {dollars(payer)}"
    return f"{pay_label(plan.payment)}{another}."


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
    return f"{way}: {dollars(payment.cost) if payment.cost else 'free'}"
