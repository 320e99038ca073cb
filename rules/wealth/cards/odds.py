"""The odds of each way to buy, and the cheapest plan."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.engine import Report, Section
from rules.text.amounts import dollars
from rules.text.words import percent, show_number
from rules.wealth.book import Take, Way, WayToPay
from rules.wealth.cards.buying import called, explain_table, pay_label
from rules.wealth.goods import PricedGoods
from rules.wealth.notation import show_bonuses, show_worth
from rules.wealth.plans import BuyingPlan

_WAYS_TO_PAY: dict[Way, str] = {"exactly": "Exact price", "by the table": "By the table"}
_TAKES: dict[Take, str] = {None: "Roll", 10: "Take 10", 20: "Take 20"}


def comparison(goods: PricedGoods, purse: int, ways: Sequence[WayToPay]) -> list[Section]:
    return [
        Section(f"Finding it with {show_worth(purse)}", list(_finding(goods, purse))),
        Section("Paying, once found", [_paying(each) for each in ways]),
    ]


def out_of_reach(
    buyer: str, goods: PricedGoods, compared: Sequence[Section], notes: Sequence[str]
) -> Report:
    title = f"Out of {buyer}'s reach: {goods.name}"
    lines = ["Out of reach, even after a fold."]
    return Report(title, lines, compared, "bad", dollars(goods.cost), notes)


def cheapest(buyer: str, goods: PricedGoods, plan: BuyingPlan, notes: Sequence[str]) -> Report:
    """Give the advice: what it costs, how likely it is, and what its button will do."""
    steps = plan.steps
    odds = goods.chance(steps.purse, steps.take)
    outlook = "sure to find it" if odds == 1 else f"{percent(odds)} chance to find it"
    about = "" if steps.take else "about "
    hours = f", in {about}{_hours(plan.hours)}" if plan.hours else ""
    search = f"{_TAKES[steps.take]} with {show_worth(steps.purse)}{hours}."
    lines = [outlook, *preparation(plan), search, _payment(plan)]
    title = f"{buyer}'s cheapest way to buy {called(goods)}"
    cost = dollars(plan.payment.cost) if plan.payment.cost else "Free"
    price = [f"Its price is {dollars(goods.cost)}."] if plan.payment.cost != goods.cost else []
    terms = ["A figure such as +8 is a purse's Wealth Bonus, added to the roll to find a seller."]
    if steps.take:
        terms.append(f"Taking {steps.take} counts the die as that, with no roll.")
    working = [*price, *terms, *explain_table(goods, [plan.payment]), *notes]
    return Report(title, lines, figure=cost, working=working)


def every_way(goods: PricedGoods, compared: Sequence[Section], plan: BuyingPlan | None) -> Report:
    needed = f"a check must reach {show_number(goods.pdc)}"
    notes = ["Taking 10 or 20 counts the die as that, with no roll."]
    if plan:
        steps = [f"Its first step: {step}" for step in preparation(plan)]
        notes.append(" ".join(["The button takes the cheapest way.", *steps]))
    title = f"The odds for {called(goods)}"
    return Report(title, [needed], compared, figure=dollars(goods.cost), working=notes)


def preparation(plan: BuyingPlan) -> list[str]:
    if not plan.steps.spent:
        return []
    change = f"{show_bonuses(plan.steps.spent)} into {show_bonuses(plan.gained)}"
    return [f"Split {change}." if plan.steps.into else f"Fold (join) purses {change}."]


def plan_label(goods: PricedGoods, plan: BuyingPlan) -> str:
    verb = "Buy" if plan.steps.take else "Roll, and buy"
    cost = dollars(plan.payment.cost) if plan.payment.cost else "nothing"
    time = f" and {goods.hours(plan.steps.take):,} h" if goods.uncommon else ""
    return f"{verb} for {cost}{time}"


def _payment(plan: BuyingPlan) -> str:
    payer = plan.payment.opened[0]
    another = "" if payer == plan.steps.purse else f", giving up {show_worth(payer)}"
    return f"{pay_label(plan.payment)}{another}."


def _finding(goods: PricedGoods, purse: int) -> Iterator[str]:
    for take, words in _TAKES.items():
        odds = goods.chance(purse, take)
        hours = goods.hours(take)
        time = f", {_hours(hours)}" if hours and odds else ""
        expected = f" a try, about {_hours(hours / odds)} in all" if hours and 0 < odds < 1 else ""
        yield f"{words}: {percent(odds)}{time}{expected}"
    yield "A failure costs only the hours." if goods.uncommon else "A failure costs nothing."


def _paying(payment: WayToPay) -> str:
    purses = "purse" if len(payment.opened) == 1 else "purses"
    source = f"from {purses} {show_bonuses(payment.opened)}"
    return f"{_WAYS_TO_PAY[payment.way]}, {source}: {dollars(payment.cost)}"


def _hours(hours: Fraction | int) -> str:
    return "1 hour" if hours == 1 else f"{float(hours):,.1f}".removesuffix(".0") + " hours"
