"""Property that is destroyed or lost, and its refund."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.assets.catalogues import MOST_ASSETS
from rules.assets.property import give_up, is_locked
from rules.assets.sheet import (
    MOST_COUNTED,
    Refund,
    adjust_unspent,
    property_of,
)
from rules.engine import GM_ONLY, Action, Books, Character, Id, Refusal, Report, Turn, Typed
from rules.text.refusal import require_range
from rules.text.words import plural


class Lose(Action, frozen=True, tag="assets.lose"):
    """Takes away Property that was destroyed or lost. What was paid for it comes back."""

    policy = GM_ONLY

    character: Id
    what: Typed
    refund: Literal["now", "later", "in parts"] | None = None
    """With none: now, or later if the Property is locked."""
    per_cycle: Annotated[int, Meta(ge=1, le=MOST_ASSETS)] = 1
    """For a refund in parts."""

    def run(self, turn: Turn) -> Report:
        owner = turn.character(self.character)
        lost = property_of(turn.books, owner, self.what)
        title = f"{owner.name} lost {lost.name}"
        give_up(turn.books, lost)
        # Refunding locked Property at once would be a sale in all but name.
        refund_when = self.refund or ("later" if is_locked(owner, lost) else "now")
        if refund_when == "now" or not lost.paid:
            change = adjust_unspent(turn.books, owner, lost.paid)
            figure = plural(lost.paid, "Asset")
            return Report(title, ["refunded at once"], figure=figure, working=[change])
        per_cycle = self.per_cycle if self.refund == "in parts" else 0
        refund = turn.books.put(
            Refund(lost.name, lost.paid, per_cycle, owner=owner.id, key=lost.key)
        )
        return Report(title, [_refund_due(refund)], tone="bad", figure=plural(refund.due, "Asset"))


class PayRefund(Action, frozen=True, tag="assets.pay_refund"):
    """Pays refunds that are due."""

    policy = GM_ONLY

    character: Id
    amount: Annotated[int, Meta(ge=1, le=MOST_COUNTED)] | None = None
    """With none, all that is due."""

    def run(self, turn: Turn) -> Report:
        owner = turn.character(self.character)
        refunds = turn.books.owned(Refund, owner.id)
        if not (due := sum(each.due for each in refunds)):
            raise Refusal(f"No refund is due to {owner.name}.")
        left = require_range(self.amount or due, 1, due, "The refund")
        figure = plural(left, "Asset")
        lines = []
        for refund in refunds:
            if part := min(left, refund.due):
                lines.append(pay_refund(turn.books, owner, refund, part))
                left -= part
        return Report(f"{owner.name} was refunded", tone="good", figure=figure, working=lines)


def pay_refund(books: Books, owner: Character, refund: Refund, amount: int) -> str:
    books.take(refund, amount)
    return f"Refund for {refund.name}: {adjust_unspent(books, owner, amount)}"


def describe_refund(refund: Refund) -> str:
    return f"{refund.name}: {plural(refund.due, 'Asset')} {_refund_due(refund)}"


def _refund_due(refund: Refund) -> str:
    when = f"{refund.per_cycle} at each cycle's end" if refund.per_cycle else "when the GM says"
    return f"to be refunded, {when}"
