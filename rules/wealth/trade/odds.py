"""Comparing the ways to buy something, and carrying out the cheapest."""

from msgspec.structs import replace

from rules.engine import (
    ENQUIRY,
    Action,
    Button,
    Check,
    Id,
    Name,
    Policy,
    Refusal,
    Report,
    Turn,
    Who,
)
from rules.engine.checks import add_try, with_tries
from rules.text.icons import Icon
from rules.wealth.cards import buying
from rules.wealth.cards import odds as cards
from rules.wealth.goods import PricedGoods, Wanted
from rules.wealth.plans import BuyingPlan, Steps, cheapest_plan, plan_from
from rules.wealth.purses import Fold, Split, pick_purse
from rules.wealth.readers import Sum
from rules.wealth.sheet import WealthSettings, WealthSheet, exchange_purses
from rules.wealth.trade import purchase
from rules.wealth.trade.check import WealthCheck


class WealthOdds(Action, frozen=True, tag="wealth.odds"):
    """Advises the cheapest way to buy something, with the odds of every way a press away."""

    policy = ENQUIRY
    bulk = True

    character: Id
    wanted: Wanted
    purse: Sum | None = None
    """The WB to check with. With none, the best."""
    advised: Steps | None = None
    """The plan that was shown. With one, the working is shown instead, and no search is made."""

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        purses = WealthSheet.of(turn.books, buyer).purses
        settings = turn.books.get(WealthSettings)
        goods, notes = purchase.quote_goods(turn.books, buyer, self.wanted)
        purse = pick_purse(buyer, purses, self.purse)
        ways = settings.every_way_to_pay(goods.cost, [purse], purses)
        compared = cards.comparison(goods, purse, ways)
        if self.advised:
            plan = plan_from(settings, goods, purses, self.advised)
            buttons = [self._follow_button(goods, plan)] if plan else []
            turn.wait(cards.every_way(goods, compared, plan), *buttons, private=True)
        plan = cheapest_plan(settings, goods, purses)
        if plan is None:
            turn.wait(cards.out_of_reach(buyer.name, goods, compared, notes), private=True)
        turn.wait(
            cards.cheapest(buyer.name, goods, plan, notes),
            self._follow_button(goods, plan),
            *self._preparation_buttons(plan.steps),
            Button("Show the odds", Who((buyer.id,)), replace(self, advised=plan.steps)),
            private=True,
        )

    def _follow_button(self, goods: PricedGoods, plan: BuyingPlan) -> Button:
        follow = FollowPlan(self.character, self.wanted, plan.steps, plan.digest(goods))
        who = Who((self.character,))
        return Button(cards.plan_label(plan), who, follow, "primary", "Carried out")

    def _preparation_buttons(self, steps: Steps) -> list[Button]:
        purses = tuple(Sum(exactly=purse) for purse in steps.spent)
        who = Who((self.character,))
        if steps.into:
            split = Split(self.character, purses[0], steps.into)
            return [Button("Only split the purse", who, split, done="Split")]
        fold = Button(
            f"Only merge {len(purses)} purses", who, Fold(self.character, purses), done="Merged"
        )
        return [fold] if purses else []


class FollowPlan(Check, frozen=True, tag="wealth.follow_plan"):
    """Folds or splits, checks and pays, with the very purses that the odds were worked out for."""

    policy = Policy("player", "purchases")
    icon = Icon.PURCHASE

    character: Id
    wanted: Wanted
    steps: Steps
    shown: Name
    """The digest of the plan that was shown, with its price. No other is carried out."""

    def run(self, turn: Turn) -> Report:
        books, steps = turn.books, self.steps
        purse = steps.purse
        buyer = turn.acting(self.character)
        sheet = WealthSheet.of(books, buyer)
        books.rely_on(sheet)
        goods, notes = purchase.quote_goods(books, buyer, self.wanted)
        plan = plan_from(books.get(WealthSettings), goods, sheet.purses, steps)
        if plan is None or plan.digest(goods) != self.shown:
            # Searching for another is slow, and a press holds the campaign's lock.
            changed = "The purses or the cost have changed, so nothing was paid."
            raise Refusal(f"{changed} {buyer.name} can compare again.")
        purchase.allow_purchase(turn, buyer, goods, plan.payment)
        exchange_purses(books, sheet, steps.spent, plan.gained)
        tried, working = purchase.find_seller(turn, buyer, goods, purse, steps.take, self.modifier)
        tries = add_try((), turn.entry, working)
        notes = [*cards.prepared(plan), *notes]
        if tried.succeeded:
            purchase.pay_for(books, goods, (buyer, plan.payment))
            card = buying.bought(buyer.name, goods, plan.payment, notes)
            return with_tries(card, tries, turn.entry)
        check = WealthCheck(buyer.id, self.wanted, Sum(exactly=purse))
        lines = check.offer_retries(turn, goods, purse, tries)
        card = buying.searched(buyer.name, goods, tried, lines, notes)
        return buying.leading_with_last(card, tries, turn.entry)
