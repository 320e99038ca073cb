"""The Wealth check, and paying for what it finds."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from rules.core import (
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
from rules.core.amounts import MOST_CENTS, dollars
from rules.core.checks import Attempt, attempt
from rules.core.words import plural
from rules.wealth.bills import Bill, Way, ways_to_pay
from rules.wealth.folding import fold_by_rule
from rules.wealth.goods import Goods, Wanted, deliver_goods, quote_goods, require_still_on_sale
from rules.wealth.purses import Sum, pick_purse, show_shrinking
from rules.wealth.scale import Cents, label, show_bonus
from rules.wealth.sheet import Purses, WealthSettings, WealthSheet, exchange_purses, spend_hours

_PARTS_OFFERED = 3


class WealthCheck(Check, frozen=True, tag="wealth.check"):
    """Looks for a seller. A success offers the ways to pay."""

    policy = UNCHECKED

    character: Id
    wanted: Wanted
    purse: Sum | None = None
    """The WB to check with. With none, the best."""
    take: Literal[10, 20] | None = None

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        sheet = WealthSheet.of(turn.books, buyer)
        goods, notes = quote_goods(turn.books, buyer, self.wanted)
        purse = pick_purse(buyer, sheet.purses, self.purse)
        turn.books.rely_on(sheet)
        tried, lines = find_seller(turn, buyer, goods, purse, self.take, self.modifier)
        lines += notes
        settings = turn.books.get(WealthSettings)
        if tried.succeeded:
            ways = ways_to_pay(settings, goods, purse, sheet.purses)
            turn.offer(*_pay_buttons(buyer, goods, self.wanted, sheet.purses, ways))
            lines += [f"{bill.way.capitalize()}: {_effect(bill)}" for bill in ways]
            if not ways:
                lines.append(cannot_afford(goods, sheet.purses))
        else:
            folded = fold_by_rule(settings, sheet.purses)[0]
            if tried.total - label(purse) + label(folded) >= goods.pdc:
                lines.append(f"Folding every WB into {show_bonus(folded)} would have found it.")
        return Report(f"{buyer.name}: Wealth check", lines, tone=tried.tone)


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

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        sheet = WealthSheet.of(turn.books, buyer)
        require_still_on_sale(turn.books, self.goods)
        goods = self._goods_today(turn, buyer)
        ways = self._ways(turn, goods, sheet.purses)
        if not ways:
            raise Refusal(cannot_afford(goods, sheet.purses))
        agreed = [bill for bill in ways if (bill.way, bill.cost) == (self.way, self.quoted)]
        if not agreed or goods.cost != self.goods.cost:
            self._quote_again(turn, buyer, goods, sheet.purses, ways)
        bill = next((bill for bill in agreed if bill.opened[0] == self.purse), agreed[0])
        paid = f"{self.goods.name} for {dollars(bill.cost)}, paid {bill.way}"
        turn.ask_gm_if_strict(Terms(Report(f"{buyer.name} asks to buy", [paid]), (bill.cost,)))
        exchange_purses(turn.books, sheet, bill.opened, [bill.change])
        deliver_goods(turn.books, buyer, self.goods, bill.cost)
        return Report(f"{buyer.name} buys", [paid, _effect(bill)], tone="good")

    def _goods_today(self, turn: Turn, buyer: Character) -> Goods:
        if self.wanted is None or self.goods.upgrades:
            return self.goods
        goods, _ = quote_goods(turn.books, buyer, self.wanted)
        return goods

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
        lines = [f"{self.goods.name}: the cost has changed, so nothing was paid."]
        if goods.cost != self.goods.cost:
            lines.append(f"Its price is now {dollars(goods.cost)}, PDC {goods.pdc}.")
        lines += [f"{bill.label}: {_effect(bill)}" for bill in ways]
        buttons = _pay_buttons(buyer, goods, self.wanted, purses, ways)
        turn.wait(Report(f"{buyer.name}: new cost", lines, tone="waiting"), *buttons)


def find_seller(
    turn: Turn, buyer: Character, goods: Goods, purse: int, take: int | None, modifier: int
) -> tuple[Attempt, list[str]]:
    """Look for a seller, and record the hours that it takes."""
    tried = attempt(turn, buyer, take, goods.pdc, [(label(purse), ""), (modifier, "from the GM")])
    spend_hours(turn.books, buyer, goods.hours(take))
    return tried, [f"{tried} against {search_result(tried, goods, take)}"]


def search_result(tried: Attempt, goods: Goods, take: int | None) -> str:
    verdict = "found" if tried.succeeded else "not found"
    time = f" in {plural(goods.hours(take), 'hour')}" if goods.uncommon else ""
    return f"PDC {goods.pdc}: {verdict}{time}"


def walk_away(*characters: int) -> Button:
    return Button("Walk away", Who(characters), done="Walked away")


def cannot_afford(goods: Goods, purses: Sequence[int]) -> str:
    return f"It costs {dollars(goods.cost)}, and there is only {dollars(sum(purses))} to pay with."


def _pay_buttons(
    buyer: Character, goods: Goods, wanted: Wanted | None, purses: Sequence[int], ways: list[Bill]
) -> list[Button]:
    buttons = []
    for bill in ways:
        others = list(purses)
        others.remove(bill.opened[0])
        pay = Pay(buyer.id, goods, bill.way, bill.opened[0], bill.cost, tuple(others), wanted)
        which = f" from {show_bonus(bill.opened[0])}" if len(ways) > 2 else ""
        buttons.append(Button(bill.label + which, Who((buyer.id,)), pay, "primary", "Paid"))
    return [*buttons, walk_away(buyer.id)] if buttons else []


def _effect(bill: Bill) -> str:
    if not bill.cost:
        return f"{show_bonus(bill.change)} is untouched"
    return show_shrinking(bill.opened, bill.change)
