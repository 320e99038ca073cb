"""The cards of a check, buying anyway, outfitting, a haggle and the odds."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from rules.economy.cards import asks_to_buy, bought, not_bought
from rules.engine import Report, Section
from rules.engine.checks import Attempt, Modifiers, chance
from rules.resources import book
from rules.resources.account import Account
from rules.resources.cards.figures import (
    explain_ban,
    explain_rounding,
    show_balance,
    show_credits,
    with_figures,
)
from rules.resources.purchase import ItemDie, Purchase, ResourcesRoll, StandingDie
from rules.text.words import (
    capitalised,
    ordinal,
    percent,
    show_modifiers,
    show_number,
    signed,
    with_quantity,
)

BUY_ANYWAY = f"Buy anyway (−{book.BUYING_ANYWAY} Balance)"
OUTFITTED = "paid in starting credits"
_AFTER_A_FAILURE = f"Even if the roll fails, you can have it for {book.BUYING_ANYWAY} Balance."
_IF_A_GM_AGREES = "This is so far out of reach that a GM must agree to that, and may refuse."
_TAKING_TEN = f"Take {book.TAKE_TEN} skips the roll, and counts the d20 as {book.TAKE_TEN}."
_OVERSPEND = "Overspend buys a bonus: each +5 costs 5 Balance (savings), or 10 if you fail."
_UP_TO_A_GM = "Even a 20 would have failed, so buying anyway is up to a GM."


def price(purchase: Purchase) -> Report:
    return Report(
        f"To buy something worth {show_credits(purchase.total)}",
        figure=f"Your roll must reach {purchase.dc}",
        working=explain_rounding(purchase.total),
    )


def asks(payer: Account, purchase: Purchase, shop: str = "") -> Report:
    cost = show_credits(purchase.total)
    return asks_to_buy(payer.agent.name, _called(purchase), cost, shop, _who_priced(purchase))


def modifiers(bonus: book.ResourcesBonus, *, haggle_declared: bool = False) -> Modifiers:
    return [
        (bonus.skill, "skill"),
        (bonus.balance, "Balance"),
        (bonus.asceticism, "Jedi"),
        (bonus.haggle, "haggling (player's word)" if haggle_declared else "haggling"),
        (bonus.overspend, "Overspend"),
    ]


def checked(roll: ResourcesRoll, shop: str = "") -> Report:
    """The roll's working is left to the caller, who may have earlier tries to put with it."""
    payer, purchase = roll.payer, roll.purchase
    what = _called(purchase)
    if payer.is_drawn_on:
        what += f" for {payer.holder.public_name}"
    outcome = bought if roll.tried.succeeded else not_bought
    card = outcome(payer.agent.name, what, _worth(purchase), shop, _who_priced(purchase))
    if roll.tried.succeeded and not (roll.penalty or payer.is_confidential):
        card = replace(card, lines=[*card.lines, "Buying skill got it, so nothing was spent."])
    return with_figures(card, payer, list(_figures_of(roll)))


def public_working(roll: ResourcesRoll) -> str:
    return capitalised(_verdict(roll.tried)) if roll.payer.is_confidential else _working(roll.tried)


def failure_in_brief(roll: ResourcesRoll) -> str:
    return f"{public_working(roll)}. {_UP_TO_A_GM}" if roll.hopeless else public_working(roll)


def die_stands(die: StandingDie) -> str:
    if isinstance(die, ItemDie):
        item = die.purchase.item or "this purchase"
        return f"No reroll: until the cycle ends, the d20 for {item} stays at {die.face}."
    until = "until the cycle ends, or something as dear is bought"
    return f"No reroll: any try that needs {die.key} keeps the d20 at {die.face}, {until}."


def why_stopped(payer: Account) -> str:
    return f"{payer.name} can make no more purchases: the debt outweighs the skill."


def overspend_limit(payer: Account) -> str:
    most = book.most_overspend(payer.skill)
    limit = f"up to {most}, in fives" if most else f"nothing: it takes a skill of {2 * book.STEP}"
    return f"With skill {signed(payer.skill)}, {payer.name} can Overspend {limit}."


