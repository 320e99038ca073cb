"""Spending starting credits."""

from rules.engine import Action, Books, Character, Id, Policy, Refusal, Report, Terms, Turn
from rules.resources.chart import round_cost, show_cost
from rules.resources.purchases import Purchase
from rules.resources.sheet import (
    Proceeds,
    account_of,
)


class Outfit(Action, frozen=True, tag="resources.outfit"):
    """Buys something with starting credits, with no check. Each good is rounded by itself."""

    policy = Policy("player", "purchases")

    character: Id
    purchase: Purchase

    def validate(self) -> None:
        self.purchase.validate()

    def run(self, turn: Turn) -> Report:
        buyer = turn.acting(self.character)
        sheet = account_of(turn.books, buyer).sheet
        purchase = self.purchase.as_listed(turn.books)
        cost = outfitting_cost(purchase)
        if cost > sheet.credits:
            has = f"{buyer.name} has {sheet.credits:,} starting credits left"
            raise Refusal(f"{has}, and this counts as {cost:,}. Use /resources check.")
        line = self._line(purchase)
        card = Report(f"{buyer.name} asks to buy", [line])
        turn.ask_gm_if_strict(Terms(card.led_by_first_line(), (cost,)))
        left = spend_credits(turn.books, buyer, purchase)
        title = f"{buyer.name} bought {purchase.called}"
        return Report(title, [left], tone="good", figure=f"{cost:,} credits", working=[line])

    @staticmethod
    def _line(purchase: Purchase) -> str:
        if purchase.quantity == 1:
            return str(purchase)
        return f"{purchase.name}, each {show_cost(purchase.cost)} ({purchase.source})"


def outfitting_cost(purchase: Purchase) -> int:
    return round_cost(purchase.cost) * purchase.quantity


def spend_credits(books: Books, buyer: Character, purchase: Purchase) -> str:
    sheet = account_of(books, buyer).sheet
    cost = outfitting_cost(purchase)
    proceeds = books.get(Proceeds, buyer.id)
    books.put(proceeds, credits_spent=proceeds.credits_spent + cost)
    books.put(sheet, credits=sheet.credits - cost)
    purchase.deliver(books, buyer)
    return f"Starting credits {sheet.credits:,} → {sheet.credits - cost:,}"
