"""Property that is destroyed or lost, and its refund."""

from typing import Annotated

from msgspec import Meta

from rules.assets import book, cards
from rules.assets.catalogues import SOME_ASSETS
from rules.assets.currencies import move_unspent
from rules.assets.sheet import Refund, refunds_due
from rules.assets.titles import give_up, title_called
from rules.economy.money import MOST_COUNTED
from rules.engine import GM_ONLY, Action, Books, Character, Id, Refusal, Report, Turn, Typed
from rules.text.icons import Icon
from rules.text.refusal import require_range


class LoseProperty(Action, frozen=True, tag="assets.lose"):
    """Takes away Property that was destroyed or lost. What was paid for it comes back."""

    policy = GM_ONLY
    icon = Icon.PROPERTY

    character: Id
    what: Typed
    refund: book.RefundTime | None = None
    """With none: now, or later if the Property is locked."""
    per_cycle: Annotated[int, SOME_ASSETS.bounds] = 1
    """For a refund in parts."""

    def run(self, turn: Turn) -> Report:
        books = turn.books
        owner = turn.character(self.character)
        title = title_called(books, owner, self.what)
        give_up(books, title)
        when = self.refund or book.usual_refund(locked=title.is_locked_for(owner))
        if when == "now" or not title.paid:
            move_unspent(books, owner, title.paid)
            return cards.lost_and_refunded(owner.name, title)
        per_cycle = self.per_cycle if when == "in parts" else 0
        refund = books.put(Refund(title.name, title.paid, per_cycle, owner=owner.id, key=title.key))
        return cards.lost(owner.name, refund)


class PayRefund(Action, frozen=True, tag="assets.pay_refund"):
    """Pays refunds that are due."""

    policy = GM_ONLY
    icon = Icon.MONEY

    character: Id
    amount: Annotated[int, Meta(ge=1, le=MOST_COUNTED)] | None = None
    """With none, all that is due."""

    def run(self, turn: Turn) -> Report:
        owner = turn.character(self.character)
        due = refunds_due(turn.books, owner)
        if not due:
            raise Refusal(f"No refund is due to {owner.name}.")
        amount = require_range(self.amount or due, 1, due, "The refund")
        left = amount
        payments = []
        for refund in turn.books.owned(Refund, owner.id):
            if part := min(left, refund.due):
                payments.append(pay_refund(turn.books, owner, refund, part))
                left -= part
        return cards.refunded(owner.name, amount, payments)


def instalments(books: Books, owner: Character) -> list[tuple[Refund, int]]:
    """List what a cycle's end pays of each refund. For the paused and the retired, it waits."""
    if owner.status != "active":
        return []
    refunds = books.owned(Refund, owner.id)
    return [(each, min(each.due, each.per_cycle)) for each in refunds if each.per_cycle]


def pay_refund(books: Books, owner: Character, refund: Refund, amount: int) -> str:
    books.take(refund, amount)
    move_unspent(books, owner, amount)
    return cards.refund_paid(refund, amount)