def asks_anyway(payer: Account, purchase: Purchase, shop: str) -> Report:
    card = asks(payer, purchase, shop)
    cost = f"It costs {payer.holder.public_name} {book.BUYING_ANYWAY} Balance."
    return replace(card, title=f"{card.title} anyway", lines=[*card.lines, cost])


def bought_anyway(payer: Account, purchase: Purchase, shop: str, change: str) -> Report:
    card = bought(
        payer.agent.name, _called(purchase), _worth(purchase), shop, _who_priced(purchase)
    )
    paid = f"{payer.holder.public_name}: {change}" if payer.is_drawn_on else change
    warning = [explain_ban(payer)] if payer.stopped else []
    kept = Section(payer.agent.name, warning, payer.agent.id, private=True)
    return replace(card, title=f"{card.title} anyway", lines=[*card.lines, paid], sections=[kept])


def asks_to_outfit(buyer: Account, purchase: Purchase) -> Report:
    cost = show_credits(purchase.outfitting_cost)
    return asks_to_buy(buyer.name, _called(purchase), cost, lines=_who_priced(purchase))


def outfitted(buyer: Account, purchase: Purchase, shop: str) -> Report:
    cost = show_credits(purchase.outfitting_cost)
    lines = [OUTFITTED, *_who_priced(purchase)]
    return bought(buyer.name, _called(purchase), cost, shop, lines, explain_rounding(purchase.cost))


def or_outfit(purchase: Purchase) -> list[str]:
    offer = "Or spend starting credits, which expire when the cycle ends."
    return [offer, *explain_rounding(purchase.cost)]


def asks_to_haggle(buyer: Account, purchase: Purchase, persuasion: int) -> Report:
    claim = f"Persuasion {signed(persuasion)} (player's own figure)"
    return Report(f"{buyer.name} asks to haggle", figure=claim, working=[_described(purchase)])


def haggled(buyer: Account, purchase: Purchase, tried: Attempt, attitude: str) -> Report:
    verb = "won" if tried.succeeded else "lost"
    return Report(
        f"{buyer.name} {verb} a haggle over {_called(purchase)}",
        ["on the roll to buy it" if tried.succeeded else "It can still be bought, with no bonus."],
        tone=tried.tone,
        figure=signed(book.HAGGLE_BONUS) if tried.succeeded else "",
        working=[f"{_sum(tried)}, needed {tried.dc} ({attitude} seller)", _described(purchase)],
    )


def about_to_haggle(purchase: Purchase, persuasion: int, attitude: str) -> Report:
    dc = book.HAGGLE_DCS[attitude]
    roll = f"d20{show_modifiers((persuasion, 'Persuasion'))}"
    return Report(
        f"Haggle over {_called(purchase)}",
        [f"to win {signed(book.HAGGLE_BONUS)} on the roll to buy it"],
        figure=f"{percent(chance(persuasion, dc))} chance",
        working=[
            f"The seller is {attitude}, so {roll} must reach {dc}. Change either below.",
            "You get one try. Losing it costs nothing.",
        ],
    )


def advice(
    payer: Account, purchase: Purchase, best: Fraction, die: StandingDie | None, *, haggled: bool
) -> Report:
    """`best` is the chance that costs no Balance."""
    figure = "Sure to succeed" if best == 1 else f"{percent(best)} chance"
    working = [_to_reach(payer, purchase, haggled=haggled)]
    if die:
        working.append(die_stands(die))
    elif best == 1:
        working.append(_TAKING_TEN)
    if best < 1:
        working += _if_in_doubt(payer, purchase, haggled=haggled)
    title = f"{payer.agent.name}'s odds of buying {_called(purchase)}"
    how = "at no cost" if best else "as things stand"
    return Report(title, [how], figure=figure, working=working)


def check_label(take: int | None, overspend: int, odds: Fraction) -> str:
    if not odds:
        return "Roll, then ask to buy it anyway"
    if not overspend:
        return f"Get it free (take {take})" if take else f"Roll to buy ({percent(odds)})"
    lost = book.overspend_penalty(overspend, succeeded=False)
    risk = "" if odds == 1 else f"; {lost} if it fails"
    return f"Overspend {show_balance(overspend)} ({percent(odds)}{risk})"


