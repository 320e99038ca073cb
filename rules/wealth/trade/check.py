"""The Wealth check, and paying for what it finds."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.economy.cards import SECRET_AND_DECLARED
from rules.engine import (
    UNCHECKED,
    Action,
    Button,
    Check,
    Id,
    Menu,
    Name,
    Policy,
    Refusal,
    Report,
    Terms,
    Turn,
    Who,
)
from rules.engine.checks import EarlierTries, add_try, with_tries
from rules.text.amounts import MOST_CENTS, dollars
from rules.text.icons import Icon
from rules.values.reader import Choice
from rules.wealth.book import Take, Way, WayToPay, label, wbs_to_give_up
from rules.wealth.cards import buying as cards
from rules.wealth.goods import PricedGoods, Wanted
from rules.wealth.purses import pick_purse
from rules.wealth.readers import Cents, Sum
from rules.wealth.sheet import Purses, WealthSettings, WealthSheet
from rules.wealth.trade import purchase

_PARTS_OFFERED = 3


class WealthCheck(Check, frozen=True, tag="wealth.check"):
    """Looks for a seller. A success offers the ways to pay, and a miss the ways to try again."""

    policy = UNCHECKED
    icon = Icon.ROLL

    character: Id
    wanted: Wanted
    purse: Sum | None = None
    """The WB to check with. With none, the best."""
    take: Take = None
    earlier: EarlierTries = ()

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        settings = turn.books.get(WealthSettings)
        sheet = WealthSheet.of(turn.books, buyer)
        turn.books.rely_on(sheet)
        goods, notes = purchase.quote_goods(turn.books, buyer, self.wanted)
        purse = pick_purse(buyer, sheet.purses, self.purse)
        tried, working = purchase.find_seller(turn, buyer, goods, purse, self.take, self.modifier)
        tries = add_try(self.earlier, turn.entry, working)
        ways = settings.ways_to_pay(goods.cost, [purse], sheet.purses)
        lines = []
        if not ways:
            lines = [cards.cannot_afford(goods)]
        elif tried.succeeded:
            turn.offer(*_pay_buttons(sheet, self.wanted, goods, ways, tries))
            notes = [*cards.explain_table(goods, ways), *notes]
        else:
            lines = self.offer_retries(turn, goods, purse, tries)
        if not tried.succeeded:
            folded = settings.fold(sheet.purses)[0]
            if tried.total - label(purse) + label(folded) >= goods.pdc:
                lines.append(cards.FOLDING_WOULD_FIND)
        card = cards.searched(buyer.name, goods, tried, lines, notes)
        return cards.leading_with_last(card, tries, turn.entry)

    def offer_retries(
        self, turn: Turn, goods: PricedGoods, purse: int, tries: EarlierTries
    ) -> list[str]:
        """Offer each way to try again, or say that there is none."""
        buttons = purchase.retry_buttons([self.character], self, goods, purse, tries)
        turn.offer(*buttons)
        return [] if buttons else [cards.cannot_find(purse)]


class PayForFind(Action, frozen=True, omit_defaults=True, tag="wealth.pay"):
    """Pays for goods that a check found, if they still cost what was shown."""

    policy = Policy("player", "purchases")
    icon = Icon.PURCHASE

    character: Id
    wanted: Wanted
    price: Cents
    """What the card showed for it. The goods are worked out again on the press."""
    way: Way
    purse: Cents
    """The purse that checked."""
    quoted: Annotated[int, Meta(ge=0, le=MOST_CENTS)]
    """The cents that the button said this would take."""
    others: Purses
    """The other purses held when this was quoted. Any new one is a part of the one that checked."""
    earlier: EarlierTries = ()
    give_up: Annotated[tuple[Name, ...], Meta(max_length=1)] | None = None
    """The cents of a WB that pays in place of the one that checked. Empty, it is yet to pick."""
    upgrade: PricedGoods | None = None
    """An upgrade as it was found, since another stack may come to share the name of its own."""

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        sheet = WealthSheet.of(turn.books, buyer)
        goods = purchase.quote_again(turn.books, buyer, self.wanted, self.upgrade)
        checked = self._checked(sheet.purses)
        ways = turn.books.get(WealthSettings).ways_to_pay(goods.cost, checked, sheet.purses)
        if not ways:
            raise Refusal(cards.cannot_afford(goods))
        if self.give_up is None:
            payment = purchase.shown_among(ways, self.way, self.quoted)
        else:
            payment = self._given_up(turn, sheet, goods, ways)
        if payment is None or goods.cost != self.price:
            card = cards.new_cost(buyer.name, goods, self.price)
            buttons = _pay_buttons(sheet, self.wanted, goods, ways, self.earlier)
            turn.wait(with_tries(card, self.earlier, turn.entry), *buttons)
        purchase.allow_purchase(turn, buyer, goods, payment)
        if turn.secret and purchase.is_declared(turn.books, self.wanted):
            terms = Terms(cards.asks_to_buy(buyer.name, goods, payment), (payment.cost,))
            turn.ask_gm(SECRET_AND_DECLARED, terms)
        purchase.pay_for(turn.books, goods, (buyer, payment))
        return with_tries(cards.bought(buyer.name, goods, payment), self.earlier, turn.entry)

    def _given_up(
        self, turn: Turn, sheet: WealthSheet, goods: PricedGoods, ways: Sequence[WayToPay]
    ) -> WayToPay | None:
        """Find the WB that was picked, or else ask which. Only the buyer may see the list."""
        enough = wbs_to_give_up(goods.cost, sheet.purses)
        options = {str(each.opened[0]): each for each in enough}
        picked = options.get(self.give_up[0]) if self.give_up else None
        if options and not picked:
            choices = [Choice(f"Your {dollars(int(cents))} purse", cents) for cents in options]
            prompt = f"Pay {dollars(goods.cost)} now from…"
            menu = Menu(prompt, Who((sheet.owner,)), self, "give_up", choices, least=1)
            others = [each for each in ways if each not in enough]
            buttons = _pay_buttons(sheet, self.wanted, goods, others, self.earlier, picking=True)
            turn.wait(cards.which_wb(goods, others), menu, *buttons, private=True)
        return picked

    def _checked(self, purses: Sequence[int]) -> list[int]:
        """Find the purse that checked or, if it has been split since, its largest parts."""
        new = Counter(purses) - Counter(self.others)
        return [self.purse] if self.purse in new else sorted(new, reverse=True)[:_PARTS_OFFERED]


def _pay_buttons(
    sheet: WealthSheet,
    wanted: Wanted,
    goods: PricedGoods,
    ways: Sequence[WayToPay],
    tries: EarlierTries,
    *,
    picking: bool = False,
) -> list[Button]:
    def pay(payment: WayToPay) -> PayForFind:
        way, purse, cost = payment.way, payment.opened[0], payment.cost
        others = list(sheet.purses)
        others.remove(purse)
        paying = PayForFind(sheet.owner, wanted, goods.cost, way, purse, cost, tuple(others), tries)
        return replace(paying, upgrade=goods) if goods.upgrades else paying

    *buttons, walk_away = purchase.pay_buttons([sheet.owner], ways, pay)
    if not picking and any(each not in ways for each in wbs_to_give_up(goods.cost, sheet.purses)):
        pick = replace(pay(ways[0]), give_up=())
        buttons.append(Button(cards.ANOTHER_WB, Who((sheet.owner,)), pick, done="Choosing a purse"))
    return [*buttons, walk_away]
