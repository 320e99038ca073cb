"""The Wealth check, and paying for what it finds."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.economy.cards import walk_away
from rules.economy.money import currency_called
from rules.engine import (
    UNCHECKED,
    Action,
    Button,
    Character,
    Check,
    Id,
    Policy,
    Refusal,
    Report,
    Terms,
    Turn,
    Who,
)
from rules.engine.checks import Attempt, attempt, chance
from rules.engine.tries import EarlierTries, add_try, retry_label, with_tries
from rules.text.amounts import MOST_CENTS, dollars
from rules.text.words import plural
from rules.wealth.bills import Bill, Way, ways_to_pay, why_cheaper
from rules.wealth.folding import fold_by_rule
from rules.wealth.goods import Goods, Wanted, deliver_goods, goods_today, quote_goods
from rules.wealth.purses import Sum, pick_purse, show_shrinking
from rules.wealth.scale import Cents, label, show_bonus
from rules.wealth.sheet import Purses, WealthSettings, WealthSheet, exchange_purses, spend_hours

_PARTS_OFFERED = 3
COST_CHANGED = "The cost has changed, so nothing was paid."

Take = Literal[10, 20] | None


class WealthCheck(Check, frozen=True, tag="wealth.check"):
    """Looks for a seller. A success offers the ways to pay, and a miss the ways to try again."""

    policy = UNCHECKED

    character: Id
    wanted: Wanted
    purse: Sum | None = None
    """The WB to check with. With none, the best."""
    take: Take = None
    earlier: EarlierTries = ()

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        sheet = WealthSheet.of(turn.books, buyer)
        goods, notes = quote_goods(turn.books, buyer, self.wanted)
        purse = pick_purse(buyer, sheet.purses, self.purse)
        turn.books.rely_on(sheet)
        tried, working = find_seller(turn, buyer, goods, purse, self.take, self.modifier)
        tries = add_try(self.earlier, turn.entry, working)
        ways = ways_to_pay(turn.books.get(WealthSettings), goods, purse, sheet.purses)
        if not ways:
            lines = [cannot_afford(goods, sheet.purses)]
        elif tried.succeeded:
            turn.offer(*_pay_buttons(buyer, goods, self.wanted, sheet.purses, ways, tries))
            lines = [_show_way(bill) for bill in ways]
        else:
            lines = self.offer_retries(turn, goods, purse, tries)
        if not tried.succeeded:
            lines += _folding_advice(turn, sheet, goods, tried.total - label(purse))
        return with_tries(search_report(buyer.name, goods, tried, lines, notes), tries, turn.entry)

    def offer_retries(self, turn: Turn, goods: Goods, purse: int, tries: EarlierTries) -> list[str]:
        """Offer each way to try again, or say that there is none."""

        def retry(take: Take) -> Action:
            return replace(self, take=take, earlier=tries, modifier=0)

        if buttons := retry_buttons(self.character, goods, purse, retry):
            turn.offer(*buttons, walk_away(self.character))
            return []
        return [f"Even a 20 misses with {show_bonus(purse)}. /wealth odds looks for another way."]


class Pay(Action, frozen=True, tag="wealth.pay"):
    """Pays for goods that a check found, if they still cost what was quoted."""

    policy = Policy("player", "purchases")

    character: Id
    goods: Goods
    way: Way
    purse: Cents
    """The purse that checked."""
    quoted: Annotated[int, Meta(ge=0, le=MOST_CENTS)]
    """The cents that the button said this would take."""
    others: Purses
    """The other purses held when this was quoted. Any new one is a part of the one that checked."""
    wanted: Wanted | None = None
    """What was asked for, so that it can be priced again. With none, the price stands."""
    earlier: EarlierTries = ()

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        sheet = WealthSheet.of(turn.books, buyer)
        goods = goods_today(turn.books, buyer, self.goods, self.wanted)
        ways = self._ways(turn, goods, sheet.purses)
        if not ways:
            raise Refusal(cannot_afford(goods, sheet.purses))
        agreed = [bill for bill in ways if (bill.way, bill.cost) == (self.way, self.quoted)]
        if not agreed or goods.cost != self.goods.cost:
            self._quote_again(turn, buyer, goods, sheet.purses, ways)
        bill = next((bill for bill in agreed if bill.opened[0] == self.purse), agreed[0])
        ask_to_buy(turn, buyer, self.goods, bill)
        return with_tries(pay_bill(turn, buyer, self.goods, bill), self.earlier, turn.entry)

    def _ways(self, turn: Turn, goods: Goods, purses: Sequence[int]) -> list[Bill]:
        """Pay from the purse that checked, or its parts. Failing those, another pays exactly."""
        settings = turn.books.get(WealthSettings)
        new = Counter(purses) - Counter(self.others)
        parts = [self.purse] if self.purse in new else sorted(new, reverse=True)[:_PARTS_OFFERED]
        found = []
        for part in parts or purses[:1]:
            found += ways_to_pay(settings, goods, part, purses)
        # The smallest part that suffices is given up, which is the point of splitting first.
        exact = [bill for bill in found if bill.way == "exactly"]
        exact.sort(key=lambda bill: (len(bill.opened), bill.opened[0]))
        if not parts:
            return exact[:1]
        return exact[:1] + [bill for bill in found if bill.way == "by the table"]

    def _quote_again(
        self, turn: Turn, buyer: Character, goods: Goods, purses: Sequence[int], ways: list[Bill]
    ) -> None:
        lines = [f"PDC {goods.pdc}", COST_CHANGED]
        if goods.cost != self.goods.cost:
            lines.append(f"Its price was {dollars(self.goods.cost)}.")
        lines += map(_show_way, ways)
        title = f"A new cost for {buyer.name}: {goods.name}"
        report = Report(title, lines, tone="waiting", figure=dollars(goods.cost))
        buttons = _pay_buttons(buyer, goods, self.wanted, purses, ways, self.earlier)
        turn.wait(with_tries(report, self.earlier, turn.entry), *buttons)


def ask_to_buy(turn: Turn, buyer: Character, goods: Goods, bill: Bill) -> None:
    currency_called(turn.books, "wealth").guard_arrears(turn, buyer, bill.cost)
    paid = f"{goods.name} for {dollars(bill.cost)}, paid {bill.way}"
    card = Report(f"{buyer.name} asks to buy", [paid])
    shown = Report(f"{card.title} {goods.name}", [f"paid {bill.way}"], figure=dollars(bill.cost))
    turn.ask_gm_if_strict(Terms(shown, (bill.cost,)))


def pay_bill(turn: Turn, buyer: Character, goods: Goods, bill: Bill) -> Report:
    exchange_purses(turn.books, WealthSheet.of(turn.books, buyer), bill.opened, [bill.change])
    deliver_goods(turn.books, buyer, goods, bill.cost)
    lines = [f"paid {bill.way}", f"WB {_show_effect(bill)}"]
    if saving := why_cheaper(bill, goods):
        lines.append(saving)
    title = f"{buyer.name} bought {goods.called}"
    return Report(title, lines, tone="good", figure=dollars(bill.cost))


def find_seller(
    turn: Turn, buyer: Character, goods: Goods, purse: int, take: int | None, modifier: int
) -> tuple[Attempt, str]:
    """Look for a seller, record the hours that it takes, and give the working."""
    tried = attempt(turn, buyer, take, goods.pdc, [(label(purse), ""), (modifier, "from the GM")])
    spend_hours(turn.books, buyer, goods.hours(take))
    return tried, f"{tried} against {search_result(tried, goods, take)}"


def search_report(
    who: str, goods: Goods, tried: Attempt, lines: Sequence[str], notes: Sequence[str]
) -> Report:
    """Say whether it was found, then its price. `notes` say how it was priced."""
    verb = "found" if tried.succeeded else "did not find"
    return Report(
        f"{who} {verb} {goods.called}",
        [f"PDC {goods.pdc}", *lines],
        tone=tried.tone,
        figure=dollars(goods.cost),
        working=notes,
    )


def retry_buttons(
    buyer: int, goods: Goods, purse: int | None, retry: Callable[[Take], Action]
) -> list[Button]:
    """Offer each try that could succeed, with its cost in hours. The likely quickest leads.

    Leave out a purse that the table may not know: then every try is offered, with no chance shown.
    """
    takes: list[Take] = [10, None, 20] if goods.uncommon else [10, 20, None]
    buttons = []
    for take in takes:
        odds = None if purse is None else chance(label(purse), goods.pdc, take)
        if odds != 0:
            cost = plural(goods.hours(take), "hour") if goods.uncommon else "free"
            text = retry_label(take, odds, cost)
            buttons.append(Button(text, Who((buyer,)), retry(take), done="Tried again"))
    return with_primary(buttons, 0)


def with_primary(buttons: list[Button], position: int) -> list[Button]:
    return [
        replace(button, style="primary") if index == position else button
        for index, button in enumerate(buttons)
    ]


def cheapest_of(ways: Sequence[Bill]) -> int:
    """Give the position of the bill that costs least."""
    return min(range(len(ways)), key=lambda index: ways[index].cost, default=0)


def search_result(tried: Attempt, goods: Goods, take: int | None) -> str:
    verdict = "found" if tried.succeeded else "not found"
    time = f" in {plural(goods.hours(take), 'hour')}" if goods.uncommon else ""
    return f"PDC {goods.pdc}: {verdict}{time}"


def cannot_afford(goods: Goods, purses: Sequence[int]) -> str:
    return f"It costs {dollars(goods.cost)}, and there is only {dollars(sum(purses))} to pay with."


def _pay_buttons(
    buyer: Character,
    goods: Goods,
    wanted: Wanted | None,
    purses: Sequence[int],
    ways: list[Bill],
    tries: EarlierTries,
) -> list[Button]:
    buttons = []
    for bill in ways:
        others = list(purses)
        others.remove(bill.opened[0])
        pay = Pay(
            buyer.id, goods, bill.way, bill.opened[0], bill.cost, tuple(others), wanted, tries
        )
        which = f" from {show_bonus(bill.opened[0])}" if len(ways) > 2 else ""
        buttons.append(Button(bill.label + which, Who((buyer.id,)), pay, done="Paid"))
    return [*with_primary(buttons, cheapest_of(ways)), walk_away(buyer.id)]


def _folding_advice(turn: Turn, sheet: WealthSheet, goods: Goods, without_wb: int) -> list[str]:
    folded = fold_by_rule(turn.books.get(WealthSettings), sheet.purses)[0]
    if without_wb + label(folded) < goods.pdc:
        return []
    return [f"Folding every WB into {show_bonus(folded)} would have found it."]


def _show_way(bill: Bill) -> str:
    return f"{bill.way.capitalize()}: {_show_effect(bill)}"


def _show_effect(bill: Bill) -> str:
    if not bill.cost:
        return f"{show_bonus(bill.change)} is untouched"
    return show_shrinking(bill.opened, bill.change)