def every_way(
    payer: Account, purchase: Purchase, face: int | None, haggles: Sequence[bool]
) -> Report:
    ways = [_odds_by_overspend(payer, purchase.dc, face, haggled=won) for won in haggles]
    haggled = all(haggles)
    working = [
        _to_reach(payer, purchase, haggled=haggled),
        *_if_in_doubt(payer, purchase, haggled=haggled),
    ]
    return Report(f"Every way to buy {_called(purchase)}", [], ways, working=working)


def _if_in_doubt(payer: Account, purchase: Purchase, *, haggled: bool) -> Iterator[str]:
    if book.most_overspend(payer.skill):
        yield _OVERSPEND
    is_hopeless = book.is_hopeless(sum(payer.bonus(haggled=haggled)), purchase.dc)
    yield f"{_AFTER_A_FAILURE} {_IF_A_GM_AGREES}" if is_hopeless else _AFTER_A_FAILURE


def _to_reach(payer: Account, purchase: Purchase, *, haggled: bool) -> str:
    roll = f"d20{show_modifiers(*modifiers(payer.bonus(haggled=haggled)))}"
    return f"At {show_credits(purchase.total)}, {roll} must reach {purchase.dc}."


def _odds_by_overspend(payer: Account, dc: int, face: int | None, *, haggled: bool) -> Section:
    """List them up to the first that is sure. With a standing die, each outcome is known."""
    rows = []
    for overspend in book.overspends_allowed(payer.skill):
        is_enough = payer.chance(dc, face or book.TAKE_TEN, overspend, haggled=haggled)
        outlook = "succeeds" if is_enough else "fails"
        if face is None:
            rolling = percent(payer.chance(dc, None, overspend, haggled=haggled))
            sure = f", or sure by taking {book.TAKE_TEN} (no roll)" if is_enough else ""
            outlook = f"{rolling} chance{sure}"
        name = f"Overspend {overspend}" if overspend else "No Overspend"
        rows.append(f"{name}: {outlook}")
        if is_enough:
            break
    return Section(
        f"With +{book.HAGGLE_BONUS} for a haggle won" if haggled else "Without haggling", rows
    )


def odds_of_haggling(attitude: str, winning: Fraction, buying: Fraction) -> Section:
    lines = [f"Winning it: {percent(winning)}", f"Haggling, then rolling: {percent(buying)}"]
    return Section(f"Haggling, if the seller is {attitude}", lines)


def _figures_of(roll: ResourcesRoll) -> Iterator[str]:
    payer, tried = roll.payer, roll.tried
    if payer.is_confidential:
        yield _working(tried)
    if roll.penalty:
        yield _overspent(roll)
    if roll.tries > 1:
        yield f"This is the {ordinal(roll.tries)} try this cycle at something so dear."
    if tried.succeeded:
        return
    if roll.die:
        yield die_stands(roll.die)
    if payer.stopped:
        yield why_stopped(payer)
    elif roll.hopeless:
        yield _UP_TO_A_GM


def _overspent(roll: ResourcesRoll) -> str:
    cost = show_balance(roll.penalty)
    if roll.tried.succeeded:
        return f"Paying for a bonus (Overspend) cost {cost}."
    lost = f"{roll.payer.holder.public_name} has lost {cost} (savings)"
    return f"{lost}: a failed roll doubles what was paid for a bonus (Overspend)."


def _called(purchase: Purchase) -> str:
    return with_quantity(purchase.quantity, purchase.item or "an unnamed item")


def _working(tried: Attempt) -> str:
    return f"{_sum(tried)}, {_verdict(tried)}"


def _sum(tried: Attempt) -> str:
    if not tried.taken:
        return str(tried)
    added = show_modifiers(*tried.modifiers)
    return f"Without rolling: {tried.face} base{added} = {show_number(tried.total)}"


def _verdict(tried: Attempt) -> str:
    return f"needed {tried.dc}: {'bought' if tried.succeeded else 'failed'}"


def _worth(purchase: Purchase) -> str:
    """Give the price of something that credits do not pay for."""
    return f"Worth {show_credits(purchase.total)}"


def _who_priced(purchase: Purchase) -> list[str]:
    return [] if purchase.listed else ["the buyer's declared price"]


def _described(purchase: Purchase) -> str:
    return ", ".join(
        [f"{_called(purchase)}: {show_credits(purchase.total)}", *_who_priced(purchase)]
    )
